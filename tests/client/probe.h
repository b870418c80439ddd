// A brain for testing the client. Its log says what it was told, as in
// "ticks=3 at=1:7 me=4 arena=800 cooling=0.1 scans=0 skips=0 unconfirmed=0".
#ifndef OUTLAST_TESTS_CLIENT_PROBE_H
#define OUTLAST_TESTS_CLIENT_PROBE_H

#include <outlast/brain.h>

extern const OlBrainType PROBE;

#endif
