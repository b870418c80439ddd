#include "arena/run/entrant.h"

#include "arena/run/programs.h"
#include "arena/run/sources.h"
#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "bot/weights_file.h"
#include "protocol/host/parts.h"
#include "strategy/core/settings.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void put_settings(Brain *brain, const OlSetting *settings, int count) {
    char error[512];
    brain->player.settings.items = brain->settings;
    for (int i = 0; i < count; i++) {
        if (!ol_settings_put(brain->settings, &brain->player.settings.count, settings[i], error,
                             sizeof error)) {
            ol_die(OL_EXIT_BAD_USAGE, "%s", error);
        }
    }
    ol_require_sound(brain->player);
}

// Other weights make another version, so that runs with different ones do not merge.
static void keep_weights(Entrant *entrant, Brain *brain) {
    char checksum[OL_CHECKSUM_BYTES];
    ol_weights_checksum(brain->player.weights, checksum);
    snprintf(entrant->version, sizeof entrant->version, OUTLAST_VERSION "+%s", checksum);
    brain->player.weights_path = copy_as(brain->player.weights_path, checksum);
}

Entrant entrant_of_brains(const BattleOptions *options, const OlEntrant *bots, int count) {
    Entrant entrant = {
        .path = ol_must(strdup("")), .bot_count = count, .brains = ol_array(count, sizeof(Brain))};
    ol_copy_name(entrant.name, bots->team_name[0] ? bots->team_name : bots->name);
    ol_copy_name(entrant.version, options->robocode ? "" : OUTLAST_VERSION);
    for (int i = 0; i < count; i++) {
        Brain *brain = &entrant.brains[i];
        brain->player = bots[i].player;
        brain->player.settings.count = 0;
        put_settings(brain, bots[i].player.settings.items, bots[i].player.settings.count);
        if (brain->player.weights) {
            keep_weights(&entrant, brain);
        }
    }
    return entrant;
}

static uint64_t stamp_of(const Entrant *entrant) {
    return entrant->directory.json ? bot_directory_stamp(&entrant->directory)
                                   : file_stamp(entrant->path);
}

static Entrant entrant_at(const char *path) {
    char *absolute = realpath(path, NULL);
    Entrant entrant = {.path = absolute ? absolute : ol_must(strdup(path)), .bot_count = 1};
    const char *slash = strrchr(entrant.path, '/');
    ol_copy_name(entrant.name, slash && slash[1] ? slash + 1 : path);
    return entrant;
}

Entrant entrant_of_robot(const char *path) {
    Entrant entrant = entrant_at(path);
    entrant.stamp = stamp_of(&entrant);
    return entrant;
}

Entrant entrant_of_directory(const BattleOptions *options, const char *path) {
    Entrant entrant = entrant_at(path);
    BotDirectory *directory = &entrant.directory;
    if (access(path, F_OK) == 0 && !is_directory(path)) {
        ol_fail(&entrant.problem, "%s is not a bot's directory%s", path,
                strstr(path, ".jar") ? "; a classic robot needs --robocode" : "");
    } else if (bot_directory_open(directory, copy_if_built(options, entrant.path),
                                  &entrant.problem)) {
        ol_copy_name(entrant.name, bot_directory_text(directory, "name"));
        ol_copy_name(entrant.version, bot_directory_text(directory, "version"));
        entrant.bot_count = directory->member_count ? directory->member_count : 1;
        entrant.stamp = stamp_of(&entrant);
    }
    return entrant;
}

void entrant_close(Entrant *entrant) {
    for (int i = 0; entrant->brains && i < entrant->bot_count; i++) {
        ol_weights_free(entrant->brains[i].weights);
    }
    bot_directory_close(&entrant->directory);
    free(entrant->brains);
    free(entrant->path);
}

void entrant_change(Entrant *entrant, const Changes *changes) {
    if (!entrant->brains && (changes->setting_count > 0 || changes->weights_path)) {
        ol_die(OL_EXIT_BAD_USAGE, "parameters and weights are for our brains, which %s is not",
               entrant->path);
    }
    for (int i = 0; entrant->brains && i < entrant->bot_count; i++) {
        Brain *brain = &entrant->brains[i];
        if (changes->weights_path) {
            ol_weights_free(brain->weights);
            brain->player.weights = brain->weights = ol_require_weights(changes->weights_path);
            brain->player.weights_path = changes->weights_path;
        }
        put_settings(brain, changes->settings, changes->setting_count);
        if (changes->weights_path) {
            keep_weights(entrant, brain);
        }
    }
}

OlSettings entrant_settings(const Entrant *entrant) {
    return entrant->brains ? entrant->brains[0].player.settings : (OlSettings){0};
}

bool entrant_has_changed(const Entrant *entrant) { return stamp_of(entrant) != entrant->stamp; }

void label_participant(const Entrant *entrant, OlParticipant *participant) {
    const bool in_team = participant->team_id != OL_NO_TEAM;
    participant->ours = entrant->under_test;
    if (entrant->label[0]) {
        ol_copy_name(in_team ? participant->team_name : participant->name, entrant->label);
    }
    if (entrant->brains) {
        ol_copy_name(in_team ? participant->team_version : participant->version, entrant->version);
    }
}
