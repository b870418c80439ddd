#include "arena/controller/robocode.h"

#include "arena/classic/venue.h"
#include "arena/common/arguments.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

// With no opponents named, the first of these fill the game.
static const char *const SAMPLES[] = {
    "sample.Walls",   "sample.SpinBot",   "sample.Corners",      "sample.Crazy",      "sample.Fire",
    "sample.RamFire", "sample.TrackFire", "sample.MyFirstRobot", "sample.VelociRobot"};

static void choose_opponents(const BattleOptions *options, OlMatchSetup *match) {
    const OlGameType *game = options->game;
    const bool named = options->opponent_count > 0;
    match->opponents = named ? options->opponents : SAMPLES;
    match->opponent_count = named ? options->opponent_count : game->sides - 1;
    if (game->team_size > 1) {
        ol_die(OL_EXIT_BAD_USAGE, "--robocode fights single robots, so it cannot play %s",
               game->name);
    }
    if (game->fixed_sides && match->opponent_count != game->sides - 1) {
        ol_die(OL_EXIT_BAD_USAGE, "%s takes %d opponent, not %d", game->name, game->sides - 1,
               match->opponent_count);
    }
    if (match->opponent_count >= OL_MAX_BOTS) {
        ol_die(OL_EXIT_BAD_USAGE, "a battle takes at most %d opponents", OL_MAX_BOTS - 1);
    }
}

bool fight_in_robocode(const BattleOptions *options, OlStats *stats, bool (*interrupted)(void)) {
    char jar[OL_PATH_BYTES + sizeof "/outlast-classic.jar"];
    snprintf(jar, sizeof jar, "%s/outlast-classic.jar", options->build_directory);
    OlClassicRun run = {.match = {.adapter_jar = jar,
                                  .brain = {options->ours.brain, options->ours.settings,
                                            options->seed, options->turn_timeout_us},
                                  .our_name = options->ours.brain->name,
                                  .game_type = options->game->name,
                                  .width = options->game->width,
                                  .height = options->game->height,
                                  .rounds = options->rounds,
                                  .patience_ms = OL_CLASSIC_PATIENCE_MS},
                        .battles = options->battles,
                        .record_directory = options->record_directory,
                        .interrupted = interrupted};
    choose_opponents(options, &run.match);
    if (access(jar, R_OK) != 0) {
        ol_die(EXIT_FAILURE, "%s is missing; arena/battle --robocode builds it", jar);
    }
    fprintf(
        stderr,
        "Starting %d robots in classic Robocode (--seed %" PRIu64 ")\n"
        "Its sandbox is off, so a robot can do all that you can: run only jars that you trust.\n",
        run.match.opponent_count + 1, options->seed);
    return ol_classic_fight(&run, stats);
}
