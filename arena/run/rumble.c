#include "arena/run/rumble.h"

#include "arena/results/saved.h"
#include "arena/run/publish.h"
#include "arena/run/series.h"
#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "arena/system/processes.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { ERROR_BYTES = 1024, SAVE_PAUSE_FACTOR = 20 };
static const double SLOW_SAVE_SECONDS = 0.1; // of processor time

typedef enum BattleState { WAITING, STARTED, BROKE } BattleState;

typedef struct Tournament {
    const Run *run;
    OlRumble *rumble;
    int jobs;
    BattleState *states;
    int cursor; // no battle before it is waiting
    int end;    // and none from here on is wanted
    bool subject_failed;

    double began, seconds_played; // the latter summed over the battles
    double next_save;             // the earliest, in seconds
    int finished;                 // by this run

    // When a battle breaks twice, each of its bots plays a copy of itself, to find the one at
    // fault. Such a trial has the index of that battle, and no name.
    Battle *trials;
    int trial_count, trials_started;
} Tournament;

// After a failure the rumble goes on, and the next battle tries again. A file of tens of thousands
// of battles is saved less often, so that saving never takes a large part of the time.
static void save(Tournament *tournament) {
    const char *path = json_file(tournament->run->options);
    if (path && ol_seconds() >= tournament->next_save) {
        const clock_t before = clock();
        check_saved(ol_rumble_save(tournament->rumble, path), path);
        const double cost = (double)(clock() - before) / CLOCKS_PER_SEC;
        tournament->next_save =
            cost > SLOW_SAVE_SECONDS ? ol_seconds() + SAVE_PAUSE_FACTOR * cost : 0;
    }
}

static void leave_out(Tournament *tournament, const Entrant *entrant, const char *cause) {
    const int entry = (int)(entrant - tournament->run->entrants->items);
    if (entrant->under_test) {
        ol_print_line(stderr, "error: the subject cannot go on: %s", cause);
        tournament->subject_failed = true;
    } else if (!ol_rumble_left_out(tournament->rumble, entry)) {
        ol_print_line(stderr, "%s is left out: %s", entrant->label, cause);
        ol_rumble_leave_out(tournament->rumble, entry, cause);
    }
}

static bool draw_battle(const Tournament *tournament, int index, Battle *battle) {
    int entries[OL_MAX_BOTS];
    *battle = plan_battle(tournament->run, ol_rumble_setup(tournament->rumble)->seed, index);
    battle->side_count = ol_rumble_lineup(tournament->rumble, index, entries);
    for (int i = 0; i < battle->side_count; i++) {
        battle->sides[i] = &tournament->run->entrants->items[entries[i]];
    }
    return battle->side_count > 0;
}

static bool next_battle(void *context, Battle *battle) {
    Tournament *tournament = context;
    if (tournament->trials_started < tournament->trial_count) {
        *battle = tournament->trials[tournament->trials_started++];
        return true;
    }
    while (tournament->cursor < tournament->end) {
        const int index = tournament->cursor++;
        if (tournament->states[index] == WAITING && draw_battle(tournament, index, battle)) {
            tournament->states[index] = STARTED;
            return true;
        }
    }
    return false;
}

static void fight_again(Tournament *tournament, int index) {
    tournament->states[index] = WAITING;
    tournament->cursor = index < tournament->cursor ? index : tournament->cursor;
}

static int count_remaining(const Tournament *tournament) {
    int entries[OL_MAX_BOTS];
    const int only = tournament->run->options->only;
    return only ? ol_rumble_lineup(tournament->rumble, only - 1, entries) > 0
                : ol_rumble_remaining(tournament->rumble);
}

static void print_duration(double seconds) {
    const long whole = lround(seconds);
    fprintf(stderr, "%ld:%02ld:%02ld", whole / 3600, whole / 60 % 60, whole % 60);
}

