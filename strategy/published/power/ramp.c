// Meteor's power rule: it falls steadily with distance, in four stretches.
#include "strategy/published/power/afford.h"
#include "strategy/published/recipe/part.h"

static const struct {
    double from, to;
    double power_from, power_to;
} STRETCHES[] = {
    {0, 100, 3.0, 3.0},
    {100, 300, 2.9, 2.0},
    {300, 500, 1.9, 1.0},
    {500, OL_RADAR_RANGE, 0.9, 0.5},
};

static double ramp_power(double distance) {
    const int last = sizeof STRETCHES / sizeof *STRETCHES - 1;
    int i = 0;
    while (i < last && distance >= STRETCHES[i].to) {
        i++;
    }
    const double along = (distance - STRETCHES[i].from) / (STRETCHES[i].to - STRETCHES[i].from);
    return STRETCHES[i].power_from +
           ol_min(along, 1) * (STRETCHES[i].power_to - STRETCHES[i].power_from);
}

static void decide(void *state, OlTurn *turn) {
    (void)state;
    const OlWorld *world = turn->world;
    if (turn->plan.target) {
        const double distance =
            ol_distance(world->self.body.position, ol_seen_at(turn->plan.target));
        turn->plan.power = ol_affordable_power(world, ramp_power(distance));
    }
}

const OlPart ol_power_ramp = {.decide = decide};
