// Energies are exact, so a sum of known amounts that comes out to the last digit is strong
// evidence.
#include "strategy/flagship/perception/explain.h"

// How surprising each cause is.
#define USUAL_SHOT 0.0    // of the same power as its last
#define SIMILAR_SHOT 2.0  // of nearly that power
#define NOVEL_SHOT 3.5    // of any other
#define HELD_FIRE 1.0     // no shot from a gun that has just cooled
#define CONFIRMED_HIT 0.2 // one that the other party's account has shown
#define BLIND_HIT 2.5     // by a wave whose aim we did not forecast
#define UNSEEN_HIT 4.6    // by a shot that we have not found yet
#define REFUND 1.5        // from a known wave that has reached someone
#define UNSEEN_REFUND 3.5 // from a shot that we missed
#define WALL 2.5
#define SURE_WALL 0.0 // it stands at the wall, stopped within this one turn
#define RAM 2.0
#define INEXPLICABLE 7.7

#define SIMILAR_POWER 0.25
#define HIT_SLACK 30.0 // how far a hit may be from where the filled-in trails put it
enum { MAX_CAUSES = 16, MAX_RAMS = 4, UNSEEN_SHOOTERS = 4 };

typedef struct Cause {
    double change;
    double surprise;
    OlWave *wave;
} Cause;

// Causes of one kind. The first is that none came about.
typedef struct Causes {
    int count;
    Cause items[MAX_CAUSES];
} Causes;

static void offer(Causes *causes, double change, double surprise, OlWave *wave) {
    if (causes->count < MAX_CAUSES) {
        causes->items[causes->count++] = (Cause){change, surprise, wave};
    }
}

// Whether a hit on this player could show in scans between those of the entry.
static bool reaches(const OlMind *mind, const OlWave *wave, int player, OlEntry entry) {
    const OlRipple ripple = wave->ripple;
    const double before = ol_distance(ripple.origin, ol_player_position(mind, player, entry.from));
    const double after = ol_distance(ripple.origin, ol_player_position(mind, player, entry.to));
    return ol_ripple_radius(ripple, entry.from - wave->doubt) < before + HIT_SLACK &&
           ol_ripple_radius(ripple, entry.to + wave->doubt) > after - HIT_SLACK;
}

static double hit_surprise(const OlMind *mind, const OlWave *wave, int player, OlEntry entry) {
    if (wave->refunded || wave->aim_count == 0) {
        return wave->refunded ? CONFIRMED_HIT : BLIND_HIT;
    }
    const OlVec position = ol_player_position(mind, player, (entry.from + entry.to) / 2);
    const int centre = (int)ol_wave_sector(wave, ol_bearing(wave->ripple.origin, position));
    const double half = ol_half_cone(wave->ripple.origin, position, HIT_SLACK);
    const int reach = (int)(half * OL_COMPASS / OL_TAU);
    float chance = 0.002F;
    for (int sector = centre - reach; sector <= centre + reach; sector++) {
        chance += wave->mass[(sector + OL_COMPASS) % OL_COMPASS];
    }
    return 0.5 - 0.6 * ol_logf(chance);
}

static void list_hurts(OlMind *mind, int player, OlEntry entry, Causes *hurts) {
    for (int i = 0; i < OL_MAX_WAVES; i++) {
        OlWave *wave = &mind->waves[i];
        if (wave->live && !wave->struck && wave->shooter != player &&
            reaches(mind, wave, player, entry)) {
            offer(hurts, -ol_bullet_damage(wave->power), hit_surprise(mind, wave, player, entry),
                  wave);
        }
    }
    // A neighbour's bullet can land before the neighbour is scanned again.
    const OlVec here = ol_player_position(mind, player, entry.to);
    for (int i = 1, offered = 0; i < mind->present_count && offered < UNSEEN_SHOOTERS; i++) {
        const OlAccount *other = &mind->players[mind->present[i]].account;
        const int since = other->entry.to ? other->entry.from : other->turn;
        const double range = (entry.to - since + 1) * ol_bullet_speed(other->usual_power);
        const OlVec there = ol_player_position(mind, mind->present[i], since);
        if (mind->present[i] != player && other->usual_power > 0 &&
            ol_distance(here, there) < range + HIT_SLACK) {
            offer(hurts, -ol_bullet_damage(other->usual_power), UNSEEN_HIT, NULL);
            offered++;
        }
    }
}

static void list_refunds(OlMind *mind, int player, OlEntry entry, Causes *refunds) {
    for (int i = 0; i < OL_MAX_WAVES; i++) {
        OlWave *wave = &mind->waves[i];
        if (wave->live && wave->shooter == player && !wave->refunded) {
            // Its victim may have died of it, so one that reaches no one alive still counts.
            double surprise = wave->struck ? CONFIRMED_HIT : UNSEEN_REFUND;
            for (int other = 1; other < mind->present_count && surprise > REFUND; other++) {
                if (mind->present[other] != player &&
                    reaches(mind, wave, mind->present[other], entry)) {
                    surprise = REFUND;
                }
            }
            offer(refunds, ol_bullet_refund(wave->power), surprise, wave);
        }
    }
    offer(refunds, ol_bullet_refund(mind->players[player].account.usual_power), UNSEEN_REFUND,
          NULL);
}

