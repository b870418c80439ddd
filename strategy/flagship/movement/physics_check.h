// Checks that the server moves us as the rule book says, and withdraws the instant stop if not.
#ifndef OUTLAST_FLAGSHIP_MOVEMENT_PHYSICS_CHECK_H
#define OUTLAST_FLAGSHIP_MOVEMENT_PHYSICS_CHECK_H

#include "strategy/world/world.h"

#include <outlast/command.h>

typedef struct OlPhysicsCheck {
    OlRules rules; // those to plan by
    bool doubtful; // the server's physics may not be the rule book's
    bool said;

    int turn; // for which `expected` holds
    OlBody expected;
    bool stopping;    // by more than the brakes could
    int failed_stops; // in a row
    double surprise;  // grows with each move that went otherwise, and fades
} OlPhysicsCheck;

void ol_physics_check_init(OlPhysicsCheck *check, const OlRules *rules);
void ol_physics_check_observe(OlPhysicsCheck *check, const OlWorld *world,
                              const OlObservation *observation);

// Makes the command's move safe under the doubts, and returns our body after it.
OlBody ol_physics_check_move(OlPhysicsCheck *check, const OlWorld *world, OlCommand *command);

#endif
