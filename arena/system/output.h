// Writing results so that a failure is noticed, and destroys nothing.
#ifndef OUTLAST_ARENA_OUTPUT_H
#define OUTLAST_ARENA_OUTPUT_H

#include "bot/error.h"

#include <stdbool.h>
#include <stdio.h>

// Call it before the work whose result goes to `path`. False if that cannot be written, if this or
// another process has claimed it, or if it holds something and not `is_own_kind`. The claim lasts
// as long as the process. "-", pipes and devices always pass.
bool ol_claim_file(const char *path, bool is_own_kind, OlError *error);

// Whether it is a regular file that is not empty.
bool ol_holds_data(const char *path);

// Whether each write replaces the last, which it does not in a pipe or a device.
bool ol_is_replaceable(const char *path);

// Whether it is a regular file with that text among its first thousand bytes.
bool ol_file_opens_with(const char *path, const char *text);

// Makes the bytes the whole of a file. False, with errno set, if it cannot.
// A regular file is written beside its target and renamed, so a failure leaves the old one whole.
// It keeps its mode, and a symbolic link is followed. "-" is the standard output. That, pipes and
// devices are written in place, and so is a file whose directory allows no other way.
bool ol_replace_file(const char *path, const void *bytes, size_t size);

// The same for all that `print` writes.
bool ol_replace_file_with(const char *path, void (*print)(FILE *out, const void *context),
                          const void *context);

// Call it first in main. However the process then exits, it does so with an error message and
// status 1 if the standard output could not be written.
void ol_check_stdout_at_exit(void);

#endif
