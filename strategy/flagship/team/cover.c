#include "strategy/flagship/team/cover.h"

#include "strategy/world/team.h"

#define LEAST_DAMAGE 0.02 // a wave that threatens a teammate with less is left alone
// Their speeds differ enough for one of them to cross a bullet's line in the middle of a stretch.
static const double POWERS[] = {OL_MIN_POWER, 0.17, 0.24, 0.3};
enum {
    POWER_COUNT = sizeof POWERS / sizeof *POWERS,
    MOST_THREATS = 8,
    TOUCH_TURNS = 2, // a bullet hits a bot this long before it would reach its centre
};

// Where a teammate's plan meets a wave.
typedef struct Threat {
    const OlEnemyWave *wave;
    OlVec way;      // from the wave's origin, as a unit vector
    int turn;       // on which it gets there
    float from, to; // the sectors that the teammate covers
} Threat;

typedef struct Threats {
    int count;
    Threat items[MOST_THREATS];
} Threats;

static double damage_between(const OlEnemyWave *wave, float from, float to) {
    const float chance = ol_sum_below(wave->below, to) - ol_sum_below(wave->below, from);
    return ol_bullet_damage(wave->power) * ol_maxf(chance, 0);
}

static Threat meet(const OlEnemyWave *wave, const OlPlans *plans, const OlTracks *tracks, int bot) {
    const OlVec origin = wave->circle.origin;
    int turn = tracks->world->turn;
    OlVec place = ol_planned_position(plans, tracks, bot, turn);
    while (ol_wave_radius(wave->circle, turn + 1) < ol_distance(origin, place)) {
        place = ol_planned_position(plans, tracks, bot, ++turn);
    }
    const double bearing = ol_bearing(origin, place);
    const double half = ol_half_width(&tracks->world->rules, origin, place);
    return (Threat){wave, ol_direction(bearing), turn, ol_wave_sector(wave, bearing - half),
                    ol_wave_sector(wave, bearing + half)};
}

// Those to the nearest teammates first.
static Threats list_threats(const OlEnemyWaves *waves, const OlPlans *plans, int turn) {
    const OlTracks *tracks = waves->tracks;
    Threats threats = {0};
    for (int i = 1; i < tracks->present_count; i++) {
        const int bot = tracks->present[i];
        if (plans->bots[bot].count == 0 ||
            !ol_is_partner(tracks->world, ol_contact_of(tracks, bot))) {
            continue;
        }
        for (int w = 0; w < OL_MAX_ENEMY_WAVES && threats.count < MOST_THREATS; w++) {
            const OlEnemyWave *wave = &waves->items[w];
            if (ol_wave_threatens(wave) && !wave->known && wave->doubt == 0) {
                const Threat threat = meet(wave, plans, tracks, bot);
                threats.items[threats.count] = threat;
                threats.count += threat.turn > turn &&
                                 damage_between(wave, threat.from, threat.to) > LEAST_DAMAGE;
            }
        }
    }
    return threats;
}

static double damage_spared(const OlRules *rules, const Threats *threats,
                            const OlOwnBullet *bullet) {
    double spared = 0;
    for (const Threat *threat = threats->items; threat < threats->items + threats->count;
         threat++) {
        OlShadow shadows[OL_MAX_SHADOWS];
        const int count = ol_find_shadows(rules, threat->wave->circle, bullet, shadows);
        for (const OlShadow *shadow = shadows; shadow < shadows + count; shadow++) {
            const float centre = ol_wave_sector(threat->wave, shadow->angle);
            const float half = (float)(shadow->half_width * OL_SECTORS / OL_TAU);
            if (shadow->turn < threat->turn - TOUCH_TURNS) {
                spared += shadow->chance * damage_between(threat->wave,
                                                          ol_maxf(centre - half, threat->from),
                                                          ol_minf(centre + half, threat->to));
            }
        }
    }
    return spared;
}

// Tries each turn on which a bullet of this power can cross one that flies at the teammate.
static void try_shots(const OlWorld *world, const Threats *threats, const Threat *threat,
                      OlCoverGun gun, double power, OlCover *best) {
    const OlWave theirs = threat->wave->circle;
    const OlWave ours = {gun.muzzle, ol_bullet_speed(power), gun.turn};
    for (int turn = gun.turn + 1; turn < threat->turn; turn++) {
        const double flown = ol_wave_radius(theirs, turn) + theirs.speed / 2;
        const OlVec there = ol_add(theirs.origin, ol_scale(threat->way, flown));
        const double beyond = ol_distance(gun.muzzle, there) - ol_wave_radius(ours, turn);
        if (beyond < 0 || beyond > ours.speed) {
            continue;
        }
        const double angle = ol_bearing(gun.muzzle, there);
        const OlOwnBullet shot = {
            .circle = ours, .direction = ol_direction(angle), .in_team = true};
        const double damage = damage_spared(&world->rules, threats, &shot);
        if (damage > best->damage && fabs(ol_wrap(angle - gun.heading)) <= gun.swing &&
            !ol_shot_endangers_teammate(world, gun.muzzle, angle, power)) {
            *best = (OlCover){angle, power, damage};
        }
    }
}

OlCover ol_best_cover(const OlEnemyWaves *waves, const OlPlans *plans, OlCoverGun gun) {
    const Threats threats = list_threats(waves, plans, gun.turn);
    OlCover best = {0};
    for (int i = 0; i < threats.count; i++) {
        for (int power = 0; power < POWER_COUNT; power++) {
            try_shots(waves->tracks->world, &threats, &threats.items[i], gun, POWERS[power], &best);
        }
    }
    return best;
}
