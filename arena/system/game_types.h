// The official game types, as --game names them.
#ifndef OUTLAST_ARENA_GAME_TYPES_H
#define OUTLAST_ARENA_GAME_TYPES_H

#include <stdbool.h>

typedef struct OlGameType {
    const char *name;
    int width, height;
    int rounds;       // of a battle in the official Rumble
    int sides;        // bots or teams in a usual battle
    int team_size;    // bots on a side
    bool fixed_sides; // no other number of sides will do
} OlGameType;

#define OL_GAME_NAMES "melee, 1v1, twinduel, teams or classic"

// NULL if there is none of that name.
const OlGameType *ol_game_type(const char *name);

#endif