static void show_progress(const Tournament *tournament) {
    const int played = ol_rumble_played(tournament->rumble);
    const int remaining = count_remaining(tournament);
    // Battles that run side by side from the start also end at about the same time.
    const int done =
        tournament->finished > tournament->jobs ? tournament->finished : tournament->jobs;
    fprintf(stderr, "%d of %d battles, ", played, played + remaining);
    print_duration((ol_seconds() - tournament->began) * remaining / done);
    fputs(" left\n", stderr);
}

static void count_battle(Tournament *tournament, const Battle *battle, const Outcome *outcome,
                         const OlStats *stats) {
    char error[ERROR_BYTES];
    if (!ol_rumble_add(tournament->rumble, battle->index, stats,
                       outcome->recording[0] ? outcome->recording : NULL, error, sizeof error)) {
        ol_print_line(stderr, "error: battle %d is left out: %s", battle->index + 1, error);
        return;
    }
    tournament->finished++;
    tournament->seconds_played += outcome->seconds_played;
}

static void plan_trials(Tournament *tournament, const Battle *broken, int rounds) {
    fprintf(stderr, "Battle %d broke twice, so each of its bots is tried by itself\n",
            broken->index + 1);
    tournament->states[broken->index] = BROKE;
    for (int i = 0; i < broken->side_count; i++) {
        const Entrant *suspect = broken->sides[i];
        if (!suspect->brains) {
            tournament->trials =
                ol_grow(tournament->trials, tournament->trial_count, sizeof(Battle));
            tournament->trials[tournament->trial_count++] = (Battle){.index = broken->index,
                                                                     .rounds = rounds,
                                                                     .sides = {suspect, suspect},
                                                                     .side_count = 2};
        }
    }
}

static void judge_trial(Tournament *tournament, const Battle *trial, const Outcome *outcome) {
    if (outcome->ending == BROKEN) {
        leave_out(tournament, trial->sides[0], "it hangs or crashes the battles that it is in");
        if (tournament->states[trial->index] == BROKE) {
            fight_again(tournament, trial->index);
        }
    }
}

static bool take_battle(void *context, const Battle *battle, const Outcome *outcome,
                        OlStats *stats) {
    Tournament *tournament = context;
    if (!battle->name[0]) {
        judge_trial(tournament, battle, outcome);
    } else if (stats) {
        count_battle(tournament, battle, outcome, stats);
    } else if (outcome->ending == BROKEN) {
        plan_trials(tournament, battle, outcome->rounds_played + 1);
    } else {
        for (int i = 0; i < battle->side_count; i++) {
            if (outcome->causes[i][0]) {
                leave_out(tournament, battle->sides[i], outcome->causes[i]);
            }
        }
        fight_again(tournament, battle->index);
    }
    save(tournament);
    if (stats && battle->name[0]) {
        show_progress(tournament);
    }
    ol_stats_destroy(stats);
    return !tournament->subject_failed;
}

static OlRumble *open_rumble(const Run *run) {
    const BattleOptions *options = run->options;
    const Entrants *entrants = run->entrants;
    const bool has_subject = entrants->first_opponent > 0;
    char *settings = describe_settings(options, has_subject ? entrant_settings(entrants->items)
                                                            : (OlSettings){0});
    const OlRumbleSetup setup = {.venue = venue_name(options),
                                 .game = options->game->name,
                                 .settings = settings,
                                 .seed = options->seed,
                                 .sides = options->game->sides,
                                 .rounds = options->rounds,
                                 .battles = options->battles,
                                 .entries = entrants->entries,
                                 .entry_count = entrants->count,
                                 .has_subject = has_subject};
    char error[ERROR_BYTES];
    const bool resumes = options->resume && access(options->json_path, F_OK) == 0;
    OlRumble *rumble = resumes ? ol_rumble_resume(options->json_path, &setup, error, sizeof error)
                               : ol_rumble_create(&setup, error, sizeof error);
    if (!rumble && resumes) {
        ol_die(OL_EXIT_BAD_USAGE, "cannot resume %s: %s", options->json_path, error);
    }
    if (!rumble) {
        ol_die(OL_EXIT_BAD_USAGE, "%s", error);
    }
    const uint64_t seed = ol_rumble_setup(rumble)->seed;
    if (options->seed_given && seed != options->seed) {
        ol_die(OL_EXIT_BAD_USAGE, "%s was played with --seed %" PRIu64, options->json_path, seed);
    }
    if (options->resume && !resumes) {
        ol_print_line(stderr, "There is no %s yet, so the rumble begins", options->json_path);
    }
    free(settings);
    return rumble;
}

