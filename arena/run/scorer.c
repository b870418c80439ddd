#include "scorer.h"

#include "arena/recording/recording.h"
#include "arena/results/fanout.h"
#include "arena/system/memory.h"
#include "protocol/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { STATS_SINK, RECORDER_SINK, WATCH_SINK, SIGNATURE_SINK };

struct OlScorer {
    OlScoring scoring;
    const OlBattle *battle;
    OlBattleOutcome *outcome;
    OlStats *stats;
    OlRecorder *recorder;
    OlFanout fanout;
    OlRecordSink sink; // of the fan-out
    double began;      // seconds
    OlFault *faults;
    int fault_count;
    char log_directory[OL_PATH_BYTES]; // or empty
};

// Like a recording, it overwrites nothing: a name that is taken becomes NAME-2 and so on.
static void make_log_directory(OlScorer *scorer) {
    char *path = scorer->log_directory;
    snprintf(path, OL_PATH_BYTES / 2, "%s/%s", scorer->scoring.options->log_directory,
             scorer->battle->name);
    char *end = path + strlen(path);
    for (int number = 2; mkdir(path, ACCESSPERMS) != 0 && errno == EEXIST; number++) {
        snprintf(end, OL_PATH_BYTES / 2, "-%d", number);
    }
}

static void sign_turn(void *context, const OlTurnRecord *turn) {
    uint64_t *signature = context;
    for (int i = 0; i < turn->bot_count; i++) {
        const OlBotState *bot = &turn->bots[i].state;
        const double values[] = {bot->body.position.x, bot->body.position.y, bot->body.heading,
                                 bot->body.speed,      bot->energy,          bot->gun_heading,
                                 bot->radar_heading,   bot->gun_heat};
        for (size_t k = 0; k < sizeof values / sizeof *values; k++) {
            *signature = ol_mix_number(*signature, values[k]);
        }
    }
}

OlScorer *ol_scorer_create(OlScoring scoring, const OlBattle *battle, OlBattleOutcome *outcome) {
    OlScorer *scorer = ol_array(1, sizeof *scorer);
    scorer->scoring = scoring;
    scorer->battle = battle;
    scorer->outcome = outcome;
    scorer->stats = ol_stats_create(scoring.venue);
    ol_stats_set_seed(scorer->stats, battle->seed);
    ol_watch_begin_battle(scoring.watch, battle->index + 1, scoring.options->battles);
    OlRecordSink *sinks = scorer->fanout.sinks;
    sinks[STATS_SINK] = ol_stats_sink(scorer->stats);
    sinks[WATCH_SINK] = ol_watch_sink(scoring.watch, scoring.steered);
    if (scoring.options->signing) {
        sinks[SIGNATURE_SINK] = (OlRecordSink){&outcome->signature, .turn_played = sign_turn};
    }
    scorer->sink = ol_fanout_sink(&scorer->fanout);
    if (scoring.options->log_directory && battle->name[0]) {
        make_log_directory(scorer);
    }
    return scorer;
}

static void note_recording_failure(OlScorer *scorer, const char *error) {
    ol_print_line(stderr, "error: %s", error);
    scorer->outcome->recording_failed = true;
    scorer->outcome->recording[0] = '\0';
}

// Only a battle that really starts gets a file.
static void start_recording(OlScorer *scorer, const char *directory) {
    OlError error;
    scorer->recorder = ol_recorder_open(directory, scorer->battle->name, &error);
    if (!scorer->recorder) {
        note_recording_failure(scorer, error.text);
        return;
    }
    scorer->fanout.sinks[RECORDER_SINK] = ol_recorder_sink(scorer->recorder);
    snprintf(scorer->outcome->recording, OL_PATH_BYTES, "%s", ol_recorder_path(scorer->recorder));
}

static void game_started(void *context, const OlGameRecord *game) {
    OlScorer *scorer = context;
    scorer->began = ol_seconds();
    if (scorer->scoring.options->record_directory && scorer->battle->name[0]) {
        start_recording(scorer, scorer->scoring.options->record_directory);
    }
    scorer->sink.game_started(scorer->sink.context, game);
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    const OlScorer *scorer = context;
    scorer->sink.turn_played(scorer->sink.context, turn);
}

