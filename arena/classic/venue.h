// Classic Robocode as a venue: a run of battles, side by side on the cores that this process has.
#ifndef OUTLAST_ARENA_CLASSIC_VENUE_H
#define OUTLAST_ARENA_CLASSIC_VENUE_H

#include "arena/classic/match.h"
#include "arena/stats/stats.h"

enum { OL_CLASSIC_PATIENCE_MS = 180 * 1000 }; // a round among champions takes about 10 s

typedef struct OlClassicRun {
    OlMatchSetup match; // each battle's seed is drawn from its brain's
    int battles;
    const char *record_directory; // or NULL
    bool (*interrupted)(void);    // asked several times a second; or NULL
} OlClassicRun;

// Adds each finished battle to `stats`, with progress and problems on the standard error. A battle
// that hangs or crashes is fought once more, then left out. Even when interrupted, it
// leaves no process or file behind. True if every battle was finished.
bool ol_classic_fight(const OlClassicRun *run, OlStats *stats);

#endif
