#include "strategy/flagship/gun/gun.h"

#include "strategy/flagship/gun/active_shadow.h"
#include "strategy/flagship/gun/virtual_waves.h"
#include "strategy/flagship/team/cover.h"
#include "strategy/world/team.h"

#define SECTOR (OL_TAU / OL_SECTORS)
#define RESERVE 0.11          // energy that no shot may touch, so that we are never disabled by one
#define FIRST_POWER 2.0       // of the virtual waves, until the gun has aimed
#define COVER_TOLERANCE 0.002 // radians: a unit, at a usual distance
enum {
    AIMING_TURNS = 4, // before the gun is cool, in which it aims; until then it points head-on
    POWER_TURNS = 3,  // over which every power gets tried, at full effort
};
static const double POWERS[] = {OL_MIN_POWER, 0.25, 0.5, 1.0, 1.5, 2.0, 2.5, OL_MAX_POWER};
enum { POWER_COUNT = sizeof POWERS / sizeof *POWERS };

// What every aim that is tried on this turn has in common.
typedef struct Shot {
    OlForecaster *forecaster;
    const OlValue *value;
    const OlTracks *tracks;
    const OlTuning *tuning;
    const OlCrossings *crossings;
    OlVec muzzle;
    double gun_heading; // once the body has carried it round
    int wait;           // turns that the gun can turn before it could fire
    int targets[OL_GUN_TARGETS];
    int target_count;
} Shot;

// By sector: the points that a bullet fired there can expect.
typedef struct Density {
    float points[OL_SECTORS];
    float clear[OL_SECTORS]; // the chance that no nearer enemy takes the bullet
    float most[OL_SECTORS];  // the largest part of `points`, and whose it is
    int whose[OL_SECTORS];
} Density;

static double half_width_of(const Shot *shot, int target) {
    const OlTracks *tracks = shot->tracks;
    return ol_half_width(&tracks->world->rules, shot->muzzle,
                         ol_position_of(tracks, target, tracks->world->turn));
}

