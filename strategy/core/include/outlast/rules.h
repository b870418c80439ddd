// The rule book: every way in which one game can differ from another.
#ifndef OUTLAST_RULES_H
#define OUTLAST_RULES_H

#include <outlast/geometry.h>

#define OL_BOT_RADIUS 18.0
#define OL_START_ENERGY 100.0
#define OL_START_GUN_HEAT 3.0
#define OL_MAX_SPEED 8.0
#define OL_ACCELERATION 1.0
#define OL_BRAKING 2.0
#define OL_MAX_GUN_TURN (20 * OL_DEGREE)
#define OL_MAX_RADAR_TURN (45 * OL_DEGREE)
#define OL_RADAR_RANGE 1200.0
#define OL_MIN_POWER 0.1
#define OL_MAX_POWER 3.0
#define OL_RAM_DAMAGE 0.6
#define OL_INACTIVITY_DAMAGE 0.1 // per turn
#define OL_DISABLED_ENERGY 1e-6  // a bot this close to no energy can neither move nor fire

// Points. Bullet damage earns one each.
#define OL_SURVIVAL_POINTS 50.0   // for being alive when another bot dies
#define OL_LAST_ALIVE_POINTS 10.0 // for each dead bot
#define OL_RAM_POINTS 2.0         // for each point of ram damage
#define OL_BULLET_KILL_BONUS 0.2  // share of all the killer's damage to its victim
#define OL_RAM_KILL_BONUS 0.3

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the layout is a released interface
typedef struct OlRules {
    double width, height;
    double cooling_rate;  // gun heat lost per turn
    int inactivity_turns; // turns without a hit, after which everyone's energy drains

    bool instant_stop;           // a target speed of exactly 0 stops a bot within the turn
    bool halving_reverse;        // asking for the other direction turns speed v into v/2 - 1
    bool turns_before_moving;    // else the step follows the old heading
    bool square_bots;            // an upright square, else a circle
    bool cools_while_firing;     // the gun also cools on the turn of a shot
    bool scans_follow_hits;      // scanned energy includes the same turn's bullet hits
    bool collision_returns_both; // else only the rammer goes back
    bool dies_at_zero;           // else only below 0 energy
    bool survival_per_death;     // else survival points are paid per turn with a death

    // In every game, a bullet's stretch from step k to k + 1 meets a bot where it stands after k
    // moves. The hit is reported this many turns after that k-th move.
    int hit_delay;

    bool unconfirmed; // the server runs a revision of the rules that this book may not match

    // The speed rules of Tank Royale before 0.24.4.
    bool brakes_through_zero;  // reversing takes off 2 a turn, from a standstill too
    bool halving_stop;         // a target speed of 0 also turns speed v into v/2 - 1
    bool halving_ends_at_zero; // v/2 - 1 is never less than 0

    // Bullets move one by one, in a random order. So half of the time a bullet also collides with
    // the stretch that another covered on the turn before.
    bool bullets_take_turns;

    // Teams. A team's first member is its leader.
    double leader_energy;       // which it starts with, beyond OL_START_ENERGY
    double leader_death_damage; // to each of its teammates
    bool friendly_points;       // hitting, ramming and outliving a teammate score as for an enemy
    bool pays_all_survivors;    // each of the last team is paid as last alive, else only a lone bot
    bool team_kill_bonus;       // a kill pays for the whole team's damage, else the killer's
} OlRules;

// Both start from the usual cooling rate and inactivity limit.
OlRules ol_tank_royale_rules(double width, double height);
OlRules ol_classic_rules(double width, double height);

#endif
