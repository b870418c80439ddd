// A whole bot: it circles the middle of the arena and shoots at whatever it saw last.
#include <outlast/client.h>
#include <stdlib.h>

typedef struct Orbit {
    OlVec centre, enemy;
    OlBotState self;
    int seen_in_round;
    bool has_enemy;
} Orbit;

static const double RADIUS = 150, POWER = 1.5, AIM_TOLERANCE = 3 * OL_DEGREE;

static void *create(const OlGame *game, OlSettings settings, uint64_t seed) {
    (void)settings, (void)seed;
    Orbit *orbit = calloc(1, sizeof *orbit);
    if (orbit) {
        orbit->centre = (OlVec){game->rules.width / 2, game->rules.height / 2};
    }
    return orbit;
}

static void observe(void *state, const OlObservation *observation) {
    Orbit *orbit = state;
    orbit->self = observation->self;
    if (observation->scan_count > 0) {
        orbit->enemy = observation->scans[0].body.position;
        orbit->seen_in_round = observation->round;
    }
    orbit->has_enemy = orbit->seen_in_round == observation->round;
}

static void decide(void *state, OlCommand *command) {
    const Orbit *orbit = state;
    const OlBody body = orbit->self.body;
    const double ahead = ol_bearing(orbit->centre, body.position) + OL_PI / 4;
    const OlVec goal = ol_project(orbit->centre, ahead, RADIUS);
    const double turn = ol_wrap(ol_bearing(body.position, goal) - body.heading);
    const double limit = 4 * OL_DEGREE; // what a body can turn at full speed
    command->target_speed = OL_MAX_SPEED;
    command->body_turn = ol_clamp(turn, -limit, limit);
    command->radar_turn = OL_MAX_RADAR_TURN;
    if (orbit->has_enemy) {
        const double off =
            ol_wrap(ol_bearing(body.position, orbit->enemy) - orbit->self.gun_heading);
        command->gun_turn = off - command->body_turn; // the gun rides on the body
        command->fire_power = fabs(off) < AIM_TOLERANCE ? POWER : 0;
    }
}

int main(int argc, char **argv) {
    static const OlBrainType ORBIT = {
        .name = "orbit", .create = create, .observe = observe, .decide = decide, .destroy = free};
    return ol_client_main(argc, argv, (const OlBrainType *const[]){&ORBIT, NULL});
}
