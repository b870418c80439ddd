#include "strategy/flagship/tactics/gunner.h"

#include "strategy/flagship/learning/drills.h"
#include "strategy/flagship/learning/evidence.h"
#include "strategy/flagship/tactics/prospects.h"
#include "strategy/world/team.h"

#define SECTOR (OL_TAU / OL_COMPASS)
#define RESERVE 0.11  // energy that no shot may touch, so that we are never disabled by one
#define ON_TARGET 0.3 // the share of the target's half-width by which the gun may be off
enum {
    AIMING_TURNS = 4, // before the gun is cool, in which it is worth aiming properly
    POWER_TURNS = 3,  // over which every power gets tried, at full effort
};
static const double POWERS[] = {OL_MIN_POWER, 0.5, 1.0, 1.5, 2.0, 2.5, OL_MAX_POWER};
enum { POWER_COUNT = sizeof POWERS / sizeof *POWERS };

typedef struct Range {
    OlMind *mind;
    OlVec muzzle;
    int wait; // turns that the gun can turn before it could fire
    int targets[OL_GUN_TARGETS];
    int target_count;
} Range;

typedef struct Density {
    float points[OL_COMPASS];
    float clear[OL_COMPASS]; // the chance that no nearer enemy takes the bullet
    float most[OL_COMPASS];  // the largest part of `points`, and whose it is
    int whose[OL_COMPASS];
} Density;

static double half_width_of(const Range *range, int target) {
    const OlMind *mind = range->mind;
    return ol_half_width(&mind->world.rules, range->muzzle,
                         ol_player_position(mind, target, mind->world.turn));
}

// Two guns on one enemy silence its gun sooner.
static double focus_on(const OlMind *mind, int target) {
    const bool shared = ol_is_team_target(&mind->world, &mind->world.contacts[target]);
    return shared && !ol_is_duel(mind) ? 1 + mind->tuning.focus : 1;
}

static void pool(const Range *range, int target, double power, Density *density) {
    OlForecast forecast;
    ol_forecast(range->mind, ol_gun_question(range->mind, target, range->muzzle, power), &forecast);
    const OlFan fan = forecast.fan;
    const float worth =
        (float)(focus_on(range->mind, target) * ol_hit_worth(range->mind, target, power));
    const float half_bins = (float)(half_width_of(range, target) * OL_BINS / (2 * fabs(fan.span)));
    const float bins_per_sector = (float)(SECTOR * OL_BINS / (2 * fan.span));
    const int middle = (int)((fan.bearing + OL_PI) / SECTOR);
    const int reach = (int)(fabs(fan.span) / SECTOR);
    const float middle_bin = ol_fan_bin(fan, ol_sector_angle(middle));
    for (int offset = -reach; offset <= reach; offset++) {
        const int sector = (middle + offset + OL_COMPASS) % OL_COMPASS;
        const float bin = middle_bin + (float)offset * bins_per_sector;
        const float chance = ol_chance_below(&forecast, bin + half_bins) -
                             ol_chance_below(&forecast, bin - half_bins);
        const float points = density->clear[sector] * chance * worth;
        density->points[sector] += points;
        density->clear[sector] *= 1 - chance;
        if (points > density->most[sector]) {
            density->most[sector] = points;
            density->whose[sector] = target;
        }
    }
}

static OlAim aim_with(const Range *range, double power, Density *density) {
    const OlWorld *world = &range->mind->world;
    for (int sector = 0; sector < OL_COMPASS; sector++) {
        density->points[sector] = 0;
        density->clear[sector] = 1;
        density->most[sector] = 0;
        density->whose[sector] = range->targets[0];
    }
    for (int i = 0; i < range->target_count; i++) {
        pool(range, range->targets[i], power, density);
    }
    const double cost = range->mind->tuning.thrift ? ol_shot_cost(range->mind, power) : 0;
    const double cooling = ol_turns_to_cool(&world->rules, ol_shot_heat(power));
    OlAim aim = {.power = power, .points = -INFINITY, .turn = world->turn + 1};
    int best = 0;
    for (int sector = 0; sector < OL_COMPASS; sector++) {
        // A loss is not made smaller by taking longer over it.
        const double gain = density->points[sector] - cost;
        if (gain <= aim.points * cooling) {
            continue;
        }
        const double swing = fabs(ol_wrap(ol_sector_angle(sector) - world->self.gun_heading));
        const double late = gain > 0 ? ol_max(swing / OL_MAX_GUN_TURN - range->wait, 0) : 0;
        if (gain / (cooling + late) > aim.points &&
            !ol_shot_endangers_teammate(world, range->muzzle, ol_sector_angle(sector), power)) {
            aim.points = gain / (cooling + late);
            best = sector;
        }
    }
    aim.angle = ol_sector_angle(best);
    aim.target = density->whose[best];
    aim.tolerance = ON_TARGET * half_width_of(range, aim.target);
    return aim;
}

