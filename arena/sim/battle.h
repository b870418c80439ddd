// One whole game between brains, on the practice server's engine and with no sockets.
#ifndef OUTLAST_ARENA_SIM_BATTLE_H
#define OUTLAST_ARENA_SIM_BATTLE_H

#include "lineup.h"

#include <stdatomic.h>

// The bot under test, as it differs from what the line-up says of the first side.
typedef struct OlVariant {
    const OlBrainType *brain; // in place of the line-up's, and of its settings and weights; or NULL
    OlSettings settings;      // come after the line-up's
    const OlWeights *weights; // in place of the line-up's; or NULL
    const char *weights_path;
    uint64_t seed_offset; // another value gives the same brain other random numbers
} OlVariant;

typedef struct OlSimBattle {
    const OlLineup *lineup;
    OlVariant ours;
    OlRules rules;
    const char *game_type;
    int rounds;
    int turn_timeout_us; // only told to the brains: no turn is ever skipped
    bool hide_deaths;    // from the brains, as servers before 1.2.0 do
    uint64_t seed;       // fixes the starts, the ids, the order of play and the brains' seeds
} OlSimBattle;

// What an entrant plays with. A list of settings that had to be put together is kept in `storage`.
OlPlayer ol_variant_player(const OlVariant *variant, const OlEntrant *entrant,
                           OlSetting storage[OL_MAX_PARAMS]);

// Plays it into a sink that has all four calls. False if `*stop` was raised before its end.
bool ol_sim_play(const OlSimBattle *battle, OlRecordSink sink, const atomic_bool *stop);

#endif
