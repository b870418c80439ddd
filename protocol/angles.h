// The wire's degrees and Outlast's radians. Both start east and turn counter-clockwise.
#ifndef OUTLAST_PROTOCOL_ANGLES_H
#define OUTLAST_PROTOCOL_ANGLES_H

#include <outlast/geometry.h>

// A turn keeps its sign and size.
static inline double ol_turn_to_wire(double radians) { return radians / OL_DEGREE; }

// A heading lies in [-pi, pi] here and in [0, 360) on the wire.
static inline double ol_heading_from_wire(double degrees) { return ol_wrap(degrees * OL_DEGREE); }

static inline double ol_heading_to_wire(double radians) {
    const double degrees = ol_wrap(radians) / OL_DEGREE;
    const double positive = degrees < 0 ? degrees + 360 : degrees;
    return positive < 360 ? positive : 0;
}

#endif
