#include "strategy/flagship/value/hit_rates.h"

#define OUR_PRIOR_HITS 4.0    // we start as if the forecasts had been right about this many
#define THEIR_PRIOR_HITS 2.0  // an enemy starts as if random aim would have made this many,
#define THEIR_PRIOR_SKILL 0.8 // and it had made this share of them
#define HIGHEST_RATE 0.95

// A bot's width, as a share of the angles that it can reach.
static double random_hit_rate(double distance, double power) {
    const double width = OL_BOT_RADIUS / ol_max(distance, OL_BOT_RADIUS);
    return ol_min(width * ol_bullet_speed(power) / OL_MAX_SPEED, 1);
}

static void count_shot(OlHitTally *tally, double power, double chance) {
    tally->shots++;
    tally->power += power;
    tally->expected_hits += chance;
}

void ol_hit_rates_update(OlHitRates *rates, const OlTracks *tracks, const OlEnemyWaves *waves,
                         const OlObservation *observation, double chance) {
    const OlWorld *world = tracks->world;
    int enemy = 0;
    if (!ol_is_duel(world) || !ol_nearest_enemies(tracks, &enemy, 1)) {
        return;
    }
    for (int i = 0; i < observation->event_count; i++) {
        const OlEvent *event = &observation->events[i];
        if (event->type == OL_EVENT_BULLET_FIRED) {
            count_shot(&rates->ours[enemy], 0, chance);
        } else if (event->type == OL_EVENT_BULLET_HIT_BOT) {
            (event->victim == world->my_id ? rates->theirs : rates->ours)[enemy].hits++;
        }
    }
    for (const OlEnemyWave *wave = waves->items; wave < waves->items + OL_MAX_ENEMY_WAVES; wave++) {
        if (wave->live && wave->shooter == enemy && wave->found_turn == world->turn) {
            const double distance = ol_distance(wave->circle.origin, world->self.body.position);
            count_shot(&rates->theirs[enemy], wave->power, random_hit_rate(distance, wave->power));
        }
    }
}

double ol_our_hit_rate(const OlHitRates *rates, int enemy, double forecast) {
    const OlHitTally *tally = &rates->ours[enemy];
    const double skill = (tally->hits + OUR_PRIOR_HITS) / (tally->expected_hits + OUR_PRIOR_HITS);
    return ol_min(skill * forecast, HIGHEST_RATE);
}

double ol_their_hit_rate(const OlHitRates *rates, int enemy, double distance, double power) {
    const OlHitTally *tally = &rates->theirs[enemy];
    const double skill = (tally->hits + THEIR_PRIOR_SKILL * THEIR_PRIOR_HITS) /
                         (tally->expected_hits + THEIR_PRIOR_HITS);
    return ol_min(skill * random_hit_rate(distance, power), HIGHEST_RATE);
}
