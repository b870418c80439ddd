// outlast-train: scores the flagship on recorded games, and makes the samples that arena/train
// fits.
#include "arena/recording/recording.h"
#include "arena/system/arguments.h"
#include "arena/system/flags.h"
#include "arena/system/output.h"
#include "arena/training/metrics.h"
#include "arena/training/sample_files.h"
#include "bot/weights_file.h"
#include "strategy/core/settings.h"
#include "strategy/flagship/outlast.h"

#include <stdlib.h>

enum { USUAL_SEATS = 3, SEAT_STRIDE = 3 };

typedef struct Run {
    int seats;
    OlTexts changes;
    const char *weights_path, *samples; // or NULL

    OlSetting settings[OL_MAX_PARAMS];
    int setting_count;
    const OlWeights *weights;
    OlMetrics metrics;
    OlSampler sampler;
} Run;

static const OlFlag FLAGS[] = {
    {OL_FLAG(Run, seats, "seats", "N", "of each recording, from that of the bot under test on"),
     .min = 1, .max = OL_MAX_BOTS},
    {OL_FLAG(Run, changes, "set", "KEY=VALUE", "sets a parameter of outlast; may be repeated")},
    {OL_FLAG(Run, weights_path, "weights", "FILE", "scores these networks, not the built-in ones")},
    {OL_FLAG(Run, samples, "samples", "DIR", "writes one recording's samples, for arena/train"),
     .rare = true},
    {0},
};

static const OlUsage USAGE = {
    .program = "outlast-train",
    .summary = "plays recordings back to the flagship, and scores its shot detection, gun and "
               "danger model against what really happened",
    .operands = "RECORDING...",
    .notes = "arena/train makes new networks.",
    .flags = FLAGS,
};

static void add_setting(Run *run, const char *change) {
    OlError error;
    if (!ol_settings_parse(run->settings, &run->setting_count, (char *)change, error.text,
                           sizeof error.text) ||
        !ol_brain_check(&OL_OUTLAST, (OlSettings){run->settings, run->setting_count}, error.text,
                        sizeof error.text)) {
        ol_die(OL_EXIT_BAD_USAGE, "%s", error.text);
    }
}

static void look(void *context, const OlPlayback *playback) {
    Run *run = context;
    ol_measure_turn(&run->metrics, playback);
    if (run->samples) {
        ol_sample_turn(&run->sampler, playback);
    }
}

static void play_back(Run *run, const char *path) {
    OlLoadedGame game = {0};
    OlError error;
    if (!ol_recording_read(path, ol_loaded_sink(&game), &error)) {
        ol_die(EXIT_FAILURE, "%s", error.text);
    }
    if (run->samples) {
        run->sampler = ol_sample_files_open(run->samples);
    }
    // Neighbouring seats often hold similar bots.
    const int stride = game.seat_count % SEAT_STRIDE == 0 ? 1 : SEAT_STRIDE;
    for (int i = 0; i < run->seats && i < game.seat_count; i++) {
        ol_play_back(&game, (game.our_seat + i * stride) % game.seat_count,
                     (OlSettings){run->settings, run->setting_count}, run->weights, look, run);
    }
    if (run->samples) {
        ol_sample_files_finish(&run->sampler, run->samples, &game, run->weights);
    }
    ol_loaded_free(&game);
}

int main(int argc, char **argv) {
    static Run run = {.seats = USUAL_SEATS, .weights = &OL_SHIPPED_WEIGHTS};
    ol_check_stdout_at_exit();
    const int first = ol_read_flags(&USAGE, &run, argc, argv);
    if (first == argc || (run.samples && first + 1 < argc)) {
        ol_die(OL_EXIT_BAD_USAGE, "name %s recording; see --help",
               run.samples ? "one" : "at least one");
    }
    for (int i = 0; i < run.changes.count; i++) {
        add_setting(&run, run.changes.items[i]);
    }
    OlError error;
    OlWeights *loaded = NULL;
    if (run.weights_path) {
        run.weights = loaded = ol_weights_load(run.weights_path, &OL_OUTLAST, &error);
        if (!loaded) {
            ol_die(OL_EXIT_BAD_USAGE, "%s", error.text);
        }
    }
    for (int i = first; i < argc; i++) {
        play_back(&run, argv[i]);
    }
    ol_metrics_print(&run.metrics, stdout);
    ol_weights_free(loaded);
    return EXIT_SUCCESS;
}
