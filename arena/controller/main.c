// outlast-battle, the program behind arena/battle: fights the battles and prints the standings.
#include "arena/common/arguments.h"
#include "arena/common/memory.h"
#include "arena/controller/battle.h"
#include "arena/controller/joining.h"
#include "arena/controller/robocode.h"
#include "arena/recording/recording.h"
#include "arena/sim/series.h"
#include "arena/stats/fanout.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_BY_SIGNAL = 128, ERROR_BYTES = 512 };
enum { PROGRESS_SINK, STATS_SINK, RECORDER_SINK };

static volatile sig_atomic_t stop_signal;

static void on_signal(int number) { stop_signal = number; }

static bool interrupted(void) { return stop_signal != 0; }

// The battle under way, and those who follow its record.
typedef struct Run {
    const BattleOptions *options;
    int battle; // from 1
    OlRecorder *recorder;
    OlFanout fanout;
} Run;

// Only a battle that really starts gets a file. The recorder comes later in the fan-out than this.
static void start_recording(void *context, const OlGameRecord *game) {
    (void)game;
    Run *run = context;
    if (run->options->record_directory) {
        char name[32];
        char error[ERROR_BYTES];
        snprintf(name, sizeof name, "battle-%d", run->battle);
        run->recorder = ol_recorder_open(run->options->record_directory, name, error, sizeof error);
        if (!run->recorder) {
            ol_die(OL_EXIT_BAD_USAGE, "%s", error);
        }
        run->fanout.sinks[RECORDER_SINK] = ol_recorder_sink(run->recorder);
    }
}

static void show_progress(void *context, const OlResults *results) {
    const Run *run = context;
    fprintf(stderr, "battle %d of %d: round %d of %d, %d turns\n", run->battle,
            run->options->battles, results->round, run->options->rounds, results->turn);
}

static const char *venue_name(const BattleOptions *options) {
    if (options->robocode) {
        return "classic Robocode";
    }
    return options->official ? "official server" : "practice server";
}

static bool fight_and_count(const BattleOptions *options, int index, OlStats *stats) {
    const uint64_t seed = ol_series_seed(options->seed, index);
    Field *field = field_create(options, seed);
    if (index == 0) {
        report_lookalikes(field);
        fprintf(stderr, "Booting %d bots for %s on the %s (--seed %" PRIu64 ")\n", field->bot_count,
                options->game->name, venue_name(options), options->seed);
    }
    ol_stats_set_seed(stats, seed);
    Run run = {.options = options, .battle = index + 1};
    run.fanout.sinks[PROGRESS_SINK] =
        (OlRecordSink){&run, .game_started = start_recording, .round_ended = show_progress};
    run.fanout.sinks[STATS_SINK] = ol_stats_sink(stats);
    const bool finished =
        fight_battle(options, field, seed, ol_fanout_sink(&run.fanout), interrupted);
    field_destroy(field);
    char error[ERROR_BYTES];
    if (!ol_recorder_close(run.recorder, error, sizeof error)) {
        fprintf(stderr, "error: %s\n", error);
        return false;
    }
    return finished;
}

// True if every battle was finished.
static bool fight_all(const BattleOptions *options, OlStats *stats) {
    if (options->robocode) {
#ifdef __linux__
        return fight_in_robocode(options, stats, interrupted);
#else
        ol_die(OL_EXIT_BAD_USAGE, "--robocode needs Linux");
#endif
    }
    int fought = 0;
    while (fought < options->battles && fight_and_count(options, fought, stats)) {
        fought++;
    }
    return fought == options->battles;
}

static OlStats *create_stats(const BattleOptions *options) {
    char *settings = NULL;
    size_t size = 0;
    FILE *text = ol_must(open_memstream(&settings, &size));
    fprintf(text, "--timeout %g", options->turn_timeout_us / 1000.0);
    for (int i = 0; i < options->ours.settings.count; i++) {
        fprintf(text, " --set %s=%s", options->settings[i].key, options->settings[i].value);
    }
    fclose(text);
    OlStats *stats = ol_stats_create(venue_name(options));
    ol_stats_set_settings(stats, ol_must(settings));
    free(settings);
    return stats;
}

static void publish(const BattleOptions *options, const OlStats *stats) {
    const char *json_path = options->json_path;
    fputc('\n', stderr);
    ol_stats_print(stats, json_path && strcmp(json_path, "-") == 0 ? stderr : stdout);
    if (json_path && !ol_stats_save(stats, json_path)) {
        ol_die(EXIT_FAILURE, "cannot write %s: %s", json_path, strerror(errno));
    }
}

int main(int argc, char **argv) {
    static BattleOptions options;
    parse_battle_options(&options, argc, argv);
    char error[ERROR_BYTES];
    if (options.record_directory && !ol_can_record(options.record_directory, error, sizeof error)) {
        ol_die(OL_EXIT_BAD_USAGE, "%s", error);
    }
    ol_on_stop_signal(on_signal);
    if (signal(SIGHUP, on_signal) == SIG_IGN) {
        signal(SIGHUP, SIG_IGN); // under nohup
    }

    OlStats *stats = create_stats(&options);
    const bool complete = fight_all(&options, stats);
    if (interrupted()) {
        fputs("Interrupted\n", stderr);
    }
    // A run that ends early still reports the battles that it finished.
    if (ol_stats_battle_count(stats) > 0) {
        publish(&options, stats);
    }
    ol_stats_destroy(stats);
    if (interrupted()) {
        return EXIT_BY_SIGNAL + stop_signal;
    }
    return complete ? EXIT_SUCCESS : EXIT_FAILURE;
}
