// Telling which of the bots on the server is which of ours, and naming those that fail.
#ifndef OUTLAST_ARENA_JOINING_H
#define OUTLAST_ARENA_JOINING_H

#include "arena/controller/field.h"
#include "protocol/host/controller.h"

// Warns if two different directories hold bots that cannot be told apart once they have joined.
void report_lookalikes(const Field *field);

// Gives each contender the session of its bot in the list. True if all have one; `in_order` then
// holds their bots.
bool match_joined(Field *field, const OlJoinedBot *joined, int joined_count, OlJoinedBot *in_order);

// True, after naming each with its errors, if bots that have not joined have ended or are overdue.
bool report_absent(Field *field, bool overdue);

// Warns, once each, of contenders that are no longer in the list.
void report_leavers(Field *field, const OlJoinedBot *joined, int joined_count);

// Prints "LEVEL: NAME (DIRECTORY) PROBLEM", and the end of what the bot wrote to its stderr.
void report_bot(const Field *field, const Contender *bot, const char *level, const char *problem);

#endif
