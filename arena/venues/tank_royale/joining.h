// Telling which of the bots on the server is which of ours, and naming those that never come.
#ifndef OUTLAST_ARENA_JOINING_H
#define OUTLAST_ARENA_JOINING_H

#include "arena/venues/tank_royale/field.h"
#include "protocol/host/controller.h"

// Gives each contender the session of its bot in the list. True if all have one; `in_order` then
// holds their bots. A bot's second connection is passed over.
bool match_joined(Field *field, int server_port, const OlJoinedBot *joined, int joined_count,
                  OlJoinedBot *in_order);

// True, after naming each with its errors and giving its side a cause in the outcome, if bots have
// ended or are overdue.
bool report_absent(Field *field, bool overdue, OlBattleOutcome *outcome);

#endif
