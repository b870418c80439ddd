// What a bot's next moves depend on, as a key for the search of nearest neighbours.
#ifndef OUTLAST_FLAGSHIP_PREDICT_SITUATION_H
#define OUTLAST_FLAGSHIP_PREDICT_SITUATION_H

#include "strategy/world/tracks.h"

enum { OL_SITUATION_KEYS = 22 };

// Ways to compare two situations.
typedef enum OlMetric {
    OL_BY_SURROUNDINGS, // its motion, the walls and its nearest opponent
    OL_BY_PATTERN,      // mostly its own recent path, as a pattern matcher does
    OL_METRICS
} OlMetric;

// A bot's own frame: forward is the way it travels, and its nearest opponent is on the plus side.
typedef struct OlFrame {
    OlVec position, forward;
    double side; // 1 if the plus side is its left, else -1
} OlFrame;

typedef struct OlSituation {
    OlFrame frame;
    float key[OL_SITUATION_KEYS]; // each from -2 to 1
} OlSituation;

// A bot's situation on a turn of its trail.
OlSituation ol_situation(const OlTracks *tracks, int bot, int turn);

// Where the bot's nearest opponent was. The arena's centre stands in when there is no one.
OlVec ol_nearest_opponent(const OlTracks *tracks, int bot, int turn);

// How much a difference in this key counts.
float ol_key_weight(OlMetric metric, int key);

// A point of the arena, as (forward, toward the plus side) from the bot.
static inline OlVec ol_into_frame(OlFrame frame, OlVec point) {
    const OlVec offset = ol_sub(point, frame.position);
    return (OlVec){ol_dot(frame.forward, offset), frame.side * ol_cross(frame.forward, offset)};
}

static inline OlVec ol_out_of_frame(OlFrame frame, OlVec point) {
    return ol_add(frame.position, ol_rotate((OlVec){point.x, point.y * frame.side}, frame.forward));
}

#endif
