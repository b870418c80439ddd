// Every part, by role. A row PART(role, name) makes the OlPart `ol_role_name` a choice for
// `--set role=name`. The first of each role is the default.
#ifndef OUTLAST_PUBLISHED_RECIPE_PARTS_H
#define OUTLAST_PUBLISHED_RECIPE_PARTS_H

// clang-format off
#define OL_TARGET_PARTS(PART) \
    PART(target, nearest) \
    PART(target, found)

#define OL_MOVEMENT_PARTS(PART) \
    PART(movement, minrisk) \
    PART(movement, antigravity) \
    PART(movement, oscillator) \
    PART(movement, legs)

#define OL_POWER_PARTS(PART) \
    PART(power, bands) \
    PART(power, ramp)

#define OL_GUN_PARTS(PART) \
    PART(gun, circular) \
    PART(gun, direct)

#define OL_RADAR_PARTS(PART) \
    PART(radar, oldest) \
    PART(radar, sweep) \
    PART(radar, track)
// clang-format on

#endif
