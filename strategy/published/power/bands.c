// GrubbmGait's power rule: one power for each band of distance, and no waste.
#include "strategy/published/power/afford.h"
#include "strategy/published/recipe/part.h"

typedef struct Bands {
    double close_range, middle_range, long_range;
    double close_power, middle_power, long_power, beyond_power;
    double energy_share;
} Bands;

static const OlParam PARAMS[] = {
    OL_NUMBER("bands", Bands, close_range, 250, 0, 1200, "where the close band ends"),
    OL_NUMBER("bands", Bands, middle_range, 700, 0, 1200, "where the middle band ends"),
    OL_NUMBER("bands", Bands, long_range, 850, 0, 1200, "where the long band ends"),
    OL_NUMBER("bands", Bands, close_power, 3, 0.1, 3, "power in the close band"),
    OL_NUMBER("bands", Bands, middle_power, 1.9, 0.1, 3, "power in the middle band"),
    OL_NUMBER("bands", Bands, long_power, 0.5, 0.1, 3, "power in the long band"),
    OL_NUMBER("bands", Bands, beyond_power, 0.1, 0.1, 3, "power beyond that"),
    OL_NUMBER("bands", Bands, energy_share, 0.2, 0.01, 1, "the most of our energy for one shot"),
    {0},
};

static double band_power(const Bands *bands, double distance) {
    if (distance < bands->close_range) {
        return bands->close_power;
    }
    if (distance < bands->middle_range) {
        return bands->middle_power;
    }
    return distance < bands->long_range ? bands->long_power : bands->beyond_power;
}

static void decide(void *state, OlTurn *turn) {
    const Bands *bands = state;
    const OlWorld *world = turn->world;
    const OlContact *target = turn->plan.target;
    if (target) {
        const double distance = ol_distance(world->self.body.position, ol_seen_at(target));
        const double cap =
            ol_min(ol_killing_power(target->energy), bands->energy_share * world->self.energy);
        turn->plan.power = ol_affordable_power(world, ol_min(band_power(bands, distance), cap));
    }
}

const OlPart ol_power_bands = {.params = PARAMS, .state_size = sizeof(Bands), .decide = decide};
