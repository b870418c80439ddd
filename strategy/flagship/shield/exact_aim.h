// How an enemy aims at a bot that stands still: head-on, as one way of working that out has it, or
// off by an amount that repeats. A bullet that hits us or ours shows its angle exactly.
#ifndef OUTLAST_FLAGSHIP_SHIELD_EXACT_AIM_H
#define OUTLAST_FLAGSHIP_SHIELD_EXACT_AIM_H

#include "strategy/world/tracks.h"
#include "strategy/world/wave.h"

enum { OL_HEAD_ONS = 7, OL_OFFSET_UNITS = 5, OL_REMEMBERED_SHOTS = 32 };

// What a shot's angle may have been made of: one of these bearings, and so many of one unit.
typedef struct OlShotTerms {
    double head_ons[OL_HEAD_ONS];
    double units[OL_OFFSET_UNITS];
} OlShotTerms;

// All zero to begin with.
typedef struct OlExactAim {
    int count; // ever seen
    struct OlKnownShot {
        OlShotTerms terms;
        double angle;
    } ring[OL_REMEMBERED_SHOTS];
} OlExactAim;

OlShotTerms ol_shot_terms(const OlTracks *tracks, int shooter, OlWave wave);

void ol_exact_aim_learn(OlExactAim *aim, OlShotTerms terms, double angle);

// The likeliest angle of such a shot.
double ol_exact_aim_angle(const OlExactAim *aim, OlShotTerms terms);

#endif
