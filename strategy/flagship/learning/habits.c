#include "strategy/flagship/learning/habits.h"

enum {
    WAYPOINT_TURNS = 5,
    EPISODE_SPACING = 3,  // turns; closer episodes would only repeat each other
    USEFUL_WAYPOINTS = 8, // an episode is searchable once this much of it is known
    UNFINISHED_KEY = OL_HABIT_KEYS - 1,
};
#define OUT_OF_SIGHT 100.0F // the unfinished key until then: farther than any real neighbour

void ol_habits_claim(OlHabits *habits, OlHabitPool *pool, int shares) {
    const int share = OL_POOL_EPISODES / shares / OL_BLOCK * OL_BLOCK;
    const int capacity = share < OL_MAX_EPISODES ? share : OL_MAX_EPISODES;
    if (pool->used + capacity <= OL_POOL_EPISODES) {
        *habits = (OlHabits){.keys = pool->keys + pool->used * OL_HABIT_KEYS,
                             .episodes = pool->episodes + pool->used,
                             .capacity = capacity};
        pool->used += capacity;
    }
}

static OlVec to_own_frame(OlVec offset, OlVec forward, double side) {
    return (OlVec){ol_dot(forward, offset), side * ol_cross(forward, offset)};
}

static float squash(double value, float half) { return ol_squashf((float)value, half); }

// Each key is a measure of about 0 to 1, times how much it matters.
OlSituation ol_situation(const OlRules *rules, const OlTrail *trail, int turn, OlVec nearest,
                         int opponents) {
    const OlFootprint *print = ol_trail_at(trail, turn);
    const OlVec here = print->body.position;
    const OlVec forward = ol_travel_direction(print);
    const OlVec to_nearest = ol_sub(nearest, here);
    const double side = ol_cross(forward, to_nearest) < 0 ? -1 : 1;
    const OlVec plus_side = {-forward.y * side, forward.x * side};
    const OlVec lately =
        to_own_frame(ol_sub(here, ol_trail_at(trail, turn - 10)->body.position), forward, side);
    const OlVec earlier =
        to_own_frame(ol_sub(here, ol_trail_at(trail, turn - 30)->body.position), forward, side);
    const double turn_rate = ol_clamp(side * print->turn_rate / (10 * OL_DEGREE), -1, 1);
    return (OlSituation){
        here,
        forward,
        side,
        {
            2.0F * (float)(fabs(print->body.speed) / OL_MAX_SPEED),
            0.6F * ol_clampf(print->acceleration, -2, 1),
            1.5F * (float)turn_rate,
            2.0F * squash(print->since_reversal, 20),
            1.5F * squash(print->since_slowing, 15),
            4.0F * squash(ol_room(rules, here, forward), 150),
            2.0F * squash(ol_room(rules, here, ol_scale(forward, -1)), 150),
            1.0F * squash(ol_room(rules, here, plus_side), 150),
            2.0F * squash(ol_room(rules, here, ol_scale(plus_side, -1)), 150),
            3.0F * squash(ol_length(to_nearest), 300),
            1.5F * (float)(ol_dot(forward, to_nearest) / (ol_length(to_nearest) + 1)),
            1.0F * (float)(lately.x / 80),
            1.0F * (float)(earlier.x / 240),
            1.5F * (float)(earlier.y / 240),
            1.0F * squash(print->last_leg, 20),
            2.0F * (1 / (float)opponents),
            0,
        }};
}

static float *key_of(const OlHabits *habits, int episode, int key) {
    return &habits
                ->keys[(episode / OL_BLOCK * OL_HABIT_KEYS + key) * OL_BLOCK + episode % OL_BLOCK];
}

static int newest(const OlHabits *habits, int back) {
    return (habits->next - 1 - back + habits->capacity) % habits->capacity;
}

