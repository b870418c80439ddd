// Who plays: the list that --brains takes, such as "minrisk,gruwel:3,meteor+meteor".
#ifndef OUTLAST_ARENA_LINEUP_H
#define OUTLAST_ARENA_LINEUP_H

#include "arena/system/game_types.h"
#include "brains.h"
#include "protocol/host/record.h"

typedef struct OlEntrant {
    OlPlayer player;
    int side;                      // from 0; side 0 is under test
    char name[OL_NAME_BYTES];      // the brain, and what the list sets on it
    char team_name[OL_NAME_BYTES]; // empty for a bot on its own
} OlEntrant;

typedef struct OlLineup {
    OlEntrant entrants[OL_MAX_BOTS];
    int count, side_count;
    char *text;          // owns the keys and values of all settings
    OlSetting *settings; // owns the entrants' lists
    int setting_count;
    OlWeights *weights[OL_MAX_BOTS]; // owns the entrants'
    int weights_count;
} OlLineup;

// Commas separate the sides and "+" joins a team. A bot is BRAIN, then any ":KEY=VALUE" and
// ":weights=FILE"; a side that ends in ":N" plays N times. In a game of teams, a lone bot stands
// for a team of its kind. With a NULL list, the known brains fill the game. Ends the process, with
// the reason, on a bad list.
OlLineup *ol_lineup_parse(const char *list, const OlGameType *game);

// The same for a whole field, which must also suit the game.
OlLineup *ol_lineup_create(const char *list, const OlGameType *game);
void ol_lineup_destroy(OlLineup *lineup); // accepts NULL

#endif
