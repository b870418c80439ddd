// outlast-train: scores the flagship on recorded games, and makes the samples that arena/train
// fits.
#include "arena/recording/recording.h"
#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "arena/system/output.h"
#include "arena/training/metrics.h"
#include "arena/training/sample_files.h"
#include "strategy/core/settings.h"
#include "strategy/flagship/outlast.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <unistd.h>

static const char USAGE[] =
    "Usage: outlast-train [OPTION]... RECORDING...\n"
    "Plays .battle.gz files back to the flagship, through its own radar, and scores its shot\n"
    "detection, gun and danger model against what really happened.\n\n"
    "  --seats N        seats per recording, from that of the bot under test on (default 3)\n"
    "  --set KEY=VALUE  a parameter of the brain outlast\n"
    "  --weights DIR    then has arena/train fit the networks and write DIR/outlast.safetensors\n"
    "  --epochs N       passes over the samples when it does\n"
    "  --samples DIR    writes one recording's samples there, as arena/train has it do\n"
    "  --help\n";

enum { SEAT_STRIDE = 3 };

typedef struct Run {
    int seats;
    OlSetting settings[OL_MAX_PARAMS];
    int setting_count;
    const OlWeights *weights;
    const char *samples; // a directory, or NULL
    bool trains;
    char **handed_over; // arena/train and its arguments
    int handed_count;

    OlMetrics metrics;
    OlSampler sampler;
} Run;

static void hand_over(Run *run, const char *argument) {
    run->handed_over = ol_grow(run->handed_over, run->handed_count, sizeof *run->handed_over);
    run->handed_over[run->handed_count++] = argument ? ol_must(strdup(argument)) : NULL;
}

static void hand_over_option(Run *run, const char *flag) {
    hand_over(run, flag);
    hand_over(run, optarg);
}

static void add_setting(Run *run, char *text) {
    char error[512];
    if (!ol_settings_parse(run->settings, &run->setting_count, text, error, sizeof error) ||
        !ol_brain_check(&OL_OUTLAST, (OlSettings){run->settings, run->setting_count}, error,
                        sizeof error)) {
        ol_die(OL_EXIT_BAD_USAGE, "%s", error);
    }
}

static void read_options(int argc, char **argv, Run *run) {
    static const struct option OPTIONS[] = {{"seats", required_argument, NULL, 'n'},
                                            {"set", required_argument, NULL, 's'},
                                            {"weights", required_argument, NULL, 'w'},
                                            {"epochs", required_argument, NULL, 'e'},
                                            {"samples", required_argument, NULL, 'S'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    hand_over(run, OL_TRAIN_SCRIPT);
    for (int option = 0; (option = getopt_long(argc, argv, "", OPTIONS, NULL)) != -1;) {
        switch (option) {
        case 'n':
            run->seats = ol_argument_int("--seats", optarg, 1, OL_MAX_BOTS);
            hand_over_option(run, "--seats");
            break;
        case 's':
            hand_over_option(run, "--set");
            add_setting(run, optarg);
            break;
        case 'w':
            run->trains = true;
            hand_over_option(run, "--into");
            break;
        case 'e':
            ol_argument_int("--epochs", optarg, 1, 1000);
            hand_over_option(run, "--epochs");
            break;
        case 'S':
            run->samples = optarg;
            break;
        default:
            fputs(USAGE, option == 'h' ? stdout : stderr);
            exit(option == 'h' ? EXIT_SUCCESS : OL_EXIT_BAD_USAGE);
        }
    }
    if (optind == argc || (run->samples && optind + 1 < argc)) {
        ol_die(OL_EXIT_BAD_USAGE, "name %s recording; see --help",
               run->samples ? "one" : "at least one");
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
    char error[512];
    if (!ol_recording_read(path, ol_loaded_sink(&game), error, sizeof error)) {
        ol_die(EXIT_FAILURE, "%s", error);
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
    static Run run = {.seats = 3, .weights = &OL_SHIPPED_WEIGHTS};
    ol_check_stdout_at_exit();
    read_options(argc, argv, &run);
    hand_over(&run, "--recordings");
    for (int i = optind; i < argc; i++) {
        play_back(&run, argv[i]);
        hand_over(&run, argv[i]);
    }
    ol_metrics_print(&run.metrics, stdout);
    if (run.trains && fflush(stdout) == 0) {
        hand_over(&run, NULL);
        setenv("OUTLAST_BUILD", OL_BUILD_FOLDER, true);
        execv(OL_TRAIN_SCRIPT, run.handed_over);
        ol_die(EXIT_FAILURE, "cannot run %s: %s", OL_TRAIN_SCRIPT, strerror(errno));
    }
    return EXIT_SUCCESS;
}
