// outlast-battle, the program behind arena/battle.
#include "arena/run/runner.h"
#include "arena/system/arguments.h"
#include "arena/venues/classic/robocode.h"
#include "arena/venues/simulator/simulation.h"
#include "arena/venues/tank_royale/tank_royale.h"

static const char NOTES[] =
    "A BOT is a side of brains, or a bot's or a team's directory. An OPPONENT is a BOT, a folder "
    "of "
    "them, or a text file that lists them. With none, our brains fill the game. With --merge and "
    "--compare, the operands are JSON files.\n"
    "A plain run has one battle, and the seed is fresh.";

static const OlVenue *choose_venue(const OlRunOptions *options) {
    if (options->robocode) {
#ifdef __linux__
        return &OL_CLASSIC_ROBOCODE;
#else
        ol_die(OL_EXIT_BAD_USAGE, "--robocode needs Linux");
#endif
    }
    return options->simulated  ? &OL_SIMULATOR
           : options->official ? &OL_OFFICIAL_SERVER
                               : &OL_PRACTICE_SERVER;
}

int main(int argc, char **argv) {
    static OlRunOptions defaults = {
        .rounds = 10, // short enough for a first look
        .battles = 1,
        .pairs = 100000,
        .margin = 1, // points of share; the simulator's would take days of real battles
    };
    defaults.seed.value = ol_fresh_seed() % UINT32_MAX; // short enough to retype
    const OlUsage usage = {.program = "outlast-battle",
                           .summary = "fights bots against each other, and prints the standings",
                           .operands = "[OPPONENT]...",
                           .notes = NOTES};
    return ol_run_program(&(OlProgram){usage, &defaults, NULL, choose_venue}, argc, argv);
}
