// What the arena's commands do alike with their arguments.
#ifndef OUTLAST_ARENA_ARGUMENTS_H
#define OUTLAST_ARENA_ARGUMENTS_H

#include <stdint.h>

enum { OL_EXIT_BAD_USAGE = 2 };

// Prints "error: ..." as one line of harmless text, and ends the process with that status.
_Noreturn void ol_die(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Each reads the value of `flag`, or ends the process with a sentence that says what it takes.
int ol_argument_int(const char *flag, const char *text, int min, int max);
double ol_argument_number(const char *flag, const char *text, double min, double max);
uint64_t ol_argument_seed(const char *flag, const char *text);

#endif
