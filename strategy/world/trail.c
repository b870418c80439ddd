#include "strategy/world/trail.h"

#define LEAST_SLOWING 0.01F // a smaller loss of speed is rounding
enum {
    LONGEST_GAP = 32,  // turns between scans beyond which a path cannot be filled in
    LONGEST_GUESS = 8, // turns for which a bot is taken to keep going
};

// A cubic that leaves one sighting and reaches the next, each at its velocity.
static OlBody between(OlBody from, OlBody to, int turns, double share) {
    const double rest = 1 - share;
    const OlVec chord = ol_sub(to.position, from.position);
    const OlVec bend = ol_sub(ol_scale(ol_velocity(from), rest), ol_scale(ol_velocity(to), share));
    const OlVec eased = ol_scale(chord, share * share * (3 - 2 * share));
    return (OlBody){ol_add(ol_add(from.position, eased), ol_scale(bend, turns * share * rest)),
                    ol_wrap(from.heading + ol_wrap(to.heading - from.heading) * share),
                    from.speed + (to.speed - from.speed) * share};
}

static OlTrailPoint next_point(const OlTrailPoint *last, OlBody body) {
    const bool reversed = body.speed * last->gear < 0;
    const float acceleration = (float)(fabs(body.speed) - fabs(last->body.speed));
    return (OlTrailPoint){.body = body,
                          .turn_rate = (float)ol_wrap(body.heading - last->body.heading),
                          .acceleration = acceleration,
                          .gear = reversed ? -last->gear : last->gear,
                          .since_reversal = reversed ? 0 : last->since_reversal + 1,
                          .since_slowing =
                              acceleration < -LEAST_SLOWING ? 0 : last->since_slowing + 1,
                          .last_leg = reversed ? last->since_reversal : last->last_leg};
}

void ol_trail_add(OlTrail *trail, int turn, OlBody body) {
    const int gap = turn - trail->last;
    if (trail->last == 0 || gap > LONGEST_GAP) {
        trail->first = turn;
        trail->ring[turn % OL_TRAIL_TURNS] =
            (OlTrailPoint){.body = body, .gear = body.speed < 0 ? -1.0F : 1.0F};
    } else {
        const OlBody from = ol_trail_end(trail);
        for (int step = 1; step <= gap; step++) {
            const int now = trail->last + step;
            trail->ring[now % OL_TRAIL_TURNS] =
                next_point(&trail->ring[(now - 1) % OL_TRAIL_TURNS],
                           step == gap ? body : between(from, body, gap, (double)step / gap));
        }
    }
    trail->last = turn;
    if (turn - trail->first >= OL_TRAIL_TURNS) {
        trail->first = turn - OL_TRAIL_TURNS + 1;
    }
}

OlVec ol_trail_position(const OlTrail *trail, const OlRules *rules, int turn) {
    const OlBody body = ol_trail_at(trail, turn)->body;
    if (turn <= trail->last) {
        return body.position;
    }
    const double distance = body.speed * ol_min(turn - trail->last, LONGEST_GUESS);
    return ol_nearest_inside(rules, ol_project(body.position, body.heading, distance),
                             OL_BOT_RADIUS);
}
