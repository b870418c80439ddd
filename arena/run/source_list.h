// The bots that have been found for a run, before they are entered.
#ifndef OUTLAST_ARENA_RUN_SOURCE_LIST_H
#define OUTLAST_ARENA_RUN_SOURCE_LIST_H

#include "entrant.h"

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
typedef struct OlSources {
    OlEntrants *owner; // of the texts
    OlSource *items;   // the caller frees it
    int count;
} OlSources;

// With copies of its texts.
void ol_sources_append(OlSources *sources, OlSource source);

#endif
