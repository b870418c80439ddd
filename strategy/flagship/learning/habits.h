// A log of how one bot went on from each situation that it was seen in, searched by nearest
// neighbours. Paths are kept relative to the bot, so one can be replayed from wherever it is now.
#ifndef OUTLAST_FLAGSHIP_HABITS_H
#define OUTLAST_FLAGSHIP_HABITS_H

#include "strategy/flagship/kernels/kernels.h"
#include "strategy/flagship/perception/trail.h"

enum {
    OL_HABIT_KEYS = 17,
    OL_WAYPOINTS = 16,
    OL_NEIGHBOURS = 40,
    OL_POOL_EPISODES = 49152, // shared by all bots
    OL_MAX_EPISODES = 8192,   // of one bot
};

// A bot's own frame: forward is the way it travels, and its nearest opponent is on the plus side.
typedef struct OlSituation {
    OlVec position, forward;
    double side; // 1 if the plus side is its left, else -1
    float key[OL_HABIT_KEYS];
} OlSituation;

typedef struct OlEpisode {
    OlVec position, forward;
    float side;
    int turn;
    int waypoints; // how many are known
    int16_t path[OL_WAYPOINTS + 1][2];
} OlEpisode;

typedef struct OlHabitPool {
    float keys[OL_POOL_EPISODES * OL_HABIT_KEYS];
    OlEpisode episodes[OL_POOL_EPISODES];
    int used;
} OlHabitPool;

// A ring that forgets its oldest episodes. All zero is a log without room.
typedef struct OlHabits {
    float *keys; // both borrowed from the pool
    OlEpisode *episodes;
    int capacity, count, next;
    int unfinished; // how many of the newest still wait for waypoints
} OlHabits;

typedef struct OlNeighbours {
    int count;
    const OlEpisode *episodes[OL_NEIGHBOURS]; // nearest first
    float distances[OL_NEIGHBOURS];           // squared
} OlNeighbours;

// Takes one of `shares` equal parts of the pool, or nothing if it has run out.
void ol_habits_claim(OlHabits *habits, OlHabitPool *pool, int shares);

// `nearest` is where its nearest opponent was on that turn.
OlSituation ol_situation(const OlRules *rules, const OlTrail *trail, int turn, OlVec nearest,
                         int opponents);

// Follows the trail to its end. `now` is the situation there.
void ol_habits_record(OlHabits *habits, const OlTrail *trail, const OlSituation *now);

void ol_habits_search(const OlHabits *habits, const OlKernels *kernels, const OlSituation *now,
                      OlNeighbours *neighbours);

// Where a bullet would meet the bot if it did again what it did in that episode. The bullet leaves
// `delay` turns after the situation `now`.
OlVec ol_replay_episode(const OlEpisode *episode, const OlSituation *now, OlVec muzzle, int delay,
                        double bullet_speed);

#endif
