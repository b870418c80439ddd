#include "strategy/flagship/gun/energy_value.h"

#include "strategy/flagship/gun/energy_race.h"

#define USUAL_SPACING 320.0 // between the bots of a standard melee
#define SPARSE_AREA 4e5     // for each bot; with more, few meet, and most die of inactivity
#define STANDOFF_TURNS 60   // without a shot, after which the enemy is taken to hold fire
#define PRIOR_POWER 2.0     // of an enemy that has not fired yet
#define LEAST_GAIN 0.5      // points; a shot that seems to change nothing still ends the round

// Of two bots, each outlives the other in proportion to this.
static double strength(const OlTuning *tuning, double energy) {
    return ol_exp(tuning->rivalry * ol_logf((float)(ol_max(energy, 0) + tuning->luck)));
}

// Where bots are far apart, rounds are long, and there will be a better shot to save energy for.
// Where they are sparse, the one with the most energy outlasts the inactivity penalty.
static double energy_worth(const OlEnergyValue *value) {
    const OlWorld *world = value->tracks->world;
    const double area = world->rules.width * world->rules.height / value->tracks->capacity;
    return value->tuning->energy_worth * sqrt(ol_max(sqrt(area) / USUAL_SPACING, 1)) *
           ol_max(area / SPARSE_AREA, 1);
}

// The points to come if we had `own_energy`, and `enemy` lost `damage`.
static double points_to_come(const OlEnergyValue *value, double own_energy, int enemy,
                             double damage) {
    const OlTracks *tracks = value->tracks;
    const OlTuning *tuning = value->tuning;
    const double ours = strength(tuning, own_energy);
    double points = energy_worth(value) * own_energy;
    double everyone = ours;
    for (int i = 1; i < tracks->present_count; i++) {
        const int other = tracks->present[i];
        const double energy = ol_energy_of(tracks, other) - (other == enemy ? damage : 0);
        if (ol_is_enemy(tracks, other)) {
            const double theirs = energy < 0 ? 0 : strength(tuning, energy);
            points += OL_SURVIVAL_POINTS * ours / (ours + theirs);
            everyone += theirs;
        }
    }
    return points + OL_LAST_ALIVE_POINTS * tracks->world->contact_count * ours / everyone;
}

double ol_shot_cost(const OlEnergyValue *value, double power) {
    const double energy = value->tracks->world->self.energy;
    return points_to_come(value, energy, OL_NOBODY, 0) -
           points_to_come(value, energy - power, OL_NOBODY, 0);
}

double ol_hit_worth(const OlEnergyValue *value, int enemy, double power) {
    const OlTracks *tracks = value->tracks;
    const double energy = tracks->world->self.energy - power;
    const double damage = ol_bullet_damage(power);
    const double scored = ol_min(damage, ol_energy_of(tracks, enemy));
    const double bonus =
        damage > scored
            ? OL_BULLET_KILL_BONUS * (value->hits->bots[enemy].round_damage_from_us + scored)
            : 0;
    return scored + bonus + points_to_come(value, energy + ol_bullet_refund(power), enemy, damage) -
           points_to_come(value, energy, OL_NOBODY, 0);
}

// Good bots fire more lightly as a round goes on, so its latest shot counts for no more than its
// mean.
static double enemy_power(const OlEnergyValue *value, int enemy) {
    const OlEnemyEnergy *tracked = &value->energies->bots[enemy];
    const OlHitTally *tally = &value->rates->theirs[enemy];
    if (value->tracks->world->turn - tracked->ready_turn > STANDOFF_TURNS) {
        return 0;
    }
    const double mean = (tally->power + PRIOR_POWER) / (tally->shots + 1);
    const double latest = tracked->usual_power > 0 ? tracked->usual_power : mean;
    return ol_min(ol_min(latest, mean), ol_energy_of(value->tracks, enemy));
}

double ol_duel_gain(const OlEnergyValue *value, int enemy, double power, double chance) {
    const OlWorld *world = value->tracks->world;
    const double distance =
        ol_distance(world->self.body.position, ol_position_of(value->tracks, enemy, world->turn));
    const double their_power = enemy_power(value, enemy);
    OlRace race = {
        .rules = &world->rules,
        .us = {.energy = world->self.energy},
        .enemy = {ol_max(ol_energy_of(value->tracks, enemy), 0), their_power,
                  ol_their_hit_rate(value->rates, enemy, distance, their_power)},
        .prize = OL_SURVIVAL_POINTS + OL_LAST_ALIVE_POINTS * world->contact_count,
        .enemy_weight = ol_enemy_weight(value->hits, value->tuning, world, enemy),
        .sharpness = value->tuning->duel_rivalry / 2,
    };
    // The enemy's hit rate was measured among our bullets' shadows.
    OlRace held = race;
    held.enemy.hit_rate = ol_min(race.enemy.hit_rate * value->tuning->exposure, 1);
    race.us.power = power;
    race.us.hit_rate = ol_our_hit_rate(value->rates, enemy, chance);
    return LEAST_GAIN + ol_race_points(&race) - ol_race_points(&held);
}
