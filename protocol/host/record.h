// The record of a game: all that an observer sees. Every venue yields it, and statistics,
// recordings, reports and training data are made from it.
#ifndef OUTLAST_PROTOCOL_RECORD_H
#define OUTLAST_PROTOCOL_RECORD_H

#include <outlast/command.h>

#include <stdint.h>

enum {
    OL_NAME_BYTES = 128,
    OL_CAUSE_BYTES = 256,
    OL_NO_TEAM = -1,
};

typedef struct OlParticipant {
    int id;
    int team_id; // or OL_NO_TEAM
    char name[OL_NAME_BYTES];
    char version[OL_NAME_BYTES];
    char team_name[OL_NAME_BYTES];
    char team_version[OL_NAME_BYTES];
    bool ours;          // the bot under test
    bool skips_visible; // its skipped turns are among the record's events
    bool droid;         // it has no radar
} OlParticipant;

static inline bool ol_are_teammates(const OlParticipant *bot, const OlParticipant *other) {
    return bot->id != other->id && bot->team_id == other->team_id && bot->team_id != OL_NO_TEAM;
}

typedef struct OlGameRecord {
    OlRules rules;
    char game_type[OL_NAME_BYTES];
    int rounds;
    int turn_timeout_us;
    const OlParticipant *participants;
    int participant_count;
    // Where the record begins if it missed the game's start, or 0. Its results still count from
    // round 1, and the rest of this struct is then inferred.
    int joined_round, joined_turn;
} OlGameRecord;

typedef struct OlBotRecord {
    int id;
    OlBotState state;
} OlBotRecord;

// What a bot shows to those who watch it. Recordings keep only the colours.
typedef struct OlBotDisplay {
    uint32_t colours[OL_COLOUR_COUNT]; // 0xRRGGBBAA, or 0 where it has set none
    const char *drawing;               // SVG, or NULL
    const char *output, *errors;       // this turn's console text, or NULL
} OlBotDisplay;

// The state at the end of a turn, and what happened during it.
typedef struct OlTurnRecord {
    int round, turn;
    const OlBotRecord *bots; // those alive, and those that died on this turn
    int bot_count;
    const OlBullet *bullets;
    int bullet_count;
    const OlEvent *events;
    int event_count;
    const OlBotDisplay *displays; // one for each of `bots`, or NULL
} OlTurnRecord;

// One row of the results, summed over the rounds so far. A team has one row.
typedef struct OlScore {
    int id; // the bot's, or the team's
    bool is_team;
    int rank;
    int first_places, second_places, third_places;
    double total;
    double survival, last_survivor_bonus;
    double bullet_damage, bullet_kill_bonus;
    double ram_damage, ram_kill_bonus;
} OlScore;

typedef enum OlFaultKind {
    OL_FAULT_CRASHED,  // it left before the game was over
    OL_FAULT_REJECTED, // the server refused its intents
    OL_FAULT_HUNG,     // it stopped answering
    OL_FAULT_THREW,    // its code threw an exception, and it stayed in the game
    OL_FAULT_KINDS,
} OlFaultKind;

// As JSON has it.
static inline const char *ol_fault_name(OlFaultKind kind) {
    static const char *const NAMES[OL_FAULT_KINDS] = {"crashed", "rejected", "hung", "threw"};
    return NAMES[kind];
}

// Why a bot's score does not show its strength.
typedef struct OlFault {
    int bot_id;
    OlFaultKind kind;
    char cause[OL_CAUSE_BYTES]; // such as "exit status 1 in round 3"
} OlFault;

typedef struct OlResults {
    int round, turn; // the last one played
    const OlScore *scores;
    int score_count;
    const OlFault *faults; // of the whole game, at its end
    int fault_count;
} OlResults;

// Receives a game's record in order. What the arguments point to lasts for one call.
typedef struct OlRecordSink {
    void *context;
    void (*game_started)(void *context, const OlGameRecord *game);
    void (*turn_played)(void *context, const OlTurnRecord *turn);
    void (*round_ended)(void *context, const OlResults *results);
    void (*game_ended)(void *context, const OlResults *results);
} OlRecordSink;

#endif
