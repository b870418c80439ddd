// Hands one record to several sinks, such as the statistics and a recorder.
#ifndef OUTLAST_ARENA_FANOUT_H
#define OUTLAST_ARENA_FANOUT_H

#include "protocol/host/record.h"

enum { OL_MAX_SINKS = 6 };

// Calls that are NULL are left out, so unused sinks can stay zeroed.
typedef struct OlFanout {
    OlRecordSink sinks[OL_MAX_SINKS];
} OlFanout;

// A sink with all four calls. `fanout` must outlive it.
OlRecordSink ol_fanout_sink(OlFanout *fanout);

#endif
