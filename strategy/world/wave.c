#include "strategy/world/wave.h"

bool ol_wave_meets_trail(OlWave wave, const OlTrail *trail, OlVec *position) {
    for (int turn = wave.turn > trail->first ? wave.turn : trail->first; turn <= trail->last;
         turn++) {
        *position = ol_trail_at(trail, turn)->body.position;
        const double front = ol_wave_radius(wave, turn + 1);
        if (front * front >= ol_distance_squared(wave.origin, *position)) {
            return true;
        }
    }
    return false;
}
