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

void ol_print_line(FILE *stream, const char *format, ...) {
    char line[2 * sizeof(OlError)];
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized)
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stream, "%s\n", ol_make_printable(line));
    fflush(stream);
}
