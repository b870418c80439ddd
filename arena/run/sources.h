// What the command line names as opponents, with its folders and lists taken apart.
#ifndef OUTLAST_ARENA_SOURCES_H
#define OUTLAST_ARENA_SOURCES_H

#include "venue.h"

// One brain, bot's directory or classic robot, which need not exist.
typedef struct OlSource {
    char *text;
    bool from_folder;
    const char *reason; // why it is passed over, or NULL
} OlSource;

// Start with zeroes.
typedef struct OlSources {
    OlSource *items;
    int count;
} OlSources;

// Adds one argument, or all that it holds: a folder's bots by name, a list's in its order. Ends the
// process on a folder of no robots, or on a file that is no list.
void ol_sources_add(OlSources *sources, const char *argument, const OlVenue *venue);
void ol_sources_free(OlSources *sources);

bool is_directory(const char *path);

#endif
