#include "strategy/flagship/value/energy_race.h"

#include <outlast/physics.h>

#define LEAST_DRAIN 0.004 // energy per turn; inactivity ends a race in which nobody loses any
#define LUCK 1.0          // energy that either may gain or lose by what the race leaves out

// What one bot's gun does in a turn, on average.
typedef struct Fire {
    double spent;          // energy, less what its hits refund
    double dealt;          // damage
    double damage, refund; // of one hit
    double hit_variance;
} Fire;

static Fire fire_of(const OlRules *rules, OlRacer shooter, OlRacer target) {
    if (shooter.power <= 0) {
        return (Fire){0};
    }
    const double shots = 1.0 / ol_turns_to_cool(rules, ol_shot_heat(shooter.power));
    const double hits = shots * shooter.hit_rate;
    const double damage = ol_min(ol_bullet_damage(shooter.power), target.energy + LUCK);
    const double refund = ol_bullet_refund(shooter.power);
    return (Fire){shots * shooter.power - hits * refund, hits * damage, damage, refund,
                  hits * (1 - shooter.hit_rate)};
}

static double squared(double value) { return value * value; }

OlTerms ol_race_worth(const OlRace *race) {
    const Fire ours = fire_of(race->rules, race->us, race->enemy);
    const Fire theirs = fire_of(race->rules, race->enemy, race->us);
    const double our_drain = ol_max(ours.spent + theirs.dealt, 0) + LEAST_DRAIN;
    const double their_drain = ol_max(theirs.spent + ours.dealt, 0) + LEAST_DRAIN;
    const double turns = ol_min(race->us.energy / our_drain, race->enemy.energy / their_drain);

    // The lead is positive if we last longer. Every hit moves it, so it is spread nearly normally.
    const double lead = race->us.energy * their_drain - race->enemy.energy * our_drain;
    const double variance =
        turns * ours.hit_variance * squared(ours.refund * their_drain + ours.damage * our_drain) +
        turns * theirs.hit_variance *
            squared(theirs.damage * their_drain + theirs.refund * our_drain) +
        squared(LUCK * our_drain) + squared(LUCK * their_drain);
    const double win = 1 / (1 + ol_exp(-race->sharpness * lead / sqrt(variance)));

    const double our_damage = turns * ours.dealt, their_damage = turns * theirs.dealt;
    const double their_points =
        their_damage + (1 - win) * (race->prize + OL_BULLET_KILL_BONUS * their_damage);
    return (OlTerms){3,
                     {{"damage", our_damage},
                      {"winning", win * (race->prize + OL_BULLET_KILL_BONUS * our_damage)},
                      {"the enemy's points", -race->enemy_weight * their_points}}};
}
