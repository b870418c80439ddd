// One battle in classic Robocode: a Java process and one for our brains.
#ifndef OUTLAST_ARENA_CLASSIC_MATCH_H
#define OUTLAST_ARENA_CLASSIC_MATCH_H

#include "arena/system/logs.h"
#include "arena/venues/classic/brain_process.h"
#include "bot/error.h"
#include "protocol/host/record.h"

enum { OL_CLASSIC_ROUND_LIMIT_MS = 180 * 1000 }; // a round among champions takes about 10 s

typedef struct OlClassicSide {
    const char *source; // a jar's path or sample.NAME; "" for our brains
    int robot_count;    // above 1 for a team
} OlClassicSide;

// A robot's id counts the robots of all sides, in order. A team's id is its side's index.
typedef struct OlMatchSetup {
    const char *adapter_jar; // the build's outlast-classic.jar
    OlClassicSide sides[OL_MAX_BOTS];
    int side_count;
    OlClassicBrain brains[OL_MAX_BOTS]; // by id
    bool trusted;                       // no sandbox and no confinement
    const char *game_type;
    int width, height, rounds;
    int turn_timeout_us; // the time that a brain is told it has
    int round_limit_ms;  // a battle has hung when one round takes longer

    OlRecordSink sink;      // needs all four calls
    OlLog *java_log;        // for what Java prints
    OlLog *const *consoles; // by id, or NULL

    void *context; // of these two
    // May change a participant before the sink hears of it.
    void (*label)(void *context, int side, OlParticipant *robot);
    // Hears of each robot's first exception, and of its first disabling. May be NULL.
    void (*robot_failed)(void *context, int id, OlFaultKind fault, int round, const char *cause);
} OlMatchSetup;

typedef enum OlMatchEnd {
    OL_MATCH_FINISHED,
    OL_MATCH_BROKEN,  // it hung or crashed; another try may work
    OL_MATCH_REFUSED, // one side can never take part
    OL_MATCH_STOPPED, // by ol_stop_signal
} OlMatchEnd;

typedef struct OlMatchResult {
    OlMatchEnd end;
    int side;        // that was refused
    OlError problem; // why it is broken or refused
} OlMatchResult;

// Leaves no process or file behind.
OlMatchResult ol_match_fight(const OlMatchSetup *setup);

#endif
