// Who plays: the list that --brains takes, such as "minrisk,gruwel:3,meteor+meteor".
#ifndef OUTLAST_ARENA_LINEUP_H
#define OUTLAST_ARENA_LINEUP_H

#include "arena/common/game_types.h"
#include "protocol/host/record.h"

#include <outlast/brain.h>

typedef struct OlPlayer {
    const OlBrainType *brain;
    OlSettings settings;
} OlPlayer;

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
} OlLineup;

// Commas part the sides and "+" joins a team. A bot is BRAIN, then any ":KEY=VALUE"; a side that
// ends in ":N" plays N times. In a game of teams, a lone bot stands for a team of its kind. With a
// NULL list, the catalogue fills the game. Ends the process, with the reason, on a bad list.
OlLineup *ol_lineup_parse(const char *list, const OlGameType *game);

// The same for a whole field, which must also suit the game.
OlLineup *ol_lineup_create(const char *list, const OlGameType *game);
void ol_lineup_destroy(OlLineup *lineup); // accepts NULL

// These end the process on a name that is not in the catalogue, or a setting that is refused.
const OlBrainType *ol_require_brain(const char *name);
OlSetting ol_require_setting(char *text); // cuts KEY=VALUE in two
void ol_require_sound(OlPlayer player);

#endif
