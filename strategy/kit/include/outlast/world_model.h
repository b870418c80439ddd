// The world model: every other bot as it was last seen, by us or by a teammate. It finds out who
// has died even on servers that do not say.
#ifndef OUTLAST_WORLD_MODEL_H
#define OUTLAST_WORLD_MODEL_H

#include <outlast/command.h>

typedef struct OlWorldModel OlWorldModel;

// A living bot that has been seen in this round.
typedef struct OlTrackedBot {
    int id;
    int age;          // turns since it was last seen
    OlBody body;      // as it was then
    double energy;    // as scanned, less our hits since
    double turn_rate; // radians per turn, between its last two scans
} OlTrackedBot;

// One for each game. NULL when out of memory.
OlWorldModel *ol_world_model_create(const OlGame *game);
void ol_world_model_destroy(OlWorldModel *model); // accepts NULL

// Call it with every observation. It starts each new round by itself.
void ol_world_model_observe(OlWorldModel *model, const OlObservation *observation);

OlBotState ol_world_model_self(const OlWorldModel *model);

// Each fills `bots` and returns how many there are. Until an unannounced death is pinned on
// someone, the dead bot is among them.
int ol_world_model_enemies(const OlWorldModel *model, OlTrackedBot bots[OL_MAX_BOTS]);
int ol_world_model_teammates(const OlWorldModel *model, OlTrackedBot bots[OL_MAX_BOTS]);

// The id of the tracked enemy that was last seen nearest to where we are, or OL_NOBODY.
int ol_world_model_nearest_enemy(const OlWorldModel *model);

// Where a bot will be in 0 or more turns if it keeps its speed and rate of turn, stopping before a
// wall. False if it is not tracked.
bool ol_world_model_predict(const OlWorldModel *model, int id, int turns_ahead, OlVec *position);

// Sends teammates our state, this turn's scans and our target's id (or OL_NOBODY). Their world
// models take that in. It sends nothing without a living teammate.
void ol_world_model_share(const OlWorldModel *model, int target_id, OlCommand *command);

// Draws the tracked bots, if someone is looking at the debug drawing.
void ol_world_model_draw(const OlWorldModel *model, int target_id, OlCommand *command);

#endif
