// Why something failed, in words for the user.
#ifndef OUTLAST_BOT_ERROR_H
#define OUTLAST_BOT_ERROR_H

#include <stdbool.h>
#include <stdio.h>

// Lets the compiler check the arguments of a function that formats like printf.
#ifdef __MINGW32__
#define OL_PRINTF(position) __attribute__((format(gnu_printf, position, (position) + 1)))
#else
#define OL_PRINTF(position) __attribute__((format(printf, position, (position) + 1)))
#endif

typedef struct OlError {
    char text[1024];
} OlError;

// Words the error and returns false, for `return ol_fail(...)`.
OL_PRINTF(2) bool ol_fail(OlError *error, const char *format, ...);

// Writes one line at once. Control characters, which could come from a server, become '?'.
OL_PRINTF(2) void ol_print_line(FILE *stream, const char *format, ...);

// The same after "warning: ". `stream` may be NULL.
OL_PRINTF(2) void ol_warn(FILE *stream, const char *format, ...);

#endif
