// Trains the hazard network: Poisson regression of the damage that one bot's coming shots do to
// another. Each bot in each game gets its own skill in hitting and in being hit, so that the
// network learns what places do, and not which bots tend to stand in them.
#ifndef OUTLAST_ARENA_TRAINING_HAZARDS_H
#define OUTLAST_ARENA_TRAINING_HAZARDS_H

#include "arena/training/adam.h"
#include "arena/training/loaded_game.h"

typedef struct OlEncounter {
    float inputs[OL_HAZARD_INPUTS];
    float damage[2]; // by OL_HAZARD_TAKEN and OL_HAZARD_DEALT
    float exposure;  // the share of the look-ahead that our bot lived through
    int us, enemy;   // numbered through all the games
} OlEncounter;

// All zero to begin with; free `items` afterwards.
typedef struct OlEncounters {
    OlEncounter *items;
    int count;
    int bots;
} OlEncounters;

void ol_collect_encounters(const OlLoadedGame *game, OlEncounters *encounters);

// Reports each epoch to `log`.
void ol_fit_hazard(OlModel *model, const OlEncounters *encounters, int epochs, OlRandom *random,
                   FILE *log);

#endif
