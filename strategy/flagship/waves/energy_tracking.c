#include "strategy/flagship/waves/energy_tracking.h"

#define CONVINCING 3.9 // causes that surprise more wait for other bots' scans
enum {
    PATIENCE_TURNS = 7, // for which they wait
    PROMPT_TURNS = 2,   // a gun that was ready no longer than this is taken to fire at once
};

static void note_change(OlEnergyTracking *tracking, const OlTracks *tracks, int bot, double amount,
                        bool by_bullet) {
    if (bot != OL_NOBODY) {
        const bool late = by_bullet && !tracks->world->rules.scans_follow_hits;
        *(late ? &tracking->bots[bot].known_late : &tracking->bots[bot].known) += amount;
    }
}

// Returns whether the event changed our own energy.
static bool note_event(OlEnergyTracking *tracking, const OlTracks *tracks, const OlEvent *event) {
    const double power = ol_clamp(event->bullet.power, OL_MIN_POWER, OL_MAX_POWER);
    const int victim = ol_index_of(tracks, event->victim);
    switch (event->type) {
    case OL_EVENT_BULLET_HIT_BOT:
        note_change(tracking, tracks, victim, -ol_bullet_damage(power), true);
        note_change(tracking, tracks, ol_index_of(tracks, event->bullet.owner),
                    ol_bullet_refund(power), true);
        return true;
    case OL_EVENT_BOT_HIT_BOT:
        note_change(tracking, tracks, victim == OL_US ? ol_index_of(tracks, event->bot) : victim,
                    -OL_RAM_DAMAGE, false);
        return true;
    default:
        return event->type == OL_EVENT_BULLET_FIRED || event->type == OL_EVENT_BOT_HIT_WALL;
    }
}

// Inactivity drains everyone alike, so our own energy tells of it.
static void note_inactivity(OlEnergyTracking *tracking, const OlTracks *tracks, bool eventful) {
    const OlWorld *world = tracks->world;
    const double drain = OL_INACTIVITY_DAMAGE * world->elapsed;
    if (!eventful) {
        const double drop = world->previous_self.energy - world->self.energy;
        tracking->draining = fabs(drop - drain) < OL_SAME_ENERGY;
    }
    for (int bot = 1; bot <= world->contact_count && tracking->draining; bot++) {
        note_change(tracking, tracks, bot, -drain, true);
    }
}

// The shot fell between two scans, after the gun was ready, and in time for `later_shots` more.
static void add_wave(OlEnemyEnergy *enemy, const OlRules *rules, int shooter, double power,
                     int later_shots, OlEnemyWaves *waves) {
    const int cooling = ol_turns_to_cool(rules, ol_shot_heat(power));
    const int latest = enemy->change.to - 1 - later_shots * cooling;
    const int ready = enemy->ready_turn < latest ? enemy->ready_turn : latest;
    const int earliest = ready > enemy->change.from ? ready : enemy->change.from;
    const int width = latest - earliest;
    const bool prompt = enemy->change.from - ready <= PROMPT_TURNS;
    const int likeliest = earliest + (prompt ? (width + 1) / 3 : width / 2);
    enemy->ready_turn = earliest + cooling + !rules->cools_while_firing;
    enemy->usual_power = power;
    ol_enemy_waves_add(waves, shooter, power, likeliest, (width + 1) / 2);
}

static void settle_change(OlEnergyTracking *tracking, const OlTracks *tracks, int bot,
                          bool last_chance, OlEnemyWaves *waves, OlHitLog *hits) {
    OlEnemyEnergy *enemy = &tracking->bots[bot];
    if (enemy->change.to == 0) {
        return;
    }
    const OlCauses causes = ol_detect_shot(tracks, waves, tracking->bots, bot);
    const bool can_wait = !last_chance && tracks->world->turn - enemy->change.to < PATIENCE_TURNS;
    if (causes.surprise > CONVINCING && can_wait) {
        return;
    }
    for (int i = 0; i < OL_MAX_HITS_TAKEN; i++) {
        if (causes.hits[i] != OL_NOBODY) {
            OlEnemyWave *wave = &waves->items[causes.hits[i]];
            ol_hit_log_add(hits, wave->shooter, bot, tracks->world->turn);
            ol_enemy_wave_hit_other(waves, wave, bot);
        }
    }
    if (causes.refund != OL_NOBODY) {
        waves->items[causes.refund].refunded = true;
    }
    for (int later = causes.shots - 1; later >= 0; later--) {
        add_wave(enemy, &tracks->world->rules, bot, causes.power, later, waves);
    }
    enemy->change.to = 0;
}

static void note_scan(OlEnemyEnergy *enemy, const OlTrail *trail, OlSighting seen) {
    const double amount = seen.energy - enemy->energy - enemy->known;
    if (enemy->turn >= trail->first && fabs(amount) > OL_SAME_ENERGY) {
        enemy->change = (OlEnergyChange){enemy->turn, seen.turn, amount};
    }
    enemy->turn = seen.turn;
    enemy->energy = seen.energy;
    enemy->known = 0;
}

void ol_track_energy(OlEnergyTracking *tracking, const OlTracks *tracks,
                     const OlObservation *observation, OlEnemyWaves *waves, OlHitLog *hits) {
    const OlWorld *world = tracks->world;
    for (OlEnemyEnergy *bot = tracking->bots; bot <= tracking->bots + world->contact_count; bot++) {
        if (world->new_round) {
            *bot = (OlEnemyEnergy){.ready_turn =
                                       ol_turns_to_cool(&world->rules, OL_START_GUN_HEAT) - 1,
                                   .usual_power = bot->usual_power};
        }
        bot->known += bot->known_late;
        bot->known_late = 0;
    }
    bool eventful = false;
    for (int i = 0; i < observation->event_count; i++) {
        eventful |= note_event(tracking, tracks, &observation->events[i]);
    }
    note_inactivity(tracking, tracks, eventful);

    for (int i = 1; i < tracks->present_count; i++) {
        const int bot = tracks->present[i];
        const OlSighting seen = ol_contact_of(tracks, bot)->latest;
        if (!ol_is_enemy(tracks, bot)) {
            continue;
        }
        if (seen.turn > tracking->bots[bot].turn) {
            settle_change(tracking, tracks, bot, true, waves, hits);
            note_scan(&tracking->bots[bot], &tracks->trails[bot], seen);
        }
        settle_change(tracking, tracks, bot, false, waves, hits);
    }
}
