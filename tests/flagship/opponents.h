// Duelists with one trick each, for the tests only.
#ifndef OUTLAST_TESTS_FLAGSHIP_OPPONENTS_H
#define OUTLAST_TESTS_FLAGSHIP_OPPONENTS_H

#include <outlast/brain.h>

extern const OlBrainType RAMMER;    // drives at its enemy, and fires full power
extern const OlBrainType MIRROR;    // keeps opposite its enemy, across the arena's centre
extern const OlBrainType SHIELDER;  // stands still, and shoots down bullets aimed at its centre
extern const OlBrainType SKEWED;    // aims beside the centre, always by as much
extern const OlBrainType SCATTERER; // aims beside the centre, at random

#endif
