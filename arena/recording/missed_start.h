// Infers a game's bots and arena from its ticks and results, for a recorder that joined late.
#ifndef OUTLAST_ARENA_MISSED_START_H
#define OUTLAST_ARENA_MISSED_START_H

#include "protocol/host/record.h"
#include "protocol/json.h"

// Start from zero.
typedef struct OlMissedStart {
    OlParticipant participants[OL_MAX_BOTS];
    bool scores_alone[OL_MAX_BOTS]; // it has a row of its own in the results
    int participant_count;
    OlParticipant team; // the last one in the results, in the team's fields
    int team_count;
    int first_round, first_turn, last_round, last_turn;
    OlVec reach; // the greatest x and y that any bot's edge had
} OlMissedStart;

// Takes the game's messages in order, from a tick. False at one that ends it or is of another.
bool ol_missed_start_learn(OlMissedStart *start, const cJSON *message);

// It points into `start`. The results do not name a team's members, so bots are put in a team only
// if there is just one.
OlGameRecord ol_missed_start_game(OlMissedStart *start);

#endif
