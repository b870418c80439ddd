// Our own bullets, which cast shadows on enemy waves.
#ifndef OUTLAST_FLAGSHIP_WAVES_OWN_BULLETS_H
#define OUTLAST_FLAGSHIP_WAVES_OWN_BULLETS_H

#include "strategy/world/tracks.h"
#include "strategy/world/wave.h"

enum { OL_MAX_OWN_BULLETS = 16 };

typedef struct OlOwnBullet {
    int id;
    OlWave circle;
    OlVec direction;
    int victim;   // an index, or OL_NOBODY while it has hit nobody
    bool in_team; // its shadows count for a teammate too, who may be on any side of it
} OlOwnBullet;

typedef struct OlBulletList {
    int count;
    OlOwnBullet items[OL_MAX_OWN_BULLETS];
} OlBulletList;

// All zero to begin with.
typedef struct OlOwnBullets {
    OlBulletList flying;
    OlBulletList fired, ended; // in the latest observation
} OlOwnBullets;

void ol_own_bullets_update(OlOwnBullets *bullets, const OlTracks *tracks,
                           const OlObservation *observation);

#endif
