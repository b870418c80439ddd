// outlast-profile: what a turn of the flagship costs, with and without vectors, in the same game.
#include "arena/results/fanout.h"
#include "arena/run/lineup.h"
#include "arena/system/chance.h"
#include "arena/system/flags.h"
#include "arena/system/memory.h"
#include "arena/venues/simulator/simulation.h"
#include "strategy/flagship/outlast.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct Options {
    int bots, rounds, timeout_ms;
} Options;

static const OlFlag FLAGS[] = {
    {OL_FLAG(Options, bots, "bots", "N", "in the melee"), .min = 2, .max = 100},
    {OL_FLAG(Options, rounds, "rounds", "N", "of the battle"), .min = 1, .max = 100000},
    {OL_FLAG(Options, timeout_ms, "timeout", "MS", "the turn timeout"), .min = 1, .max = 1000},
    {0},
};

static const OlUsage USAGE = {
    .program = "outlast-profile",
    .summary = "reports the flagship's processor time a turn",
    .notes = "It plays one simulated melee against minrisk twice, with the vector kernels and with "
             "the scalar ones, and fails if the two differ in any decision.",
    .flags = FLAGS};

// A brain has no room for a stopwatch, so the one that wraps the flagship keeps it here.
static struct Stopwatch {
    double *turns; // microseconds each
    int count;
    uint64_t decisions; // their hash
} stopwatch;

static double processor_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void timed_observe(void *state, const OlObservation *observation) {
    stopwatch.turns = ol_grow(stopwatch.turns, stopwatch.count, sizeof *stopwatch.turns);
    const double start = processor_microseconds();
    OL_OUTLAST.observe(state, observation);
    stopwatch.turns[stopwatch.count++] = processor_microseconds() - start;
}

static void timed_decide(void *state, OlCommand *command) {
    const double start = processor_microseconds();
    OL_OUTLAST.decide(state, command);
    stopwatch.turns[stopwatch.count - 1] += processor_microseconds() - start;

    const double numbers[] = {command->target_speed, command->body_turn, command->gun_turn,
                              command->radar_turn, command->fire_power};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        stopwatch.decisions = ol_mix_number(stopwatch.decisions, numbers[i]);
    }
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Prints one row, and returns the mean.
static double measure(const Options *options, const char *vectors, uint64_t *decisions) {
    OlBrainType timed = OL_OUTLAST;
    timed.observe = timed_observe;
    timed.decide = timed_decide;
    char list[64];
    snprintf(list, sizeof list, "outlast:work.vectors=%s,minrisk:%d", vectors, options->bots - 1);
    OlEntrants entrants = {0};
    ol_add_brains(&entrants, list, 1, &(OlError){0});
    entrants.items[0].brains->brain = &timed;
    const OlGameType *melee = ol_game_type("melee");
    const OlSimulatedGame game = {.rules = ol_tank_royale_rules(melee->width, melee->height),
                                  .type = melee->name,
                                  .turn_timeout_us = 1000 * options->timeout_ms};
    const OlBattle battle = ol_battle_of_all(&entrants, options->rounds, 0);
    stopwatch = (struct Stopwatch){0};
    ol_simulate(&game, &battle, ol_fanout_sink(&(OlFanout){0}));
    ol_entrants_free(&entrants);

    const double *turns = stopwatch.turns;
    const int count = stopwatch.count;
    qsort(stopwatch.turns, (size_t)count, sizeof *turns, ascending);
    double mean = 0;
    for (int i = 0; i < count; i++) {
        mean += turns[i] / count;
    }
    printf("%-8s %8d %8.0f %8.0f %8.0f %8.0f\n", vectors, count, mean, turns[count / 2],
           turns[(int)(count * 0.999)], turns[count - 1]);
    *decisions = stopwatch.decisions;
    free(stopwatch.turns);
    return mean;
}

int main(int argc, char **argv) {
    Options options = {.bots = 10, .rounds = 10, .timeout_ms = 30};
    ol_read_flags(&USAGE, &options, argc, argv);
    printf("%-8s %8s %8s %8s %8s %8s  (microseconds a turn)\n", "vectors", "turns", "mean",
           "median", "p99.9", "max");
    uint64_t with = 0, without = 0;
    const double vector_mean = measure(&options, "on", &with);
    const double scalar_mean = measure(&options, "off", &without);
    printf("The scalar kernels take %.2f times as long, and decide %s.\n",
           scalar_mean / vector_mean, with == without ? "alike" : "DIFFERENTLY");
    return with == without ? EXIT_SUCCESS : EXIT_FAILURE;
}
