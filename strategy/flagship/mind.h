// All that the flagship knows and has learned. Observing writes it; the tactics only read it,
// apart from its caches.
#ifndef OUTLAST_FLAGSHIP_MIND_H
#define OUTLAST_FLAGSHIP_MIND_H

#include "strategy/flagship/learning/habits.h"
#include "strategy/flagship/perception/ledger.h"
#include "strategy/flagship/perception/wave.h"
#include "strategy/flagship/tuning.h"
#include "strategy/world/world.h"

enum {
    OL_US = OL_MAX_BOTS, // a player is a slot in the world's contacts, or this
    OL_PLAYERS,
    OL_MAX_SHOTS = 16,
    OL_MAX_DRILLS = 48,
};

// Damage between us and one enemy, against what the hazard network foretold.
typedef struct OlTally {
    double real, foretold;
} OlTally;

typedef struct OlProfile {
    // This round.
    OlTrail trail;
    OlAccount account;
    double damage_from_us;
    int victim, victim_turn; // whom it last hit, and when; turn 0 if nobody
    int attacker, attacker_turn;

    // The whole game.
    OlHabits habits;
    OlExperience as_target, as_shooter;
    OlTally tallies[2]; // by OL_HAZARD_TAKEN and OL_HAZARD_DEALT

    // The latest search of its habits; for turn 0 if there is none.
    int searched_turn;
    OlSituation situation;
    OlNeighbours neighbours;
} OlProfile;

// A shot that the gun thinks through, fired or not, to learn from where the target goes.
typedef struct OlDrill {
    bool live;
    OlForecast forecast;
} OlDrill;

typedef struct OlMind {
    OlTuning tuning;
    const OlKernels *kernels;
    OlWorld world;
    double effort; // up to 1: the share of the full work that a turn has room for

    OlProfile players[OL_PLAYERS];
    OlHabitPool pool;
    int present[OL_PLAYERS]; // the players with a trail: us, then the others, nearest first
    int present_count;

    OlWave waves[OL_MAX_WAVES];
    int forecast_waves; // this turn
    bool draining;      // inactivity is costing everyone energy
    OlShot shots[OL_MAX_SHOTS];
    int shot_count;
    OlDrill drills[OL_MAX_DRILLS];
    int drill_turn;
    double drill_power; // the gun sets it to the power that it is using
    int turn_timeout_us;
} OlMind;

// `mind` must be all zero.
void ol_mind_init(OlMind *mind, const OlGame *game, OlSettings settings);

// False if the world model ignores the observation.
bool ol_mind_observe(OlMind *mind, const OlObservation *observation);

static inline bool ol_is_enemy(const OlMind *mind, int player) {
    return player != OL_US && !mind->world.contacts[player].teammate;
}

static inline bool ol_is_duel(const OlMind *mind) { return mind->world.enemy_count == 1; }

static inline double ol_player_energy(const OlMind *mind, int player) {
    return player == OL_US ? mind->world.self.energy : mind->world.contacts[player].energy;
}

static inline OlVec ol_player_position(const OlMind *mind, int player, int turn) {
    return ol_trail_position(&mind->players[player].trail, &mind->world.rules, turn);
}

// The player with this id, or OL_NOBODY.
static inline int ol_player_of(const OlMind *mind, int id) {
    return id == mind->world.my_id ? OL_US : ol_world_slot(&mind->world, id);
}

// Writes up to `most` enemies, nearest first, and returns how many.
int ol_nearest_enemies(const OlMind *mind, int *enemies, int most);

// The player's situation on a turn of its trail.
OlSituation ol_player_situation(const OlMind *mind, int player, int turn);

#endif
