// How much harder or softer than the hazard network's average enemy each one turns out to be.
#ifndef OUTLAST_FLAGSHIP_THREAT_H
#define OUTLAST_FLAGSHIP_THREAT_H

#include "strategy/flagship/mind.h"

enum { OL_MAX_RIVALS = 10 };

// Describes the nearest enemies as they should stand `turns_ahead` from now. Returns how many.
int ol_list_rivals(const OlMind *mind, int turns_ahead, int enemies[OL_MAX_RIVALS],
                   OlRival rivals[OL_MAX_RIVALS]);

// Adds up the damage that the network foretells where we really go.
void ol_threat_update(OlMind *mind);

// Real damage over foretold; 1 until there is evidence.
double ol_threat_factor(OlTally tally);

#endif
