// What a bot gets to know of a turn: whom its radar sees, and which events it is told.
#ifndef OUTLAST_CORE_SENSES_H
#define OUTLAST_CORE_SENSES_H

#include <outlast/observation.h>

// Whether a bot at `offset` from the radar touches one of a sweep's straight edges.
static inline bool ol_touches_beam(OlVec edge, OlVec offset) {
    return fabs(ol_cross(edge, offset)) <= OL_BOT_RADIUS &&
           ol_segment_meets_circle((OlVec){0, 0}, ol_scale(edge, OL_RADAR_RANGE), offset,
                                   OL_BOT_RADIUS);
}

// Whether it touches the swept sector, which lies counter-clockwise from the unit vector `right`
// to `left`.
static inline bool ol_sweep_sees(OlVec right, OlVec left, OlVec offset) {
    const double reach = (OL_RADAR_RANGE + OL_BOT_RADIUS) * (OL_RADAR_RANGE + OL_BOT_RADIUS);
    const bool inside = ol_cross(right, offset) > 0 && ol_cross(left, offset) <= 0;
    return (inside || ol_touches_beam(right, offset) || ol_touches_beam(left, offset)) &&
           ol_dot(offset, offset) <= reach;
}

// Writes an event of the whole game as the bot with this id is told it. Returns how many events
// that makes, up to 2.
int ol_tell_event(const OlEvent *event, int id, OlEvent *told);

#endif
