// The outlook against one enemy: energy is worth what it does in the energy race.
#include "strategy/flagship/value/energy_race.h"
#include "strategy/flagship/value/value.h"

#define STANDOFF_TURNS 60 // without a shot, after which the enemy is taken to hold fire
#define PRIOR_POWER 2.0   // of an enemy that has not fired yet
#define LEAST_GAIN 0.5    // points; a shot that seems to change nothing still ends the round

// After a melee the enemy is one of many against whom our share counts, and in a contest by total
// points one of many against whom we rank.
static bool is_one_of_many(const OlValue *value) {
    const OlWorld *world = value->tracks->world;
    return (world->contact_count > 1 && !world->sides.two) || value->tuning->goal == OL_FOR_POINTS;
}

// How many of our points it is worth to deny the enemy one. Our share is ours / (ours + theirs), so
// a point of theirs weighs ours / theirs.
static double enemy_weight(const OlValue *value, int enemy) {
    const OlTuning *tuning = value->tuning;
    const OlHitRecord *record = &value->hits->bots[enemy];
    return is_one_of_many(value) ? tuning->last_enemy_weight
                                 : (record->damage_from_us + tuning->prior_damage) /
                                       (record->damage_to_us + tuning->prior_damage);
}

// Almost no shot goes undetected, so a recent place is as good as any.
static OlPrices prices(const OlValue *value) {
    const OlTuning *tuning = value->tuning;
    int enemy = OL_NOBODY;
    const bool in_sight = ol_nearest_enemies(value->tracks, &enemy, 1);
    const double taken = in_sight ? ol_max(enemy_weight(value, enemy), 1) : 1;
    return (OlPrices){.damage_taken = taken,
                      .damage_dealt =
                          is_one_of_many(value) ? tuning->last_aggression : tuning->duel_aggression,
                      .horizon = (int)tuning->duel_horizon,
                      .near_place = tuning->near_weight * tuning->duel_weight,
                      .far_place = tuning->far_weight * tuning->duel_weight,
                      .shadow = tuning->shadows ? tuning->shadow_worth / taken : 0};
}

// The race counts the energy, so these two only have to rank the angles.
static OlTerms shot(const OlValue *value, double power) {
    (void)value;
    (void)power;
    return (OlTerms){0};
}

static OlTerms hit(const OlValue *value, int enemy, double power) {
    (void)value;
    (void)enemy;
    return (OlTerms){1, {{"damage", ol_bullet_damage(power)}}};
}

// Good bots fire more lightly as a round goes on, so its latest shot counts for no more than its
// mean.
static double enemy_power(const OlValue *value, int enemy) {
    const OlEnemyEnergy *tracked = &value->energies->bots[enemy];
    const OlHitTally *tally = &value->rates->theirs[enemy];
    if (value->tracks->world->turn - tracked->ready_turn > STANDOFF_TURNS) {
        return 0;
    }
    const double mean = (tally->power + PRIOR_POWER) / (tally->shots + 1);
    const double latest = tracked->usual_power > 0 ? tracked->usual_power : mean;
    return ol_min(ol_min(latest, mean), ol_energy_of(value->tracks, enemy));
}

// What such shots earn over the rest of the round, beyond holding fire.
static OlTerms plan(const OlValue *value, OlShotPlan shots) {
    const OlWorld *world = value->tracks->world;
    const int enemy = shots.enemy;
    const double distance =
        ol_distance(world->self.body.position, ol_position_of(value->tracks, enemy, world->turn));
    const double their_power = enemy_power(value, enemy);
    OlRace race = {
        .rules = &world->rules,
        .us = {.energy = world->self.energy},
        .enemy = {ol_max(ol_energy_of(value->tracks, enemy), 0), their_power,
                  ol_their_hit_rate(value->rates, enemy, distance, their_power)},
        .prize = OL_SURVIVAL_POINTS + OL_LAST_ALIVE_POINTS * world->contact_count,
        .enemy_weight = enemy_weight(value, enemy),
        .sharpness = value->tuning->duel_rivalry / 2,
    };
    // The enemy's hit rate was measured among our bullets' shadows.
    OlRace held = race;
    held.enemy.hit_rate = ol_min(race.enemy.hit_rate * value->tuning->exposure, 1);
    race.us.power = shots.power;
    race.us.hit_rate = ol_our_hit_rate(value->rates, enemy, shots.chance);
    OlTerms terms = ol_race_worth(&race);
    ol_terms_add_all(&terms, ol_race_worth(&held), -1);
    ol_terms_add(&terms, "progress", LEAST_GAIN);
    return terms;
}

static double most_power(const OlValue *value, int enemy) {
    return ol_killing_power(ol_energy_of(value->tracks, enemy));
}

const OlOutlook OL_DUEL_OUTLOOK = {prices, shot, hit, plan, most_power};
