// One battle of real processes over WebSocket, on the practice server or on the official one.
#ifndef OUTLAST_ARENA_TANK_ROYALE_H
#define OUTLAST_ARENA_TANK_ROYALE_H

#include "arena/run/venue.h"

// Boots a server and the bots afresh, and ends every process again. Fills in the outcome's causes,
// and says what went wrong on the standard error.
OlEnding fight_in_tank_royale(const OlRun *run, const OlBattle *battle, OlScorer *scorer,
                              OlBattleOutcome *outcome);

#endif
