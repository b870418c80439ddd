// Names for the rows of a run that tell namesakes apart.
#ifndef OUTLAST_ARENA_LABELS_H
#define OUTLAST_ARENA_LABELS_H

#include "protocol/host/record.h"

// A bot or a team that is entered for a run. The caller owns the texts.
typedef struct OlEntry {
    const char *name, *version;
    const char *path; // of its directory or jar; "" for a brain
    char label[OL_NAME_BYTES];
    const char *authors;  // as one text, or NULL
    const char *checksum; // of its contents, or NULL
    bool passed_over;     // it lay in a folder of bots, but cannot be ranked
} OlEntry;

// Gives each entry a label that no other has. That is its name, unless another path has the same:
// then "Bot 1.1" if the version tells them apart, and else as much of the end of the path as it
// takes, such as "Bot (old/Bot)". Further copies of one entry become "Bot (2)" and so on.
// Put the label in the record as the participant's name, or as its team's.
void ol_label_entries(OlEntry *entries, int count);

#endif
