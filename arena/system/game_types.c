#include "game_types.h"

#include <string.h>

static const OlGameType GAME_TYPES[] = {
    {"melee", 1000, 1000, 35, 10, 1, false}, {"1v1", 800, 600, 35, 2, 1, true},
    {"twinduel", 800, 800, 75, 2, 2, true},  {"teams", 1200, 1200, 10, 2, 5, true},
    {"classic", 800, 600, 35, 4, 1, false},
};

const OlGameType *ol_game_type(const char *name) {
    for (size_t i = 0; i < sizeof GAME_TYPES / sizeof *GAME_TYPES; i++) {
        if (strcmp(GAME_TYPES[i].name, name) == 0) {
            return &GAME_TYPES[i];
        }
    }
    return NULL;
}
