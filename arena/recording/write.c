#include "recording.h"

#include "arena/system/memory.h"
#include "protocol/host/observer.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

// The fastest level, since a recorder competes with the bots for the processor.
static const char GZIP_MODE[] = "wb1";

struct OlRecorder {
    OlObserverWriter writer;
    gzFile file;
    char path[PATH_MAX];
    int failure; // the errno of the first write that failed
};

// A failure shows when the file is opened, with a better errno than mkdir's.
static void make_directories(const char *directory) {
    char *path = ol_must(strdup(directory));
    for (char *slash = path; (slash = strchr(slash, '/')) != NULL; slash++) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    mkdir(path, 0777);
    free(path);
}

static int create_file(char path[PATH_MAX], const char *directory, const char *name) {
    for (int attempt = 1;; attempt++) {
        char suffix[16] = "";
        if (attempt > 1) {
            snprintf(suffix, sizeof suffix, "-%d", attempt);
        }
        if (snprintf(path, PATH_MAX, "%s/%s%s.battle.gz", directory, name, suffix) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return -1;
        }
        const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0 || errno != EEXIST) {
            return descriptor;
        }
    }
}

static void write_line(void *context, const char *text) {
    OlRecorder *recorder = context;
    if (!recorder->failure &&
        (!text || gzputs(recorder->file, text) < 0 || gzputc(recorder->file, '\n') < 0)) {
        recorder->failure = text && errno ? errno : ENOMEM;
    }
}

static int create_in(char path[PATH_MAX], const char *directory, const char *name, OlError *error) {
    make_directories(directory);
    const int descriptor = create_file(path, directory[0] ? directory : ".", name);
    if (descriptor < 0) {
        ol_fail(error, "cannot record in %s: %s", directory, strerror(errno));
    }
    return descriptor;
}

bool ol_can_record(const char *directory, OlError *error) {
    char path[PATH_MAX];
    const int descriptor = create_in(path, directory, "trial", error);
    if (descriptor >= 0) {
        close(descriptor);
        remove(path);
    }
    return descriptor >= 0;
}

OlRecorder *ol_recorder_open(const char *directory, const char *name, OlError *error) {
    OlRecorder *recorder = ol_array(1, sizeof *recorder);
    const int descriptor = create_in(recorder->path, directory, name, error);
    if (descriptor < 0) {
        free(recorder);
        return NULL;
    }
    recorder->file = ol_must(gzdopen(descriptor, GZIP_MODE));
    recorder->writer.emit = write_line;
    recorder->writer.context = recorder;
    return recorder;
}

OlRecordSink ol_recorder_sink(OlRecorder *recorder) {
    return ol_observer_writer_sink(&recorder->writer);
}

const char *ol_recorder_path(const OlRecorder *recorder) { return recorder->path; }

bool ol_recorder_close(OlRecorder *recorder, OlError *error) {
    if (!recorder) {
        return true;
    }
    if (gzclose(recorder->file) != Z_OK && !recorder->failure) {
        recorder->failure = errno ? errno : EIO;
    }
    const bool written = !recorder->failure;
    if (!written) {
        ol_fail(error, "cannot write %s: %s", recorder->path, strerror(recorder->failure));
    }
    free(recorder);
    return written;
}
