// A bot's files as they were when the run began.
#ifndef OUTLAST_ARENA_SNAPSHOT_H
#define OUTLAST_ARENA_SNAPSHOT_H

#include "bot/error.h"

enum { OL_CONTENTS_CHECKSUM_BYTES = 17 }; // 16 hexadecimal digits and a terminator

// Copies a file or a directory to the new path `copy`, unless that is NULL, and sums its names and
// contents. Links within it stay links, and every file becomes runnable, since archives lose that.
// It passes over what tools leave there, such as .git, and the paths in `left_out`, which ends in
// NULL or is NULL. False past 2 GB, 200,000 files or 100 levels.
bool ol_snapshot(const char *source, const char *copy, const char *const *left_out,
                 char checksum[OL_CONTENTS_CHECKSUM_BYTES], OlError *error);

#endif
