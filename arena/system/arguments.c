#include "arguments.h"

#include "protocol/text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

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