static void round_ended(void *context, const OlResults *results) {
    const OlScorer *scorer = context;
    const OlRunOptions *options = scorer->scoring.options;
    scorer->outcome->rounds_played = results->round;
    scorer->sink.round_ended(scorer->sink.context, results);
    const int every = scorer->scoring.rounds_per_report;
    if (every > 0 && ol_is_plain_run(options) &&
        (results->round % every == 0 || results->round == scorer->battle->rounds)) {
        fprintf(stderr, "battle %d of %d: round %d of %d, %d turns\n", scorer->battle->index + 1,
                options->battles, results->round, scorer->battle->rounds, results->turn);
    }
}

static void game_ended(void *context, const OlResults *results) {
    const OlScorer *scorer = context;
    OlResults marked = *results;
    marked.faults = scorer->faults;
    marked.fault_count = scorer->fault_count;
    scorer->sink.game_ended(scorer->sink.context, &marked);
    scorer->outcome->seconds_played = ol_seconds() - scorer->began;
}

OlRecordSink ol_scorer_sink(OlScorer *scorer) {
    return (OlRecordSink){scorer, game_started, turn_played, round_ended, game_ended};
}

bool ol_scorer_mark(OlScorer *scorer, int bot_id, OlFaultKind kind, const char *cause, ...) {
    for (int i = 0; i < scorer->fault_count; i++) {
        if (scorer->faults[i].bot_id == bot_id && scorer->faults[i].kind == kind) {
            return false;
        }
    }
    scorer->faults = ol_grow(scorer->faults, scorer->fault_count, sizeof *scorer->faults);
    OlFault *fault = &scorer->faults[scorer->fault_count++];
    *fault = (OlFault){.bot_id = bot_id, .kind = kind};
    va_list arguments;
    va_start(arguments, cause);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized)
    vsnprintf(fault->cause, sizeof fault->cause, cause, arguments);
    va_end(arguments);
    ol_make_printable(fault->cause);
    ol_watch_mark(scorer->scoring.watch, fault);
    return true;
}

OlLog *ol_scorer_log(const OlScorer *scorer, int number, const char *name, const char *extension) {
    char file[OL_NAME_BYTES];
    if (number > 0) {
        snprintf(file, sizeof file, "%d-%s", number, name);
    } else {
        snprintf(file, sizeof file, "%s", name);
    }
    for (char *letter = ol_make_printable(file); *letter; letter++) {
        const bool is_safe = !isascii(*letter) || isalnum(*letter) || strchr("-.", *letter);
        *letter = (char)(is_safe ? *letter : '_');
    }
    return ol_log_create(scorer->log_directory[0] ? scorer->log_directory : NULL, file, extension);
}

static void tell_watchers(const OlScorer *scorer) {
    const OlBattleOutcome *outcome = scorer->outcome;
    if (outcome->ending == OL_BROKEN || outcome->ending == OL_FAILED) {
        ol_watch_fail_battle(scorer->scoring.watch, "The terminal has the cause.");
    }
    for (int side = 0; side < scorer->battle->side_count; side++) {
        if (outcome->causes[side][0]) {
            OlError cause;
            ol_fail(&cause, "%s: %s", scorer->battle->sides[side]->name, outcome->causes[side]);
            ol_watch_fail_battle(scorer->scoring.watch, cause.text);
        }
    }
}

void ol_scorer_finish(OlScorer *scorer, OlEnding ending) {
    ol_watch_end_battle(scorer->scoring.watch);
    OlError error;
    if (!ol_recorder_close(scorer->recorder, &error)) {
        note_recording_failure(scorer, error.text);
    }
    const OlBattle *battle = scorer->battle;
    OlBattleOutcome *outcome = scorer->outcome;
    outcome->ending = ending;
    if (ending == OL_FINISHED) {
        outcome->stats = scorer->stats;
        for (int side = 0; side < battle->side_count; side++) {
            ol_stats_set_checksum(outcome->stats, side, battle->sides[side]->checksum);
        }
    } else {
        ol_stats_destroy(scorer->stats);
        tell_watchers(scorer);
    }
    free(scorer->faults);
    free(scorer);
}
