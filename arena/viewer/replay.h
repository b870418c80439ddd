// Writes a game's record as the messages that the player reads: JSON, one a line, with no "<" in
// it, so that it can stand in a page. web/battle.js describes each message.
#ifndef OUTLAST_ARENA_REPLAY_H
#define OUTLAST_ARENA_REPLAY_H

#include "protocol/json.h"
#include "summary.h"

#include <stdio.h>

enum { OL_REPLAY_MOST_BYTES = 50 << 20 }; // that a player is given

typedef struct OlReplay OlReplay;

OlReplay *ol_replay_create(FILE *out);
void ol_replay_destroy(OlReplay *replay);

// It takes any number of games, and any of their rounds.
OlRecordSink ol_replay_sink(OlReplay *replay);

// Ends the round under way, if any, with its breakdowns. The sink does so at each round's end.
void ol_replay_end_round(OlReplay *replay);

// Writes a message of the caller's own, and deletes it.
void ol_replay_say(const OlReplay *replay, cJSON *message);

// Of the round under way.
const OlRoundSummary *ol_replay_summary(const OlReplay *replay);

#endif