// Forgetting --resume must not cost hours of battles.
static void protect_unfinished(const BattleOptions *options) {
    char error[ERROR_BYTES];
    struct stat status;
    const char *path = json_file(options);
    const bool is_file = path && stat(path, &status) == 0 && S_ISREG(status.st_mode);
    OlRumble *old = is_file && !options->resume ? ol_rumble_load(path, error, sizeof error) : NULL;
    if (old && ol_rumble_played(old) > 0 && ol_rumble_remaining(old) > 0) {
        ol_die(OL_EXIT_BAD_USAGE,
               "%s holds an unfinished rumble: add --resume, or remove it to start afresh", path);
    }
    ol_rumble_destroy(old);
}

static bool publish(const Tournament *tournament) {
    if (tournament->finished > 0) {
        fprintf(stderr,
                "Fought %d in %.1f s, %d at a time; the games themselves took %.1f s in all\n",
                tournament->finished, ol_seconds() - tournament->began, tournament->jobs,
                tournament->seconds_played);
    }
    fputc('\n', stderr);
    return publish_rumble(tournament->run->options, tournament->rumble);
}

bool run_rumble(const Run *run) {
    protect_unfinished(run->options);
    Tournament tournament = {.run = run, .rumble = open_rumble(run), .began = ol_seconds()};
    const OlRumbleSetup *setup = ol_rumble_setup(tournament.rumble);
    tournament.jobs = safe_jobs(run, setup->sides * run->options->game->team_size);
    const int only = run->options->only;
    if (only > setup->battles) {
        ol_die(OL_EXIT_BAD_USAGE, "--only %d is past the rumble's %d battles", only,
               setup->battles);
    }
    tournament.cursor = only ? only - 1 : 0;
    tournament.end = only ? only : setup->battles;
    tournament.states = ol_array(setup->battles, sizeof *tournament.states);
    for (int i = 0; i < run->entrants->count; i++) {
        const Entrant *entrant = &run->entrants->items[i];
        if (entrant->problem.text[0]) {
            leave_out(&tournament, entrant, entrant->problem.text);
        }
    }
    fprintf(stderr,
            "A rumble of %d bots (%s, %s). Battles to fight: %d, %d at a time (--seed %" PRIu64
            ")\n",
            setup->entry_count, setup->game, setup->venue, count_remaining(&tournament),
            tournament.jobs, setup->seed);
    bool complete =
        fight_series(&(Series){run, tournament.jobs, &tournament, next_battle, take_battle});
    // A part says who was left out, even if that leaves it no duel to fight.
    if (ol_rumble_played(tournament.rumble) > 0 || (only && count_remaining(&tournament) == 0)) {
        complete &= publish(&tournament);
    } else if (complete && !ol_stop_signal()) {
        fputs("error: no battle could be fought\n", stderr);
        complete = false;
    }
    const int remaining = count_remaining(&tournament);
    if (remaining > 0 && json_file(run->options)) {
        fprintf(stderr, "Battles left: %d. The same command with --resume goes on.\n", remaining);
    }
    ol_rumble_destroy(tournament.rumble);
    free(tournament.states);
    free(tournament.trials);
    return complete && remaining == 0;
}
