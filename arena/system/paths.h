// Paths of files, as text and on the disk.
#ifndef OUTLAST_ARENA_PATHS_H
#define OUTLAST_ARENA_PATHS_H

#include "bot/system.h"

#include <dirent.h>

// Formats a path and returns it. One that is too long becomes "", which names no file.
__attribute__((format(printf, 2, 3))) const char *ol_path(char path[OL_PATH_BYTES],
                                                          const char *format, ...);

// The last part.
const char *ol_file_name(const char *path);

// Cuts the last part off an absolute path. False, with "" left, if that leaves only the root.
bool ol_go_up(char *path);

// Whether `path` is the directory or lies within it, by their text.
bool ol_is_within(const char *path, const char *directory);

bool ol_is_directory(const char *path);
bool ol_has_extension(const char *path, const char *extension); // such as ".jar", in any case

// Whether a name fits any of the shell patterns, which end in NULL.
bool ol_matches(const char *name, const char *const *patterns);

// Orders a listing by bytes, so that it is the same in every locale.
int ol_by_name(const struct dirent **a, const struct dirent **b);

#endif
