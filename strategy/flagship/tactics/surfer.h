// Minimum-risk movement over whole paths: propose plans, drive each on the rule book's physics, add
// up the damage that it can expect, and start down the cheapest.
#ifndef OUTLAST_FLAGSHIP_SURFER_H
#define OUTLAST_FLAGSHIP_SURFER_H

#include "strategy/flagship/mind.h"

#include <outlast/command.h>
#include <outlast/random.h>

typedef struct OlRoute {
    struct OlLeg {
        float course, pace, until; // as in OlPaths
    } legs[OL_LEGS];
} OlRoute;

typedef struct OlSurfer {
    OlRandom random;
    OlRoute plan; // the best so far, which every turn's search starts from
    OlPaths paths;
} OlSurfer;

// Sets the command's speed and body turn, going by `rules`.
void ol_surf(OlSurfer *surfer, OlMind *mind, const OlRules *rules, OlCommand *command);

#endif
