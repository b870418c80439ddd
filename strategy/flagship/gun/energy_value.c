#include "strategy/flagship/gun/energy_value.h"

#define MELEE_LUCK 8.0 // energy added to everyone's: even a bot with none may outlive us
#define DUEL_LUCK 1.5
#define STANDOFF_DISCOUNT 0.25
#define STANDOFF_TURNS 60 // without a shot from the enemy, after which waiting is seen to lose

// Of two bots, each outlives the other in proportion to this.
static double strength(const OlEnergyValue *value, double energy) {
    const OlTracks *tracks = value->tracks;
    const bool duel = ol_is_duel(tracks->world);
    const double rivalry = duel ? value->tuning->duel_rivalry : value->tuning->rivalry;
    const double with_luck = ol_max(energy, 0) + (duel ? DUEL_LUCK : MELEE_LUCK);
    return ol_exp(rivalry * ol_logf((float)with_luck));
}

// The points to come if we had `own_energy`, and `enemy` lost `damage`.
static double points_to_come(const OlEnergyValue *value, double own_energy, int enemy,
                             double damage) {
    const OlTracks *tracks = value->tracks;
    const double ours = strength(value, own_energy);
    double points = ol_is_duel(tracks->world) ? 0 : value->tuning->energy_worth * own_energy;
    double everyone = ours;
    for (int i = 1; i < tracks->present_count; i++) {
        const int other = tracks->present[i];
        const double energy = ol_energy_of(tracks, other) - (other == enemy ? damage : 0);
        if (ol_is_enemy(tracks, other)) {
            const double theirs = energy < 0 ? 0 : strength(value, energy);
            points += OL_SURVIVAL_POINTS * ours / (ours + theirs);
            everyone += theirs;
        }
    }
    points += OL_LAST_ALIVE_POINTS * tracks->world->contact_count * ours / everyone;
    // What we win in a duel, the enemy loses; and its share matters as much as ours.
    return tracks->world->contact_count == 1 ? 2 * points : points;
}

// Behind an enemy who holds fire, saved energy buys nothing: inactivity would kill us first.
static bool is_losing_standoff(const OlEnergyValue *value) {
    const OlTracks *tracks = value->tracks;
    int enemy = 0;
    return ol_is_duel(tracks->world) && ol_nearest_enemies(tracks, &enemy, 1) &&
           ol_energy_of(tracks, enemy) >= tracks->world->self.energy &&
           tracks->world->turn - value->energies->bots[enemy].ready_turn > STANDOFF_TURNS;
}

double ol_shot_cost(const OlEnergyValue *value, double power) {
    const OlTracks *tracks = value->tracks;
    const double energy = tracks->world->self.energy;
    const double cost = points_to_come(value, energy, OL_NOBODY, 0) -
                        points_to_come(value, energy - power, OL_NOBODY, 0);
    return is_losing_standoff(value) ? cost * STANDOFF_DISCOUNT : cost;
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
