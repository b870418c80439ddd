// Energies are exact, so causes whose amounts add up to the last digit are very likely the true
// ones.
#include "strategy/flagship/waves/shot_detection.h"

#include "strategy/world/walls.h"

// How surprising each cause is: roughly minus the logarithm of its chance.
#define USUAL_SHOT 0.0    // of the same power as its last
#define SIMILAR_SHOT 2.0  // of nearly that power
#define NOVEL_SHOT 3.5    // of any other
#define HELD_FIRE 1.0     // no shot from a gun that has just cooled
#define CONFIRMED_HIT 0.2 // one that the shooter's energy has shown
#define BLIND_HIT 2.5     // by a wave whose aim we did not forecast
#define FORECAST_HIT 0.5  // where the forecast was sure of it
#define UNSEEN_HIT 4.6    // by a shot that we have not found yet
#define REFUND 1.5        // from a known wave that has reached someone
#define UNSEEN_REFUND 3.5 // from a shot that we missed
#define WALL 2.5
#define SURE_WALL 0.0     // it stands at the wall, stopped within this one turn
#define HARMLESS_WALL 1.5 // it does, and lost nothing by that
#define UNEVEN_WALL 1.0   // it does, after changing its speed by a fraction
#define RAM 2.0
#define INEXPLICABLE 7.7

#define FORECAST_TRUST 0.6 // the weight of the logarithm of the chance that a forecast gave a hit
#define LEAST_HIT_CHANCE 0.002F
#define TOUCHING 1e-3
#define SIMILAR_POWER 0.25
#define HIT_SLACK 30.0 // how far a hit may be from where the filled-in trails put it
enum { MAX_CAUSES = 16, MAX_RAMS = 4, UNSEEN_SHOOTERS = 4 };

typedef struct Cause {
    double amount;
    double surprise;
    int wave; // its index, or OL_NOBODY
} Cause;

// Possible causes of one kind. The first is that none came about.
typedef struct Candidates {
    int count;
    Cause items[MAX_CAUSES];
} Candidates;

static void offer(Candidates *causes, double amount, double surprise, int wave) {
    if (causes->count < MAX_CAUSES) {
        causes->items[causes->count++] = (Cause){amount, surprise, wave};
    }
}

// Whether a hit on this bot could show in scans between those of the change.
static bool reaches(const OlTracks *tracks, const OlEnemyWave *wave, int bot,
                    OlEnergyChange change) {
    const OlWave circle = wave->circle;
    const double before = ol_distance(circle.origin, ol_position_of(tracks, bot, change.from));
    const double after = ol_distance(circle.origin, ol_position_of(tracks, bot, change.to));
    return ol_wave_radius(circle, change.from - wave->doubt) < before + HIT_SLACK &&
           ol_wave_radius(circle, change.to + wave->doubt) > after - HIT_SLACK;
}

static double hit_surprise(const OlTracks *tracks, const OlEnemyWave *wave, int bot,
                           OlEnergyChange change) {
    if (wave->refunded || (wave->aim_count == 0 && !wave->known)) {
        return wave->refunded ? CONFIRMED_HIT : BLIND_HIT;
    }
    const OlVec position = ol_position_of(tracks, bot, (change.from + change.to) / 2);
    const int centre = (int)ol_wave_sector(wave, ol_bearing(wave->circle.origin, position));
    const double half = ol_half_cone(wave->circle.origin, position, HIT_SLACK);
    const int reach = (int)(half * OL_SECTORS / OL_TAU);
    float chance = LEAST_HIT_CHANCE;
    for (int sector = centre - reach; sector <= centre + reach; sector++) {
        chance += wave->mass[(sector + OL_SECTORS) % OL_SECTORS];
    }
    return FORECAST_HIT - FORECAST_TRUST * ol_logf(chance);
}

