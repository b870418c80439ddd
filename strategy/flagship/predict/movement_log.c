#include "strategy/flagship/predict/movement_log.h"

#include <stdlib.h>

enum {
    PATH_SPACING = 3,     // turns; closer paths would only repeat each other
    USEFUL_WAYPOINTS = 8, // a path can be found once this much of it is known
    UNFINISHED_KEY = OL_SITUATION_KEYS,
    KEYS,
};
#define TOO_FAR 100.0F // squared; the unfinished key puts a path beyond that until then
#define SOFTENING 0.1F // added to a squared distance, so that no neighbour outweighs all

// A mean path begins as one that stands still.
#define PRIOR_WEIGHT 0.5F
#define PRIOR_SPREAD 100.0F

bool ol_movement_log_init(OlMovementLog *log, int capacity) {
    *log = (OlMovementLog){.keys = calloc((size_t)capacity * KEYS, sizeof *log->keys),
                           .paths = calloc((size_t)capacity, sizeof *log->paths),
                           .capacity = capacity};
    return log->keys && log->paths;
}

void ol_movement_log_free(OlMovementLog *log) {
    free(log->keys);
    free(log->paths);
}

static int8_t *key_of(const OlMovementLog *log, int index, int key) {
    return &log->keys[(index / OL_KEY_BLOCK * KEYS + key) * OL_KEY_BLOCK + index % OL_KEY_BLOCK];
}

static void extend_paths(OlMovementLog *log, const OlTrail *trail) {
    for (int back = log->unfinished - 1; back >= 0; back--) {
        const struct OlPathStart *start = &log->starts[back];
        const int index = (log->next - 1 - back + log->capacity) % log->capacity;
        OlLoggedPath *path = &log->paths[index];
        while (path->waypoints < OL_WAYPOINTS &&
               start->turn + (path->waypoints + 1) * OL_WAYPOINT_TURNS <= trail->last) {
            const int turn = start->turn + ++path->waypoints * OL_WAYPOINT_TURNS;
            const OlVec point =
                ol_into_frame(start->frame, ol_trail_at(trail, turn)->body.position);
            path->points[path->waypoints][0] = (int16_t)ol_clamp(point.x, INT16_MIN, INT16_MAX);
            path->points[path->waypoints][1] = (int16_t)ol_clamp(point.y, INT16_MIN, INT16_MAX);
        }
        if (path->waypoints >= USEFUL_WAYPOINTS) {
            *key_of(log, index, UNFINISHED_KEY) = 0;
        }
        if (path->waypoints == OL_WAYPOINTS) {
            log->unfinished = back;
        }
    }
}

void ol_movement_log_add(OlMovementLog *log, const OlTrail *trail, const OlSituation *now) {
    if (trail->first == trail->last) {
        log->unfinished = 0; // a fresh trail does not continue the old paths
    }
    extend_paths(log, trail);
    if (log->unfinished > 0 && trail->last - log->starts[0].turn < PATH_SPACING) {
        return;
    }
    memmove(log->starts + 1, log->starts, (size_t)log->unfinished++ * sizeof *log->starts);
    log->starts[0] = (struct OlPathStart){now->frame, trail->last};
    log->paths[log->next] = (OlLoggedPath){0};
    for (int key = 0; key < KEYS; key++) {
        *key_of(log, log->next, key) =
            (int8_t)(key == UNFINISHED_KEY ? 1 : lroundf(now->key[key] * OL_KEY_UNIT));
    }
    log->next = (log->next + 1) % log->capacity;
    log->count += log->count < log->capacity;
}

