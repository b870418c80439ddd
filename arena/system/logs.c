#include "arena/system/logs.h"

#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "arena/system/processes.h"
#include "bot/error.h"
#include "bot/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 16, LOOK_EVERY_MS = 200 };

struct OlLog {
    pthread_mutex_t lock; // over the file and the text
    char path[OL_PATH_BYTES];
    FILE *file;
    size_t total, tail_size; // bytes
    char tail[OL_LOG_TAIL_BYTES + 1];

    int text_pipe[2]; // zeroes until ol_log_pipe
    atomic_bool closing;
    pthread_t reader;
};

OlLog *ol_log_create(const char *directory, const char *name, const char *extension) {
    OlLog *log = ol_array(1, sizeof *log);
    pthread_mutex_init(&log->lock, NULL);
    if (directory) {
        snprintf(log->path, sizeof log->path, "%s/%s.%s", directory, name, extension);
    }
    return log;
}

static void write_file(OlLog *log, const char *text, size_t size) {
    if (!log->path[0]) {
        return;
    }
    log->file = log->file ? log->file : fopen(log->path, "we");
    if (!log->file || fwrite(text, 1, size, log->file) != size || fflush(log->file) != 0) {
        ol_print_line(stderr, "warning: cannot write %s: %s", log->path, strerror(errno));
        log->path[0] = '\0';
    }
}

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

static void append(OlLog *log, const char *text, size_t size) {
    if (log->total < OL_LOG_FILE_BYTES) {
        write_file(log, text, smaller(size, OL_LOG_FILE_BYTES - log->total));
    }
    log->total += size;
    const size_t taken = smaller(size, OL_LOG_TAIL_BYTES);
    const size_t kept = smaller(log->tail_size, OL_LOG_TAIL_BYTES - taken);
    memmove(log->tail, log->tail + log->tail_size - kept, kept);
    memcpy(log->tail + kept, text + size - taken, taken);
    log->tail_size = kept + taken;
}

void ol_log_add(OlLog *log, const char *text, size_t size) {
    pthread_mutex_lock(&log->lock);
    append(log, text, size);
    pthread_mutex_unlock(&log->lock);
}

void ol_log_add_console(OlLog *log, int round, int turn, const char *text, size_t size) {
    char when[64];
    snprintf(when, sizeof when, "round %d turn %d: ", round, turn);
    for (size_t start = 0; start < size;) {
        const char *end = memchr(text + start, '\n', size - start);
        const size_t length = end ? (size_t)(end - text) - start : size - start;
        ol_log_add(log, when, strlen(when));
        ol_log_add(log, text + start, length);
        ol_log_add(log, "\n", 1);
        start += length + 1;
    }
}

static void read_pipe(OlLog *log) {
    char text[PIPE_BYTES];
    pthread_mutex_lock(&log->lock);
    const ssize_t size = log->text_pipe[0] ? read(log->text_pipe[0], text, sizeof text) : 0;
    if (size > 0) {
        append(log, text, (size_t)size);
    }
    pthread_mutex_unlock(&log->lock);
}

static void *keep_reading(void *context) {
    OlLog *log = context;
    for (bool last = false; !last;) {
        last = log->closing;
        poll(&(struct pollfd){.fd = log->text_pipe[0], .events = POLLIN}, 1, LOOK_EVERY_MS);
        read_pipe(log);
    }
    return NULL;
}

int ol_log_pipe(OlLog *log) {
    if (!log->text_pipe[0]) {
        ol_pipe(log->text_pipe);
        fcntl(log->text_pipe[0], F_SETFL, O_NONBLOCK);
        if (pthread_create(&log->reader, NULL, keep_reading, log) != 0) {
            ol_die(EXIT_FAILURE, "cannot start a thread");
        }
    }
    return log->text_pipe[1];
}

static void write_tail(OlLog *log) {
    const size_t unwritten = log->total - OL_LOG_FILE_BYTES;
    const size_t size = smaller(unwritten, OL_LOG_SHOWN_BYTES);
    if (unwritten > size) {
        char note[64];
        snprintf(note, sizeof note, "\n[%zu bytes left out]\n", unwritten - size);
        write_file(log, note, strlen(note));
    }
    write_file(log, log->tail + log->tail_size - size, size);
}

void ol_log_destroy(OlLog *log) {
    if (!log) {
        return;
    }
    if (log->text_pipe[0]) {
        log->closing = true;
        close(log->text_pipe[1]); // wakes the thread
        pthread_join(log->reader, NULL);
        close(log->text_pipe[0]);
    }
    if (log->total > OL_LOG_FILE_BYTES) {
        write_tail(log);
    }
    if (log->file) {
        fclose(log->file);
    }
    pthread_mutex_destroy(&log->lock);
    free(log);
}

char *ol_log_tail(OlLog *log, char tail[OL_LOG_TAIL_BYTES + 1]) {
    read_pipe(log);
    pthread_mutex_lock(&log->lock);
    for (size_t i = 0; i < log->tail_size; i++) {
        tail[i] = (char)(log->tail[i] ? log->tail[i] : ' ');
    }
    tail[log->tail_size] = '\0';
    pthread_mutex_unlock(&log->lock);
    return tail;
}

void ol_log_show(OlLog *log) {
    char tail[OL_LOG_TAIL_BYTES + 1];
    const size_t size = strlen(ol_log_tail(log, tail));
    if (size > OL_LOG_SHOWN_BYTES || size == 0) {
        fputs(size ? "    ...\n" : "    (nothing)\n", stderr);
    }
    char *shown = tail + size - smaller(size, OL_LOG_SHOWN_BYTES);
    char *rest = NULL;
    for (char *line = strtok_r(shown, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        ol_print_line(stderr, "    %s", line);
    }
}

void ol_log_last_line(OlLog *log, char *line, size_t size) {
    char tail[OL_LOG_TAIL_BYTES + 1];
    ol_log_tail(log, tail);
    line[0] = '\0';
    char *rest = NULL;
    for (char *next = strtok_r(tail, "\r\n", &rest); next; next = strtok_r(NULL, "\r\n", &rest)) {
        next += strspn(next, " \t");
        if (next[0]) {
            snprintf(line, size, "%s", next);
        }
    }
}
