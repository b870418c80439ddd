#include "probes.h"

#include <outlast/random.h>
#include <stdlib.h>

Orders wanderer_orders(int round, int turn) {
    enum { LEG_TURNS = 14 };
    OlRandom leg = {(uint64_t)(round * 100000 + turn / LEG_TURNS)};
    const double any_speed = ol_random_between(&leg, -9, 9);
    const double speeds[] = {8, 0, -8, 8, any_speed, -8, any_speed};
    Orders orders = {.target_speed = speeds[turn / LEG_TURNS % 7]};
    orders.body_turn = ol_random_between(&leg, -11, 11) * OL_DEGREE;
    orders.gun_turn = ol_random_between(&leg, -25, 25) * OL_DEGREE;
    orders.radar_turn = ol_random_between(&leg, -90, 90) * OL_DEGREE;
    orders.fire_power = ol_random_between(&leg, 0, 3);
    return orders;
}

typedef struct Probe {
    OlObservation now; // without its arrays
    OlVec target;
    double target_distance;
    int shots;
} Probe;

static void *create(const OlGame *game, OlSettings settings, uint64_t seed) {
    (void)game, (void)settings, (void)seed;
    return calloc(1, sizeof(Probe));
}

static void observe(void *state, const OlObservation *observation) {
    Probe *probe = state;
    probe->now = *observation;
    for (int i = 0; i < observation->scan_count; i++) {
        const OlVec position = observation->scans[i].body.position;
        const double distance = ol_distance(position, observation->self.body.position);
        if (probe->target_distance == 0 || distance < probe->target_distance) {
            probe->target = position;
            probe->target_distance = distance;
        }
    }
    for (int i = 0; i < observation->event_count; i++) {
        probe->shots += observation->events[i].type == OL_EVENT_BULLET_FIRED;
    }
}

static void wander(void *state, OlCommand *command) {
    const Probe *probe = state;
    const Orders orders = wanderer_orders(probe->now.round, probe->now.turn);
    command->target_speed = orders.target_speed;
    command->body_turn = orders.body_turn;
    command->gun_turn = orders.gun_turn;
    command->radar_turn = orders.radar_turn;
    command->fire_power = orders.fire_power;
}

static void shoot(void *state, OlCommand *command) {
    const Probe *probe = state;
    const OlBotState *self = &probe->now.self;
    command->radar_turn = probe->shots == 0 ? OL_MAX_RADAR_TURN : 0;
    command->gun_turn = ol_wrap(ol_bearing(self->body.position, probe->target) - self->gun_heading);
    command->fire_power = probe->shots < 25 ? 1 : 0;
}

// At whoever it saw last, teammate or not.
static void brawl(void *state, OlCommand *command) {
    Probe *probe = state;
    const OlBotState *self = &probe->now.self;
    probe->target_distance = 0;
    command->radar_turn = probe->now.scan_count > 0 ? 0 : OL_MAX_RADAR_TURN;
    command->gun_turn = ol_wrap(ol_bearing(self->body.position, probe->target) - self->gun_heading);
    command->target_speed = probe->now.turn % 8 == 0 ? OL_MAX_SPEED : 0;
    command->fire_power = OL_MAX_POWER;
}

const OlBrainType BRAWLER = {
    .name = "brawler", .create = create, .observe = observe, .decide = brawl, .destroy = free};
const OlBrainType WANDERER = {
    .name = "wanderer", .create = create, .observe = observe, .decide = wander, .destroy = free};
const OlBrainType MARKSMAN = {
    .name = "marksman", .create = create, .observe = observe, .decide = shoot, .destroy = free};