static void list_hits(const OlTracks *tracks, const OlEnemyWaves *waves,
                      const OlEnemyEnergy *energies, int bot, OlEnergyChange change,
                      Candidates *hits) {
    for (int i = 0; i < OL_MAX_ENEMY_WAVES; i++) {
        const OlEnemyWave *wave = &waves->items[i];
        if (wave->live && !wave->struck && wave->shooter != bot &&
            reaches(tracks, wave, bot, change)) {
            offer(hits, -ol_bullet_damage(wave->power), hit_surprise(tracks, wave, bot, change), i);
        }
    }
    // A neighbour's bullet can land before the neighbour is scanned again.
    const OlVec here = ol_position_of(tracks, bot, change.to);
    for (int i = 1, offered = 0; i < tracks->present_count && offered < UNSEEN_SHOOTERS; i++) {
        const OlEnemyEnergy *other = &energies[tracks->present[i]];
        const int since = other->change.to ? other->change.from : other->turn;
        const double range = (change.to - since + 1) * ol_bullet_speed(other->usual_power);
        const OlVec there = ol_position_of(tracks, tracks->present[i], since);
        if (tracks->present[i] != bot && other->usual_power > 0 &&
            ol_distance(here, there) < range + HIT_SLACK) {
            offer(hits, -ol_bullet_damage(other->usual_power), UNSEEN_HIT, OL_NOBODY);
            offered++;
        }
    }
}

static void list_refunds(const OlTracks *tracks, const OlEnemyWaves *waves,
                         const OlEnemyEnergy *energies, int bot, OlEnergyChange change,
                         Candidates *refunds) {
    for (int i = 0; i < OL_MAX_ENEMY_WAVES; i++) {
        const OlEnemyWave *wave = &waves->items[i];
        if (wave->live && wave->shooter == bot && !wave->refunded) {
            // Its victim may have died of it, so one that reaches no one alive still counts.
            double surprise = wave->struck ? CONFIRMED_HIT : UNSEEN_REFUND;
            for (int other = 1; other < tracks->present_count && surprise > REFUND; other++) {
                if (tracks->present[other] != bot &&
                    reaches(tracks, wave, tracks->present[other], change)) {
                    surprise = REFUND;
                }
            }
            offer(refunds, ol_bullet_refund(wave->power), surprise, i);
        }
    }
    offer(refunds, ol_bullet_refund(energies[bot].usual_power), UNSEEN_REFUND, OL_NOBODY);
}

static void list_walls(const OlTracks *tracks, int bot, OlEnergyChange change,
                       Candidates *collisions) {
    const OlRules *rules = &tracks->world->rules;
    const OlBody before = ol_trail_at(&tracks->trails[bot], change.from)->body;
    const OlBody after = ol_trail_at(&tracks->trails[bot], change.to)->body;
    const int since = change.to - change.from - 1; // the most turns since the wall stopped it
    if (fabs(after.speed) > since * OL_ACCELERATION + OL_SAME_ENERGY ||
        ol_wall_gap(rules, after.position) > since * (since + 1) / 2.0 + 1 ||
        ol_wall_gap(rules, before.position) > (since + 1) * OL_MAX_SPEED) {
        return;
    }
    const double fastest = ol_min(fabs(before.speed) + since + 1, OL_MAX_SPEED);
    // A duel's exact scans leave no doubt of such a crash, though its damage looks like a shot.
    if (since == 0 && ol_is_duel(tracks->world) && ol_wall_damage(before.speed) > 0 &&
        ol_wall_gap(rules, after.position) < TOUCHING) {
        const double least = ol_wall_damage(fabs(before.speed) - OL_BRAKING);
        collisions->items[0].surprise = HARMLESS_WALL;
        offer(collisions, -ol_clamp(-change.amount, least, ol_wall_damage(fastest)), UNEVEN_WALL,
              OL_NOBODY);
    }
    for (int slower = 0; slower < OL_MAX_SPEED && ol_wall_damage(fastest - slower) > 0; slower++) {
        offer(collisions, -ol_wall_damage(fastest - slower), since == 0 ? SURE_WALL : WALL,
              OL_NOBODY);
    }
}

