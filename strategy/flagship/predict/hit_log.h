// Who has hit whom, as far as we know.
#ifndef OUTLAST_FLAGSHIP_PREDICT_HIT_LOG_H
#define OUTLAST_FLAGSHIP_PREDICT_HIT_LOG_H

#include "strategy/world/tracks.h"

typedef struct OlHitRecord {
    // This round.
    int victim, victim_turn; // whom it last hit, and when; turn 0 if nobody
    int attacker, attacker_turn;
    int hit_us_turn, our_hit_turn; // or 0
    double round_damage_from_us;

    // The whole game.
    double damage_from_us, damage_to_us;
    double close_turns; // that it has spent near us, each counted by ol_pressure_at
} OlHitRecord;

// All zero to begin with.
typedef struct OlHitLog {
    OlHitRecord bots[OL_INDEXES];
} OlHitLog;

// Takes in the hits that we were told of: those by us and on us.
void ol_hit_log_update(OlHitLog *log, const OlTracks *tracks, const OlObservation *observation);

// Counts this turn among the close ones, against which the damage is set.
void ol_hit_log_count_turn(OlHitLog *log, const OlTracks *tracks);

// Notes a hit between two others.
void ol_hit_log_add(OlHitLog *log, int shooter, int victim, int turn);

#endif
