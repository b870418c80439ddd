#include "tournament.h"

#include "arena/results/saved.h"
#include "arena/run/entering.h"
#include "arena/run/publish.h"
#include "arena/run/series.h"
#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "arena/system/processes.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

typedef enum BattleState { WAITING, STARTED, BROKE } BattleState;

typedef struct Tournament {
    const OlRun *run;
    OlRumble *rumble;
    int jobs;
    BattleState *states;
    int cursor; // no battle before it is waiting
    int end;    // and none from here on is wanted
    bool subject_failed;

    double began, seconds_played; // the latter summed over the battles
    int finished;                 // by this run

    // When a battle breaks twice, each of its bots plays a copy of itself, to find the one at
    // fault. Such a trial has the index of that battle, and no name.
    OlBattle *trials;
    int trial_count, trials_started;
} Tournament;

static void leave_out(Tournament *tournament, const OlEntrant *entrant, const char *cause) {
    const int entry = (int)(entrant - tournament->run->entrants.items);
    if (entrant->under_test) {
        ol_print_line(stderr, "error: the subject cannot go on: %s", cause);
        tournament->subject_failed = true;
    } else if (!ol_rumble_left_out(tournament->rumble, entry)) {
        if (!entrant->passed_over) {
            ol_print_line(stderr, "%s is left out: %s", entrant->label, cause);
        }
        ol_rumble_leave_out(tournament->rumble, entry, cause);
    }
}

static bool draw_battle(const Tournament *tournament, int index, OlBattle *battle) {
    int entries[OL_MAX_BOTS];
    *battle = ol_plan_battle(tournament->run, tournament->run->seed, index);
    battle->side_count = ol_rumble_lineup(tournament->rumble, index, entries);
    for (int i = 0; i < battle->side_count; i++) {
        battle->sides[i] = &tournament->run->entrants.items[entries[i]];
    }
    return battle->side_count > 0;
}

