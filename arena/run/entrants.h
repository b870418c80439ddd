// Who may play in a run, as the command line names them.
#ifndef OUTLAST_ARENA_ENTRANTS_H
#define OUTLAST_ARENA_ENTRANTS_H

#include "arena/results/labels.h"
#include "arena/run/entrant.h"
#include "arena/run/programs.h"

typedef struct Entrants {
    Entrant *items; // the subject if there is one, then B in an A/B test, then the opponents
    int count, first_opponent;
    OlEntry *entries;   // the same again, with labels that no other has
    OlLineup **lineups; // they own the brains' texts
    int lineup_count;
} Entrants;

// Ends the process, with the reason, if they do not suit the game.
Entrants *entrants_create(const BattleOptions *options, const Programs *programs);
void entrants_destroy(Entrants *entrants);

#endif
