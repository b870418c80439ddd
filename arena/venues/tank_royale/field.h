// The bots of one Tank Royale battle.
#ifndef OUTLAST_ARENA_FIELD_H
#define OUTLAST_ARENA_FIELD_H

#include "arena/venues/tank_royale/admission.h"
#include "arena/venues/tank_royale/diagnosis.h"
#include "arena/venues/tank_royale/seat.h"
#include "protocol/host/controller.h"

typedef struct OlContender {
    const OlEntrant *entrant;
    const OlBotDirectory *directory; // NULL for a brain
    const char *name, *version;
    int side, member; // the latter is its index in the side
    bool in_team;
    OlLog *output, *errors, *console;

    // Once it is booted:
    OlSeat *seat; // NULL for a brain, which needs no watching, or if it could not be booted
    char secret[OL_SECRET_BYTES]; // of that seat; a brain gives it as its description
    pid_t process;                // 0 for an awaited bot
    int booter_input;             // 0 unless that process is the official booter
    OlJoinedBot joined;           // its session is empty until it has joined
    int id;
    bool left;        // the server
    int silent_turns; // skipped in a row
    bool rejected;    // the server has rejected an intent
} OlContender;

typedef struct OlField {
    OlContender bots[OL_MAX_BOTS];
    int bot_count;
} OlField;

// Ends the process, with the reason, if there are too many bots.
OlField *ol_field_create(const OlBattle *battle, const OlScorer *scorer);

// Call it after its processes have ended.
void ol_field_destroy(OlField *field);

// NULL for an id that is none of theirs.
OlContender *ol_field_find(OlField *field, int id);

// Whether its program has failed, or has ended with all that it started. `how` then gets such as
// "exit status 1", or "" if that is not known.
bool ol_contender_has_ended(const OlContender *bot, char how[OL_CLUE_BYTES]);

// Prints "LEVEL: NAME (PATH) PROBLEM".
void ol_name_contender(const OlContender *bot, const char *level, const char *problem);

// The problem, and then the line of the bot's output that tells most about it.
void ol_describe_problem(const OlContender *bot, const char *problem, char cause[OL_REFUSAL_BYTES]);

// Prints both of those, and the end of its output.
void ol_report_contender(const OlContender *bot, const char *level, const char *problem);

#endif
