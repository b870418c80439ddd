// One battle in classic Robocode: a Java process and, if one of our brains plays, its process.
#ifndef OUTLAST_ARENA_CLASSIC_MATCH_H
#define OUTLAST_ARENA_CLASSIC_MATCH_H

#include "arena/system/logs.h"
#include "arena/venues/classic/brain_process.h"
#include "bot/error.h"
#include "protocol/host/record.h"

enum { OL_CLASSIC_ROUND_LIMIT_MS = 180 * 1000 }; // a round among champions takes about 10 s

// A robot's index in `robots` is its id in the record.
typedef struct OlMatchSetup {
    const char *adapter_jar;   // the build's outlast-classic.jar
    const char *const *robots; // jars' paths or sample.NAME, and `adapter_jar` at most once
    int robot_count;
    OlClassicBrain brain; // which steers the adapter; its type is NULL if that does not play
    const char *game_type;
    int width, height, rounds;
    int round_limit_ms; // a battle has hung when one round takes longer

    OlRecordSink sink;      // needs all four calls
    OlLog *java_log;        // for what Java prints
    OlLog *const *consoles; // one for each robot, or NULL

    void *context; // of these two
    // May change a participant before the sink hears of it.
    void (*label)(void *context, OlParticipant *robot);
    // Hears of each robot's first exception or disabling. May be NULL.
    void (*robot_failed)(void *context, int robot, const char *cause);
} OlMatchSetup;

typedef enum OlMatchEnd {
    OL_MATCH_FINISHED,
    OL_MATCH_BROKEN,  // it hung or crashed; another try may work
    OL_MATCH_REFUSED, // one robot can never take part
    OL_MATCH_STOPPED, // by ol_stop_signal
} OlMatchEnd;

typedef struct OlMatchResult {
    OlMatchEnd end;
    int robot;       // that was refused
    OlError problem; // why it is broken or refused
} OlMatchResult;

// Leaves no process or file behind.
OlMatchResult ol_match_fight(const OlMatchSetup *setup);

#endif
