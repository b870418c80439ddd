#include "strategy/flagship/shield/exact_aim.h"

#define SAME_ANGLE 1e-5    // about what an interception forgives
#define FADING 0.6         // a shot's weight, per later one: two shots alike outweigh all before
#define LEAST_WEIGHT 0.005 // with which old shots still tell the ways apart
#define NO_OFFSET 0.3      // the weight with which aiming without an offset starts
#define PRECEDENCE 1e-4    // by which a way of aiming is preferred to the next in the list

// The commonest come first.
OlShotTerms ol_shot_terms(const OlTracks *tracks, int shooter, OlWave wave) {
    const OlTrail *trail = &tracks->trails[shooter];
    const OlBody firing = ol_trail_at(trail, wave.turn)->body;
    const OlBody aiming = ol_trail_at(trail, wave.turn - 1)->body;
    const OlBody before = ol_trail_at(trail, wave.turn - 2)->body;
    const OlVec us = ol_position_of(tracks, OL_US, wave.turn - 1);
    const double bearing = ol_bearing(aiming.position, us);
    const double carried = ol_wrap(firing.heading - aiming.heading);
    const double curved = aiming.heading + ol_wrap(aiming.heading - before.heading);
    const OlVec straight_on = ol_project(aiming.position, aiming.heading, aiming.speed);
    const double ratio = OL_MAX_SPEED / wave.speed;
    const double circling = ol_cross(ol_direction(bearing), ol_velocity(aiming));
    return (OlShotTerms){
        .head_ons = {bearing,                         // from where it turned the gun
                     ol_bearing(firing.position, us), // from the muzzle
                     ol_bearing(straight_on, us),     // from where it expected the muzzle to be
                     ol_bearing(ol_project(aiming.position, curved, aiming.speed), us),
                     bearing + carried,               // its body took the gun along
                     ol_bearing(before.position, us), // by an older scan
                     ol_bearing(straight_on, us) + carried},
        .units = {ol_angle((OlVec){sqrt(1 - ratio * ratio), ratio}), // the maximum escape angle
                  1, ratio, OL_BOT_RADIUS / ol_max(ol_distance(aiming.position, us), 1),
                  circling < 0 ? -1 : 1}};
}

void ol_exact_aim_learn(OlExactAim *aim, OlShotTerms terms, double angle) {
    aim->ring[aim->count++ % OL_REMEMBERED_SHOTS] = (struct OlKnownShot){terms, angle};
}

double ol_exact_aim_angle(const OlExactAim *aim, OlShotTerms terms) {
    const int count = aim->count < OL_REMEMBERED_SHOTS ? aim->count : OL_REMEMBERED_SHOTS;
    double likeliest = terms.head_ons[0], most = 0;
    for (int way = 0; way < OL_HEAD_ONS * OL_OFFSET_UNITS; way++) {
        const int head_on = way / OL_OFFSET_UNITS, unit = way % OL_OFFSET_UNITS;
        double offsets[OL_REMEMBERED_SHOTS + 1] = {0}; // none, then the latest first
        for (int back = 1; back <= count; back++) {
            const struct OlKnownShot *shot = &aim->ring[(aim->count - back) % OL_REMEMBERED_SHOTS];
            offsets[back] =
                ol_wrap(shot->angle - shot->terms.head_ons[head_on]) / shot->terms.units[unit];
        }
        for (int tried = 0; tried <= count; tried++) {
            double support = (tried ? 0 : NO_OFFSET) - PRECEDENCE * way, weight = 1;
            for (int back = 1; back <= count; back++) {
                const double error = (offsets[back] - offsets[tried]) * terms.units[unit];
                support += fabs(error) < SAME_ANGLE ? weight : 0;
                weight = ol_max(weight * FADING, LEAST_WEIGHT);
            }
            if (support > most) {
                most = support;
                likeliest = terms.head_ons[head_on] + offsets[tried] * terms.units[unit];
            }
        }
    }
    return likeliest;
}
