// Which of the bots on the server is which of ours, and naming those that never come.
#ifndef OUTLAST_ARENA_JOINING_H
#define OUTLAST_ARENA_JOINING_H

#include "arena/venues/tank_royale/field.h"

// Gives each contender its bot in the list. Lists may come out of order.
void ol_note_joined(OlField *field, const OlJoinedBot *joined, int joined_count);

// Whether it has been listed, and is still there.
bool ol_has_joined(const OlContender *bot);

// True, after naming each with its errors and giving its side a cause in the outcome, if bots have
// ended or are overdue.
bool ol_report_absent(const OlField *field, bool overdue, OlBattleOutcome *outcome);

#endif
