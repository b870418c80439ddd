// Holds a rule book against a game that classic Robocode played.
#ifndef OUTLAST_TESTS_CLASSIC_REFEREE_H
#define OUTLAST_TESTS_CLASSIC_REFEREE_H

#include "protocol/host/record.h"

typedef enum Topic {
    DRIVING, // the wanderer's, whose commands are known
    WALLS,
    AIMING, // its gun and radar
    RAMS,
    GUN_HEAT,
    FLIGHT,
    HITS,
    MISSES,
    ENERGY,
    DEATHS,
    INACTIVITY,
    SURVIVAL,
    TOPIC_COUNT,
} Topic;

typedef struct Verdict {
    int cases[TOPIC_COUNT];
    int mismatches[TOPIC_COUNT];
    int skipped_turns; // of the first seat
} Verdict;

// Adds a recording of at most four robots to the verdict. `amend`, unless NULL, changes the rule
// book that the recording names.
void judge(const char *path, void (*amend)(OlRules *), Verdict *verdict);

#endif
