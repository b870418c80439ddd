// The iterative circular predictor: a bot is taken to keep its speed and its rate of turn.
#ifndef OUTLAST_WORLD_PREDICT_H
#define OUTLAST_WORLD_PREDICT_H

#include "strategy/world/world.h"

typedef struct OlIntercept {
    OlVec point;     // where to aim
    int moves;       // how many the target makes after the shot, to get there
    bool meets_wall; // `point` is its last inside the arena, and the bullet comes later than that
} OlIntercept;

// Where a tracked contact should be, `turns_ahead` turns from now. It stops before a wall.
OlVec ol_predict_position(const OlWorld *world, const OlContact *contact, int turns_ahead);

// Where a bullet meets a tracked contact. `delay` is 0 for a shot in this turn's command, from
// where we stand; and 1 when turning the gun for the next, from where we will stand.
OlIntercept ol_predict_intercept(const OlWorld *world, const OlContact *contact, OlVec muzzle,
                                 int delay, double bullet_speed);

#endif
