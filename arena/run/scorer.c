#include "arena/run/scorer.h"

#include "arena/recording/recording.h"
#include "arena/results/fanout.h"
#include "arena/results/stats.h"
#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "protocol/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    ERROR_BYTES = 512,
    CLASSIC_PROGRESS_EVERY = 5, // rounds
};
enum { STATS_SINK, RECORDER_SINK };

struct Scorer {
    const Run *run;
    const Battle *battle;
    Outcome *outcome;
    OlStats *stats;
    OlRecorder *recorder;
    OlFanout fanout;
    OlRecordSink sink; // of the fan-out
    double began;      // seconds
    OlFault faults[OL_MAX_BOTS * OL_FAULT_KINDS];
    int fault_count;
    char log_directory[OL_PATH_BYTES]; // or empty
};

// Like a recording, it overwrites nothing: a name that is taken becomes NAME-2 and so on.
static void make_log_directory(Scorer *scorer) {
    char *path = scorer->log_directory;
    snprintf(path, OL_PATH_BYTES / 2, "%s/%s", scorer->run->options->log_directory,
             scorer->battle->name);
    char *end = path + strlen(path);
    for (int number = 2; mkdir(path, ACCESSPERMS) != 0 && errno == EEXIST; number++) {
        snprintf(end, OL_PATH_BYTES / 2, "-%d", number);
    }
}

Scorer *scorer_create(const Run *run, const Battle *battle, Outcome *outcome) {
    Scorer *scorer = ol_array(1, sizeof *scorer);
    scorer->run = run;
    scorer->battle = battle;
    scorer->outcome = outcome;
    scorer->stats = ol_stats_create(venue_name(run->options));
    ol_stats_set_seed(scorer->stats, battle->seed);
    scorer->fanout.sinks[STATS_SINK] = ol_stats_sink(scorer->stats);
    scorer->sink = ol_fanout_sink(&scorer->fanout);
    if (run->options->log_directory && battle->name[0]) {
        make_log_directory(scorer);
    }
    return scorer;
}

static void note_recording_failure(Scorer *scorer, const char *error) {
    ol_print_line(stderr, "error: %s", error);
    scorer->outcome->recording_failed = true;
    scorer->outcome->recording[0] = '\0';
}

// Only a battle that really starts gets a file.
static void start_recording(Scorer *scorer, const char *directory) {
    char error[ERROR_BYTES];
    scorer->recorder = ol_recorder_open(directory, scorer->battle->name, error, sizeof error);
    if (!scorer->recorder) {
        note_recording_failure(scorer, error);
        return;
    }
    scorer->fanout.sinks[RECORDER_SINK] = ol_recorder_sink(scorer->recorder);
    snprintf(scorer->outcome->recording, OL_PATH_BYTES, "%s", ol_recorder_path(scorer->recorder));
}

static void game_started(void *context, const OlGameRecord *game) {
    Scorer *scorer = context;
    scorer->began = ol_seconds();
    if (scorer->run->options->record_directory && scorer->battle->name[0]) {
        start_recording(scorer, scorer->run->options->record_directory);
    }
    scorer->sink.game_started(scorer->sink.context, game);
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    const Scorer *scorer = context;
    scorer->sink.turn_played(scorer->sink.context, turn);
}

static void round_ended(void *context, const OlResults *results) {
    const Scorer *scorer = context;
    const BattleOptions *options = scorer->run->options;
    scorer->outcome->rounds_played = results->round;
    scorer->sink.round_ended(scorer->sink.context, results);
    const bool due = !options->robocode || results->round % CLASSIC_PROGRESS_EVERY == 0 ||
                     results->round == options->rounds;
    if (options->mode == STANDINGS && due) {
        fprintf(stderr, "battle %d of %d: round %d of %d, %d turns\n", scorer->battle->index + 1,
                options->battles ? options->battles : 1, results->round, options->rounds,
                results->turn);
    }
}

static void game_ended(void *context, const OlResults *results) {
    const Scorer *scorer = context;
    OlResults marked = *results;
    marked.faults = scorer->faults;
    marked.fault_count = scorer->fault_count;
    scorer->sink.game_ended(scorer->sink.context, &marked);
    scorer->outcome->seconds_played = ol_seconds() - scorer->began;
}

OlRecordSink scorer_sink(Scorer *scorer) {
    return (OlRecordSink){scorer, game_started, turn_played, round_ended, game_ended};
}

bool scorer_mark(Scorer *scorer, int bot_id, OlFaultKind kind, const char *cause, ...) {
    for (int i = 0; i < scorer->fault_count; i++) {
        if (scorer->faults[i].bot_id == bot_id && scorer->faults[i].kind == kind) {
            return false;
        }
    }
    OlFault *fault = &scorer->faults[scorer->fault_count++];
    *fault = (OlFault){.bot_id = bot_id, .kind = kind};
    va_list arguments;
    va_start(arguments, cause);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized)
    vsnprintf(fault->cause, sizeof fault->cause, cause, arguments);
    va_end(arguments);
    ol_make_printable(fault->cause);
    return true;
}

OlLog *scorer_log(const Scorer *scorer, int number, const char *name, const char *extension) {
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

void scorer_finish(Scorer *scorer) {
    char error[ERROR_BYTES];
    if (!ol_recorder_close(scorer->recorder, error, sizeof error)) {
        note_recording_failure(scorer, error);
    }
    cJSON *json = ol_stats_to_json(scorer->stats);
    if (!cJSON_PrintPreallocated(json, scorer->outcome->stats, STATS_BYTES, false)) {
        ol_die(EXIT_FAILURE, "a battle's statistics take more than %d bytes", STATS_BYTES);
    }
    cJSON_Delete(json);
    ol_stats_destroy(scorer->stats);
    free(scorer);
}
