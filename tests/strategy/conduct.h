// Watches the bots under test in a game's record for what no brain may do.
#ifndef OUTLAST_TESTS_CONDUCT_H
#define OUTLAST_TESTS_CONDUCT_H

#include "protocol/host/record.h"

typedef struct Watched {
    int id;
    OlVec spot; // where it has stood since `since`
    int since;
} Watched;

// Starts as zeroes.
typedef struct Conduct {
    int rounds, wall_hits;
    int longest_still; // turns within a bot's radius of one spot, while able to move
    int hits, friendly_hits;

    Watched ours[OL_MAX_BOTS];
    int count;
} Conduct;

OlRecordSink conduct_sink(Conduct *conduct);

#endif