// Targets come nearest first, since each takes bullets that would fly on to the next.
static void add_target(const Shot *shot, int target, double power, Density *density) {
    OlForecast forecast;
    ol_forecast(shot->forecaster, ol_gun_question(shot->tracks, target, shot->muzzle, power),
                &forecast);
    const OlFan fan = forecast.fan;
    const float worth = (float)ol_terms_total(ol_hit_worth(shot->value, target, power));
    const float half_bins = (float)(half_width_of(shot, target) * OL_BINS / (2 * fabs(fan.span)));
    const float bins_per_sector = (float)(SECTOR * OL_BINS / (2 * fan.span));
    const int middle = (int)((fan.bearing + OL_PI) / SECTOR);
    const int reach = (int)(fabs(fan.span) / SECTOR);
    const float middle_bin = ol_fan_bin(fan, ol_sector_angle(middle));
    for (int offset = -reach; offset <= reach; offset++) {
        const int sector = (middle + offset + OL_SECTORS) % OL_SECTORS;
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

// Over the angles that the gun can still turn to.
static void add_shadows(const Shot *shot, double power, Density *density) {
    const OlWorld *world = shot->tracks->world;
    const int middle = (int)((shot->gun_heading + OL_PI) / SECTOR);
    const int reach = (int)(OL_MAX_GUN_TURN / SECTOR) - 1;
    OlOwnBullet bullet = {.circle = {shot->muzzle, ol_bullet_speed(power), world->turn + 1}};
    for (int offset = -reach; offset <= reach; offset++) {
        const int sector = (middle + offset + OL_SECTORS) % OL_SECTORS;
        bullet.direction = ol_direction(ol_sector_angle(sector));
        density->points[sector] +=
            (float)(shot->value->prices.shadow *
                    ol_points_spared(&world->rules, shot->crossings, &bullet));
    }
}

static void pool_targets(const Shot *shot, double power, Density *density) {
    for (int sector = 0; sector < OL_SECTORS; sector++) {
        density->points[sector] = 0;
        density->clear[sector] = 1;
        density->most[sector] = 0;
        density->whose[sector] = shot->targets[0];
    }
    for (int i = 0; i < shot->target_count; i++) {
        add_target(shot, shot->targets[i], power, density);
    }
}

static OlAim aim_at_peak(const Shot *shot, double power, const Density *density) {
    const OlWorld *world = shot->tracks->world;
    const double cost = -ol_terms_total(ol_shot_worth(shot->value, power));
    const double cooling = ol_turns_to_cool(&world->rules, ol_shot_heat(power));
    OlAim aim = {.power = power, .points = -INFINITY, .turn = world->turn + 1};
    int best = 0;
    for (int sector = 0; sector < OL_SECTORS; sector++) {
        const double gain = density->points[sector] - cost;
        if (gain <= aim.points * cooling) {
            continue;
        }
        const double swing = fabs(ol_wrap(ol_sector_angle(sector) - shot->gun_heading));
        // Waiting for the gun to turn lowers a gain per turn. It must not make a loss look smaller.
        const double late = gain > 0 ? ol_max(swing / OL_MAX_GUN_TURN - shot->wait, 0) : 0;
        if (gain / (cooling + late) > aim.points &&
            !ol_shot_endangers_teammate(world, shot->muzzle, ol_sector_angle(sector), power)) {
            aim.points = gain / (cooling + late);
            best = sector;
        }
    }
    aim.angle = ol_sector_angle(best);
    aim.chance = 1 - density->clear[best];
    aim.target = density->whose[best];
    aim.tolerance = shot->tuning->on_target * half_width_of(shot, aim.target);
    return aim;
}

static OlTerms worth_of(const OlValue *value, OlAim aim) {
    return ol_plan_worth(value, (OlShotPlan){aim.target, aim.power, aim.chance, aim.points});
}

static OlAim aim_with(const Shot *shot, double power, bool with_shadows, Density *density) {
    pool_targets(shot, power, density);
    OlAim aim = aim_at_peak(shot, power, density);
    if (!(aim.points > 0)) {
        return aim;
    }
    const double gain = ol_terms_total(worth_of(shot->value, aim));
    if (with_shadows && shot->crossings->count > 0) {
        add_shadows(shot, power, density);
        aim = aim_at_peak(shot, power, density);
    }
    aim.points = gain;
    return aim;
}

// No more than we can spare, nor than is of use.
static double affordable(const Shot *shot, double power) {
    const double useful = ol_min(power, ol_most_power(shot->value, shot->targets[0]));
    return ol_max(ol_min(useful, shot->tracks->world->self.energy - RESERVE), OL_MIN_POWER);
}

static void try_power(OlGun *gun, const Shot *shot, double power, bool first) {
    Density density;
    const OlAim aim = aim_with(shot, affordable(shot, power), first && shot->wait == 1, &density);
    if (first || aim.points > gun->aim.points) {
        gun->aim = aim;
        memcpy(gun->points, density.points, sizeof gun->points);
    }
}

// Trying every power on every turn is too much work. So each turn tries some of POWERS and the
// least that kills, and keeps whichever beats the present one.
static void choose_power(OlGun *gun, const Shot *shot, double effort) {
    const OlTracks *tracks = shot->tracks;
    const double present = gun->aim.power;
    const int stride = (int)(POWER_TURNS / effort);
    const int first = tracks->world->turn % stride;
    for (int i = first; i < POWER_COUNT; i += stride) {
        if (POWERS[i] != present && POWERS[i] < tracks->world->self.energy) {
            try_power(gun, shot, POWERS[i], false);
        }
    }
    const double killing = ol_killing_power(ol_energy_of(tracks, gun->aim.target));
    if (killing < OL_MAX_POWER) {
        try_power(gun, shot, killing, false);
    }
}

// All zero unless covering a teammate is worth more than the aim at an enemy.
static OlAim aim_to_cover(const OlGun *gun, const Shot *shot) {
    const OlWorld *world = shot->tracks->world;
    const OlCoverGun ours = {shot->muzzle, world->turn + shot->wait, shot->gun_heading,
                             shot->wait * OL_MAX_GUN_TURN};
    const OlCover cover = ol_best_cover(gun->waves, gun->plans, ours);
    if (cover.damage == 0) {
        return (OlAim){0};
    }
    const double gain = shot->value->prices.cover * cover.damage +
                        ol_terms_total(ol_shot_worth(shot->value, cover.power));
    const OlAim aim = {.angle = cover.angle,
                       .power = cover.power,
                       .points = gain / ol_turns_to_cool(&world->rules, ol_shot_heat(cover.power)),
                       .tolerance = COVER_TOLERANCE,
                       .target = OL_NOBODY,
                       .turn = world->turn + 1};
    return aim.points > ol_max(gun->aim.points, 0) ? aim : (OlAim){0};
}

// The aim was taken last turn, for where we now stand.
static bool should_fire(const OlAim *aim, const OlWorld *world) {
    const OlBotState *self = &world->self;
    return self->gun_heat <= 0 && aim->turn == world->turn && aim->points > 0 &&
           self->energy - aim->power >= RESERVE - 1e-9 &&
           fabs(ol_wrap(self->gun_heading - aim->angle)) <= aim->tolerance &&
           !ol_shot_endangers_teammate(world, self->body.position, self->gun_heading, aim->power);
}

OlGun ol_make_gun(const OlTuning *tuning, const OlTracks *tracks, const OlValue *value,
                  OlForecaster *forecaster, const OlEnemyWaves *waves, const OlPlans *plans) {
    OlGun gun = {tuning, tracks, value, forecaster, waves, plans, .usual_power = FIRST_POWER};
    ol_gun_reset(&gun);
    return gun;
}

void ol_gun_reset(OlGun *gun) {
    gun->aim = (OlAim){.power = OL_MAX_POWER, .target = OL_NOBODY};
    gun->cover = (OlAim){0};
    memset(gun->points, 0, sizeof gun->points);
}

void ol_aim_and_fire(OlGun *gun, OlBody next, const OlCrossings *crossings, double effort,
                     OlCommand *command) {
    const OlTracks *tracks = gun->tracks;
    const OlTuning *tuning = gun->tuning;
    const OlWorld *world = tracks->world;
    const int cooling = ol_turns_to_cool(&world->rules, world->self.gun_heat);
    const double carried = ol_wrap(next.heading - world->self.body.heading);
    Shot shot = {.forecaster = gun->forecaster,
                 .value = gun->value,
                 .tracks = tracks,
                 .tuning = tuning,
                 .crossings = crossings,
                 .muzzle = next.position,
                 .gun_heading = ol_wrap(world->self.gun_heading + carried),
                 .wait = cooling > 1 ? cooling : 1};
    shot.target_count =
        ol_nearest_enemies(tracks, shot.targets, tuning->pooling ? OL_GUN_TARGETS : 1);
    if (shot.target_count == 0) {
        ol_gun_reset(gun);
        command->gun_turn = OL_MAX_GUN_TURN; // carries the radar round faster
        return;
    }
    if (should_fire(ol_aim_for(gun, world->turn), world)) {
        command->fire_power = ol_aim_for(gun, world->turn)->power;
    } else if (cooling <= AIMING_TURNS) {
        try_power(gun, &shot, tuning->thrift ? gun->aim.power : OL_MAX_POWER, true);
        if (tuning->thrift && cooling != 1) {
            choose_power(gun, &shot, effort);
        }
        gun->usual_power = gun->aim.power;
        gun->cover = gun->value->prices.cover > 0 ? aim_to_cover(gun, &shot) : (OlAim){0};
    } else {
        if (gun->aim.target == OL_NOBODY || !ol_contact_of(tracks, gun->aim.target)->tracked) {
            gun->aim.target = shot.targets[0];
        }
        gun->aim.angle =
            ol_bearing(next.position, ol_position_of(tracks, gun->aim.target, world->turn));
    }
    const double angle = ol_aim_for(gun, world->turn + 1)->angle;
    command->gun_turn =
        ol_clamp(ol_wrap(angle - shot.gun_heading), -OL_MAX_GUN_TURN, OL_MAX_GUN_TURN);
}

void ol_explain_aim(const OlGun *gun, OlCommand *command) {
    const OlAim aim = *ol_aim_for(gun, gun->tracks->world->turn);
    ol_terms_log(ol_shot_worth(gun->value, aim.power), "shot", command);
    if (aim.target == OL_NOBODY) {
        ol_terms_log((OlTerms){1, {{"each turn", aim.points}}}, "such cover", command);
        return;
    }
    ol_terms_log(ol_hit_worth(gun->value, aim.target, aim.power), "hit", command);
    ol_terms_log(worth_of(gun->value, aim), "such shots", command);
}
