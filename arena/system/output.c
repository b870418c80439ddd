#include "output.h"

#include "bot/system.h"
#include "memory.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MOST_CLAIMS = 4, OPENING_BYTES = 1000 };

// A claim is a lock on a file beside the claimed one, since that one is replaced at every save.
static struct {
    char locks[MOST_CLAIMS][PATH_MAX + 32];
    int count;
    pid_t owner; // a forked child has no locks
} claims;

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

bool ol_holds_data(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

bool ol_is_replaceable(const char *path) {
    struct stat status;
    char target[PATH_MAX];
    return strcmp(path, "-") != 0 && (stat(path, &status) != 0 || S_ISREG(status.st_mode)) &&
           find_target(path, target);
}

bool ol_file_opens_with(const char *path, const char *text) {
    char opening[OPENING_BYTES + 1] = "";
    FILE *file = ol_holds_data(path) ? fopen(path, "r") : NULL;
    if (file) {
        opening[fread(opening, 1, OPENING_BYTES, file)] = '\0';
        fclose(file);
    }
    return strstr(opening, text) != NULL;
}

static void release_claims(void) {
    while (claims.owner == getpid() && claims.count > 0) {
        remove(claims.locks[--claims.count]);
    }
}

static bool lock_beside(const char *path, const char *target, bool exists, OlError *error) {
    assert(claims.count < MOST_CLAIMS);
    char *lock = claims.locks[claims.count];
    const int folder = directory_length(target);
    snprintf(lock, sizeof *claims.locks, "%.*s.%.200s.outlast-lock", folder, target,
             target + folder);
    for (int i = 0; i < claims.count; i++) {
        if (ol_is_same_file(lock, claims.locks[i])) {
            return ol_fail(error, "%s is given twice, and each result needs a file of its own",
                           path);
        }
    }
    const int file = open(lock, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, DEFFILEMODE);
    if (file < 0) { // a file in a directory that is not ours is written in place
        return exists || ol_fail(error, "cannot write %s: %s", path, strerror(errno));
    }
    if (lockf(file, F_TLOCK, 0) != 0 && (errno == EAGAIN || errno == EACCES)) {
        close(file);
        return ol_fail(error, "another run is writing %s", path);
    }
    if (claims.count++ == 0) {
        claims.owner = getpid();
        atexit(release_claims);
    }
    return true;
}

bool ol_claim_file(const char *path, bool is_own_kind, OlError *error) {
    struct stat status;
    const bool exists = strcmp(path, "-") != 0 && stat(path, &status) == 0;
    errno = exists ? EISDIR : ENOENT;
    // A pipe is not opened, since its reader would take the closing for the end.
    if (exists ? S_ISDIR(status.st_mode) || access(path, W_OK) != 0 : !path[0]) {
        return ol_fail(error, "cannot write %s: %s", path, strerror(errno));
    }
    if (!ol_is_replaceable(path)) {
        return true;
    }
    if (ol_holds_data(path) && !is_own_kind) {
        return ol_fail(error, "%s holds something else, which would be lost", path);
    }
    char target[PATH_MAX];
    return find_target(path, target) && lock_beside(path, target, exists, error);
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
    FILE *file = fopen(path, ol_is_replaceable(path) ? "w" : "a");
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
