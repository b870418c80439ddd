#include "output.h"

#include "memory.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

static int directory_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

// Follows links to the name to rename onto, which need not exist yet. False if there is none:
// /dev/stdout, for one, leads to an open descriptor.
static bool find_target(const char *path, char target[PATH_MAX]) {
    int length = snprintf(target, PATH_MAX, "%s", path);
    for (int links = 0; links < MAX_LINKS && length < PATH_MAX; links++) {
        if (strncmp(target, "/dev/fd/", 8) == 0 || strncmp(target, "/proc/", 6) == 0) {
            return false;
        }
        char link[PATH_MAX] = "";
        if (readlink(target, link, sizeof link - 1) < 0) {
            return true;
        }
        const int kept = link[0] == '/' ? 0 : directory_length(target);
        length = kept + snprintf(target + kept, (size_t)(PATH_MAX - kept), "%s", link);
    }
    return false;
}

static bool write_all(FILE *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size && fflush(file) == 0;
}

// Keeps errno of the first failure.
static bool close_after(FILE *file, bool written) {
    const int cause = errno;
    const bool closed = fclose(file) == 0;
    errno = written ? errno : cause;
    return written && closed;
}

// `old` is NULL for a new file.
static bool write_beside(const char *target, const struct stat *old, const void *bytes,
                         size_t size) {
    char beside[PATH_MAX + 64];
    FILE *file = NULL;
    int attempt = 0;
    do {
        snprintf(beside, sizeof beside, "%.*s.outlast-%ld-%d", directory_length(target), target,
                 (long)getpid(), attempt++);
        file = fopen(beside, "wx");
    } while (!file && errno == EEXIST);
    if (!file) {
        return false;
    }
    if (old) {
        fchmod(fileno(file), old->st_mode & ALLPERMS); // fails where a file system has no modes
    }
    if (close_after(file, write_all(file, bytes, size) && fsync(fileno(file)) == 0) &&
        rename(beside, target) == 0) {
        return true;
    }
    const int cause = errno;
    remove(beside);
    errno = cause;
    return false;
}

bool ol_replace_file(const char *path, const void *bytes, size_t size) {
    if (strcmp(path, "-") == 0) {
        return write_all(stdout, bytes, size);
    }
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    char target[PATH_MAX];
    if ((!exists || (S_ISREG(old.st_mode) && access(path, W_OK) == 0)) &&
        find_target(path, target)) {
        if (write_beside(target, exists ? &old : NULL, bytes, size)) {
            return true;
        }
        // These come of a directory that is not ours, or of a file that is mounted on its own.
        if (errno != EACCES && errno != EPERM && errno != EROFS && errno != EBUSY) {
            return false;
        }
    }
    FILE *file = fopen(path, "w");
    return file && close_after(file, write_all(file, bytes, size));
}

bool ol_replace_file_with(const char *path, void (*print)(FILE *out, const void *context),
                          const void *context) {
    char *text = NULL;
    size_t size = 0;
    FILE *memory = ol_must(open_memstream(&text, &size));
    print(memory, context);
    const bool saved = close_after(memory, !ferror(memory)) && ol_replace_file(path, text, size);
    free(text);
    return saved;
}

static void check_stdout(void) {
    errno = 0;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "error: cannot write the standard output%s%s\n", errno ? ": " : "",
                errno ? strerror(errno) : "");
        _exit(EXIT_FAILURE);
    }
}

void ol_check_stdout_at_exit(void) { atexit(check_stdout); }
