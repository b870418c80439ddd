// The engine's state at the end of a turn, and the events that two such states imply.
#ifndef OUTLAST_ARENA_CLASSIC_SNAPSHOT_H
#define OUTLAST_ARENA_CLASSIC_SNAPSHOT_H

#include "arena/venues/classic/message.h"

// Robocode's RobotState and BulletState.
typedef enum OlRobotStatus {
    OL_ROBOT_ACTIVE,
    OL_ROBOT_HIT_WALL,
    OL_ROBOT_HIT_ROBOT,
    OL_ROBOT_DEAD,
} OlRobotStatus;

typedef enum OlBulletStatus {
    OL_BULLET_FIRED,
    OL_BULLET_MOVING,
    OL_BULLET_HIT_ROBOT,
    OL_BULLET_HIT_BULLET,
    OL_BULLET_HIT_WALL,
} OlBulletStatus;

typedef struct OlRobotSnapshot {
    OlRobotStatus status;
    OlBotState state;
    double ram_score;  // in this round
    int skipped_turns; // newly reported
    OlBotDisplay display;
} OlRobotSnapshot;

typedef struct OlBulletSnapshot {
    OlBulletStatus status;
    OlBullet bullet;
    int victim;
} OlBulletSnapshot;

// A robot's id is its place in the line-up, from 0. Turn 0 is the start of a round.
typedef struct OlSnapshot {
    int round, turn;
    int robot_count, bullet_count;
    OlRobotSnapshot robots[OL_MAX_BOTS];
    OlBulletSnapshot bullets[OL_CLASSIC_MAX_BULLETS]; // in flight, or spent on this turn
} OlSnapshot;

// False if the message is malformed.
bool ol_snapshot_read(OlSnapshot *snapshot, OlClassicMessage message, int robot_count);

// What happened on the turn that led from `before` to `now`: the control API reports no events.
void ol_snapshot_events(const OlSnapshot *before, const OlSnapshot *now, OlClassicEvents *events);

#endif
