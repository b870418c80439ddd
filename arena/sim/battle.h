// One whole game between brains, on the practice server's engine and with no sockets.
#ifndef OUTLAST_ARENA_SIM_BATTLE_H
#define OUTLAST_ARENA_SIM_BATTLE_H

#include "lineup.h"

#include <stdatomic.h>

// The bot under test, as it differs from what the line-up says of the first side.
typedef struct OlVariant {
    const OlBrainType *brain; // in place of the line-up's, and of its settings; or NULL
    OlSettings settings;      // come after the line-up's
    uint64_t dice;            // another value gives the same brain other random numbers
} OlVariant;

typedef struct OlSimBattle {
    const OlLineup *lineup;
    OlVariant ours;
    OlRules rules;
    const char *game_type;
    int rounds;
    int turn_timeout_us; // only told to the brains: nobody is ever cut short
    bool hide_deaths;    // from the brains, as servers before 1.2.0 do
    uint64_t seed;       // fixes the starts, the ids, the order of play and every brain's dice
} OlSimBattle;

// What an entrant plays with. A list of settings that had to be put together is kept in `storage`.
OlPlayer ol_variant_player(const OlVariant *variant, const OlEntrant *entrant,
                           OlSetting storage[OL_MAX_PARAMS]);

// Plays it into a sink that has all four calls. False if `*stop` was raised before its end.
bool ol_sim_play(const OlSimBattle *battle, OlRecordSink sink, const atomic_bool *stop);

#endif
