// What kind of bot an enemy has been in this game, as inputs of the hazard network.
#ifndef OUTLAST_FLAGSHIP_PREDICT_CHARACTER_H
#define OUTLAST_FLAGSHIP_PREDICT_CHARACTER_H

#include "strategy/flagship/predict/forecast.h"
#include "strategy/flagship/predict/habits.h"
#include "strategy/flagship/predict/hit_log.h"

// The habits among the hazard's inputs, which training blurs.
enum { OL_FIRST_HAZARD_HABIT = OL_FIRST_CHARACTER_INPUT + 12 };
enum { OL_HAZARD_HABITS = OL_HABITS + OL_AIMING_HABITS };

typedef struct OlCharacterSources {
    const OlWorld *world;
    const OlHabits *habits;
    const OlExperience *as_target, *as_shooter;
    const OlHitRecord *record;
    float spread; // as in OlMeanPath
} OlCharacterSources;

void ol_write_character(const OlCharacterSources *sources, float inputs[OL_CHARACTER_INPUTS]);

#endif
