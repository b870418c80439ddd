// The outlook of one team against another: every point counts for the team, and each member that
// lasts the round both earns points and denies some.
#include "strategy/world/team.h"
#include "strategy/flagship/value/value.h"

#define MOST_ENEMY_WEIGHT 6.0
#define PLACE_WEIGHT 0.7 // of the hazard, between a melee's and a duel's: most shots are detected
#define ENEMY_YIELD 0.3  // the damage that an enemy does for each unit of its energy

// How many of our points it is worth to deny the enemies one. Our share is ours / (ours + theirs),
// so a point of theirs weighs ours / theirs.
static double enemy_weight(const OlValue *value) {
    if (value->tuning->goal == OL_FOR_POINTS) {
        return value->tuning->last_enemy_weight;
    }
    double dealt = value->tuning->prior_damage, taken = value->tuning->prior_damage;
    for (int bot = 1; bot < value->tracks->capacity; bot++) {
        dealt += value->hits->bots[bot].damage_from_us;
        taken += value->hits->bots[bot].damage_to_us;
    }
    return ol_clamp(dealt / taken, 1, MOST_ENEMY_WEIGHT);
}

// What the team loses with a member: its points for the deaths to come, about half of which it
// would see anyway, and those that the enemies get for its own.
static double stake(const OlValue *value) {
    const OlWorld *world = value->tracks->world;
    const double survival = OL_SURVIVAL_POINTS * world->enemy_count;
    const double last_alive =
        world->rules.pays_all_survivors ? OL_LAST_ALIVE_POINTS * world->sides.enemies : 0;
    return survival / 2 + last_alive + enemy_weight(value) * survival;
}

// The points to come if we had `own_energy`, and `enemy` lost `damage`.
static OlTerms points_to_come(const OlValue *value, double own_energy, int enemy, double damage) {
    const OlTracks *tracks = value->tracks;
    const OlTuning *tuning = value->tuning;
    double threat = 0;
    for (int i = 1; i < tracks->present_count; i++) {
        const int bot = tracks->present[i];
        const double energy = ol_energy_of(tracks, bot) - (bot == enemy ? damage : 0);
        threat += ol_is_enemy(tracks, bot) && energy >= 0 ? energy + tuning->luck : 0;
    }
    const double each = threat / (1 + tracks->world->tracked_teammates) / tuning->team_edge;
    double survivors = 0;
    for (int i = 0; i < tracks->present_count; i++) {
        const int bot = tracks->present[i];
        if (!ol_is_enemy(tracks, bot)) {
            const double energy = bot == OL_US ? own_energy : ol_energy_of(tracks, bot);
            const double odds = each / (ol_max(energy, 0) + tuning->luck);
            survivors += 1 / (1 + odds * odds);
        }
    }
    return (OlTerms){3,
                     {{"later damage", tuning->energy_worth * own_energy},
                      {"survivors", stake(value) * survivors},
                      {"the enemy's points", -enemy_weight(value) * ENEMY_YIELD * threat}}};
}

// The member with the most energy to spare goes nearest, and draws the fire.
static OlPrices prices(const OlValue *value) {
    const OlTuning *tuning = value->tuning;
    const double energy = value->tracks->world->self.energy;
    const double taken =
        enemy_weight(value) +
        ol_terms_total(ol_change_worth(points_to_come, value, energy, 1, OL_NOBODY, 0));
    return (OlPrices){
        .damage_taken = taken,
        .damage_dealt = taken * tuning->team_aggression * ol_min(energy / OL_START_ENERGY, 1),
        .horizon = (int)(tuning->horizon + tuning->duel_horizon) / 2,
        .near_place = tuning->near_weight * PLACE_WEIGHT,
        .far_place = tuning->far_weight * PLACE_WEIGHT,
        .shadow = tuning->shadows ? tuning->team_shadow : 0,
        .cover = tuning->shadows ? taken * tuning->cover_worth : 0,
    };
}

static OlTerms shot(const OlValue *value, double power) {
    return ol_change_worth(points_to_come, value, value->tracks->world->self.energy, -power,
                           OL_NOBODY, 0);
}

static OlTerms hit(const OlValue *value, int enemy, double power) {
    const OlTracks *tracks = value->tracks;
    const double damage = ol_bullet_damage(power);
    const double scored = ol_min(damage, ol_energy_of(tracks, enemy));
    OlTerms terms = ol_change_worth(points_to_come, value, tracks->world->self.energy - power,
                                    ol_bullet_refund(power), enemy, damage);
    ol_terms_add(&terms, "damage", scored);
    // One of us will make the kill, and is paid for the team's damage or for its own.
    const int sharers = tracks->world->rules.team_kill_bonus ? 0 : tracks->world->tracked_teammates;
    ol_terms_add(&terms, "kill bonus", OL_BULLET_KILL_BONUS * scored / (1 + sharers));
    if (ol_is_team_target(tracks->world, ol_contact_of(tracks, enemy))) {
        ol_terms_add(&terms, "team", value->tuning->focus * ol_terms_total(terms));
    }
    return terms;
}

static OlTerms plan(const OlValue *value, OlShotPlan shots) {
    return OL_MELEE_OUTLOOK.plan(value, shots);
}

static double most_power(const OlValue *value, int enemy) {
    const OlOutlook *like = ol_is_duel(value->tracks->world) ? &OL_DUEL_OUTLOOK : &OL_MELEE_OUTLOOK;
    return like->most_power(value, enemy);
}

const OlOutlook OL_TEAM_OUTLOOK = {prices, shot, hit, plan, most_power};