static bool next_battle(void *context, OlBattle *battle) {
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

static void show_progress(const Tournament *tournament) {
    const int played = ol_rumble_played(tournament->rumble);
    const int remaining = count_remaining(tournament);
    // Battles that run side by side from the start also end at about the same time.
    const int done =
        tournament->finished > tournament->jobs ? tournament->finished : tournament->jobs;
    const long left = lround((ol_seconds() - tournament->began) * remaining / done);
    ol_show_progress(tournament->run, "%d of %d battles, %ld:%02ld:%02ld left", played,
                     played + remaining, left / 3600, left / 60 % 60, left % 60);
}

static void count_battle(Tournament *tournament, const OlBattle *battle,
                         const OlBattleOutcome *outcome) {
    OlError error;
    if (!ol_rumble_add(tournament->rumble, battle->index, outcome->stats,
                       outcome->recording[0] ? outcome->recording : NULL, &error)) {
        ol_print_line(stderr, "error: battle %d is left out: %s", battle->index + 1, error.text);
        return;
    }
    tournament->finished++;
    tournament->seconds_played += outcome->seconds_played;
    show_progress(tournament);
}

static void plan_trials(Tournament *tournament, const OlBattle *broken, int rounds) {
    fprintf(stderr, "Battle %d broke twice, so each of its bots is tried by itself\n",
            broken->index + 1);
    tournament->states[broken->index] = BROKE;
    for (int i = 0; i < broken->side_count; i++) {
        const OlEntrant *suspect = broken->sides[i];
        if (!suspect->brains) {
            tournament->trials =
                ol_grow(tournament->trials, tournament->trial_count, sizeof(OlBattle));
            tournament->trials[tournament->trial_count++] = (OlBattle){.index = broken->index,
                                                                       .rounds = rounds,
                                                                       .sides = {suspect, suspect},
                                                                       .side_count = 2};
        }
    }
}

static void judge_trial(Tournament *tournament, const OlBattle *trial,
                        const OlBattleOutcome *outcome) {
    if (outcome->ending == OL_BROKEN) {
        leave_out(tournament, trial->sides[0], "it hangs or crashes the battles that it is in");
        if (tournament->states[trial->index] == BROKE) {
            fight_again(tournament, trial->index);
        }
    }
}

static bool take_battle(void *context, const OlBattle *battle, const OlBattleOutcome *outcome) {
    Tournament *tournament = context;
    if (!battle->name[0]) {
        judge_trial(tournament, battle, outcome);
    } else if (outcome->stats) {
        count_battle(tournament, battle, outcome);
    } else if (outcome->ending == OL_BROKEN) {
        plan_trials(tournament, battle, outcome->rounds_played + 1);
    } else {
        for (int i = 0; i < battle->side_count; i++) {
            if (outcome->causes[i][0]) {
                leave_out(tournament, battle->sides[i], outcome->causes[i]);
            }
        }
        fight_again(tournament, battle->index);
    }
    return !tournament->subject_failed;
}

// A part says who was left out, even if that leaves it no duel to fight.
static cJSON *to_json(void *context) {
    const Tournament *tournament = context;
    const bool is_empty_part = tournament->run->options->only && count_remaining(tournament) == 0;
    return ol_rumble_played(tournament->rumble) > 0 || is_empty_part
               ? ol_rumble_to_json(tournament->rumble)
               : NULL;
}

// `saved` is the rumble to go on from, or NULL.
static OlRumble *open_rumble(const OlRun *run, const OlRumble *saved) {
    const OlRunOptions *options = run->options;
    const bool has_subject = run->entrants.first_opponent > 0;
    char *settings = ol_run_settings(run, has_subject ? run->entrants.items : NULL);
    OlEntry *entries = ol_list_entries(&run->entrants);
    const OlRumbleSetup setup = {.venue = run->venue->name,
                                 .game = options->game->name,
                                 .settings = settings,
                                 .seed = run->seed,
                                 .sides = options->game->sides,
                                 .rounds = options->rounds,
                                 .battles = options->battles,
                                 .entries = entries,
                                 .entry_count = run->entrants.count,
                                 .has_subject = has_subject};
    OlError error;
    OlRumble *rumble =
        saved ? ol_rumble_resume(saved, &setup, &error) : ol_rumble_create(&setup, &error);
    free(entries);
    free(settings);
    if (!rumble && saved) {
        ol_refuse_to_resume(run, &error);
    } else if (!rumble) {
        ol_die(OL_EXIT_BAD_USAGE, "%s", error.text);
    }
    return rumble;
}

// Those that a saved rumble left out get another chance.
static void begin(Tournament *tournament, OlRun *run) {
    static OlStored saved;
    OlError error;
    cJSON *json = ol_resumed_results(run);
    const bool sound = !json || ol_stored_add(&saved, json, &error);
    cJSON_Delete(json);
    if (!sound) {
        ol_refuse_to_resume(run, &error);
    }
    tournament->rumble = open_rumble(run, saved.rumble);
    for (int i = 0; i < run->entrants.count; i++) {
        const OlEntrant *entrant = &run->entrants.items[i];
        if (entrant->problem.text[0]) {
            leave_out(tournament, entrant, entrant->problem.text);
        } else if (saved.rumble && ol_rumble_left_out(saved.rumble, i)) {
            ol_print_line(stderr, "%s was left out, and is tried again", entrant->label);
            ol_rumble_find_seat(tournament->rumble, i);
        }
    }
    ol_stored_free(&saved);

    const int battles = ol_rumble_setup(tournament->rumble)->battles, only = run->options->only;
    if (only > battles) {
        ol_die(OL_EXIT_BAD_USAGE, "--only %d is past the rumble's %d battles", only, battles);
    }
    tournament->cursor = only ? only - 1 : 0;
    tournament->end = only ? only : battles;
    tournament->states = ol_array(battles, sizeof *tournament->states);
}

static bool publish(const Tournament *tournament, cJSON *json) {
    const OlRun *run = tournament->run;
    if (tournament->finished > 0) {
        fprintf(stderr,
                "Fought %d in %.1f s, %d at a time; the games themselves took %.1f s in all\n\n",
                tournament->finished, ol_seconds() - tournament->began, tournament->jobs,
                tournament->seconds_played);
    }
    const bool saved = ol_publish_table(run, json);
    if (saved && ol_saves_progress(run)) {
        ol_print_line(stderr, "For a page of it: %s/outlast-report %s", ol_program_directory(),
                      run->options->json_path);
    }
    return saved;
}

bool ol_run_tournament(OlRun *run) {
    Tournament tournament = {.run = run, .jobs = ol_safe_jobs(run), .began = ol_seconds()};
    begin(&tournament, run);
    const OlRumbleSetup *setup = ol_rumble_setup(tournament.rumble);
    fprintf(stderr,
            "A rumble of %d bots (%s, %s). Battles to fight: %d, %d at a time (--seed %" PRIu64
            ")\n",
            ol_drawn_entries(setup), setup->game, setup->venue, count_remaining(&tournament),
            tournament.jobs, setup->seed);
    // A slow battle must not hold back the saving of others, unless the seed is to fix the file.
    const bool in_any_order = !run->venue->in_process;
    bool complete = ol_fight_series(
        run, (OlSchedule){&tournament, next_battle, take_battle, to_json, in_any_order});
    cJSON *json = to_json(&tournament);
    if (json) {
        complete &= publish(&tournament, json);
    } else if (complete && !ol_stop_signal()) {
        fputs("error: no battle could be fought\n", stderr);
        complete = false;
    }
    const int remaining = count_remaining(&tournament);
    if (remaining > 0 && ol_saves_progress(run)) {
        fprintf(stderr, "Battles left: %d. The same command with --resume goes on.\n", remaining);
    }
    ol_rumble_destroy(tournament.rumble);
    free(tournament.states);
    free(tournament.trials);
    return complete && remaining == 0;
}
