#include "series.h"

#include "arena/system/machine.h"
#include "forks.h"
#include "threads.h"

#include <assert.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#define WIPE_LINE "\r\033[K"

OlBattle ol_plan_battle(const OlRun *run, uint64_t run_seed, int index) {
    const OlRunOptions *options = run->options;
    OlBattle battle = {
        .index = index, .seed = ol_series_seed(run_seed, index), .rounds = options->rounds};
    if (options->total_rounds) {
        battle.rounds = options->total_rounds / options->battles +
                        (index < options->total_rounds % options->battles);
    }
    snprintf(battle.name, sizeof battle.name, run->venue->battle_name, index + 1);
    return battle;
}

OlBattle ol_plan_lineup(const OlRun *run, uint64_t run_seed, int index, const OlEntrant *subject) {
    const OlEntrants *entrants = &run->entrants;
    OlBattle battle = ol_plan_battle(run, run_seed, index);
    battle.sides[battle.side_count++] = subject;
    for (int i = entrants->first_opponent; i < entrants->count; i++) {
        const OlEntrant *entrant = &entrants->items[i];
        if (entrant->field == index % entrants->field_count && !entrant->passed_over) {
            assert(battle.side_count < OL_MAX_BOTS);
            battle.sides[battle.side_count++] = entrant;
        }
    }
    return battle;
}

OlStats *ol_run_stats(const OlRun *run, const OlEntrant *subject) {
    OlStats *stats = ol_stats_create(run->venue->name);
    char *settings = ol_run_settings(run, subject);
    ol_stats_set_settings(stats, settings);
    free(settings);
    return stats;
}

// The most bots in one battle that are not our brains.
static int most_guests(const OlRun *run) {
    const OlEntrants *entrants = &run->entrants;
    int tested = 0, opponents = 0;
    for (const OlEntrant *it = entrants->items; it < entrants->items + entrants->count; it++) {
        const int guests = it->brains || it->passed_over ? 0 : it->bot_count;
        opponents += it->under_test ? 0 : guests;
        tested = it->under_test && guests > tested ? guests : tested;
    }
    const int seats = run->options->game->sides * run->options->game->team_size;
    return run->options->rumble && tested + opponents > seats ? seats : tested + opponents;
}

int ol_safe_jobs(const OlRun *run) {
    const OlRunOptions *options = run->options;
    if (options->watch || options->awaited.count > 0) {
        return 1;
    }
    const OlNeeds needs = run->venue->needs(run, most_guests(run));
    const int by_cores = ol_count_cores() / needs.cores;
    const int by_memory = ol_available_megabytes() / needs.megabytes;
    const int jobs = by_cores < by_memory ? by_cores : by_memory;
    return options->jobs ? options->jobs : jobs > 1 ? jobs : 1;
}

void ol_announce(const OlRun *run) {
    const OlBattle first = ol_plan_lineup(run, run->seed, 0, run->entrants.items);
    int bots = 0;
    for (int i = 0; i < first.side_count; i++) {
        bots += first.sides[i]->bot_count;
    }
    fprintf(stderr, "%d bots play %s %s (--seed %" PRIu64 ")\n", bots, run->options->game->name,
            run->venue->place, run->seed);
}

bool ol_fight_series(OlRun *run, OlSchedule schedule) {
    OlQueue queue = {.run = run, .schedule = schedule};
    if (run->venue->in_process) {
        ol_execute_on_threads(&queue, ol_safe_jobs(run));
        fputs(isatty(STDERR_FILENO) ? WIPE_LINE : "", stderr);
    } else {
        ol_execute_in_processes(&queue, ol_safe_jobs(run));
    }
    return !queue.failed;
}

void ol_show_progress(const OlRun *run, const char *format, ...) {
    const bool rewrites = run->venue->in_process;
    if (!rewrites || isatty(STDERR_FILENO)) {
        char line[OL_CAUSE_BYTES];
        va_list arguments;
        va_start(arguments, format);
        // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized)
        vsnprintf(line, sizeof line, format, arguments);
        va_end(arguments);
        fprintf(stderr, rewrites ? WIPE_LINE "%s" : "%s\n", line);
    }
}
