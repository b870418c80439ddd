// What a bot knows of the battle: itself, and every other bot as it was last seen.
// A plain struct for any brain to embed. Its numbers are finite and in range, whatever it is told.
#ifndef OUTLAST_WORLD_WORLD_H
#define OUTLAST_WORLD_WORLD_H

#include <outlast/observation.h>

#define OL_MAX_ENERGY 1e5 // far beyond any real game, to keep sums finite

typedef struct OlSighting {
    int turn; // 0 if there is none this round
    OlBody body;
    double energy; // as scanned
} OlSighting;

// Another bot. It keeps its slot in OlWorld.contacts for the whole game.
typedef struct OlContact {
    int id;
    bool teammate;
    bool alive;   // not known to be dead
    bool tracked; // alive, seen this round, and not out of the radar's reach since
    OlSighting latest, previous;
    double turn_rate; // per turn, between those two
    double energy;    // the latest, less our hits since

    int death_turn;    // when its death became known; 0 while alive
    int hit_us_turn;   // when its bullet last hit us this round, or 0
    int report_turn;   // a teammate's latest report this round, or 0
    int news_turn;     // when its latest news of bullets came this round, or 0
    int target_id;     // whom a teammate reports aiming at, or OL_NOBODY
    double unseen_arc; // how much of OlWorld.sweep came after its latest sighting
} OlContact;

// The game names only our teammates. A brain may infer the rest, and put it here.
typedef struct OlSides {
    int enemies; // at the start of a round
    bool two;    // they are one team; else each is on a side of its own
} OlSides;

typedef struct OlWorld {
    OlRules rules;
    int my_id;
    OlSides sides;
    int round, turn;
    int elapsed;    // turns since the previous observation; above 1 when some were missed
    bool new_round; // this is the round's first observation
    bool dead;      // we are, until the next round
    bool drawing;
    OlBotState self;
    OlBotState previous_self; // the same as `self` in a new round
    double sweep;             // the radar's signed turn since it last changed direction

    int bump_turn; // when we last collided with a bot this round, or 0
    int bump_slot; // with whom

    int enemy_count;     // alive, tracked or not
    int last_death_turn; // when enemy_count last fell this round, or 0

    OlContact contacts[OL_MAX_BOTS];
    int contact_count;
    // The slots of the tracked enemies and teammates, in rising order. Until an unannounced death
    // is pinned on someone, there are more of these enemies than enemy_count.
    int enemies[OL_MAX_BOTS];
    int tracked_enemies;
    int teammates[OL_MAX_BOTS];
    int tracked_teammates;
} OlWorld;

void ol_world_init(OlWorld *world, const OlGame *game);

// The slot of the bot with this id, or OL_NOBODY if we have never heard of it.
int ol_world_slot(const OlWorld *world, int id);

// The contact with this id, new if need be. NULL for ourselves, or when no slot is free.
OlContact *ol_world_meet(OlWorld *world, int id);

// Makes every contact alive and unseen again.
void ol_world_forget_round(OlWorld *world);

// The same state with every number finite and in range.
OlBotState ol_sound_state(const OlRules *rules, OlBotState state);

// Adds a sighting, unless a later one is known. Returns the bot's slot, or OL_NOBODY for ourselves
// or when no slot is free.
int ol_world_sight(OlWorld *world, int id, OlSighting sighting);

static inline bool ol_is_duel(const OlWorld *world) { return world->enemy_count == 1; }

// Turns since a contact was seen.
static inline int ol_age(const OlWorld *world, const OlContact *contact) {
    return world->turn - contact->latest.turn;
}

// The tracked enemy with this index, from 0 to tracked_enemies - 1.
static inline const OlContact *ol_enemy(const OlWorld *world, int index) {
    return &world->contacts[world->enemies[index]];
}

static inline const OlContact *ol_teammate(const OlWorld *world, int index) {
    return &world->contacts[world->teammates[index]];
}

// Where a contact was last seen.
static inline OlVec ol_seen_at(const OlContact *contact) { return contact->latest.body.position; }

// How likely an enemy is to have picked a bot at this squared distance from it as its target, when
// its nearest other rival is at that one. One half when they are equally near.
static inline double ol_target_chance(double distance_squared, double rival_squared) {
    const double ratio = distance_squared / ol_max(rival_squared, 1);
    return 1 / (1 + ratio * ratio * ratio);
}

// The squared distance from a contact to the nearest tracked bot; huge if there is none.
double ol_rival_distance_squared(const OlWorld *world, const OlContact *contact);

// Half the angle, seen from `viewpoint`, that holds every point within `reach` of `centre`;
// pi if the viewpoint is among them.
double ol_half_cone(OlVec viewpoint, OlVec centre, double reach);

#endif
