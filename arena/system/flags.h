// Reads a command line by its table of flags.
#ifndef OUTLAST_ARENA_SYSTEM_FLAGS_H
#define OUTLAST_ARENA_SYSTEM_FLAGS_H

#include "usage.h"

// Reads the flags into `options`, which come with their defaults, and returns the index in `argv`
// of the first operand. Texts point into `argv`. It ends the process on bad usage, with the reason,
// and after --version, --help, --help=all and --help=man.
int ol_read_flags(const OlUsage *usage, void *options, int argc, char **argv);

#endif
