#include "strategy/flagship/tactics/prospects.h"

#define SURVIVAL_POINTS 50.0   // for each bot that we outlive
#define LAST_ALIVE_POINTS 10.0 // for each dead bot
#define KILL_BONUS 0.2         // of all our damage to the victim
#define MELEE_LUCK 8.0         // energy added to everyone's: even a bot with none may outlive us
#define DUEL_LUCK 1.5
#define STANDOFF_TURNS 60 // without a shot from the enemy, after which waiting is seen to lose

static double strength(const OlMind *mind, double energy) {
    const bool duel = ol_is_duel(mind);
    const double rivalry = duel ? mind->tuning.duel_rivalry : mind->tuning.rivalry;
    const double with_luck = ol_max(energy, 0) + (duel ? DUEL_LUCK : MELEE_LUCK);
    return ol_exp(rivalry * ol_logf((float)with_luck));
}

// The points to come if we had `own_energy`, and `enemy` lost `damage`.
static double prospects(const OlMind *mind, double own_energy, int enemy, double damage) {
    const double ours = strength(mind, own_energy);
    double points = ol_is_duel(mind) ? 0 : mind->tuning.energy_worth * own_energy;
    double everyone = ours;
    for (int i = 1; i < mind->present_count; i++) {
        const int other = mind->present[i];
        const double energy = ol_player_energy(mind, other) - (other == enemy ? damage : 0);
        if (ol_is_enemy(mind, other)) {
            const double theirs = energy < 0 ? 0 : strength(mind, energy);
            points += SURVIVAL_POINTS * ours / (ours + theirs);
            everyone += theirs;
        }
    }
    points += LAST_ALIVE_POINTS * mind->world.contact_count * ours / everyone;
    // What we win in a duel, the enemy loses; and its share matters as much as ours.
    return mind->world.contact_count == 1 ? 2 * points : points;
}

// Behind an enemy who holds fire, saved energy buys nothing: inactivity would kill us first.
static bool is_losing_standoff(const OlMind *mind) {
    int enemy = 0;
    return ol_is_duel(mind) && ol_nearest_enemies(mind, &enemy, 1) &&
           ol_player_energy(mind, enemy) >= mind->world.self.energy &&
           mind->world.turn - mind->players[enemy].account.ready_turn > STANDOFF_TURNS;
}

double ol_shot_cost(const OlMind *mind, double power) {
    const double energy = mind->world.self.energy;
    const double cost =
        prospects(mind, energy, OL_NOBODY, 0) - prospects(mind, energy - power, OL_NOBODY, 0);
    return is_losing_standoff(mind) ? cost / 4 : cost;
}

double ol_hit_worth(const OlMind *mind, int enemy, double power) {
    const double energy = mind->world.self.energy - power;
    const double damage = ol_bullet_damage(power);
    const double scored = ol_min(damage, ol_player_energy(mind, enemy));
    const double bonus =
        damage > scored ? KILL_BONUS * (mind->players[enemy].damage_from_us + scored) : 0;
    return scored + bonus + prospects(mind, energy + ol_bullet_refund(power), enemy, damage) -
           prospects(mind, energy, OL_NOBODY, 0);
}
