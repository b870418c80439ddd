// Where teammates mean to drive.
#ifndef OUTLAST_FLAGSHIP_TEAM_PLANS_H
#define OUTLAST_FLAGSHIP_TEAM_PLANS_H

#include "strategy/flagship/kernels/kernels.h"
#include "strategy/world/tracks.h"

#include <outlast/command.h>

enum { OL_PLAN_SPACING = 4, OL_PLAN_POINTS = OL_MAX_STEPS / OL_PLAN_SPACING + 1 };

typedef struct OlPlannedPath {
    int turn;  // of the first waypoint
    int count; // 0 if there is no plan
    OlVec waypoints[OL_PLAN_POINTS];
} OlPlannedPath;

// All zero to begin with.
typedef struct OlPlans {
    OlPlannedPath bots[OL_INDEXES];
} OlPlans;

// One of the paths, which start on `turn`.
OlPlannedPath ol_planned_path(const OlPaths *paths, int path, int turn);

void ol_plan_send(const OlPlannedPath *plan, const OlWorld *world, OlCommand *command);

// Takes in the teammates' plans, and forgets those that are stale. Call it for every tick.
void ol_plans_receive(OlPlans *plans, const OlWorld *world, const OlObservation *observation);

// Where a bot means to be: its plan's end stands for all later turns. Without a plan, by its trail.
OlVec ol_planned_position(const OlPlans *plans, const OlTracks *tracks, int bot, int turn);

#endif
