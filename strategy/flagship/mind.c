#include "strategy/flagship/mind.h"

#include "strategy/flagship/learning/drills.h"
#include "strategy/flagship/learning/threat.h"
#include "strategy/flagship/perception/watch.h"

#define FULL_EFFORT_US 10000.0 // the turn timeout from which there is room for all the work
#define FULL_EFFORT_BOTS 12.0  // the largest crowd for which there is
#define LEAST_EFFORT 0.25

void ol_mind_init(OlMind *mind, const OlGame *game, OlSettings settings) {
    ol_params_load(OL_TUNING, settings, &mind->tuning);
    mind->kernels = mind->tuning.vectors ? ol_best_kernels() : &OL_SCALAR_KERNELS;
    mind->turn_timeout_us = game->turn_timeout_us;
    mind->drill_power = 2;
    ol_world_init(&mind->world, game);
}

int ol_nearest_enemies(const OlMind *mind, int *enemies, int most) {
    int count = 0;
    for (int i = 0; i < mind->present_count && count < most; i++) {
        if (ol_is_enemy(mind, mind->present[i])) {
            enemies[count++] = mind->present[i];
        }
    }
    return count;
}

OlSituation ol_player_situation(const OlMind *mind, int player, int turn) {
    const OlVec here = ol_player_position(mind, player, turn);
    OlVec nearest = {mind->world.rules.width / 2, mind->world.rules.height / 2};
    double least = INFINITY;
    for (int i = 0; i < mind->present_count; i++) {
        const OlVec there =
            ol_trail_at(&mind->players[mind->present[i]].trail, turn)->body.position;
        if (mind->present[i] != player && ol_distance_squared(here, there) < least) {
            least = ol_distance_squared(here, there);
            nearest = there;
        }
    }
    return ol_situation(&mind->world.rules, &mind->players[player].trail, turn, nearest,
                        mind->world.enemy_count > 0 ? mind->world.enemy_count : 1);
}

static void forget_round(OlMind *mind, OlProfile *player) {
    player->trail.first = 0;
    player->trail.last = 0;
    player->damage_from_us = 0;
    player->victim_turn = 0;
    player->attacker_turn = 0;
    player->searched_turn = 0;
    ol_account_open(&player->account, &mind->world.rules);
}

static void start_round(OlMind *mind) {
    for (int slot = 0; slot < mind->world.contact_count; slot++) {
        forget_round(mind, &mind->players[slot]);
    }
    forget_round(mind, &mind->players[OL_US]);
    for (int i = 0; i < OL_MAX_WAVES; i++) {
        mind->waves[i].live = false;
    }
    for (int i = 0; i < OL_MAX_DRILLS; i++) {
        mind->drills[i].live = false;
    }
    mind->shot_count = 0;
    mind->drill_turn = 0;
}

static void list_present(OlMind *mind) {
    const OlWorld *world = &mind->world;
    double distances[OL_PLAYERS];
    mind->present[0] = OL_US;
    mind->present_count = 1;
    for (int slot = 0; slot < world->contact_count; slot++) {
        const OlContact *contact = &world->contacts[slot];
        if (!contact->tracked) {
            continue;
        }
        const double distance = ol_distance_squared(world->self.body.position, ol_seen_at(contact));
        int place = mind->present_count++;
        for (; place > 1 && distances[place - 1] > distance; place--) {
            distances[place] = distances[place - 1];
            mind->present[place] = mind->present[place - 1];
        }
        distances[place] = distance;
        mind->present[place] = slot;
    }
}

// Extends the trails of the players that were seen. For each player present, `trailed_to` gets the
// turn at which its trail ended before.
static void follow_trails(OlMind *mind, int trailed_to[OL_PLAYERS]) {
    const OlWorld *world = &mind->world;
    for (int i = 0; i < mind->present_count; i++) {
        const int slot = mind->present[i];
        OlTrail *trail = &mind->players[slot].trail;
        OlSighting seen = slot == OL_US
                              ? (OlSighting){world->turn, world->self.body, world->self.energy}
                              : world->contacts[slot].latest;
        trailed_to[slot] = trail->last;
        if (seen.turn > trail->last) {
            seen.body.speed = seen.energy > OL_DISABLED_ENERGY ? seen.body.speed : 0;
            ol_trail_add(trail, seen.turn, seen.body);
        }
    }
}

static void record_habits(OlMind *mind, int slot) {
    OlProfile *player = &mind->players[slot];
    if (player->habits.capacity == 0) {
        const int bots = mind->world.enemy_count + mind->world.tracked_teammates + 1;
        ol_habits_claim(&player->habits, &mind->pool, bots);
    }
    const OlSituation now = ol_player_situation(mind, slot, player->trail.last);
    ol_habits_record(&player->habits, &player->trail, &now);
    player->searched_turn = 0; // one of its neighbours may just have been overwritten
}

bool ol_mind_observe(OlMind *mind, const OlObservation *observation) {
    if (!ol_world_observe(&mind->world, observation)) {
        return false;
    }
    if (mind->world.new_round) {
        start_round(mind);
    }
    const double for_time = mind->turn_timeout_us / FULL_EFFORT_US;
    const double for_crowd = FULL_EFFORT_BOTS / (mind->world.enemy_count + 1);
    mind->effort = ol_clamp(ol_min(for_time, for_crowd), LEAST_EFFORT, 1);

    // 1. Where has everyone been?
    int trailed_to[OL_PLAYERS];
    list_present(mind);
    follow_trails(mind, trailed_to);
    for (int i = 0; i < mind->present_count; i++) {
        if (mind->players[mind->present[i]].trail.last > trailed_to[mind->present[i]]) {
            record_habits(mind, mind->present[i]);
        }
    }

    // 2. Who fired, and what became of the bullets?
    mind->forecast_waves = 0;
    ol_watch_events(mind, observation);
    ol_ledger_update(mind, observation);
    ol_watch_waves(mind, trailed_to);

    // 3. What does that teach?
    ol_drills_update(mind);
    ol_threat_update(mind);
    return true;
}
