// A log of how one bot went on from each situation that it was seen in, searched by nearest
// neighbours. Paths are kept in the bot's own frame, so one can be played forward from wherever it
// is now.
#ifndef OUTLAST_FLAGSHIP_PREDICT_MOVEMENT_LOG_H
#define OUTLAST_FLAGSHIP_PREDICT_MOVEMENT_LOG_H

#include "strategy/flagship/kernels/kernels.h"
#include "strategy/flagship/predict/situation.h"

enum {
    OL_WAYPOINTS = 16,     // of a logged path
    OL_WAYPOINT_TURNS = 5, // between two of them
    OL_SPREAD_WAYPOINT = 4,
    OL_NEIGHBOURS = 40,
    OL_LONGEST_LOG = 8192,
    OL_OPEN_PATHS = 64, // more than can be unfinished at once
};

#define OL_KEY_UNIT 63 // keys are stored as whole multiples of 1 / this

typedef struct OlLoggedPath {
    int16_t points[OL_WAYPOINTS + 1][2];
    int16_t waypoints; // how many are known, after the first
} OlLoggedPath;

// A ring that forgets its oldest paths.
typedef struct OlMovementLog {
    int8_t *keys; // in blocks, as the `distances` kernel takes them
    OlLoggedPath *paths;
    int capacity, count, next;

    int unfinished; // how many of the newest paths still wait for waypoints
    struct OlPathStart {
        OlFrame frame;
        int turn;
    } starts[OL_OPEN_PATHS]; // of those, newest first
} OlMovementLog;

typedef struct OlNeighbours {
    int count;
    const OlLoggedPath *paths[OL_NEIGHBOURS]; // nearest first; valid until the log next grows
    float distances[OL_NEIGHBOURS];           // squared
} OlNeighbours;

// Where the neighbours lead on average.
typedef struct OlMeanPath {
    OlLoggedPath path;
    float spread; // their root mean square distance from it, OL_SPREAD_WAYPOINT on
} OlMeanPath;

// `capacity` is a multiple of OL_KEY_BLOCK, up to OL_LONGEST_LOG. False when out of memory. Free
// the log either way.
bool ol_movement_log_init(OlMovementLog *log, int capacity);
void ol_movement_log_free(OlMovementLog *log);

// Follows the trail to its end. `now` is the situation there.
void ol_movement_log_add(OlMovementLog *log, const OlTrail *trail, const OlSituation *now);

void ol_find_neighbours(const OlMovementLog *log, const OlKernels *kernels, const OlSituation *now,
                        OlMetric metric, OlNeighbours *neighbours);

// How much the neighbour at this rank counts.
float ol_neighbour_weight(const OlNeighbours *neighbours, int rank);

OlMeanPath ol_mean_path(const OlNeighbours neighbours[OL_METRICS]);

// Where a bot that drove this path again from `frame` would be after so many turns.
OlVec ol_follow_path(const OlLoggedPath *path, OlFrame frame, int turns);

// Where a bullet would meet a bot that drove this path again from `frame`. The bullet leaves
// `delay` turns after that.
OlVec ol_play_forward(const OlLoggedPath *path, OlFrame frame, OlVec muzzle, int delay,
                      double bullet_speed);

#endif