static void list_walls(const OlMind *mind, int player, OlEntry entry, Causes *knocks) {
    const OlRules *rules = &mind->world.rules;
    const OlBody before = ol_trail_at(&mind->players[player].trail, entry.from)->body;
    const OlBody after = ol_trail_at(&mind->players[player].trail, entry.to)->body;
    const int since = entry.to - entry.from - 1; // the most turns since the wall stopped it
    if (fabs(after.speed) > since * OL_ACCELERATION + OL_SAME_ENERGY ||
        ol_wall_gap(rules, after.position) > since * (since + 1) / 2.0 + 1 ||
        ol_wall_gap(rules, before.position) > (since + 1) * OL_MAX_SPEED) {
        return;
    }
    const double fastest = ol_min(fabs(before.speed) + since + 1, OL_MAX_SPEED);
    for (int slower = 0; slower < OL_MAX_SPEED && ol_wall_damage(fastest - slower) > 0; slower++) {
        offer(knocks, -ol_wall_damage(fastest - slower), since == 0 ? SURE_WALL : WALL, NULL);
    }
}

static void list_rams(const OlMind *mind, int player, OlEntry entry, Causes *knocks) {
    const int middle = (entry.from + entry.to) / 2;
    const double reach = 2 * OL_BOT_RADIUS + HIT_SLACK + (entry.to - entry.from) * OL_MAX_SPEED / 2;
    const OlVec here = ol_player_position(mind, player, middle);
    for (int i = 1; i < mind->present_count; i++) {
        if (mind->present[i] != player &&
            ol_distance(here, ol_player_position(mind, mind->present[i], middle)) < reach) {
            for (int rams = 1; rams <= MAX_RAMS; rams++) {
                offer(knocks, -OL_RAM_DAMAGE * rams, RAM, NULL);
            }
            return;
        }
    }
}

// The surprise that the bot's own gun took this much energy, which may be none.
static double shot_surprise(const OlAccount *account, double power) {
    const OlEntry entry = account->entry;
    if (fabs(power) < OL_SAME_ENERGY) {
        return account->ready_turn >= entry.from && account->ready_turn < entry.to ? HELD_FIRE : 0;
    }
    const bool legal =
        power > OL_MIN_POWER - OL_SAME_ENERGY && power < OL_MAX_POWER + OL_SAME_ENERGY;
    if (!legal) {
        return INFINITY;
    }
    const double apart = fabs(power - account->usual_power);
    const double turns_early = ol_max(account->ready_turn - entry.to + 1, 0);
    return turns_early + (apart < OL_SAME_ENERGY  ? USUAL_SHOT
                          : apart < SIMILAR_POWER ? SIMILAR_SHOT
                                                  : NOVEL_SHOT);
}

// Tries these hurts with every refund and knock; the gun must account for the rest.
static void complete(const OlAccount *account, Cause first, Cause second, const Causes *refunds,
                     const Causes *knocks, OlExplanation *best) {
    for (int r = 0; r < refunds->count; r++) {
        const Cause refund = refunds->items[r];
        const double so_far = first.surprise + second.surprise + refund.surprise;
        for (int k = 0; k < knocks->count && so_far < best->surprise; k++) {
            const Cause knock = knocks->items[k];
            const double power =
                first.change + second.change + refund.change + knock.change - account->entry.change;
            const double surprise = so_far + knock.surprise + shot_surprise(account, power);
            if (surprise < best->surprise) {
                const double shot =
                    power > OL_SAME_ENERGY ? ol_clamp(power, OL_MIN_POWER, OL_MAX_POWER) : 0;
                *best = (OlExplanation){surprise, shot, {first.wave, second.wave}, refund.wave};
            }
        }
    }
}

OlExplanation ol_explain(OlMind *mind, int player) {
    const OlAccount *account = &mind->players[player].account;
    Causes hurts = {.count = 1}, refunds = {.count = 1}, knocks = {.count = 1};
    list_hurts(mind, player, account->entry, &hurts);
    list_refunds(mind, player, account->entry, &refunds);
    list_walls(mind, player, account->entry, &knocks);
    list_rams(mind, player, account->entry, &knocks);

    OlExplanation best = {.surprise = INEXPLICABLE};
    for (int first = 0; first < hurts.count; first++) {
        for (int second = 0; second == 0 || second < first; second++) {
            complete(account, hurts.items[first], hurts.items[second], &refunds, &knocks, &best);
        }
    }
    return best;
}
