// Lessons for the two forecasting networks: the evidence that the mind had, and what came of it.
#ifndef OUTLAST_ARENA_TRAINING_HARVEST_H
#define OUTLAST_ARENA_TRAINING_HARVEST_H

#include "arena/training/seat.h"

#include <outlast/random.h>

typedef struct OlCase {
    OlEvidence evidence;
    OlFan fan;
    double angle; // the truth
} OlCase;

// One shot: a case for each bot that it may have been meant for.
typedef struct OlLesson {
    OlCase *cases; // owned
    int case_count;
    int round;
} OlLesson;

typedef struct OlLessons {
    OlLesson *items;
    int count;
} OlLessons;

// All zero to begin with.
typedef struct OlHarvest {
    OlLessons gun, aim;
    OlRandom random;
} OlHarvest;

// A `look` for ol_replay_seat, whose context is an OlHarvest.
void ol_harvest_turn(void *context, const OlSeat *seat);

void ol_lessons_free(OlLessons *lessons);

#endif