static void extend_episodes(OlHabits *habits, const OlTrail *trail) {
    const int waiting = habits->unfinished;
    for (int back = waiting - 1; back >= 0; back--) {
        const int index = newest(habits, back);
        OlEpisode *episode = &habits->episodes[index];
        while (episode->waypoints < OL_WAYPOINTS &&
               episode->turn + (episode->waypoints + 1) * WAYPOINT_TURNS <= trail->last) {
            const int turn = episode->turn + ++episode->waypoints * WAYPOINT_TURNS;
            const OlVec moved = ol_sub(ol_trail_at(trail, turn)->body.position, episode->position);
            const OlVec own = to_own_frame(moved, episode->forward, episode->side);
            episode->path[episode->waypoints][0] = (int16_t)ol_clamp(own.x, INT16_MIN, INT16_MAX);
            episode->path[episode->waypoints][1] = (int16_t)ol_clamp(own.y, INT16_MIN, INT16_MAX);
        }
        if (episode->waypoints >= USEFUL_WAYPOINTS) {
            *key_of(habits, index, UNFINISHED_KEY) = 0;
        }
        if (episode->waypoints == OL_WAYPOINTS) {
            habits->unfinished = back;
        }
    }
}

void ol_habits_record(OlHabits *habits, const OlTrail *trail, const OlSituation *now) {
    if (habits->capacity == 0) {
        return;
    }
    if (trail->first == trail->last) {
        habits->unfinished = 0; // a fresh trail does not continue the old episodes
    }
    extend_episodes(habits, trail);
    if (habits->unfinished > 0 &&
        trail->last - habits->episodes[newest(habits, 0)].turn < EPISODE_SPACING) {
        return;
    }
    habits->episodes[habits->next] = (OlEpisode){.position = now->position,
                                                 .forward = now->forward,
                                                 .side = (float)now->side,
                                                 .turn = trail->last};
    for (int key = 0; key < OL_HABIT_KEYS; key++) {
        *key_of(habits, habits->next, key) = key == UNFINISHED_KEY ? OUT_OF_SIGHT : now->key[key];
    }
    habits->next = (habits->next + 1) % habits->capacity;
    habits->count += habits->count < habits->capacity;
    habits->unfinished++;
}

void ol_habits_search(const OlHabits *habits, const OlKernels *kernels, const OlSituation *now,
                      OlNeighbours *neighbours) {
    float distances[OL_MAX_EPISODES];
    kernels->distances(habits->keys, (habits->count + OL_BLOCK - 1) / OL_BLOCK, now->key,
                       OL_HABIT_KEYS, distances);
    int count = 0;
    float worst = OUT_OF_SIGHT;
    for (int episode = 0; episode < habits->count; episode++) {
        if (distances[episode] >= worst) {
            continue;
        }
        count += count < OL_NEIGHBOURS;
        int place = count - 1;
        for (; place > 0 && neighbours->distances[place - 1] > distances[episode]; place--) {
            neighbours->distances[place] = neighbours->distances[place - 1];
            neighbours->episodes[place] = neighbours->episodes[place - 1];
        }
        neighbours->distances[place] = distances[episode];
        neighbours->episodes[place] = &habits->episodes[episode];
        worst = count == OL_NEIGHBOURS ? neighbours->distances[count - 1] : worst;
    }
    neighbours->count = count;
}

static OlVec along_path(const OlEpisode *episode, double turns) {
    const double place = ol_clamp(turns / WAYPOINT_TURNS, 0, episode->waypoints - 1e-6);
    const int16_t *from = episode->path[(int)place];
    const int16_t *to = episode->path[(int)place + 1];
    const double share = place - (int)place;
    return (OlVec){from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share};
}

OlVec ol_replay_episode(const OlEpisode *episode, const OlSituation *now, OlVec muzzle, int delay,
                        double bullet_speed) {
    enum { REFINEMENTS = 3 };
    const OlVec own_muzzle = to_own_frame(ol_sub(muzzle, now->position), now->forward, now->side);
    OlVec point = {0, 0};
    for (int i = 0; i < REFINEMENTS; i++) {
        point = along_path(episode, delay + ol_distance(own_muzzle, point) / bullet_speed - 0.5);
    }
    return ol_add(now->position, ol_rotate((OlVec){point.x, point.y * now->side}, now->forward));
}