static double affordable(const OlMind *mind, double power) {
    return ol_max(ol_min(power, mind->world.self.energy - RESERVE), OL_MIN_POWER);
}

static void try_power(OlGunner *gunner, const Range *range, double power, bool first) {
    Density density;
    const OlAim aim = aim_with(range, affordable(range->mind, power), &density);
    if (first || aim.points > gunner->aim.points) {
        gunner->aim = aim;
        memcpy(gunner->points, density.points, sizeof gunner->points);
    }
}

// Each turn tries a part of the list against the present power, and what would just kill.
static void choose_power(OlGunner *gunner, const Range *range) {
    const OlMind *mind = range->mind;
    const double present = gunner->aim.power;
    const int stride = (int)(POWER_TURNS / mind->effort);
    const int first = mind->world.turn % stride;
    for (int i = first; i < POWER_COUNT; i += stride) {
        if (POWERS[i] != present && POWERS[i] < mind->world.self.energy) {
            try_power(gunner, range, POWERS[i], false);
        }
    }
    const double killing = ol_killing_power(ol_player_energy(mind, gunner->aim.target));
    if (killing < OL_MAX_POWER) {
        try_power(gunner, range, killing, false);
    }
}

// The aim was taken last turn, for where we now stand.
static bool should_fire(const OlGunner *gunner, const OlWorld *world) {
    const OlAim *aim = &gunner->aim;
    const OlBotState *self = &world->self;
    return self->gun_heat <= 0 && aim->turn == world->turn && aim->points > 0 &&
           self->energy - aim->power >= RESERVE - 1e-9 &&
           fabs(ol_wrap(self->gun_heading - aim->angle)) <= aim->tolerance &&
           !ol_shot_endangers_teammate(world, self->body.position, self->gun_heading, aim->power);
}

void ol_gunner_reset(OlGunner *gunner) {
    *gunner = (OlGunner){.aim = {.power = OL_MAX_POWER, .target = OL_NOBODY}};
}

void ol_gun(OlGunner *gunner, OlMind *mind, OlBody next, OlCommand *command) {
    const OlWorld *world = &mind->world;
    const int cooling = ol_turns_to_cool(&world->rules, world->self.gun_heat);
    Range range = {mind, next.position, cooling > 1 ? cooling : 1, {0}, 0};
    range.target_count =
        ol_nearest_enemies(mind, range.targets, mind->tuning.pooling ? OL_GUN_TARGETS : 1);
    if (range.target_count == 0) {
        ol_gunner_reset(gunner);
        command->gun_turn = OL_MAX_GUN_TURN; // helps the radar round
        return;
    }
    if (should_fire(gunner, world)) {
        command->fire_power = gunner->aim.power;
    } else if (cooling <= AIMING_TURNS) {
        try_power(gunner, &range, mind->tuning.thrift ? gunner->aim.power : OL_MAX_POWER, true);
        if (mind->tuning.thrift && cooling != 1) {
            choose_power(gunner, &range);
        }
        mind->drill_power = gunner->aim.power;
    } else {
        if (gunner->aim.target == OL_NOBODY || !world->contacts[gunner->aim.target].tracked) {
            gunner->aim.target = range.targets[0];
        }
        gunner->aim.angle =
            ol_bearing(next.position, ol_player_position(mind, gunner->aim.target, world->turn));
    }
    const double carried = ol_wrap(next.heading - world->self.body.heading);
    command->gun_turn = ol_clamp(ol_wrap(gunner->aim.angle - world->self.gun_heading - carried),
                                 -OL_MAX_GUN_TURN, OL_MAX_GUN_TURN);
}
