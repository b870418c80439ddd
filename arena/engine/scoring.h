// Who earned what, in this round and in the game. Bots are named by their seats.
#ifndef OUTLAST_ARENA_SCORING_H
#define OUTLAST_ARENA_SCORING_H

#include "protocol/host/record.h"

#include <stdint.h>

// Seats in the order in which they were first added. Points are added up in that order, as on the
// official server, because a kill bonus is cut off and its last bit can cost a point.
typedef struct SeatList {
    int count;
    uint8_t seats[OL_MAX_BOTS];
} SeatList;

// What one bot has done in one round.
typedef struct RoundTally {
    double bullet_damage[OL_MAX_BOTS]; // by victim
    int rams[OL_MAX_BOTS];
    SeatList shot, shot_dead, rammed_dead;
    int survivals; // turns with a death that it lived through
    int outlived;  // the bots that it is paid for as the last alive
} RoundTally;

typedef struct Scoreboard {
    int bot_count;
    RoundTally tallies[OL_MAX_BOTS];
    bool won_round[OL_MAX_BOTS];
    OlScore totals[OL_MAX_BOTS]; // by seat
    OlScore rows[OL_MAX_BOTS];   // by rank, with a team in one row
    int row_count;
    OlScore row_of[OL_MAX_BOTS]; // by seat: the id and kind of its row
} Scoreboard;

void ol_scoring_start_game(Scoreboard *board, const OlGameRecord *game);
void ol_scoring_start_round(Scoreboard *board);
void ol_scoring_count_shot(Scoreboard *board, int shooter, int victim, double damage, bool killed);
void ol_scoring_count_ram(Scoreboard *board, int rammer, int victim, bool killed);
void ol_scoring_end_round(Scoreboard *board);

#endif
