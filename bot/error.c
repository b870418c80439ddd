#include "bot/error.h"

#include "protocol/text.h"

#include <stdarg.h>

bool ol_fail(OlError *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized)
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return false;
}

static void print_line(FILE *stream, const char *prefix, const char *format, va_list arguments) {
    char line[2 * sizeof(OlError)];
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized)
    vsnprintf(line, sizeof line, format, arguments);
    fprintf(stream, "%s%s\n", prefix, ol_make_printable(line));
    fflush(stream);
}

void ol_print_line(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stream, "", format, arguments);
    va_end(arguments);
}

void ol_warn(FILE *stream, const char *format, ...) {
    if (stream) {
        va_list arguments;
        va_start(arguments, format);
        print_line(stream, "warning: ", format, arguments);
        va_end(arguments);
    }
}
