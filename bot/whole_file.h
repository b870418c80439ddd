// Reads a small file into memory.
#ifndef OUTLAST_BOT_WHOLE_FILE_H
#define OUTLAST_BOT_WHOLE_FILE_H

#include "bot/error.h"

// Its `size` bytes and a terminator, which the caller frees. NULL if it is over `limit` bytes or
// cannot be read.
char *ol_read_whole_file(const char *path, size_t limit, size_t *size, OlError *error);

#endif
