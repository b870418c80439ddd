// outlast-profile: what a turn of the flagship costs, with and without vectors, in the same game.
#include "arena/results/stats.h"
#include "arena/sim/battle.h"
#include "arena/system/arguments.h"
#include "arena/system/chance.h"
#include "arena/system/memory.h"
#include "strategy/flagship/outlast.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char USAGE[] =
    "Usage: outlast-profile [--bots N] [--rounds N] [--timeout MS]\n"
    "Plays one simulated melee of outlast against minrisk twice, with the vector kernels and with\n"
    "the scalar ones, and reports outlast's processor time per turn. Fails if the two differ in\n"
    "any decision. The defaults are 10 bots, 10 rounds and 30 ms.\n";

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
static double measure(OlSimBattle battle, const char *vectors, uint64_t *decisions) {
    const atomic_bool never = false;
    OlStats *stats = ol_stats_create("simulator");
    battle.ours.settings = (OlSettings){&(OlSetting){"work.vectors", vectors}, 1};
    stopwatch = (struct Stopwatch){0};
    ol_sim_play(&battle, ol_stats_sink(stats), &never);
    ol_stats_destroy(stats);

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
    static const struct option OPTIONS[] = {{"bots", required_argument, NULL, 'b'},
                                            {"rounds", required_argument, NULL, 'r'},
                                            {"timeout", required_argument, NULL, 't'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    int bots = 10, rounds = 10, timeout_ms = 30;
    for (int option = 0; (option = getopt_long(argc, argv, "", OPTIONS, NULL)) != -1;) {
        if (option == 'b') {
            bots = ol_argument_int("--bots", optarg, 2, 100);
        } else if (option == 'r') {
            rounds = ol_argument_int("--rounds", optarg, 1, 100000);
        } else if (option == 't') {
            timeout_ms = ol_argument_int("--timeout", optarg, 1, 1000);
        } else {
            fputs(USAGE, option == 'h' ? stdout : stderr);
            return option == 'h' ? EXIT_SUCCESS : OL_EXIT_BAD_USAGE;
        }
    }
    if (optind < argc) {
        ol_die(OL_EXIT_BAD_USAGE, "unexpected \"%s\"; see outlast-profile --help", argv[optind]);
    }
    OlBrainType timed = OL_OUTLAST;
    timed.observe = timed_observe;
    timed.decide = timed_decide;
    char list[64];
    snprintf(list, sizeof list, "outlast,minrisk:%d", bots - 1);
    const OlGameType *melee = ol_game_type("melee");
    OlLineup *lineup = ol_lineup_create(list, melee);
    const OlSimBattle battle = {.lineup = lineup,
                                .ours.brain = &timed,
                                .rules = ol_tank_royale_rules(melee->width, melee->height),
                                .game_type = "melee",
                                .rounds = rounds,
                                .turn_timeout_us = 1000 * timeout_ms};

    printf("%-8s %8s %8s %8s %8s %8s  (microseconds a turn)\n", "vectors", "turns", "mean",
           "median", "p99.9", "max");
    uint64_t with = 0, without = 0;
    const double vector_mean = measure(battle, "on", &with);
    const double scalar_mean = measure(battle, "off", &without);
    printf("The scalar kernels take %.2f times as long, and decide %s.\n",
           scalar_mean / vector_mean, with == without ? "alike" : "DIFFERENTLY");
    ol_lineup_destroy(lineup);
    return with == without ? EXIT_SUCCESS : EXIT_FAILURE;
}
