// The outlook among several enemies: energy is worth the chance that it gives of outliving each.
#include "strategy/flagship/value/value.h"
#include "strategy/world/sides.h"
#include "strategy/world/team.h"

#define USUAL_SPACING 320.0 // between the bots of a standard melee
#define SPARSE_AREA 4e5     // for each bot; with more, few meet, and most die of inactivity
#define LEAST_PRICE 0.1     // of damage taken; it is never free
#define OPENING_PRICE 2.1   // of damage taken, as a standard melee starts

// How soon an enemy dies, fitted to the targets of 30,000 of our shots in classic melees.
#define STRAY_HITS 0.0125      // that it takes in a turn anywhere, ours included,
#define CLOSE_HITS 0.044       // and these more beside a rival,
#define HALF_RANGE 234.0       // or half of them at this distance from it
#define HALF_FATAL_ENERGY 13.3 // with which half of the hits kill it

// Of two bots, each outlives the other in proportion to this.
static double strength(const OlTuning *tuning, double energy) {
    return ol_exp(tuning->rivalry * ol_logf((float)(ol_max(energy, 0) + tuning->luck)));
}

// Where bots are far apart, rounds are long, and there will be a better shot to save energy for.
// Where they are sparse, the one with the most energy outlasts the inactivity penalty.
static double energy_worth(const OlValue *value) {
    const OlWorld *world = value->tracks->world;
    const double area = world->rules.width * world->rules.height / value->tracks->capacity;
    const double sparseness = ol_max(area / SPARSE_AREA, 1);
    return value->tuning->energy_worth * sqrt(ol_max(sqrt(area) / USUAL_SPACING, 1)) * sparseness *
           sparseness;
}

// The points to come if we had `own_energy`, and `enemy` lost `damage`.
static OlTerms points_to_come(const OlValue *value, double own_energy, int enemy, double damage) {
    const OlTracks *tracks = value->tracks;
    const double ours = strength(value->tuning, own_energy);
    double outlived = 0;
    double everyone = ours;
    for (int i = 1; i < tracks->present_count; i++) {
        const int other = tracks->present[i];
        const double energy = ol_energy_of(tracks, other) - (other == enemy ? damage : 0);
        if (ol_is_enemy(tracks, other)) {
            const double theirs = energy < 0 ? 0 : strength(value->tuning, energy);
            outlived += ours / (ours + theirs);
            everyone += theirs;
        }
    }
    const double prize = OL_LAST_ALIVE_POINTS * tracks->world->contact_count;
    return (OlTerms){3,
                     {{"later damage", energy_worth(value) * own_energy},
                      {"survival", OL_SURVIVAL_POINTS * outlived},
                      {"last alive", prize * ours / everyone}}};
}

// Damage costs us energy and scores for an enemy, and a point dealt is always worth the same. So we
// grow bolder as enemies die, and more careful as our energy falls.
static OlPrices prices(const OlValue *value) {
    const OlTuning *tuning = value->tuning;
    const double energy = value->tracks->world->self.energy;
    const double kept =
        ol_terms_total(ol_change_worth(points_to_come, value, energy, 1, OL_NOBODY, 0));
    const double taken = ol_max(kept + tuning->last_enemy_weight, LEAST_PRICE);
    return (OlPrices){
        .damage_taken = taken,
        .damage_dealt = OPENING_PRICE * tuning->aggression,
        .horizon = (int)tuning->horizon,
        .near_place = tuning->near_weight,
        .far_place = tuning->far_weight,
        .recent_place = taken * tuning->restlessness, // shots that we never detect fly there
    };
}

static OlTerms shot(const OlValue *value, double power) {
    return ol_change_worth(points_to_come, value, value->tracks->world->self.energy, -power,
                           OL_NOBODY, 0);
}

// That an enemy still lives when a bullet of ours gets there, which the forecasts take for granted.
static double lasting_chance(const OlTracks *tracks, int enemy, double bullet_speed) {
    const int now = tracks->world->turn;
    const OlVec there = ol_position_of(tracks, enemy, now);
    const double turns = ol_distance(tracks->world->self.body.position, there) / bullet_speed;
    double rival_squared = INFINITY;
    for (int i = 1; i < tracks->present_count; i++) {
        if (ol_are_rivals(tracks, tracks->present[i], enemy)) {
            const OlVec rival = ol_position_of(tracks, tracks->present[i], now);
            rival_squared = ol_min(rival_squared, ol_distance_squared(there, rival));
        }
    }
    const double hits = STRAY_HITS + CLOSE_HITS / (1 + rival_squared / (HALF_RANGE * HALF_RANGE));
    const double reserve = ol_max(ol_energy_of(tracks, enemy), 0) / HALF_FATAL_ENERGY;
    return ol_exp(-turns * hits / (1 + reserve * reserve * reserve));
}

static OlTerms hit(const OlValue *value, int enemy, double power) {
    const OlTracks *tracks = value->tracks;
    const double damage = ol_bullet_damage(power);
    const double earlier = value->hits->bots[enemy].round_damage_from_us;
    OlTerms terms = ol_change_worth(points_to_come, value, tracks->world->self.energy - power,
                                    ol_bullet_refund(power), enemy, damage);
    ol_terms_add_all(&terms, ol_hit_score(power, ol_energy_of(tracks, enemy), earlier), 1);
    const double lasts = lasting_chance(tracks, enemy, ol_bullet_speed(power));
    ol_terms_add(&terms, "it dies first", (lasts - 1) * ol_terms_total(terms));
    // A team that shares a target kills it sooner, and is shot at less.
    if (ol_is_team_target(tracks->world, ol_contact_of(tracks, enemy))) {
        ol_terms_add(&terms, "team", value->tuning->focus * ol_terms_total(terms));
    }
    return terms;
}

static OlTerms plan(const OlValue *value, OlShotPlan shots) {
    (void)value;
    return (OlTerms){1, {{"each turn", shots.per_turn}}};
}

// A bullet may fly on to another enemy.
static double most_power(const OlValue *value, int enemy) {
    (void)value;
    (void)enemy;
    return OL_MAX_POWER;
}

const OlOutlook OL_MELEE_OUTLOOK = {prices, shot, hit, plan, most_power};
