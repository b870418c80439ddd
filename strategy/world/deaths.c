#include "strategy/world/deaths.h"

void ol_mark_dead(OlWorld *world, OlContact *contact) {
    if (contact->alive) {
        contact->alive = false;
        contact->tracked = false;
        contact->death_turn = world->turn;
    }
}

// How far from its latest sighting a bot can be by now.
static double reach_of(const OlWorld *world, const OlContact *contact) {
    return OL_MAX_SPEED * ol_age(world, contact);
}

static bool must_be_in_range(const OlWorld *world, const OlContact *contact) {
    const OlVec here = world->self.body.position;
    const OlVec far_corner = {ol_max(here.x, world->rules.width - here.x),
                              ol_max(here.y, world->rules.height - here.y)};
    const double farthest = ol_distance(here, ol_seen_at(contact)) + reach_of(world, contact);
    return ol_min(farthest, ol_length(far_corner)) < OL_RADAR_RANGE;
}

// No bot is fast enough to jump the beam, so one unbroken sweep over every bearing that it can
// have reached must show it.
static bool was_swept_over(const OlWorld *world, const OlContact *contact) {
    if (contact->unseen_arc > OL_TAU + OL_PI / 2) {
        return true;
    }
    const OlVec here = world->self.body.position;
    const double our_drift = 2 * OL_MAX_SPEED; // while the beam crossed those bearings
    const double cone =
        ol_half_cone(here, ol_seen_at(contact), reach_of(world, contact) + our_drift);
    const double offset =
        ol_wrap(world->self.radar_heading - ol_bearing(here, ol_seen_at(contact)));
    const double past = world->sweep > 0 ? offset : -offset;
    return past > cone && contact->unseen_arc > past + cone;
}

// Whoever was seen after the latest death is alive. Once they make up the count, no one else is.
static void bury_by_count(OlWorld *world) {
    int survivors = 0;
    for (int slot = 0; slot < world->contact_count; slot++) {
        const OlContact *contact = &world->contacts[slot];
        survivors +=
            !contact->teammate && contact->alive && contact->latest.turn > world->last_death_turn;
    }
    if (survivors < world->enemy_count) {
        return;
    }
    for (int slot = 0; slot < world->contact_count; slot++) {
        OlContact *contact = &world->contacts[slot];
        if (!contact->teammate && contact->latest.turn <= world->last_death_turn) {
            ol_mark_dead(world, contact);
        }
    }
}

void ol_infer_deaths(OlWorld *world, double swept) {
    int unexplained = -world->enemy_count; // deaths not yet pinned on anyone
    for (int slot = 0; slot < world->contact_count; slot++) {
        unexplained += world->contacts[slot].alive && !world->contacts[slot].teammate;
    }
    if (unexplained > 0) {
        bury_by_count(world);
    }
    for (int slot = 0; slot < world->contact_count; slot++) {
        OlContact *contact = &world->contacts[slot];
        if (!contact->alive || contact->latest.turn == world->turn) {
            continue;
        }
        contact->unseen_arc = ol_min(contact->unseen_arc + fabs(swept), fabs(world->sweep));
        const bool suspect = contact->teammate ||
                             (unexplained > 0 && contact->latest.turn <= world->last_death_turn);
        if (suspect && contact->tracked && must_be_in_range(world, contact)) {
            if (was_swept_over(world, contact)) {
                ol_mark_dead(world, contact);
            }
        } else if (contact->unseen_arc > OL_TAU + OL_PI / 2) {
            contact->tracked = false;
        }
    }
}
