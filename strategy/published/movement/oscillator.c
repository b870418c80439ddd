// GrubbmGait's movement: to and fro, square to the target. A second, slower oscillation stretches
// and shrinks the legs, so that the turning points never repeat.
#include "strategy/published/movement/drive.h"

enum { TURN_BACK, SMOOTH };
static const char *const WALL_CHOICES[] = {"turn_back", "smooth", NULL};

typedef struct Oscillator {
    double leg, swing, period, jitter, feeler, margin;
    int walls, back_off;

    int legs;        // begun so far
    double left;     // of this leg
    OlVec direction; // of travel; zero before the first leg
} Oscillator;

static const OlParam PARAMS[] = {
    OL_NUMBER("oscillator", Oscillator, leg, 160, 40, 600, "the mean length of a leg"),
    OL_NUMBER("oscillator", Oscillator, swing, 0.15, 0, 0.8,
              "share by which the second oscillation changes that"),
    OL_NUMBER("oscillator", Oscillator, period, 3.6, 2, 20,
              "trips to and fro in one such oscillation"),
    OL_NUMBER("oscillator", Oscillator, jitter, 0.05, 0, 0.5, "share by which chance changes it"),
    OL_CHOICE("oscillator", Oscillator, walls, SMOOTH, WALL_CHOICES,
              "turn back before a wall, or bend the course along it"),
    OL_NUMBER("oscillator", Oscillator, feeler, 60, 20, 200, "how far ahead it feels for a wall"),
    OL_NUMBER("oscillator", Oscillator, margin, 24, 22, 100, "distance kept from the walls"),
    OL_SWITCH("oscillator", Oscillator, back_off, 1, "turn back on hitting a bot"),
    {0},
};

static void turn_back(Oscillator *oscillator, OlRandom *random) {
    const int trips = oscillator->legs++ / 2; // there and back are alike, or it would wander off
    const double phase = OL_TAU * trips / oscillator->period;
    const double chance = ol_random_between(random, -oscillator->jitter, oscillator->jitter);
    oscillator->left =
        oscillator->leg * (1 + oscillator->swing * ol_direction(phase).y) * (1 + chance);
    oscillator->direction = ol_scale(oscillator->direction, -1);
}

static bool fits(const Oscillator *oscillator, const OlWorld *world, double ahead) {
    const OlVec tip = ol_add(world->self.body.position, ol_scale(oscillator->direction, ahead));
    return ol_inside(&world->rules, tip, oscillator->margin);
}

static bool drove_into_bot(const Oscillator *oscillator, const OlWorld *world) {
    const OlVec toward =
        ol_sub(ol_seen_at(&world->contacts[world->bump_slot]), world->self.body.position);
    return world->bump_turn == world->turn && ol_dot(toward, oscillator->direction) > 0;
}

static void decide(void *state, OlTurn *turn) {
    const double least_progress = 2; // per turn, so that a leg also ends when something blocks it
    const double shortest_leg = 60;  // that is worth turning back for
    Oscillator *oscillator = state;
    const OlWorld *world = turn->world;
    const OlBody body = world->self.body;
    if (oscillator->legs == 0) {
        oscillator->direction = ol_direction(body.heading);
    }
    oscillator->left -= ol_max(fabs(body.speed), least_progress) * world->elapsed;
    if (oscillator->left <= 0 || (oscillator->back_off && drove_into_bot(oscillator, world))) {
        turn_back(oscillator, turn->random);
    }
    if (turn->plan.target && turn->last_plan.locked) {
        const OlVec square = ol_side_on(body.position, ol_seen_at(turn->plan.target), 1);
        oscillator->direction =
            ol_scale(square, copysign(1, ol_dot(square, oscillator->direction)));
    }
    const double feeler = ol_clamp(oscillator->left, OL_BOT_RADIUS, oscillator->feeler);
    if (oscillator->walls == TURN_BACK && !fits(oscillator, world, feeler) &&
        fits(oscillator, world, -oscillator->feeler - shortest_leg)) {
        turn_back(oscillator, turn->random);
    }
    // In a corner there is no room to turn back into, so there even TURN_BACK bends its course.
    const OlVec course = ol_smooth_walls(world, oscillator->direction, feeler, oscillator->margin);
    ol_drive_toward(turn, ol_add(body.position, ol_scale(course, feeler)));
}

const OlPart ol_movement_oscillator = {
    .params = PARAMS, .state_size = sizeof(Oscillator), .decide = decide};
