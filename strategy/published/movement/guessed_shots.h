// The published movements' simple guess at enemy bullets: any small loss of energy is a shot, aimed
// either at where we were or at where we were going.
#ifndef OUTLAST_PUBLISHED_MOVEMENT_GUESSED_SHOTS_H
#define OUTLAST_PUBLISHED_MOVEMENT_GUESSED_SHOTS_H

#include "strategy/world/wave.h"
#include "strategy/world/world.h"

enum { OL_MAX_GUESSED_SHOTS = 32 };

typedef struct OlGuessedShot {
    OlWave wave;
    OlVec direct, leading; // unit vectors: aimed straight at us, or ahead of us
    double power;
    double chance; // that it was meant for us
} OlGuessedShot;

// Starts each round as all zeroes.
typedef struct OlGuessedShots {
    OlGuessedShot items[OL_MAX_GUESSED_SHOTS];
    int count;
    int newest_turn; // when the latest was noticed
    OlTrail own_trail;
    int accounted[OL_MAX_BOTS]; // by slot: the turn of the last sighting looked into
} OlGuessedShots;

// Call after every observation that the world takes.
void ol_guess_shots(OlGuessedShots *shots, const OlWorld *world);

#endif
