#include "strategy/world/scan.h"

#include "strategy/world/team.h"

#include <stddef.h>

#define LOCK_MARGIN (8 * OL_DEGREE)
enum {
    FIRST_CIRCLE_TURNS = 12,
    TEAMMATE_PATIENCE = 4, // turns by which an enemy's need to be seen outranks a teammate's
    RELAY_PATIENCE = 4,    // and by which it outranks that of an enemy whom a teammate watches
    TEAMMATE_OVERDUE = 10, // turns, after which a teammate outranks even a lock
};

double ol_scan_around(const OlWorld *world) {
    return world->sweep < 0 ? -OL_MAX_RADAR_TURN : OL_MAX_RADAR_TURN;
}

// The signed sweep that ends just past every bearing the contact can have next turn.
static double sweep_over(const OlWorld *world, const OlContact *contact, OlVec from,
                         double margin) {
    const int age = ol_age(world, contact);
    const double cone = ol_half_cone(from, ol_seen_at(contact), OL_MAX_SPEED * (age + 1));
    const double offset =
        ol_wrap(ol_bearing(from, ol_seen_at(contact)) - world->self.radar_heading);
    // It was not where it should have been. Going back would leave everyone else unseen.
    const double behind = world->sweep > 0 ? -offset : offset;
    if (behind > 0 && contact->unseen_arc > behind + cone / 2) {
        return copysign(OL_PI, world->sweep);
    }
    // Part of the way through those bearings, turning back would leave the rest unswept.
    const bool midway = age > 0 && fabs(offset) < cone;
    const bool leftward = midway ? world->sweep >= 0 : offset >= 0;
    return leftward ? offset + cone + margin : offset - cone - margin;
}

static double relative_to_gun(double sweep, double carried) {
    return ol_clamp(sweep - carried, -OL_MAX_RADAR_TURN, OL_MAX_RADAR_TURN);
}

double ol_scan_contact(const OlWorld *world, const OlContact *contact, OlVec next_position,
                       double carried, double margin) {
    return relative_to_gun(sweep_over(world, contact, next_position, margin), carried);
}

// Whether we are one of a pair that shares scans.
static bool watch_is_shared(const OlWorld *world) {
    return world->tracked_teammates == 1 && ol_reports(world, ol_teammate(world, 0));
}

// How much nearer an enemy is to a teammate than to us.
static double head_start(const OlWorld *world, const OlContact *mate, const OlContact *enemy) {
    return ol_distance(world->self.body.position, ol_seen_at(enemy)) -
           ol_distance(ol_seen_at(mate), ol_seen_at(enemy));
}

// Two teammates who report to each other split the enemies, so that two radars do not chase the
// same one. Each takes those to whom its head start is above the average: both work that out alike.
static bool is_watched_for_us(const OlWorld *world, const OlContact *enemy) {
    if (!watch_is_shared(world)) {
        return false;
    }
    const OlContact *mate = ol_teammate(world, 0);
    double total = 0;
    for (int i = 0; i < world->tracked_enemies; i++) {
        total += head_start(world, mate, ol_enemy(world, i));
    }
    return head_start(world, mate, enemy) * world->tracked_enemies > total;
}

static int patience_with(const OlWorld *world, const OlContact *contact) {
    if (contact->teammate) {
        return TEAMMATE_PATIENCE;
    }
    return is_watched_for_us(world, contact) ? RELAY_PATIENCE : 0;
}

// Of the tracked bots other than `except`, the one most in need of a look; NULL if none is.
static const OlContact *most_overdue(const OlWorld *world, const OlContact *except) {
    const OlContact *oldest = NULL;
    int oldest_age = -1;
    for (int slot = 0; slot < world->contact_count; slot++) {
        const OlContact *contact = &world->contacts[slot];
        const int age = ol_age(world, contact) - patience_with(world, contact);
        if (contact->tracked && contact != except && age > oldest_age) {
            oldest = contact;
            oldest_age = age;
        }
    }
    return oldest;
}

// A round's first circle goes on until every teammate is found.
static bool seeks_teammates(const OlWorld *world) {
    const int unfound = world->tracked_teammates; // teammates hold the first slots
    return world->turn <= FIRST_CIRCLE_TURNS && unfound < world->contact_count &&
           world->contacts[unfound].teammate;
}

double ol_scan_oldest(const OlWorld *world, OlVec next_position, double carried) {
    const OlContact *oldest = most_overdue(world, NULL);
    if (!oldest || world->tracked_enemies < world->enemy_count || seeks_teammates(world)) {
        return ol_scan_around(world);
    }
    const double sweep = sweep_over(world, oldest, next_position, LOCK_MARGIN);
    // Stopping just past the oldest only saves time if the radar must then turn back.
    const OlContact *next = most_overdue(world, oldest);
    if (next && fabs(sweep - carried) < OL_MAX_RADAR_TURN) {
        const double beyond = ol_wrap(ol_bearing(next_position, ol_seen_at(next)) -
                                      world->self.radar_heading - sweep);
        if (beyond * sweep > 0) {
            return relative_to_gun(sweep + beyond + copysign(LOCK_MARGIN, sweep), carried);
        }
    }
    return relative_to_gun(sweep, carried);
}

double ol_scan_teammates(const OlWorld *world, OlVec next_position, double carried,
                         double radar_turn) {
    if (seeks_teammates(world)) {
        return ol_scan_around(world);
    }
    for (int i = 0; i < world->tracked_teammates; i++) {
        if (ol_age(world, ol_teammate(world, i)) > TEAMMATE_OVERDUE) {
            return ol_scan_contact(world, ol_teammate(world, i), next_position, carried,
                                   LOCK_MARGIN);
        }
    }
    return radar_turn;
}
