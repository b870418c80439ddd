// Commands in terms of places and directions. Call them on every turn, in this order, since each
// allows for the turns that are already in the command.
#ifndef OUTLAST_STEERING_H
#define OUTLAST_STEERING_H

#include <outlast/command.h>

// Sets the speed and the body's turn so as to stop on `goal`, or as near as the walls allow. It
// reverses when that is the shorter turn. True once the bot stands there.
bool ol_drive_to(const OlRules *rules, const OlBotState *self, OlVec goal, OlCommand *command);

// Each turns toward `heading`, whatever the parts beneath it do. True if it gets there this turn.
bool ol_point_gun(const OlRules *rules, const OlBotState *self, double heading, OlCommand *command);
bool ol_point_radar(const OlRules *rules, const OlBotState *self, double heading,
                    OlCommand *command);

#endif
