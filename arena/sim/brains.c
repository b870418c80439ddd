#include "brains.h"

#include "arena/system/arguments.h"
#include "bot/weights_file.h"
#include "strategy/brains/catalogue.h"
#include "strategy/core/settings.h"

#include <stdio.h>
#include <string.h>

enum { ERROR_BYTES = 512 };

static const OlBrainType *const *offered;

void ol_offer_brains(const OlBrainType *const *brains) { offered = brains; }

static bool is_offered(const char *name) {
    for (int i = 0; offered && offered[i]; i++) {
        if (strcmp(offered[i]->name, name) == 0) {
            return true;
        }
    }
    return false;
}

const OlBrainType *ol_known_brain(int index) {
    for (int i = 0; offered && offered[i]; i++) {
        if (index-- == 0) {
            return offered[i];
        }
    }
    for (int i = 0; OL_BRAINS[i]; i++) {
        if (!is_offered(OL_BRAINS[i]->name) && index-- == 0) {
            return OL_BRAINS[i];
        }
    }
    return NULL;
}

const OlBrainType *ol_require_brain(const char *name) {
    char known[ERROR_BYTES] = "";
    const OlBrainType *brain;
    for (int i = 0; (brain = ol_known_brain(i)) != NULL; i++) {
        if (strcmp(brain->name, name) == 0) {
            return brain;
        }
        const size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", brain->name);
    }
    ol_die(OL_EXIT_BAD_USAGE, "there is no brain \"%s\"; the brains are %s", name, known);
}

OlWeights *ol_require_weights(const char *path) {
    OlError error;
    OlWeights *weights = ol_weights_load(path, NULL, &error);
    if (!weights) {
        ol_die(OL_EXIT_BAD_USAGE, "%s", error.text);
    }
    return weights;
}

void ol_require_sound(OlPlayer player) {
    char error[ERROR_BYTES];
    if (!ol_brain_check(player.brain, player.settings, error, sizeof error)) {
        ol_die(OL_EXIT_BAD_USAGE, "%s", error);
    }
    if (player.weights &&
        !ol_brain_check_weights(player.brain, player.weights, error, sizeof error)) {
        ol_die(OL_EXIT_BAD_USAGE, "%s: %s", player.weights_path, error);
    }
}

void ol_require_setting(OlSetting items[OL_MAX_PARAMS], int *count, char *text) {
    char error[ERROR_BYTES];
    if (!ol_settings_parse(items, count, text, error, sizeof error)) {
        ol_die(OL_EXIT_BAD_USAGE, "%s", error);
    }
}

const char *ol_weights_path_in(const char *text) {
    static const char KEY[] = "weights=";
    return strncmp(text, KEY, strlen(KEY)) == 0 ? text + strlen(KEY) : NULL;
}
