#include "entrant.h"

#include "arena/system/memory.h"
#include "bot/weights_file.h"
#include "protocol/host/parts.h"
#include "strategy/core/settings.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

OlEntrant *ol_entrants_add(OlEntrants *entrants, const char *path) {
    entrants->items = ol_grow(entrants->items, entrants->count, sizeof *entrants->items);
    entrants->items[entrants->count] = (OlEntrant){.path = ol_must(strdup(path))};
    return &entrants->items[entrants->count++];
}

void ol_entrants_free(OlEntrants *entrants) {
    for (int i = 0; i < entrants->count; i++) {
        ol_entrant_free(&entrants->items[i]);
    }
    for (int i = 0; i < entrants->text_count; i++) {
        free(entrants->texts[i]);
    }
    for (int i = 0; i < entrants->weights_count; i++) {
        ol_weights_free(entrants->weights[i]);
    }
    free(entrants->items);
    free(entrants->texts);
    free(entrants->weights);
}

char *ol_entrants_keep_text(OlEntrants *entrants, const char *text) {
    entrants->texts = ol_grow(entrants->texts, entrants->text_count, sizeof(void *));
    return entrants->texts[entrants->text_count++] = ol_must(strdup(text));
}

const OlWeights *ol_entrants_load_weights(OlEntrants *entrants, const char *path, OlError *error) {
    entrants->weights = ol_grow(entrants->weights, entrants->weights_count, sizeof(OlWeights *));
    return entrants->weights[entrants->weights_count++] = ol_weights_load(path, NULL, error);
}

OlEntrant ol_entrant_copy(const OlEntrant *entrant) {
    assert(entrant->brains);
    OlEntrant copy = *entrant;
    copy.path = ol_must(strdup(entrant->path));
    copy.brains = ol_array(entrant->bot_count, sizeof *copy.brains);
    memcpy(copy.brains, entrant->brains, (size_t)entrant->bot_count * sizeof *copy.brains);
    return copy;
}

void ol_entrant_free(OlEntrant *entrant) {
    free(entrant->brains);
    free(entrant->path);
}

static bool change_player(OlPlayer *player, const OlChanges *changes, OlError *error) {
    for (int i = 0; changes && i < changes->setting_count; i++) {
        if (!ol_settings_put(player->settings, &player->setting_count, changes->settings[i],
                             error->text, sizeof error->text)) {
            return false;
        }
    }
    if (changes && changes->weights) {
        player->weights = changes->weights;
        player->weights_path = changes->weights_path;
    }
    char reason[sizeof error->text / 2];
    if (player->weights &&
        !ol_brain_check_weights(player->brain, player->weights, reason, sizeof reason)) {
        return ol_fail(error, "%s: %s", player->weights_path, reason);
    }
    return ol_brain_check(player->brain, ol_player_settings(player), error->text,
                          sizeof error->text);
}

bool ol_entrant_change(OlEntrant *entrant, const OlChanges *changes, OlError *error) {
    entrant->changes = changes;
    if (!entrant->brains && changes && (changes->setting_count > 0 || changes->weights)) {
        return ol_fail(error, "parameters and weights are for our brains, which %s is not",
                       entrant->path);
    }
    for (int i = 0; entrant->brains && i < entrant->bot_count; i++) {
        if (!change_player(&entrant->brains[i], changes, error)) {
            return false;
        }
        // Other weights make another version, so that runs with different ones do not merge.
        if (entrant->brains[i].weights) {
            char checksum[OL_CHECKSUM_BYTES];
            ol_weights_checksum(entrant->brains[i].weights, checksum);
            snprintf(entrant->version, sizeof entrant->version, OUTLAST_VERSION "+%s", checksum);
        }
    }
    return true;
}

void ol_label_participant(const OlEntrant *entrant, OlParticipant *participant) {
    const bool in_team = participant->team_id != OL_NO_TEAM;
    participant->ours = entrant->under_test;
    if (entrant->label[0]) {
        ol_copy_name(in_team ? participant->team_name : participant->name, entrant->label);
    }
    if (entrant->brains) {
        ol_copy_name(in_team ? participant->team_version : participant->version, entrant->version);
    }
}
