// A bot's intent and state in the wire's own terms, with angles in degrees. The engine needs them
// unconverted: whether a bot that follows a wall scrapes it depends on the last bit of its heading.
#ifndef OUTLAST_PROTOCOL_WIRE_H
#define OUTLAST_PROTOCOL_WIRE_H

#include <outlast/geometry.h>

// Every number is finite.
typedef struct OlWireIntent {
    double target_speed;
    double turn_rate, gun_turn_rate, radar_turn_rate;
    double firepower;
    bool adjust_gun_for_body, adjust_radar_for_body, adjust_radar_for_gun;
    bool rescan;      // scan even if nothing moves
    bool fire_assist; // with gun and radar aligned, shoot at where a bot was just scanned
} OlWireIntent;

typedef struct OlWireBot {
    int id;
    bool droid;
    int enemy_count;
    double energy;
    OlVec position;
    double speed;
    double direction, gun_direction, radar_direction;
    double turn_rate, gun_turn_rate, radar_turn_rate;
    double radar_sweep;
    double gun_heat;
} OlWireBot;

// Where a bot asks to begin each round. A part that is NAN is drawn at random.
typedef struct OlWireStart {
    double x, y, direction;
} OlWireStart;

// The same direction, from 0 to 360. A tiny negative angle rounds to 360 itself.
static inline double ol_wire_direction(double degrees) {
    if (degrees >= 0 && degrees < 360) {
        return degrees;
    }
    const double rest = fmod(degrees, 360);
    return rest < 0 ? rest + 360 : rest;
}

#endif
