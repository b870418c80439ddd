// Writing results so that a failure is noticed, and destroys nothing.
#ifndef OUTLAST_ARENA_OUTPUT_H
#define OUTLAST_ARENA_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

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
