// What the command line names as opponents, with its folders and lists taken apart.
#ifndef OUTLAST_ARENA_SOURCES_H
#define OUTLAST_ARENA_SOURCES_H

#include "venue.h"

// Adds a folder's items by name, if it is one that holds any entrant, and returns how many do.
int ol_sources_add_folder(OlSources *sources, const char *path, const OlVenue *venue);

// Adds one argument, or all that it holds: a folder's bots by name, a list's in its order. Ends the
// process on a folder of no robots, or on a file that is no list.
void ol_sources_add(OlSources *sources, const char *argument, const OlVenue *venue);

#endif
