#include "arguments.h"

#include "protocol/text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MESSAGE_BYTES = 8192 };

void ol_die(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char message[MESSAGE_BYTES];
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized)
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "error: %s\n", ol_make_printable(message));
    exit(status);
}

int ol_argument_int(const char *flag, const char *text, int min, int max) {
    char *end = NULL;
    const long long value = strtoll(text, &end, 10);
    if (end == text || *end || value < min || value > max) {
        ol_die(OL_EXIT_BAD_USAGE, "%s takes a whole number from %d to %d, not \"%s\"", flag, min,
               max, text);
    }
    return (int)value;
}

double ol_argument_number(const char *flag, const char *text, double min, double max) {
    char *end = NULL;
    const double value = strtod(text, &end);
    if (end == text || *end || !(value >= min && value <= max)) {
        ol_die(OL_EXIT_BAD_USAGE, "%s takes a number from %g to %g, not \"%s\"", flag, min, max,
               text);
    }
    return value;
}

uint64_t ol_argument_seed(const char *flag, const char *text) {
    char *end = NULL;
    errno = 0;
    const uint64_t value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || *end || errno) {
        ol_die(OL_EXIT_BAD_USAGE, "%s takes a whole number from 0 to %" PRIu64 ", not \"%s\"", flag,
               UINT64_MAX, text);
    }
    return value;
}

// "--json games/*" is an easy slip, and would overwrite the first of them.
static bool looks_like_recording(const char *path, bool is_regular) {
    static const char ENDING[] = ".battle.gz";
    const size_t length = strlen(path), ending = strlen(ENDING);
    FILE *file = is_regular ? fopen(path, "rb") : NULL;
    unsigned char start[2] = {0};
    const bool is_gzip = file && fread(start, 1, 2, file) == 2 && memcmp(start, "\x1F\x8B", 2) == 0;
    if (file) {
        fclose(file);
    }
    return is_gzip || (length >= ending && strcmp(path + length - ending, ENDING) == 0);
}

// Creates the file, through a link if it is one, and removes it again.
static bool can_create(const char *path) {
    FILE *file = fopen(path, "a");
    if (!file) {
        return false;
    }
    fclose(file);
    char *created = realpath(path, NULL);
    remove(created ? created : path);
    free(created);
    return true;
}

void ol_argument_output(const char *flag, const char *path) {
    if (strcmp(path, "-") == 0) {
        return;
    }
    struct stat info;
    const bool exists = stat(path, &info) == 0;
    if (looks_like_recording(path, exists && S_ISREG(info.st_mode))) {
        ol_die(OL_EXIT_BAD_USAGE, "%s takes a file to write, and %s looks like a recording", flag,
               path);
    }
    errno = EISDIR;
    // A pipe that exists is not opened, since its reader would take the closing for the end.
    if (exists ? S_ISDIR(info.st_mode) || access(path, W_OK) != 0 : !can_create(path)) {
        ol_die(OL_EXIT_BAD_USAGE, "%s: cannot write %s: %s", flag, path, strerror(errno));
    }
}
