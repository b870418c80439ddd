// The bots of one Tank Royale battle. Every side is a directory that the official booter would
// boot, so that one way of booting serves our brains and other people's bots, on either server.
#ifndef OUTLAST_ARENA_FIELD_H
#define OUTLAST_ARENA_FIELD_H

#include "arena/run/venue.h"
#include "arena/venues/tank_royale/bot_directory.h"

#include <sys/types.h>

typedef struct Contender {
    const OlEntrant *entrant;
    const BotDirectory *directory;
    const BotDirectory *team; // or NULL
    int side;
    OlLog *output, *errors, *console;

    // Once it is booted:
    pid_t process;               // 0 while unknown
    char session[OL_NAME_BYTES]; // empty until it has joined
    int id;
    int left_round;   // in which it left the server, or 0
    int silent_turns; // skipped in a row
    bool rejected;    // the server has rejected an intent
} Contender;

typedef struct Field {
    const BotDirectory *sides[OL_MAX_BOTS];
    BotDirectory brain_directories[OL_MAX_BOTS]; // by side
    int side_count;
    Contender bots[OL_MAX_BOTS];
    int bot_count;

    pid_t booter;              // the official one, or 0
    OlLog *booter_errors;      // with those of all its bots
    const char *announcements; // the file in which it lists the processes that it starts
} Field;

// Ends the process, with the reason, if there are too many bots.
Field *field_create(const OlRun *run, const OlBattle *battle, const OlScorer *scorer);

// Call it after its processes have ended.
void field_destroy(Field *field);

// NULL for an id that is none of theirs.
Contender *field_find(Field *field, int id);

// Prints "LEVEL: NAME (DIRECTORY) PROBLEM", and the end of what the bot wrote to its stderr.
void report_bot(const Field *field, const Contender *bot, const char *level, const char *problem);

// The problem, and then the last line of the bot's own stderr if there is one.
void describe_problem(const Contender *bot, const char *problem, char cause[OL_REFUSAL_BYTES]);

#endif
