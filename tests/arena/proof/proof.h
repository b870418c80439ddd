// The proof of the practice server: games are recorded on the official server, their intents are
// given to ours, and every message of the two must agree.
//
// A recording is gzipped lines of {"from": ID, "message": ...} and {"to": ID, "message": ...}.
// The observer's ID is 0, and the server's messages are kept as they came.
#ifndef OUTLAST_TESTS_PROOF_H
#define OUTLAST_TESTS_PROOF_H

#include "tests/arena/clients.h"

#include <outlast/random.h>
#include <stdio.h>

enum { OBSERVER_ID = 0, MOST_PLAYERS = 10 };

// test_bots.c: bots that provoke the rare cases of the rules.
typedef enum Behaviour {
    HUNTER,
    RAMMER,
    WALL_FOLLOWER,
    CORNER_SEEKER,
    JITTERER,
    SITTER,
    ASSISTED,
    ENERGY_WASTER,
    SELF_DISABLER,
    BEHAVIOUR_COUNT,
} Behaviour;

typedef struct TestBot {
    Behaviour behaviour;
    double waste_chance; // the chance that a shot wastes much energy, which keeps rounds short
    double kept_energy;  // the energy that a self-disabler keeps
    OlRandom random;
} TestBot;

// The intent that answers a bot's tick. It may look at the observer's.
cJSON *test_bot_intent(TestBot *test_bot, const OlRules *rules, int id, const cJSON *own_tick,
                       const cJSON *observer_tick);

// record.c
typedef struct Plan {
    const char *name;
    int width, height;
    double cooling_rate;
    int inactivity_turns, rounds;
    // A letter a bot: "-" is on its own, a small letter names a team, a capital is a droid in it.
    const char *bots;
    double waste_chance;
    bool all_disabled;
} Plan;

// False if a bot was too late for a turn, which leaves it open when its intent counted.
bool record_game(int port, const Plan *plan, uint64_t seed, const char *path);

// coverage.c: what happened in the official games.
enum { MOST_SITUATIONS = 32 };

typedef struct Tally {
    long games, rounds, turns, messages, events;
    double greatest_difference;
    long seen[MOST_SITUATIONS];
} Tally;

// `before` is the observer's tick of the turn before, or NULL; `intents` are by id.
void count_situations(Tally *tally, const OlGameRecord *game, const cJSON *before,
                      const cJSON *tick, const cJSON *const *intents);
void count_message(Tally *tally, const cJSON *message);

// Prints the tally. False if a situation never came up.
bool report_coverage(const Tally *tally, FILE *out);

// compare.c: whether two messages agree, numbers to 1e-9 and lists in any order.
bool messages_agree(const cJSON *official, const cJSON *ours, double *greatest_difference);

// replay.c
cJSON *load_recording(const char *path); // a list of its lines

// False at the first disagreement, which it prints to `out` unless that is NULL.
bool replay_game(const cJSON *recording, Tally *tally, FILE *out);

#endif
