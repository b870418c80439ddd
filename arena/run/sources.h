// What the command line names as opponents, with its folders and lists taken apart.
#ifndef OUTLAST_ARENA_SOURCES_H
#define OUTLAST_ARENA_SOURCES_H

#include "venue.h"

// One brain, bot's directory or classic robot, which need not exist.
typedef struct OlSource {
    const char *text; // for one from a zip file, as if that were a directory
    bool from_folder;
    // Each of these may be NULL.
    const char *reason;     // why it is passed over
    const char *location;   // where its files are, if `text` does not say
    const char *submission; // the directory that it was handed in as a part of
} OlSource;

// Start with zeroes but for `owner`.
struct OlSources {
    OlEntrants *owner; // of the texts
    OlSource *items;   // the caller frees it
    int count;
};

// With copies of its texts.
void ol_sources_append(OlSources *sources, OlSource source);

// Adds a folder's items by name, if it is one that holds any entrant, and returns how many do.
int ol_sources_add_folder(OlSources *sources, const char *path, const OlVenue *venue);

// Adds one argument, or all that it holds: a folder's bots by name, a list's in its order. Ends the
// process on a folder of no robots, or on a file that is no list.
void ol_sources_add(OlSources *sources, const char *argument, const OlVenue *venue);

#endif
