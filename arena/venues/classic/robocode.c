#include "arena/venues/classic/robocode.h"

#include "arena/run/sources.h"
#include "arena/system/arguments.h"
#include "arena/system/confinement.h"
#include "arena/system/machine.h"
#include "arena/system/memory.h"
#include "arena/system/paths.h"
#include "arena/system/snapshot.h"
#include "arena/venues/classic/match.h"
#include "arena/venues/classic/robots.h"
#include "protocol/host/parts.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { BATTLE_MB = 1200, ROUNDS_PER_REPORT = 5 };

static const char *const SAMPLES[] = {"sample.Walls",       "sample.SpinBot",
                                      "sample.Corners",     "sample.Crazy",
                                      "sample.Fire",        "sample.RamFire",
                                      "sample.TrackFire",   "sample.MyFirstRobot",
                                      "sample.VelociRobot", NULL};

typedef struct Listener {
    const OlBattle *battle;
    OlScorer *scorer;
    const OlEntrant *entrants[OL_MAX_BOTS]; // by robot
} Listener;

static void label(void *context, int side, OlParticipant *robot) {
    const Listener *listener = context;
    const OlEntrant *entrant = listener->battle->sides[side];
    if (robot->team_id != OL_NO_TEAM) {
        ol_copy_name(robot->team_name, entrant->name);
        ol_copy_name(robot->team_version, entrant->version);
    }
    ol_label_participant(entrant, robot);
}

static void robot_failed(void *context, int id, OlFaultKind fault, int round, const char *cause) {
    const Listener *listener = context;
    const char *what = fault == OL_FAULT_THREW ? "an exception" : "disabled";
    ol_scorer_mark(listener->scorer, id, fault, "%s in round %d: %s", what, round, cause);
    ol_print_line(stderr, "warning: %s: %s in round %d: %s", listener->entrants[id]->name, what,
                  round, cause);
}

// What is admitted is the path of a jar's snapshot. Brains and samples have none.
static const char *source_of(const OlEntrant *entrant) {
    return entrant->admitted ? entrant->admitted : entrant->path;
}

static bool is_stranger(const OlEntrant *entrant) { return entrant->admitted && !entrant->trusted; }

static OlEnding ending_of(const OlMatchResult *result, const OlBattle *battle,
                          const OlMatchSetup *setup, OlBattleOutcome *outcome) {
    switch (result->end) {
    case OL_MATCH_FINISHED:
        return OL_FINISHED;
    case OL_MATCH_REFUSED:
        snprintf(outcome->causes[result->side], OL_REFUSAL_BYTES, "%.*s", OL_REFUSAL_BYTES - 1,
                 result->problem.text);
        ol_print_line(stderr, "error: %s: %s", battle->sides[result->side]->path,
                      result->problem.text);
        return OL_REFUSED;
    case OL_MATCH_BROKEN:
        ol_print_line(stderr, "error: battle %d: %s in round %d. Java said:", battle->index + 1,
                      result->problem.text, outcome->rounds_played + 1);
        ol_log_show(setup->java_log);
        if (!setup->trusted && outcome->rounds_played == 0) {
            fputs("The sandbox needs a Java before 24; with --trust for every jar it is off.\n",
                  stderr);
        }
        return OL_BROKEN;
    default:
        return OL_STOPPED;
    }
}

static OlEnding fight(const OlRun *run, const OlBattle *battle, OlScorer *scorer,
                      OlBattleOutcome *outcome) {
    const OlRunOptions *options = run->options;
    OlLog *consoles[OL_MAX_BOTS] = {0};
    Listener listener = {.battle = battle, .scorer = scorer};
    OlMatchSetup setup = {.adapter_jar = run->programs.adapter_jar,
                          .side_count = battle->side_count,
                          .trusted = true,
                          .game_type = options->game->name,
                          .width = options->arena.width,
                          .height = options->arena.height,
                          .rounds = battle->rounds,
                          .turn_timeout_us = options->turn_timeout_us,
                          .round_limit_ms = OL_CLASSIC_ROUND_LIMIT_MS,
                          .sink = ol_scorer_sink(scorer),
                          .java_log = ol_scorer_log(scorer, 0, "robocode", "log"),
                          .consoles = options->log_directory ? consoles : NULL,
                          .context = &listener,
                          .label = label,
                          .robot_failed = robot_failed};
    int count = 0;
    for (int side = 0; side < battle->side_count; side++) {
        const OlEntrant *entrant = battle->sides[side];
        setup.sides[side] = (OlClassicSide){source_of(entrant), entrant->bot_count};
        setup.trusted &= !is_stranger(entrant); // all robots share one process
        for (int i = 0; i < entrant->bot_count; i++, count++) {
            listener.entrants[count] = entrant;
            consoles[count] = ol_scorer_log(scorer, count + 1, entrant->name, "console");
            if (entrant->brains) {
                const OlPlayer *player = &entrant->brains[i];
                setup.brains[count] =
                    (OlClassicBrain){player->brain, ol_player_settings(player), player->weights,
                                     battle->seed + (uint64_t)count};
            }
        }
    }
    ol_keep_to_core(battle->core);
    const OlMatchResult result = ol_match_fight(&setup);
    const OlEnding ending = ending_of(&result, battle, &setup, outcome);
    for (int i = 0; i < count; i++) {
        ol_log_destroy(consoles[i]);
    }
    ol_log_destroy(setup.java_log);
    return ending;
}

