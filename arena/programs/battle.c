// outlast-battle, the program behind arena/battle.
#include "arena/recording/recording.h"
#include "arena/run/rumble.h"
#include "arena/run/rumble_files.h"
#include "arena/run/standings.h"
#include "arena/system/arguments.h"
#include "arena/system/listen.h"
#include "arena/system/output.h"
#include "arena/system/processes.h"
#include "arena/system/sockets.h"
#include "arena/venues/tank_royale/booting.h"

#include <stdlib.h>

enum { EXIT_BY_SIGNAL = 128, ERROR_BYTES = 512 };

// Makes it if need be, so that a bad one is refused before the first battle.
static void require_directory(const char *flag, const char *directory) {
    char error[ERROR_BYTES];
    if (directory && !ol_can_record(directory, error, sizeof error)) {
        ol_die(OL_EXIT_BAD_USAGE, "%s: %s", flag, error);
    }
}

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && value[0];
}

// Returns the socket on which each battle in turn serves the player.
static int invite_browser(void) {
    const int listener = listen_on_loopback();
    char address[64];
    snprintf(address, sizeof address, "http://" OL_LOOPBACK ":%d/", ol_own_address(listener).port);
    fprintf(stderr, "Watch at %s (the battle waits for it)\n", address);
    if (is_set("BROWSER")) {
        // Unquoted, since it may have arguments of its own.
        ol_spawn_detached((const char *const[]){"sh", "-c", "exec $BROWSER \"$0\"", address, NULL});
    } else if (is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")) {
        ol_spawn_detached((const char *const[]){"xdg-open", address, NULL});
    }
    return listener;
}

static bool fight(const BattleOptions *options) {
    static bool (*const MODES[])(const Run *) = {
        [STANDINGS] = run_standings, [AB_TEST] = run_ab_test, [RUMBLE] = run_rumble};
    clear_booter_variables();
    Run run = {.options = options, .programs = copy_programs(options), .watch_listener = -1};
    run.entrants = entrants_create(options, &run.programs);
    require_directory("--record", options->record_directory);
    require_directory("--logs", options->log_directory);
    if (options->robocode) {
        fputs(
            "Classic Robocode's sandbox is off, so a robot can do all that you can: run only jars "
            "that you trust.\n",
            stderr);
    }
    if (options->watch) {
        run.watch_listener = invite_browser();
    }
    const bool complete = MODES[options->mode](&run);
    entrants_destroy(run.entrants);
    return complete;
}

int main(int argc, char **argv) {
    static BattleOptions options;
    ol_check_stdout_at_exit();
    parse_battle_options(&options, argc, argv);
    ol_catch_stop_signals();
    const bool complete = options.mode == COMPARISON ? compare_rumbles(&options)
                          : options.mode == MERGE    ? merge_rumbles(&options)
                                                     : fight(&options);
    if (ol_stop_signal()) {
        fputs("Interrupted\n", stderr);
        return EXIT_BY_SIGNAL + ol_stop_signal();
    }
    return complete ? EXIT_SUCCESS : EXIT_FAILURE;
}
