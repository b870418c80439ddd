#include "arena/venues/tank_royale/admission.h"

#include "arena/run/sources.h"
#include "arena/system/memory.h"
#include "arena/venues/tank_royale/booting.h"
#include "arena/venues/tank_royale/jars.h"
#include "arena/venues/tank_royale/tank_royale.h"
#include "bot/weights_file.h"
#include "protocol/host/parts.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { GUEST_BOT_MB = 150 }; // a Java bot that is compiled as it boots

static bool is_entrant(const char *path) {
    char *absolute = realpath(path, NULL);
    const bool found = absolute && is_bot_directory(absolute);
    free(absolute);
    return found;
}

static void copy_weights(OlPlayer *player) {
    if (player->weights) {
        char checksum[OL_CHECKSUM_BYTES];
        ol_weights_checksum(player->weights, checksum);
        player->weights_path = ol_copy_as(player->weights_path, checksum);
    }
}

static void admit_directory(OlEntrant *entrant) {
    BotDirectory *directory = entrant->admitted = ol_array(1, sizeof *directory);
    if (access(entrant->path, F_OK) == 0 && !is_directory(entrant->path)) {
        ol_fail(&entrant->problem, "%s is not a bot's directory%s", entrant->path,
                strstr(entrant->path, ".jar") ? "; a classic robot needs --robocode" : "");
    } else if (bot_directory_open(directory, entrant->path, &entrant->problem)) {
        ol_copy_name(entrant->name, bot_directory_text(directory, "name"));
        ol_copy_name(entrant->version, bot_directory_text(directory, "version"));
        entrant->bot_count = directory->member_count ? directory->member_count : 1;
    }
}

static void admit(OlRun *run) {
    const char *official = run->options->official;
    if (official) {
        free(ol_find_jar(official, "server"));
        free(ol_find_jar(official, "booter"));
    }
    clear_booter_variables();
    run->programs.bot = ol_copy_program("outlast");
    run->programs.server = official ? NULL : ol_copy_program("outlast-server");
    for (int i = 0; i < run->entrants.count; i++) {
        OlEntrant *entrant = &run->entrants.items[i];
        for (int bot = 0; entrant->brains && bot < entrant->bot_count; bot++) {
            copy_weights(&entrant->brains[bot]);
        }
        if (!entrant->brains && !entrant->problem.text[0]) {
            admit_directory(entrant);
        }
    }
}

static void dismiss(OlEntrant *entrant) {
    if (entrant->admitted) {
        bot_directory_close(entrant->admitted);
        free(entrant->admitted);
    }
}

// A turn has a deadline, so another person's bot must find a core free when it wants one. All our
// brains in a battle need only a fraction of one.
static OlNeeds needs(const OlRun *run, int guests) {
    const int programs = guests + (run->options->official ? 1 : 0);
    const int cores = programs > 0 ? programs : 1;
    return (OlNeeds){cores, cores * GUEST_BOT_MB};
}

#define SERVER(which)                                                                              \
    {                                                                                              \
        .name = which " server", .place = "on the " which " server", .battle_name = "battle-%d",   \
        .rounds_per_report = 1, .steered = true, .is_entrant = is_entrant, .admit = admit,         \
        .dismiss = dismiss, .needs = needs, .word_settings = ol_word_usual_settings,               \
        .fight = fight_in_tank_royale                                                              \
    }

const OlVenue OL_PRACTICE_SERVER = SERVER("practice"), OL_OFFICIAL_SERVER = SERVER("official");
