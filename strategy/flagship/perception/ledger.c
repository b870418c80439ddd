#include "strategy/flagship/perception/ledger.h"

#include "strategy/flagship/perception/explain.h"
#include "strategy/flagship/perception/watch.h"

#define CONVINCING 3.9 // an explanation that surprises more waits for other bots' scans
enum {
    PATIENCE_TURNS = 7, // for which it waits
    PROMPT_TURNS = 2,   // a gun that was ready no longer than this is taken to fire at once
};

static int cooling_turns(const OlRules *rules, double heat) {
    return ol_turns_to_cool(rules, heat) + !rules->cools_while_firing;
}

void ol_account_open(OlAccount *account, const OlRules *rules) {
    *account = (OlAccount){.ready_turn = ol_turns_to_cool(rules, OL_START_GUN_HEAT) - 1,
                           .usual_power = account->usual_power};
}

static void book(OlMind *mind, int player, double change, bool by_bullet) {
    if (player != OL_NOBODY) {
        OlAccount *account = &mind->players[player].account;
        const bool late = by_bullet && !mind->world.rules.scans_follow_hits;
        *(late ? &account->known_late : &account->known) += change;
    }
}

// Returns whether the event changed our own energy.
static bool book_event(OlMind *mind, const OlEvent *event) {
    const double power = ol_clamp(event->bullet.power, OL_MIN_POWER, OL_MAX_POWER);
    const int victim = ol_player_of(mind, event->victim);
    switch (event->type) {
    case OL_EVENT_BULLET_HIT_BOT:
        book(mind, victim, -ol_bullet_damage(power), true);
        book(mind, ol_player_of(mind, event->bullet.owner), ol_bullet_refund(power), true);
        return true;
    case OL_EVENT_BOT_HIT_BOT:
        book(mind, victim == OL_US ? ol_player_of(mind, event->bot) : victim, -OL_RAM_DAMAGE,
             false);
        return true;
    default:
        return event->type == OL_EVENT_BULLET_FIRED || event->type == OL_EVENT_BOT_HIT_WALL;
    }
}

// Inactivity drains everyone alike, so our own energy tells of it.
static void book_inactivity(OlMind *mind, bool eventful) {
    const OlWorld *world = &mind->world;
    if (!eventful) {
        const double drop = world->previous_self.energy - world->self.energy;
        mind->draining = fabs(drop - OL_INACTIVITY_DAMAGE * world->elapsed) < OL_SAME_ENERGY;
    }
    for (int slot = 0; slot < world->contact_count && mind->draining; slot++) {
        book(mind, slot, -OL_INACTIVITY_DAMAGE * world->elapsed, true);
    }
}

static void report_shot(OlMind *mind, int shooter, double power) {
    OlAccount *account = &mind->players[shooter].account;
    const OlEntry entry = account->entry;
    const int latest = entry.to - 1;
    const int ready = account->ready_turn < latest ? account->ready_turn : latest;
    const int earliest = ready > entry.from ? ready : entry.from;
    const int width = latest - earliest;
    const bool prompt = entry.from - ready <= PROMPT_TURNS;
    account->ready_turn = earliest + cooling_turns(&mind->world.rules, ol_shot_heat(power));
    account->usual_power = power;
    ol_watch_shot(mind, shooter, power, earliest + (prompt ? (width + 1) / 3 : width / 2),
                  (width + 1) / 2);
}

static void settle(OlMind *mind, int player, bool last_chance) {
    OlEntry *entry = &mind->players[player].account.entry;
    if (entry->to == 0) {
        return;
    }
    const OlExplanation best = ol_explain(mind, player);
    const bool can_wait = !last_chance && mind->world.turn - entry->to < PATIENCE_TURNS;
    if (best.surprise > CONVINCING && can_wait) {
        return;
    }
    for (int i = 0; i < OL_MAX_HURTS; i++) {
        if (best.hurts[i]) {
            ol_watch_hit_on_other(mind, best.hurts[i], player);
        }
    }
    if (best.refund) {
        best.refund->refunded = true;
    }
    if (best.shot > 0) {
        report_shot(mind, player, best.shot);
    }
    entry->to = 0;
}

static void book_scan(OlMind *mind, int player) {
    OlAccount *account = &mind->players[player].account;
    const OlSighting seen = mind->world.contacts[player].latest;
    if (seen.turn <= account->turn) {
        return;
    }
    settle(mind, player, true);
    const double change = seen.energy - account->energy - account->known;
    if (account->turn >= mind->players[player].trail.first && fabs(change) > OL_SAME_ENERGY) {
        account->entry = (OlEntry){account->turn, seen.turn, change};
    }
    account->turn = seen.turn;
    account->energy = seen.energy;
    account->known = 0;
}

void ol_ledger_update(OlMind *mind, const OlObservation *observation) {
    for (int slot = 0; slot < mind->world.contact_count; slot++) {
        OlAccount *account = &mind->players[slot].account;
        account->known += account->known_late;
        account->known_late = 0;
    }
    bool eventful = false;
    for (int i = 0; i < observation->event_count; i++) {
        eventful |= book_event(mind, &observation->events[i]);
    }
    book_inactivity(mind, eventful);

    for (int i = 0; i < mind->present_count; i++) {
        if (ol_is_enemy(mind, mind->present[i])) {
            book_scan(mind, mind->present[i]);
            settle(mind, mind->present[i], false);
        }
    }
}
