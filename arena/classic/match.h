// One battle in classic Robocode: a Java process and a brain's process, sharing one core.
#ifndef OUTLAST_ARENA_CLASSIC_MATCH_H
#define OUTLAST_ARENA_CLASSIC_MATCH_H

#include "arena/classic/seat.h"
#include "protocol/host/record.h"

typedef struct OlMatchSetup {
    const char *adapter_jar; // the build's outlast-classic.jar
    OlClassicBrain brain;
    const char *our_name;
    const char *const *opponents; // jars' paths, or sample.NAME
    int opponent_count;           // below OL_MAX_BOTS
    const char *game_type;
    int width, height, rounds;
    int patience_ms; // a battle has hung when one round takes longer
} OlMatchSetup;

typedef enum OlMatchState {
    OL_MATCH_RUNNING,
    OL_MATCH_FINISHED,
    OL_MATCH_BROKEN,  // it hung or crashed; another try may work
    OL_MATCH_REFUSED, // it can never be fought
} OlMatchState;

typedef struct OlMatch OlMatch;

// Never NULL: a failure shows in the state. The sink needs all four calls, and the setup must
// outlive the match.
OlMatch *ol_match_start(const OlMatchSetup *setup, int core, OlRecordSink sink);

// Ends its processes and removes its files.
void ol_match_destroy(OlMatch *match);

// Readable when there is news.
int ol_match_descriptor(const OlMatch *match);

// Passes any news to the sink, without waiting, and warnings about robots to the standard error.
OlMatchState ol_match_advance(OlMatch *match);

// Why it is broken or refused.
const char *ol_match_problem(const OlMatch *match);

// The path of what Java has printed.
const char *ol_match_log(const OlMatch *match);

#endif
