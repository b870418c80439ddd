// A small game written out by hand, whose statistics can be checked on paper.
#ifndef OUTLAST_TESTS_SCRIPT_H
#define OUTLAST_TESTS_SCRIPT_H

#include "arena/results/rumble.h"
#include "arena/results/stats.h"
#include "protocol/json.h"

enum { SCRIPT_BOTS = 3, SCRIPT_TURNS = 10 };

// Every round is alike. The second bot stands still, and shoots at the first on turns 2 and 3,
// hitting for 10 on turn 4. The first hits a wall on turn 5 and skips turn 6. The third is disabled
// throughout. It dies on turn 7, and the first on turn 10.
typedef struct Script {
    OlParticipant bots[SCRIPT_BOTS];
    OlRules rules;
    int rounds;
    double points[SCRIPT_BOTS]; // for each round
    bool aborted;               // no game_ended
    const OlFault *fault;       // or NULL
} Script;

// Bots "ann", "bob" (ours) and "cy" score 30, 60 and 10 in each of two rounds.
Script script_default(void);
void script_play(const Script *script, OlRecordSink sink);

// The JSON of one bot, or the test fails.
const cJSON *bot_named(const cJSON *stats, const char *name);

// A number in the JSON; NAN for null. With `end` 0 or 1, an end of an interval.
double figure(const cJSON *object, const char *key);
double interval_end(const cJSON *object, const char *key, int end);

// The caller deletes it.
cJSON *load(const char *path);

// NULL if the file's JSON is no rumble.
OlRumble *load_rumble(const char *path, OlError *error);

#endif
