// outlast-train: scores the flagship on recorded games, or trains its networks on them.
#include "arena/common/arguments.h"
#include "arena/recording/recording.h"
#include "arena/training/fit.h"
#include "arena/training/hazards.h"
#include "arena/training/metrics.h"
#include "strategy/core/settings.h"
#include "strategy/flagship/outlast.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

static const char USAGE[] =
    "Usage: outlast-train [OPTION]... RECORDING...\n"
    "Replays .battle.gz files from the seats of their bots, through the flagship's own radar,\n"
    "and scores its shot detection, gun and danger model against what really happened.\n\n"
    "  --seats N        seats per recording, from that of the bot under test on (default 3)\n"
    "  --set KEY=VALUE  a parameter of the brain outlast\n"
    "  --weights DIR    also train the networks, and write their three .inc files there\n"
    "  --epochs N       passes over the samples (default 5)\n"
    "  --help\n";

enum { SEAT_STRIDE = 3, HAZARD_EPOCHS = 3 };

typedef struct Session {
    int seats, epochs;
    const char *weights; // a directory, or NULL only to score
    OlSetting settings[OL_MAX_PARAMS];
    int setting_count;

    OlMetrics metrics;
    OlSampler sampler;
    OlEncounters encounters;
} Session;

static void add_setting(Session *session, char *text) {
    char error[512];
    if (!ol_settings_parse(session->settings, &session->setting_count, text, error, sizeof error) ||
        !ol_brain_check(&OL_OUTLAST, (OlSettings){session->settings, session->setting_count}, error,
                        sizeof error)) {
        ol_die(OL_EXIT_BAD_USAGE, "%s", error);
    }
}

static void read_options(int argc, char **argv, Session *session) {
    static const struct option OPTIONS[] = {
        {"seats", required_argument, NULL, 'n'},   {"set", required_argument, NULL, 's'},
        {"weights", required_argument, NULL, 'w'}, {"epochs", required_argument, NULL, 'e'},
        {"help", no_argument, NULL, 'h'},          {0}};
    for (int option = 0; (option = getopt_long(argc, argv, "", OPTIONS, NULL)) != -1;) {
        switch (option) {
        case 'n':
            session->seats = ol_argument_int("--seats", optarg, 1, OL_MAX_BOTS);
            break;
        case 's':
            add_setting(session, optarg);
            break;
        case 'w':
            session->weights = optarg;
            break;
        case 'e':
            session->epochs = ol_argument_int("--epochs", optarg, 1, 1000);
            break;
        default:
            fputs(USAGE, option == 'h' ? stdout : stderr);
            exit(option == 'h' ? EXIT_SUCCESS : OL_EXIT_BAD_USAGE);
        }
    }
    if (optind == argc) {
        ol_die(OL_EXIT_BAD_USAGE, "name at least one recording; see --help");
    }
    if (session->weights && mkdir(session->weights, 0777) != 0 && errno != EEXIST) {
        ol_die(OL_EXIT_BAD_USAGE, "cannot create %s: %s", session->weights, strerror(errno));
    }
}

static void look(void *context, const OlPlayback *seat) {
    Session *session = context;
    ol_measure_turn(&session->metrics, seat);
    if (session->weights) {
        ol_sample_turn(&session->sampler, seat);
    }
}

static void watch(Session *session, const char *path) {
    OlLoadedGame game = {0};
    char error[512];
    if (!ol_recording_read(path, ol_loaded_sink(&game), error, sizeof error)) {
        ol_die(EXIT_FAILURE, "%s", error);
    }
    // Neighbouring seats often hold similar bots.
    const int stride = game.seat_count % SEAT_STRIDE == 0 ? 1 : SEAT_STRIDE;
    for (int i = 0; i < session->seats && i < game.seat_count; i++) {
        ol_play_back(&game, (game.our_seat + i * stride) % game.seat_count,
                     (OlSettings){session->settings, session->setting_count}, look, session);
    }
    if (session->weights) {
        ol_collect_encounters(&game, &session->encounters);
    }
    ol_loaded_free(&game);
}

static void save(const Session *session, const char *name, OlModel *model) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.inc", session->weights, name);
    FILE *out = fopen(path, "w");
    if (out) {
        ol_model_write(model, out);
    }
    if (!out || fclose(out) != 0) {
        ol_die(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
    }
    printf("wrote %s\n", path);
    ol_model_free(model);
}

static void train(Session *session) {
    if (session->sampler.gun.count == 0 || session->sampler.aim.count == 0) {
        ol_die(EXIT_FAILURE, "the recordings hold no shots to learn from");
    }
    OlRandom random = {0};
    OlModel model = ol_model_create(&OL_NETWORKS.hazard, &random);
    ol_fit_hazard(&model, &session->encounters, HAZARD_EPOCHS, &random, stdout);
    save(session, "hazard", &model);

    model = ol_model_create(&OL_NETWORKS.gun, &random);
    ol_fit_forecasts(&model, &session->sampler.gun, false, session->epochs, &random, stdout);
    save(session, "gun", &model);

    model = ol_model_create(&OL_NETWORKS.aim, &random);
    ol_fit_forecasts(&model, &session->sampler.aim, true, session->epochs, &random, stdout);
    save(session, "aim", &model);
}

int main(int argc, char **argv) {
    static Session session = {.seats = 3, .epochs = 5};
    setvbuf(stdout, NULL, _IOLBF, 0);
    read_options(argc, argv, &session);
    for (int i = optind; i < argc; i++) {
        watch(&session, argv[i]);
    }
    ol_metrics_print(&session.metrics, stdout);
    if (session.weights) {
        train(&session);
    }
    ol_data_set_free(&session.sampler.gun);
    ol_data_set_free(&session.sampler.aim);
    free(session.encounters.items);
    return EXIT_SUCCESS;
}
