#include "strategy/radar/scan.h"

#include <stddef.h>

#define LOCK_MARGIN (8 * OL_DEGREE)
enum {
    FIRST_CIRCLE_TURNS = 12,
    TEAMMATE_PATIENCE = 4, // turns by which an enemy's need to be seen outranks a teammate's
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

// Of the tracked bots other than `except`, the one most in need of a look; NULL if none is.
static const OlContact *most_overdue(const OlWorld *world, const OlContact *except) {
    const OlContact *oldest = NULL;
    int oldest_age = -1;
    for (int slot = 0; slot < world->contact_count; slot++) {
        const OlContact *contact = &world->contacts[slot];
        const int age = ol_age(world, contact) - (contact->teammate ? TEAMMATE_PATIENCE : 0);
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
