// A brain turns observations into commands. It has no sockets, clock, files or globals, so many can
// share a process and a seed replays a game exactly.
#ifndef OUTLAST_BRAIN_H
#define OUTLAST_BRAIN_H

#include <outlast/command.h>
#include <outlast/params.h>

enum { OL_MAX_PARAMS = 160 }; // of one brain

// A kind of brain. Fill it by field name: `name` and the first four calls are required.
typedef struct OlBrainType {
    const char *name;
    const char *summary; // one line, for --help

    // The state for one game, or NULL when out of memory. The arguments last only for the call.
    void *(*create)(const OlGame *game, OlSettings settings, uint64_t seed);
    // Called for every tick, in order.
    void (*observe)(void *state, const OlObservation *observation);
    // Called at most once after a tick, with a cleared command; left out when a newer tick waits.
    void (*decide)(void *state, OlCommand *command);
    void (*destroy)(void *state);

    // Its parameter tables, by index from 0 until NULL. Which ones apply can depend on the
    // settings, when those choose a part.
    const OlParam *(*param_table)(OlSettings settings, int index);
    OlSettings defaults; // come before the user's settings

    // False, with a sentence in `error`, if it cannot play with these. NULL if it takes no weights.
    bool (*check_weights)(const OlWeights *weights, char *error, size_t error_size);
    const OlWeights *weights; // those built in, or NULL

    // Called after the last tick of a round has been observed, also for a bot that is dead, and
    // after the last round. An aborted game has neither.
    void (*round_ended)(void *state, const OlOwnResults *results);
    void (*game_ended)(void *state, const OlOwnResults *results);

    bool droid; // it starts with 120 energy and has no radar
} OlBrainType;

// Lists the parameters that apply under these settings, with the brain's own defaults in `initial`.
int ol_brain_params(const OlBrainType *type, OlSettings settings, OlParam params[OL_MAX_PARAMS]);

// False, with a sentence in `error`, if a setting has an unknown key or a value out of range.
bool ol_brain_check(const OlBrainType *type, OlSettings settings, char *error, size_t error_size);

// The same for weights that it cannot play with.
bool ol_brain_check_weights(const OlBrainType *type, const OlWeights *weights, char *error,
                            size_t error_size);

// One brain in one game. The caller owns it, and `type` must outlive it.
typedef struct OlBrain OlBrain;

// NULL when out of memory. Settings that ol_brain_check refuses have no effect.
OlBrain *ol_brain_create(const OlBrainType *type, const OlGame *game, OlSettings settings,
                         uint64_t seed);
void ol_brain_destroy(OlBrain *brain); // accepts NULL

void ol_brain_observe(OlBrain *brain, const OlObservation *observation);

// Answers the newest observation. Every number in the command is finite.
void ol_brain_decide(OlBrain *brain, OlCommand *command);

// These do nothing for a brain without that call.
void ol_brain_end_round(OlBrain *brain, const OlOwnResults *results);
void ol_brain_end_game(OlBrain *brain, const OlOwnResults *results);

#endif
