// Two unarmed targets that keep a steady course, and a count of the shots that hit one.
#ifndef OUTLAST_TESTS_STEADY_H
#define OUTLAST_TESTS_STEADY_H

#include "protocol/host/record.h"

#include <outlast/brain.h>

extern const OlBrainType STEADY_CIRCLE, STEADY_LINES;

enum { MAX_FLIGHTS = 16 };

typedef struct Flight {
    OlBullet bullet;         // at the muzzle
    int turn;                // of firing
    double speed, turn_rate; // the target's, on that turn
} Flight;

// Counts our shots in a duel that were fired from 300 to 500 away, and during whose flight the
// target kept its speed and its rate of turn. Starts as zeroes.
typedef struct Accuracy {
    int shots, hits;

    int our_id;
    OlBody target; // on the turn before
    Flight flights[MAX_FLIGHTS];
    int flight_count;
} Accuracy;

OlRecordSink accuracy_sink(Accuracy *accuracy);

#endif
