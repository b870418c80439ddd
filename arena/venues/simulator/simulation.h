// The simulator: whole games between brains, on the practice server's engine and with no sockets.
#ifndef OUTLAST_ARENA_VENUES_SIMULATOR_SIMULATION_H
#define OUTLAST_ARENA_VENUES_SIMULATOR_SIMULATION_H

#include "arena/run/venue.h"

extern const OlVenue OL_SIMULATOR;

typedef struct OlSimulatedGame {
    OlRules rules;
    const char *type;
    int turn_timeout_us; // only told to the brains: no turn is ever skipped
    bool hide_deaths;    // from the brains, as release 1.1.0 does
    bool drawing;        // someone is watching, so the brains draw
} OlSimulatedGame;

// Plays a battle into a sink that has all four calls. Its seed fixes the starts, the ids, the order
// of play and the brains' seeds. False if it was stopped before its end.
bool ol_simulate(const OlSimulatedGame *game, const OlBattle *battle, OlRecordSink sink);

#endif
