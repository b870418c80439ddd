// Simulated games of the flagship. Seeds are fixed, so each gives the same result everywhere.
#ifndef OUTLAST_TESTS_FLAGSHIP_GAMES_H
#define OUTLAST_TESTS_FLAGSHIP_GAMES_H

#include "protocol/host/record.h"

#include <outlast/brain.h>

typedef struct Game {
    const char *type, *brains; // as --game and --brains take them
    int rounds;
    const OlBrainType *opponent; // plays in place of the second brain, unless NULL
    double width, height;        // these four are the game type's when 0
    double cooling_rate;
    int inactivity_turns;
    int rematch; // each number gives another game
} Game;

// Of the first side, over the whole game.
typedef struct Result {
    double share;      // of all points, in percent
    double best_other; // the same for the best of the other sides
    int deaths, wall_hits;
    int shots, hits, friendly_hits, shot_down;
    int enemy_shots, hits_taken, rams_taken;
    double damage_taken;
    int turns, opposite_turns; // all, and those with two bots on opposite sides of the centre
} Result;

void play_into(Game game, OlRecordSink sink);
Result play(Game game);

#endif
