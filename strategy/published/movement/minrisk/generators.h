// The destinations that minimum-risk movement chooses among.
#ifndef OUTLAST_PUBLISHED_MOVEMENT_MINRISK_GENERATORS_H
#define OUTLAST_PUBLISHED_MOVEMENT_MINRISK_GENERATORS_H

#include "strategy/published/movement/minrisk/risk.h"

enum { OL_MAX_CANDIDATES = 128 };

typedef enum OlGenerator { OL_RANDOM_OFFSETS, OL_CARDINAL_POINTS, OL_RECTANGLES } OlGenerator;

typedef struct OlCandidates {
    OlVec points[OL_MAX_CANDIDATES];
    double risks[OL_MAX_CANDIDATES];
    int count;
} OlCandidates;

// Fills `candidates` with destinations and their risks.
void ol_propose(const OlRiskInputs *inputs, OlRandom *random, OlCandidates *candidates);

#endif
