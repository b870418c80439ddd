// prove SERIES [DIRECTORY]: records that many series of games on the official server in
// TANK_ROYALE_JARS and replays each on ours. The recordings stay in DIRECTORY, if one is given.
// prove --replay FILE...: replays recordings.
#include "tests/arena/proof/proof.h"

#include "arena/system/arguments.h"
#include "arena/system/processes.h"
#include "arena/venues/tank_royale/jars.h"
#include "bot/system.h"

#include <stdlib.h>
#include <string.h>

enum { EXIT_SKIPPED = 77, TRIES = 10, SERIES_PER_FULL_GAME = 10 };

// Small arenas and quick guns make for much trouble in few turns.
static const Plan PLANS[] = {
    {"duel", 400, 400, 1, 15, 2, "--", 0.05, false},
    {"melee", 430, 400, 3, 10, 1, "------", 0.03, false},
    {"teams", 400, 450, 0.7, 10, 1, "aAbb-", 0.05, false},
    {"disabled", 400, 400, 3, 30, 2, "---", 0, true},
};
static const Plan FULL_GAME = {"full", 1000, 1000, 0.1, 450, 1, "----------", 0, false};

static bool replay_file(const char *path, Tally *tally) {
    cJSON *recording = load_recording(path);
    const bool agrees = replay_game(recording, tally, stdout);
    cJSON_Delete(recording);
    if (!agrees) {
        printf("%s DIFFERS\n", path);
    }
    fflush(stdout);
    return agrees;
}

static bool prove(int port, const Plan *plan, const char *directory, int series, Tally *tally) {
    char path[OL_PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s-%d.jsonl.gz", directory, plan->name, series);
    int tries = 1;
    while (!record_game(port, plan, ol_fresh_seed() + (uint64_t)series, path)) {
        printf("%s: a bot missed a turn, so the game is played again\n", path);
        if (++tries > TRIES) {
            ol_die(EXIT_FAILURE, "this machine is too busy for the bots to answer in time");
        }
    }
    return replay_file(path, tally);
}

static int replay_files(char **paths) {
    Tally tally = {0};
    int failures = 0;
    for (; *paths; paths++) {
        failures += !replay_file(*paths, &tally);
    }
    report_coverage(&tally, stdout);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--replay") == 0) {
        return replay_files(argv + 2);
    }
    const char *jars = getenv("TANK_ROYALE_JARS");
    if (!jars || !jars[0]) {
        puts("skipped: TANK_ROYALE_JARS names no folder of official jars");
        return EXIT_SKIPPED;
    }
    const int count = ol_argument_int("SERIES", argc > 1 ? argv[1] : "", 1, 100000);
    const char *directory = argc > 2 ? argv[2] : ol_scratch_path(".");
    const int listener = ol_listen(OL_LOOPBACK, 0);
    const int port = ol_own_address(listener).port;
    ol_spawn_official_server(jars, "--tps=-1", listener, 0);

    Tally tally = {0};
    int failures = 0;
    for (int series = 1; series <= count; series++) {
        for (size_t i = 0; i < sizeof PLANS / sizeof *PLANS; i++) {
            failures += !prove(port, &PLANS[i], directory, series, &tally);
        }
        if (series % SERIES_PER_FULL_GAME == 0) {
            failures += !prove(port, &FULL_GAME, directory, series, &tally);
        }
    }
    // A short run cannot be expected to meet every situation.
    const bool covered = report_coverage(&tally, stdout) || count < SERIES_PER_FULL_GAME;
    printf("%d games differ\n", failures);
    return failures == 0 && covered ? EXIT_SUCCESS : EXIT_FAILURE;
}
