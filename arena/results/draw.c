#include "draw.h"

#include "arena/system/chance.h"
#include "arena/system/memory.h"

#include <assert.h>
#include <stdlib.h>

// The circle method: one bot stays in place while the others move on by one for each set of
// duels, in which everyone plays once. An odd pool has an empty place, whose opponent sits out.
static void draw_round_robin(int *lineups, int pool, int battles, OlRandom *random) {
    int *order = ol_array(pool, sizeof *order);
    ol_shuffle(order, pool, random);
    const int moving = pool - 1 + pool % 2;
    for (int set = 0, battle = 0; battle < battles; set = (set + 1) % moving) {
        for (int step = pool % 2; step <= moving / 2 && battle < battles; step++, battle++) {
            lineups[2 * battle] = order[(set + step) % moving];
            lineups[2 * battle + 1] = order[step ? (set + moving - step) % moving : moving];
        }
    }
    free(order);
}

typedef struct Draw {
    int pool;
    int *played;   // by bot
    int *meetings; // by pair
    int *met;      // by bot: its meetings with those seated so far; -1 once it is seated itself
} Draw;

// Of the bots that have played least, one that has met the seated ones least.
static int pick(const Draw *draw, OlRandom *random) {
    int best = 0, ties = 0;
    int64_t least = INT64_MAX;
    for (int bot = 0; bot < draw->pool; bot++) {
        const int64_t cost = ((int64_t)draw->played[bot] << 32) + draw->met[bot];
        if (draw->met[bot] >= 0 && cost <= least) {
            ties = cost < least ? 1 : ties + 1;
            least = cost;
            best = ol_random_index(random, ties) == 0 ? bot : best;
        }
    }
    return best;
}

static void draw_lineup(Draw *draw, int *lineup, int seats, OlRandom *random) {
    for (int bot = 0; bot < draw->pool; bot++) {
        draw->met[bot] = 0;
    }
    for (int seat = 0; seat < seats; seat++) {
        const int chosen = lineup[seat] = pick(draw, random);
        draw->played[chosen]++;
        draw->met[chosen] = -1;
        for (int bot = 0; bot < draw->pool; bot++) {
            draw->met[bot] += draw->met[bot] < 0 ? 0 : draw->meetings[chosen * draw->pool + bot];
        }
        for (int other = 0; other < seat; other++) {
            draw->meetings[chosen * draw->pool + lineup[other]]++;
            draw->meetings[lineup[other] * draw->pool + chosen]++;
        }
    }
}

int *ol_draw_lineups(int pool, int seats, int battles, uint64_t seed) {
    assert(seats >= 1 && seats <= pool && battles >= 0);
    OlRandom random = {seed};
    int *lineups = ol_array(battles * seats, sizeof *lineups);
    if (seats == 2) {
        draw_round_robin(lineups, pool, battles, &random);
        return lineups;
    }
    Draw draw = {pool, ol_array(pool, sizeof(int)), ol_array(pool * pool, sizeof(int)),
                 ol_array(pool, sizeof(int))};
    for (int battle = 0; battle < battles; battle++) {
        draw_lineup(&draw, &lineups[battle * seats], seats, &random);
    }
    free(draw.played);
    free(draw.meetings);
    free(draw.met);
    return lineups;
}

uint64_t ol_substitute_rank(uint64_t seed, int battle, int bot) {
    return ol_mix_bits(ol_mix_bits(ol_mix_bits(0, seed), (uint64_t)battle), (uint64_t)bot);
}
