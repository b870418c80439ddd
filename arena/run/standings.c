#include "arena/run/standings.h"

#include "arena/results/ab.h"
#include "arena/run/publish.h"
#include "arena/run/series.h"
#include "arena/system/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PAIRS = 100000 }; // of an A/B test without --battles

// Battles end in any order and are counted in the order of their seeds, so that a seed repeats a
// run, and short battles have no more say in a verdict than long ones.
typedef struct Schedule {
    const Run *run;
    int variants; // 1, or 2 in an A/B test, whose battles 2i and 2i + 1 are pair i
    int battles, started;
    OlStats **finished; // by battle; NULL for any other
    bool incomplete;
    char first_recording[OL_PATH_BYTES];
    OlAbTest test;
} Schedule;

static bool next_battle(void *context, Battle *battle) {
    Schedule *schedule = context;
    const Entrants *entrants = schedule->run->entrants;
    if (schedule->started == schedule->battles) {
        return false;
    }
    const int index = schedule->started++;
    const int variant = index % schedule->variants;
    *battle = plan_battle(schedule->run, schedule->run->options->seed, index / schedule->variants);
    battle->index = index;
    if (schedule->variants > 1) {
        const size_t length = strlen(battle->name);
        snprintf(battle->name + length, sizeof battle->name - length, "-%c", 'a' + variant);
    }
    battle->sides[battle->side_count++] = &entrants->items[variant];
    for (int i = entrants->first_opponent; i < entrants->count; i++) {
        battle->sides[battle->side_count++] = &entrants->items[i];
    }
    return true;
}

static OlStats *create_stats(const Run *run, int variant) {
    OlStats *stats = ol_stats_create(venue_name(run->options));
    char *settings =
        describe_settings(run->options, entrant_settings(&run->entrants->items[variant]));
    ol_stats_set_settings(stats, settings);
    free(settings);
    return stats;
}

static bool fight(Schedule *schedule,
                  bool (*take)(void *, const Battle *, const Outcome *, OlStats *)) {
    const Run *run = schedule->run;
    const Entrants *entrants = run->entrants;
    int bots = entrants->items[0].bot_count;
    for (int i = entrants->first_opponent; i < entrants->count; i++) {
        bots += entrants->items[i].bot_count;
    }
    fprintf(stderr, "Booting %d bots for %s %s %s (--seed %" PRIu64 ")\n", bots,
            run->options->game->name, run->options->robocode ? "in" : "on the",
            venue_name(run->options), run->options->seed);
    schedule->finished = ol_array(schedule->battles, sizeof(OlStats *));
    const Series series = {run, safe_jobs(run, bots), schedule, next_battle, take};
    return fight_series(&series) && !schedule->incomplete;
}

static void free_finished(Schedule *schedule) {
    for (int i = 0; i < schedule->started; i++) {
        ol_stats_destroy(schedule->finished[i]);
    }
    free(schedule->finished);
}

static bool take_battle(void *context, const Battle *battle, const Outcome *outcome,
                        OlStats *stats) {
    Schedule *schedule = context;
    schedule->finished[battle->index] = stats;
    schedule->incomplete |= !stats;
    if (stats && !schedule->first_recording[0]) {
        memcpy(schedule->first_recording, outcome->recording, OL_PATH_BYTES);
    }
    if (outcome->ending == BROKEN) {
        fprintf(stderr, "Battle %d is left out\n", battle->index + 1);
    }
    return outcome->ending != REFUSED;
}

static void say_how_to_watch(const BattleOptions *options, const char *recording) {
    if (recording[0]) {
        ol_print_line(stderr, "To replay it in a browser: %s/outlast-report %s",
                      options->build_directory, recording);
    } else if (options->official || options->robocode) {
        fputs("To replay a battle in your browser, add --record DIR.\n", stderr);
    } else if (!options->watch) {
        fputs("To watch a battle in your browser, add --watch.\n", stderr);
    }
}

bool run_standings(const Run *run) {
    const BattleOptions *options = run->options;
    Schedule schedule = {
        .run = run, .variants = 1, .battles = options->battles ? options->battles : 1};
    bool complete = fight(&schedule, take_battle);
    OlStats *stats = create_stats(run, 0);
    for (int i = 0; i < schedule.started; i++) {
        if (schedule.finished[i]) {
            ol_stats_add(stats, schedule.finished[i]);
        }
    }
    if (ol_stats_battle_count(stats) > 0) {
        complete &= publish_json(options, ol_stats_to_json(stats));
        fputc('\n', stderr);
        ol_stats_print(stats, table_stream(options));
        fflush(stdout);
        say_how_to_watch(options, schedule.first_recording);
    }
    ol_stats_destroy(stats);
    free_finished(&schedule);
    return complete;
}

static void show_pair(const OlAbTest *test) {
    fprintf(stderr, "pair %d: B - A = %+.2f points of share", test->differences.count,
            test->difference.value);
    if (!isnan(test->difference.low)) {
        fprintf(stderr, " (%+.2f to %+.2f)", test->difference.low, test->difference.high);
    }
    fputc('\n', stderr);
}

// A pair that cannot be fought ends the test: going on without it could favour one side.
static bool take_half_pair(void *context, const Battle *battle, const Outcome *outcome,
                           OlStats *stats) {
    (void)outcome;
    Schedule *schedule = context;
    OlAbTest *test = &schedule->test;
    schedule->finished[battle->index] = stats;
    schedule->incomplete |= !stats;
    for (int a = 2 * test->differences.count;
         test->verdict == OL_UNDECIDED && a < schedule->battles && schedule->finished[a] &&
         schedule->finished[a + 1];
         a += 2) {
        ol_stats_add(test->a, schedule->finished[a]);
        ol_stats_add(test->b, schedule->finished[a + 1]);
        ol_ab_judge(test);
        show_pair(test);
    }
    return stats && test->verdict == OL_UNDECIDED;
}

bool run_ab_test(const Run *run) {
    const BattleOptions *options = run->options;
    Schedule schedule = {.run = run,
                         .variants = 2,
                         .battles = 2 * (options->battles ? options->battles : MOST_PAIRS),
                         .test = {.a = create_stats(run, 0),
                                  .b = create_stats(run, 1),
                                  .error_rate = options->error_rate,
                                  .margin = options->margin}};
    bool complete = fight(&schedule, take_half_pair);
    if (schedule.test.differences.count > 0) {
        complete &= publish_json(options, ol_ab_to_json(&schedule.test));
        fputc('\n', stderr);
        ol_ab_print(&schedule.test, table_stream(options));
    }
    ol_ab_free(&schedule.test);
    free_finished(&schedule);
    return complete;
}
