// Works out whether the enemies are one team, since no scan says so.
#ifndef OUTLAST_FLAGSHIP_TEAM_INFER_SIDES_H
#define OUTLAST_FLAGSHIP_TEAM_INFER_SIDES_H

#include "strategy/flagship/predict/hit_log.h"

// Over the whole game. All zero to begin with.
typedef struct OlSideEvidence {
    int hits;        // by enemies
    int hits_within; // those on other enemies
} OlSideEvidence;

// Call for every tick, once its hits are logged. A bot without a team never finds one.
void ol_infer_sides(OlSideEvidence *evidence, const OlTracks *tracks, const OlHitLog *hits,
                    OlSides *sides);

#endif
