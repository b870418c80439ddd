// How a bot tends to drive and to fire, as running means over this game.
#ifndef OUTLAST_FLAGSHIP_PREDICT_HABITS_H
#define OUTLAST_FLAGSHIP_PREDICT_HABITS_H

#include "strategy/world/tracks.h"

enum { OL_DRIVING_HABITS = 12, OL_FIRING_HABITS = 4 };
enum { OL_HABITS = OL_DRIVING_HABITS + OL_FIRING_HABITS };

// All zero to begin with. Each habit lies between -1 and 1.
typedef struct OlHabits {
    int sightings, shots;
    float driving[OL_DRIVING_HABITS], firing[OL_FIRING_HABITS];

    int shot_turn; // of its latest shot this round, or 0
    double shot_power;
} OlHabits;

// Takes in the end of the bot's trail.
void ol_habits_note_move(OlHabits *habits, const OlTracks *tracks, int bot);

void ol_habits_note_shot(OlHabits *habits, const OlRules *rules, double power, int turn);

// As the networks take them.
void ol_write_habits(const OlHabits *habits, float inputs[OL_HABITS]);

// The turns for which its gun has been ready by `turn`.
int ol_turns_ready(const OlHabits *habits, const OlRules *rules, int turn);

#endif
