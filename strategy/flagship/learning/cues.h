// The cues: simple guns, each of which suggests angles for a forecast.
#ifndef OUTLAST_FLAGSHIP_CUES_H
#define OUTLAST_FLAGSHIP_CUES_H

#include "strategy/flagship/mind.h"

// What the cues came to, in brief. Leads run from -1 to 1 over the fan.
typedef struct OlCueSummary {
    float circular_lead, linear_lead, averaged_lead, replay_lead;
    float replay_distance; // to the nearest neighbour, squashed; 1 if there is none
    float hit_support;     // how much the earlier hits resemble this shot, squashed
} OlCueSummary;

// Fills the cues of a forecast that has its question, fan and mark key.
OlCueSummary ol_gather_cues(OlMind *mind, const OlExperience *experience, OlForecast *forecast);

#endif