static void list_rams(const OlTracks *tracks, int bot, OlEnergyChange change,
                      Candidates *collisions) {
    const int middle = (change.from + change.to) / 2;
    const double reach =
        2 * OL_BOT_RADIUS + HIT_SLACK + (change.to - change.from) * OL_MAX_SPEED / 2;
    const OlVec here = ol_position_of(tracks, bot, middle);
    for (int i = 1; i < tracks->present_count; i++) {
        if (tracks->present[i] != bot &&
            ol_distance(here, ol_position_of(tracks, tracks->present[i], middle)) < reach) {
            for (int rams = 1; rams <= MAX_RAMS; rams++) {
                offer(collisions, -OL_RAM_DAMAGE * rams, RAM, OL_NOBODY);
            }
            return;
        }
    }
}

// How many shots took this much energy. A gun that cools fast can fire its usual power several
// times between two scans.
static int count_shots(const OlRules *rules, const OlEnemyEnergy *enemy, double energy) {
    if (energy < OL_SAME_ENERGY) {
        return 0;
    }
    const double power = ol_max(enemy->usual_power, OL_MIN_POWER);
    const double shots = floor(energy / power + 0.5);
    const bool several = fabs(energy - shots * power) < OL_SAME_ENERGY &&
                         (shots - 1) * ol_turns_to_cool(rules, ol_shot_heat(power)) <
                             enemy->change.to - enemy->change.from;
    return several ? (int)shots : 1;
}

// The surprise that the bot fired this power, which may be none.
static double shot_surprise(const OlEnemyEnergy *enemy, double power) {
    const OlEnergyChange change = enemy->change;
    if (fabs(power) < OL_SAME_ENERGY) {
        return enemy->ready_turn >= change.from && enemy->ready_turn < change.to ? HELD_FIRE : 0;
    }
    const bool legal =
        power > OL_MIN_POWER - OL_SAME_ENERGY && power < OL_MAX_POWER + OL_SAME_ENERGY;
    if (!legal) {
        return INFINITY;
    }
    const double apart = fabs(power - enemy->usual_power);
    const double turns_early = ol_max(enemy->ready_turn - change.to + 1, 0);
    return turns_early + (apart < OL_SAME_ENERGY  ? USUAL_SHOT
                          : apart < SIMILAR_POWER ? SIMILAR_SHOT
                                                  : NOVEL_SHOT);
}

// Tries these hits with every refund and collision. The rest of the change must be a shot.
static void complete(const OlRules *rules, const OlEnemyEnergy *enemy, Cause first, Cause second,
                     const Candidates *refunds, const Candidates *collisions, OlCauses *best) {
    for (int r = 0; r < refunds->count; r++) {
        const Cause refund = refunds->items[r];
        const double so_far = first.surprise + second.surprise + refund.surprise;
        for (int k = 0; k < collisions->count && so_far < best->surprise; k++) {
            const Cause collision = collisions->items[k];
            const double spent = first.amount + second.amount + refund.amount + collision.amount -
                                 enemy->change.amount;
            const int shots = count_shots(rules, enemy, spent);
            const double power = shots > 1 ? spent / shots : spent;
            const double surprise = so_far + collision.surprise + shot_surprise(enemy, power);
            if (surprise < best->surprise) {
                *best = (OlCauses){surprise,
                                   shots,
                                   ol_clamp(power, OL_MIN_POWER, OL_MAX_POWER),
                                   {first.wave, second.wave},
                                   refund.wave};
            }
        }
    }
}

OlCauses ol_detect_shot(const OlTracks *tracks, const OlEnemyWaves *waves,
                        const OlEnemyEnergy *energies, int bot) {
    const OlEnemyEnergy *enemy = &energies[bot];
    Candidates hits = {1, {{.wave = OL_NOBODY}}}, refunds = hits, collisions = hits;
    list_hits(tracks, waves, energies, bot, enemy->change, &hits);
    list_refunds(tracks, waves, energies, bot, enemy->change, &refunds);
    list_walls(tracks, bot, enemy->change, &collisions);
    list_rams(tracks, bot, enemy->change, &collisions);

    OlCauses best = {INEXPLICABLE, 0, 0, {OL_NOBODY, OL_NOBODY}, OL_NOBODY};
    for (int first = 0; first < hits.count; first++) {
        for (int second = 0; second == 0 || second < first; second++) {
            complete(&tracks->world->rules, enemy, hits.items[first], hits.items[second], &refunds,
                     &collisions, &best);
        }
    }
    return best;
}