void ol_find_neighbours(const OlMovementLog *log, const OlKernels *kernels, const OlSituation *now,
                        OlMetric metric, OlNeighbours *neighbours) {
    float query[KEYS] = {0};
    float distances[OL_LONGEST_LOG];
    float weights[KEYS] = {[UNFINISHED_KEY] = TOO_FAR};
    for (int key = 0; key < OL_SITUATION_KEYS; key++) {
        const float weight = ol_key_weight(metric, key) / OL_KEY_UNIT;
        query[key] = now->key[key] * OL_KEY_UNIT;
        weights[key] = weight * weight;
    }
    kernels->distances(log->keys, (log->count + OL_KEY_BLOCK - 1) / OL_KEY_BLOCK, query, weights,
                       KEYS, distances);
    int count = 0;
    float worst = TOO_FAR;
    for (int index = 0; index < log->count; index++) {
        if (distances[index] >= worst) {
            continue;
        }
        count += count < OL_NEIGHBOURS;
        int place = count - 1;
        for (; place > 0 && neighbours->distances[place - 1] > distances[index]; place--) {
            neighbours->distances[place] = neighbours->distances[place - 1];
            neighbours->paths[place] = neighbours->paths[place - 1];
        }
        neighbours->distances[place] = distances[index];
        neighbours->paths[place] = &log->paths[index];
        worst = count == OL_NEIGHBOURS ? neighbours->distances[count - 1] : worst;
    }
    neighbours->count = count;
}

static OlVec along_path(const OlLoggedPath *path, double turns) {
    const double place = ol_clamp(turns / OL_WAYPOINT_TURNS, 0, path->waypoints - 1e-6);
    const int16_t *from = path->points[(int)place];
    const int16_t *to = path->points[(int)place + 1];
    const double share = place - (int)place;
    return (OlVec){from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share};
}

float ol_neighbour_weight(const OlNeighbours *neighbours, int rank) {
    const float squared = neighbours->distances[rank] + SOFTENING;
    return 1 / (squared * squared);
}

OlMeanPath ol_mean_path(const OlNeighbours neighbours[OL_METRICS]) {
    float total = PRIOR_WEIGHT, squares = PRIOR_WEIGHT * PRIOR_SPREAD * PRIOR_SPREAD;
    float sums[OL_WAYPOINTS + 1][2] = {{0}};
    for (const OlNeighbours *found = neighbours; found < neighbours + OL_METRICS; found++) {
        for (int i = 0; i < found->count; i++) {
            const OlLoggedPath *path = found->paths[i];
            const float weight = ol_neighbour_weight(found, i);
            for (int waypoint = 1; waypoint <= OL_WAYPOINTS; waypoint++) {
                const int16_t *point =
                    path->points[waypoint < path->waypoints ? waypoint : path->waypoints];
                const float x = point[0], y = point[1];
                sums[waypoint][0] += weight * x;
                sums[waypoint][1] += weight * y;
                squares += waypoint == OL_SPREAD_WAYPOINT ? weight * (x * x + y * y) : 0;
            }
            total += weight;
        }
    }
    OlMeanPath mean = {.path.waypoints = OL_WAYPOINTS};
    for (int waypoint = 1; waypoint <= OL_WAYPOINTS; waypoint++) {
        mean.path.points[waypoint][0] = (int16_t)(sums[waypoint][0] / total);
        mean.path.points[waypoint][1] = (int16_t)(sums[waypoint][1] / total);
    }
    const float x = sums[OL_SPREAD_WAYPOINT][0] / total, y = sums[OL_SPREAD_WAYPOINT][1] / total;
    mean.spread = sqrtf(ol_maxf(squares / total - x * x - y * y, 0));
    return mean;
}

OlVec ol_follow_path(const OlLoggedPath *path, OlFrame frame, int turns) {
    return ol_out_of_frame(frame, along_path(path, turns));
}

OlVec ol_play_forward(const OlLoggedPath *path, OlFrame frame, OlVec muzzle, int delay,
                      double bullet_speed) {
    enum { REFINEMENTS = 3 };
    const double mid_stretch = 0.5; // turns: a bullet hits anywhere along one turn's stretch
    const OlVec own_muzzle = ol_into_frame(frame, muzzle);
    OlVec point = {0, 0};
    for (int i = 0; i < REFINEMENTS; i++) {
        point =
            along_path(path, delay + ol_distance(own_muzzle, point) / bullet_speed - mid_stretch);
    }
    return ol_out_of_frame(frame, point);
}
