// Checks that the server moves us as the rule book says, and withdraws the instant stop if not.
#ifndef OUTLAST_FLAGSHIP_FOOTING_H
#define OUTLAST_FLAGSHIP_FOOTING_H

#include "strategy/world/world.h"

#include <outlast/command.h>

typedef struct OlFooting {
    OlRules rules; // those to plan by
    bool doubtful; // the server's physics may not be the rule book's
    bool said;

    int turn; // for which `expected` holds
    OlBody expected;
    bool stopping;    // by more than the brakes could
    int failed_stops; // in a row
    double surprise;  // grows with each move that went otherwise, and fades
} OlFooting;

void ol_footing_init(OlFooting *footing, const OlRules *rules);
void ol_footing_observe(OlFooting *footing, const OlWorld *world, const OlObservation *observation);

// Makes the command's move safe under the doubts, and returns our body after it.
OlBody ol_footing_step(OlFooting *footing, const OlWorld *world, OlCommand *command);

#endif
