#include "lineup.h"

#include "arena/system/memory.h"
#include "brains.h"
#include "protocol/host/parts.h"
#include "strategy/core/settings.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WEIGHTS_KEY "weights="

bool ol_names_brain(const char *text) {
    OlError unknown;
    char name[OL_NAME_BYTES];
    const int length = (int)strcspn(text, ":+");
    snprintf(name, sizeof name, "%.*s", length, text);
    return ol_brain_named(name, &unknown) && (!text[length] || access(text, F_OK) != 0);
}

bool ol_add_change(OlEntrants *entrants, OlChanges *changes, int first, const char *text,
                   OlError *error) {
    char *kept = ol_entrants_keep_text(entrants, text);
    if (strncmp(kept, WEIGHTS_KEY, strlen(WEIGHTS_KEY)) == 0) {
        changes->weights_path = kept + strlen(WEIGHTS_KEY);
        changes->weights = ol_entrants_load_weights(entrants, changes->weights_path, error);
        return changes->weights != NULL;
    }
    int count = changes->setting_count - first;
    const bool sound =
        ol_settings_parse(changes->settings + first, &count, kept, error->text, sizeof error->text);
    changes->setting_count = first + count;
    return sound;
}

static bool read_player(OlEntrants *entrants, char *text, OlPlayer *player, OlError *error) {
    ol_copy_name(player->name, text);
    player->brain = ol_brain_named(strsep(&text, ":"), error);
    OlChanges own = {0};
    bool sound = player->brain != NULL;
    while (sound && text) {
        sound = ol_add_change(entrants, &own, 0, strsep(&text, ":"), error);
    }
    memcpy(player->settings, own.settings, sizeof player->settings);
    player->setting_count = own.setting_count;
    player->weights = own.weights;
    player->weights_path = own.weights_path;
    return sound;
}

// Cuts a ":N" off the text. 0 if that is no count.
static int take_copies(char *text, OlError *error) {
    char *colon = strrchr(text, ':'), *end = NULL;
    if (!colon || strchr(colon, '=') || isalpha((unsigned char)colon[1])) {
        return 1;
    }
    *colon = '\0';
    const long copies = strtol(colon + 1, &end, 10);
    ol_fail(error, "the count after a colon takes a whole number from 1 to %d, not \"%s\"",
            OL_MAX_BOTS, colon + 1);
    return !*end && copies >= 1 && copies <= OL_MAX_BOTS ? (int)copies : 0;
}

static bool add_side(OlEntrants *entrants, char *text, int team_size, OlError *error) {
    const int copies = take_copies(text, error);
    int named = 1;
    for (const char *plus = text; (plus = strchr(plus, '+')); plus++) {
        named++;
    }
    OlEntrant *side = ol_entrants_add(entrants, "");
    side->bot_count = named > 1 ? named : team_size;
    side->brains = ol_array(side->bot_count, sizeof *side->brains);
    ol_copy_name(side->name, text);
    ol_copy_name(side->version, OUTLAST_VERSION);
    for (int i = 0; i < side->bot_count; i++) {
        if (i >= named) {
            side->brains[i] = side->brains[0];
        } else if (!copies || !read_player(entrants, strsep(&text, "+"), &side->brains[i], error)) {
            return false;
        }
    }
    snprintf(side->checksum, sizeof side->checksum, "%s", ol_brain_checksum(side->brains->brain));
    const bool sound = ol_entrant_change(side, NULL, error);
    for (int i = 1; i < copies; i++) {
        OlEntrant *copy = ol_entrants_add(entrants, "");
        ol_entrant_free(copy);
        *copy = ol_entrant_copy(copy - 1);
    }
    return sound;
}

bool ol_add_brains(OlEntrants *entrants, const char *list, int team_size, OlError *error) {
    for (char *rest = ol_entrants_keep_text(entrants, list); rest;) {
        rest += strspn(rest, " ");
        if (!add_side(entrants, strsep(&rest, ","), team_size, error)) {
            return false;
        }
    }
    return true;
}

OlBattle ol_battle_of_all(OlEntrants *entrants, int rounds, uint64_t seed) {
    assert(entrants->count > 0 && entrants->count <= OL_MAX_BOTS);
    OlBattle battle = {.seed = seed, .rounds = rounds, .side_count = entrants->count};
    entrants->items[0].under_test = true;
    for (int i = 0; i < entrants->count; i++) {
        battle.sides[i] = &entrants->items[i];
    }
    return battle;
}