static bool add_jars(OlSources *sources, const char *folder) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, ol_by_name);
    for (int i = 0; i < count; i++) {
        char path[OL_PATH_BYTES];
        const char *name = entries[i]->d_name;
        if (name[0] != '.') {
            const char *reason = ol_has_extension(name, ".jar") ? NULL : "it is not a jar";
            ol_sources_append(sources, (OlSource){.text = ol_path(path, "%s/%s", folder, name),
                                                  .from_folder = true,
                                                  .reason = reason});
        }
        free(entries[i]);
    }
    free(entries);
    return count >= 0;
}

// The copy keeps the file's name, which says what in it is meant.
static void take_snapshot(OlEntrant *entrant, int number) {
    struct stat file;
    if (entrant->passed_over || stat(entrant->path, &file) != 0 || !S_ISREG(file.st_mode)) {
        return;
    }
    mkdir(ol_scratch_path("jar-%d", number), S_IRWXU);
    const char *copy = ol_scratch_path("jar-%d/%s", number, ol_file_name(entrant->path));
    if (ol_snapshot(entrant->path, copy, NULL, entrant->checksum, &entrant->problem)) {
        entrant->admitted = (void *)copy;
    }
    OlError cause;
    if (is_stranger(entrant) && !ol_can_confine(&cause)) {
        ol_die(EXIT_FAILURE, "%s; --trust %s would run that robot with all your rights", cause.text,
               entrant->path);
    }
}

static void admit(OlRun *run) {
    run->programs.adapter_jar = ol_copy_program("outlast-classic.jar");
    const OlEntrants *entrants = &run->entrants;
    const char **sources = ol_array(entrants->count, sizeof *sources);
    for (int i = 0; i < entrants->count; i++) {
        take_snapshot(&entrants->items[i], i);
        sources[i] = source_of(&entrants->items[i]);
    }
    OlRobotName *robots = ol_classic_names(run->programs.adapter_jar, sources, entrants->count,
                                           run->options->game->team_size);
    for (int i = 0; i < entrants->count; i++) {
        OlEntrant *entrant = &entrants->items[i];
        if (robots[i].name[0]) {
            ol_copy_name(entrant->name, robots[i].name);
            ol_copy_name(entrant->version, robots[i].version);
            entrant->bot_count = robots[i].robot_count;
        } else if (!entrant->brains && !entrant->problem.text[0]) {
            ol_fail(&entrant->problem, "%s: %s", entrant->path, robots[i].refusal.text);
        } else if (strcmp(entrant->version, OUTLAST_VERSION) == 0) {
            entrant->version[0] = '\0'; // as stored results have it
        }
    }
    free(robots);
    free(sources);
}

// Classic robots take turns.
static OlNeeds needs(const OlRun *run, int guests) {
    (void)run, (void)guests;
    return (OlNeeds){1, BATTLE_MB};
}

const OlVenue OL_CLASSIC_ROBOCODE = {.name = "classic Robocode",
                                     .place = "in classic Robocode",
                                     .battle_name = "battle-%d",
                                     .samples = SAMPLES,
                                     .rounds_per_report = ROUNDS_PER_REPORT,
                                     .add_folder = add_jars,
                                     .admit = admit,
                                     .needs = needs,
                                     .word_settings = ol_word_usual_settings,
                                     .fight = fight};
