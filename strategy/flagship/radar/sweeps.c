#include "strategy/flagship/radar/sweeps.h"

#include "strategy/flagship/kernels/floats.h"

#define TARGET_INTEREST 6.0F // what a turn of the target's age at the moment of aiming costs
#define LAST_TURN_WEIGHT 3   // the ages at the end of a plan stand for this many turns to come
#define LEAST_GAP (float)(70 * OL_DEGREE)  // between two bots, that is worth turning back at
#define GUN_RETURN (float)(15 * OL_DEGREE) // per turn; the body may undo the rest
#define NEXT_LEEWAY 1.0F                   // radians; the leeway that a plan has after the shot
enum { DEPTH = 7 };

// Where a plan stands after `depth` sweeps.
typedef struct Stage {
    int depth;
    float radar;      // as the bearings are
    float gun_offset; // once the body has carried it round
    float way;        // of the next sweep: 1 to the left, or -1
    const float *ages;
    bool surrounded;
} Stage;

// From 0 up to a whole circle.
static float one_way(float angle) { return angle < 0 ? angle + (float)OL_TAU : angle; }

// With bots all round, the radar never turns back, and loses what the gun gave it as that returns.
static bool is_surrounded(const OlLookout *lookout) {
    float widest = 0;
    for (int i = 0; i < lookout->count; i++) {
        float gap = (float)OL_TAU;
        for (int j = 0; j < lookout->count; j++) {
            const float apart = one_way(lookout->bearings[j] - lookout->bearings[i]);
            gap = apart > 0 ? ol_minf(gap, apart) : gap;
        }
        widest = ol_maxf(widest, gap);
    }
    return widest < LEAST_GAP;
}

// How far from its aim a sweep may leave the gun.
static float leeway(const OlLookout *lookout, int depth) {
    const int cooling = lookout->cooling - depth;
    if (cooling <= 0 && lookout->cooling > 0) {
        return NEXT_LEEWAY;
    }
    return GUN_RETURN * ol_maxf((float)(cooling - OL_STEADY_TURNS), 0);
}

static float wrapped(float angle) {
    const float pi = (float)OL_PI;
    return angle > pi ? angle - 2 * pi : angle < -pi ? angle + 2 * pi : angle;
}

// A sweep either goes as far as it can and the next goes on, or it ends just past its last bot and
// the next turns back. The angles in here count the stage's way.
static OlSweep best_from(const OlLookout *lookout, Stage stage) {
    const float gun_limit = (float)OL_MAX_GUN_TURN;
    const float offset = stage.way * stage.gun_offset;
    const float room = stage.surrounded ? 0 : leeway(lookout, stage.depth);
    const float most_help = ol_clampf(room - offset, -gun_limit, gun_limit);
    const float unhelped =
        (float)OL_MAX_RADAR_TURN + (stage.depth == 0 ? stage.way * lookout->body_turn : 0);
    const float reach = unhelped + most_help;

    float ages[OL_INDEXES], cost = 0, past_last = 0;
    for (int i = 0; i < lookout->count; i++) {
        const float ahead = one_way(stage.way * (lookout->bearings[i] - stage.radar));
        ages[i] = ahead <= reach ? 0 : stage.ages[i] + 1;
        past_last = ahead <= reach ? ol_maxf(past_last, ahead + lookout->margins[i]) : past_last;
        cost += lookout->interests[i] * ages[i];
    }
    const int depth = stage.depth + 1;
    if (depth == DEPTH) {
        return (OlSweep){.cost = LAST_TURN_WEIGHT * cost};
    }
    if (depth == lookout->cooling - 1 && lookout->target != OL_NOBODY) {
        cost += TARGET_INTEREST * ages[lookout->target];
    }

    OlSweep best = {.cost = INFINITY};
    for (int back = 0; back <= (past_last > 0); back++) {
        const float angle = back ? ol_minf(past_last, reach) : reach;
        // The gun turns as far toward its aim as the sweep allows.
        const float help =
            ol_minf(ol_maxf(-offset, ol_maxf(angle - unhelped, -gun_limit)), most_help);
        const Stage next = {depth,
                            wrapped(stage.radar + stage.way * angle),
                            stage.way * (offset + help),
                            back ? -stage.way : stage.way,
                            ages,
                            stage.surrounded};
        const float total = cost + best_from(lookout, next).cost;
        if (total < best.cost) {
            best = (OlSweep){stage.way * angle, stage.way * help, total};
        }
    }
    return best;
}

OlSweep ol_best_sweep(const OlLookout *lookout) {
    Stage start = {.gun_offset = lookout->gun_offset + lookout->body_turn,
                   .way = 1,
                   .ages = lookout->ages,
                   .surrounded = is_surrounded(lookout)};
    const OlSweep left = best_from(lookout, start);
    start.way = -1;
    const OlSweep right = best_from(lookout, start);
    return left.cost <= right.cost ? left : right;
}
