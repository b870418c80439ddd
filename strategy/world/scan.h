// Ways to turn the radar. Each returns a command's radar_turn, given where this turn's move ends
// and `carried`: how far body and gun together really turn, which takes the radar along.
#ifndef OUTLAST_WORLD_SCAN_H
#define OUTLAST_WORLD_SCAN_H

#include "strategy/world/world.h"

// Goes on round at full speed.
double ol_scan_around(const OlWorld *world);

// Sweeps over every bearing that a tracked contact can have reached, and `margin` beyond.
// Called turn after turn, this is a lock.
double ol_scan_contact(const OlWorld *world, const OlContact *contact, OlVec next_position,
                       double carried, double margin);

// The melee radar: goes round until all are found, then always turns toward the bot seen longest
// ago, which becomes a lock when one is left.
double ol_scan_oldest(const OlWorld *world, OlVec next_position, double carried);

// Returns `radar_turn`, unless a teammate has gone unseen for too long to keep our bullets off it.
double ol_scan_teammates(const OlWorld *world, OlVec next_position, double carried,
                         double radar_turn);

#endif
