// Playing in a team: sharing what we see, and keeping our bullets off teammates.
#ifndef OUTLAST_WORLD_TEAM_H
#define OUTLAST_WORLD_TEAM_H

#include "strategy/world/world.h"

#include <outlast/command.h>

// Tells the team our own state, this turn's scans and our target's id (or OL_NOBODY).
// Sends nothing without a living teammate.
void ol_team_report(const OlWorld *world, int target_id, OlCommand *command);

// Takes in a teammate's report, and ignores any other message. ol_world_observe calls it.
void ol_team_receive(OlWorld *world, const OlTeamMessage *message);

// Whether a teammate reports aiming at this enemy.
bool ol_is_team_target(const OlWorld *world, const OlContact *enemy);

// Whether a bullet fired now could meet a teammate, before its target or after missing it.
bool ol_shot_endangers_teammate(const OlWorld *world, OlVec muzzle, double heading, double power);

#endif
