// Finds the bots among what was handed in: directories, bots further down, and zip files.
#ifndef OUTLAST_ARENA_SUBMISSIONS_H
#define OUTLAST_ARENA_SUBMISSIONS_H

#include "arena/run/sources.h"

// Adds a source for each bot in a folder or a zip file, in the order of their names, and one that
// is passed over, with the reason, for each item that holds none. False for any other path, such as
// a bot's own directory.
bool ol_add_submissions(OlSources *sources, const char *path);

#endif
