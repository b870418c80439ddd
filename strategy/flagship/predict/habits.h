// How a bot tends to drive, to fire and to choose its targets, as running means over this game.
#ifndef OUTLAST_FLAGSHIP_PREDICT_HABITS_H
#define OUTLAST_FLAGSHIP_PREDICT_HABITS_H

#include "strategy/flagship/predict/forecast.h"
#include "strategy/world/tracks.h"

enum { OL_DRIVING_HABITS = 12, OL_FIRING_HABITS = 4, OL_AIMING_HABITS = 5 };
enum { OL_HABITS = OL_DRIVING_HABITS + OL_FIRING_HABITS };

// All zero to begin with. Each habit lies between -1 and 1.
typedef struct OlHabits {
    int sightings, shots, hits, choices; // a choice is a hit among several targets
    float driving[OL_DRIVING_HABITS], firing[OL_FIRING_HABITS], aiming[OL_AIMING_HABITS];

    int shot_turn; // of its latest shot this round, or 0
    double shot_power;
    int target; // of its latest hit
} OlHabits;

// Takes in the end of the bot's trail.
void ol_habits_note_move(OlHabits *habits, const OlTracks *tracks, int bot);

void ol_habits_note_shot(OlHabits *habits, const OlRules *rules, double power, int turn);

// The forecast's bullet hit at this angle.
void ol_habits_note_hit(OlHabits *habits, const OlTracks *tracks, const OlForecast *forecast,
                        double angle);

// Those of driving and firing, as the networks take them.
void ol_write_habits(const OlHabits *habits, float inputs[OL_HABITS]);

// The turns for which its gun has been ready by `turn`.
int ol_turns_ready(const OlHabits *habits, const OlRules *rules, int turn);

#endif
