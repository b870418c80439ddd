// One battle of real processes over WebSocket, on the practice server or on the official one.
#ifndef OUTLAST_ARENA_BATTLE_H
#define OUTLAST_ARENA_BATTLE_H

#include "arena/controller/field.h"

// Boots a server and the field afresh, gives the game's record to `sink`, which needs all four
// calls, and ends every process again. False if it was interrupted, or failed and has said why.
bool fight_battle(const BattleOptions *options, Field *field, uint64_t seed, OlRecordSink sink,
                  bool (*interrupted)(void));

#endif
