// Unpacks a zip file that a stranger has handed in.
#ifndef OUTLAST_ARENA_UNZIP_H
#define OUTLAST_ARENA_UNZIP_H

#include "bot/error.h"

#include <stdint.h>

// What an archive has unpacked to so far, with those within it. Start with zeroes.
typedef struct OlUnzipped {
    int64_t bytes;
    int files;
} OlUnzipped;

// Into `directory`, whose path has no links, and nowhere else. Links are left out. False, with
// nothing left there, if it is damaged or takes `total` past 500 MB or 50,000 files.
bool ol_unzip(const char *path, const char *directory, OlUnzipped *total, OlError *error);

#endif
