#include "saved.h"

#include "arena/results/figures.h"
#include "arena/results/merge.h"
#include "arena/results/totals_json.h"
#include "arena/system/memory.h"
#include "ranking.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { ITEM_BYTES = 16 }; // of a list of shares or counts

// The two lists grow with the square of the pool and are saved after every battle, so they are
// printed here: a cJSON item for each pair would take most of the time.
static void add_pairwise(cJSON *bot, const OlRank *ranks, int place, int count) {
    int *counts = ol_array(count, sizeof *counts);
    double *means = ol_array(count, sizeof *means);
    ol_pairwise_means(ranks[place].meetings, count, counts, means);
    char *shares = ol_array(count + 1, ITEM_BYTES), *meetings = ol_array(count + 1, ITEM_BYTES);
    char *share = shares, *meeting = meetings;
    for (int i = 0; i < count; i++) {
        const int other = ranks[i].standing.index;
        *share++ = *meeting++ = i ? ',' : '[';
        if (counts[other]) {
            const int hundredths = (int)lround(100 * ol_clamp(means[other], 0, 100));
            share += snprintf(share, ITEM_BYTES, "%d.%02d", hundredths / 100, hundredths % 100);
            meeting += snprintf(meeting, ITEM_BYTES, "%d", counts[other]);
        } else {
            share = stpcpy(share, "null");
            *meeting++ = '0';
        }
    }
    *share = *meeting = ']';
    cJSON_AddRawToObject(bot, "pairwise", shares);
    cJSON_AddRawToObject(bot, "meetings", meetings);
    free(shares);
    free(meetings);
    free(counts);
    free(means);
}

static void add_rank(cJSON *bot, const OlRumble *rumble, const OlRank *rank) {
    ol_add_estimate(bot, "aps", rank->aps);
    cJSON_AddItemToObject(bot, "survival_rate", ol_figure(rank->survival));
    cJSON_AddNumberToObject(bot, "battles", rank->battles);
    const char *cause = ol_rumble_left_out(rumble, rank->standing.index);
    cJSON_AddItemToObject(bot, "left_out", cause ? cJSON_CreateString(cause) : cJSON_CreateNull());
}

static void add_setup(cJSON *json, const OlRumble *rumble) {
    const OlRumbleSetup *setup = ol_rumble_setup(rumble);
    ol_json_add_seed(json, setup->seed);
    cJSON_AddNumberToObject(json, "sides", setup->sides);
    cJSON_AddNumberToObject(json, "rounds", setup->rounds);
    cJSON_AddNumberToObject(json, "battles", setup->battles);
    cJSON_AddNumberToObject(json, "remaining", ol_rumble_remaining(rumble));
    cJSON_AddBoolToObject(json, "subject", setup->has_subject);
    cJSON *entries = cJSON_AddArrayToObject(json, "entries");
    for (int i = 0; i < setup->entry_count; i++) {
        cJSON *entry = ol_json_append_object(entries);
        cJSON_AddStringToObject(entry, "label", setup->entries[i].label);
        cJSON_AddStringToObject(entry, "name", setup->entries[i].name);
        cJSON_AddStringToObject(entry, "version", setup->entries[i].version);
        cJSON_AddStringToObject(entry, "path", setup->entries[i].path);
        cJSON_AddStringToObject(entry, "authors", setup->entries[i].authors);
        cJSON_AddBoolToObject(entry, "passed_over", setup->entries[i].passed_over);
    }
}

cJSON *ol_rumble_to_json(const OlRumble *rumble) {
    const OlTotals *totals = ol_rumble_totals(rumble);
    OlRank *ranks = ol_ranking_create(rumble);
    OlStanding *standings = ol_array(totals->row_count, sizeof *standings);
    for (int i = 0; i < totals->row_count; i++) {
        standings[i] = ranks[i].standing;
    }
    cJSON *json = ol_must(ol_totals_to_json(totals, standings, true));
    int place = 0;
    for (cJSON *bot = ol_json_field(json, "bots")->child; bot; bot = bot->next, place++) {
        add_rank(bot, rumble, &ranks[place]);
        add_pairwise(bot, ranks, place, totals->row_count);
    }
    int index = 0;
    for (cJSON *item = ol_json_field(json, "per_battle")->child; item; item = item->next) {
        const OlRumbleBattle battle = ol_rumble_battles(rumble)[index++];
        cJSON_AddNumberToObject(item, "number", battle.number + 1);
        if (battle.recording) {
            cJSON_AddStringToObject(item, "recording", battle.recording);
        }
    }
    add_setup(cJSON_AddObjectToObject(json, "rumble"), rumble);
    free(standings);
    ol_ranking_destroy(ranks, rumble);
    return json;
}

// Its texts point into the tree. The caller frees the entries.
static OlRumbleSetup read_setup(OlJsonReader *reader, const cJSON *json, const OlTotals *totals) {
    OlRumbleSetup setup = {
        .venue = totals->venue, .game = totals->game, .settings = totals->settings};
    setup.seed = strtoull(ol_json_string(reader, json, "seed"), NULL, 10);
    setup.sides = ol_json_int(reader, json, "sides", 2, OL_MAX_BOTS);
    setup.rounds = ol_json_int(reader, json, "rounds", 1, INT_MAX);
    setup.battles = ol_json_int(reader, json, "battles", 1, OL_MAX_RUMBLE_BATTLES);
    setup.has_subject = ol_json_flag(reader, json, "subject");
    const cJSON *list = ol_json_array(reader, json, "entries");
    OlEntry *entries = ol_array(cJSON_GetArraySize(list), sizeof *entries);
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        OlEntry *entry = &entries[setup.entry_count++];
        entry->name = ol_json_string(reader, item, "name");
        entry->version = ol_json_string(reader, item, "version");
        entry->path = ol_json_string(reader, item, "path");
        entry->authors = ol_json_optional_string(reader, item, "authors");
        entry->passed_over = ol_json_flag(reader, item, "passed_over");
        snprintf(entry->label, sizeof entry->label, "%s", ol_json_string(reader, item, "label"));
    }
    setup.entries = entries;
    return setup;
}

static bool restore(OlRumble *rumble, const cJSON *json, const OlTotals *totals, OlError *error) {
    OlJsonReader reader = {0};
    OlRumbleBattle *battles = ol_array(totals->battles.count, sizeof *battles), *battle = battles;
    for (const cJSON *item = ol_json_field(json, "per_battle")->child; item; item = item->next) {
        const char *recording = ol_json_optional_string(&reader, item, "recording");
        *battle++ = (OlRumbleBattle){ol_json_int(&reader, item, "number", 1, INT_MAX) - 1,
                                     recording[0] ? recording : NULL};
    }
    ol_fail(error, "it is not a rumble's results: %s", reader.problem);
    const bool sound = !reader.failed && ol_rumble_add_all(rumble, battles, totals, error);
    free(battles);
    const OlRow *row = totals->rows;
    for (const cJSON *bot = ol_json_field(json, "bots")->child; bot && sound;
         bot = bot->next, row++) {
        const char *cause = cJSON_GetStringValue(ol_json_field(bot, "left_out"));
        if (cause) {
            ol_rumble_leave_out(rumble, ol_totals_find_row(ol_rumble_totals(rumble), &row->side),
                                cause);
        }
    }
    return sound;
}

OlRumble *ol_rumble_from_json(const cJSON *json, OlError *error) {
    OlJsonReader reader = {0};
    const cJSON *saved_setup = ol_json_object(&reader, json, "rumble");
    OlTotals totals = ol_totals_from_json(&reader, json);
    OlRumbleSetup setup = read_setup(&reader, saved_setup, &totals);
    ol_fail(error, "it is not a rumble's results: %s", reader.problem);
    OlRumble *rumble = reader.failed ? NULL : ol_rumble_create(&setup, error);
    if (rumble && !restore(rumble, json, &totals, error)) {
        ol_rumble_destroy(rumble);
        rumble = NULL;
    }
    free((void *)setup.entries);
    ol_totals_free(&totals);
    return rumble;
}

static bool has_played(const OlRumble *rumble, int entry) {
    return ol_rumble_totals(rumble)->rows[entry].tallies[OL_TALLY_ROUNDS] > 0;
}

// Entries are matched by their places in the draw, so a label may have changed.
static bool add_battles(OlRumble *rumble, const OlRumble *part, bool lets_mend, OlError *error) {
    const OlRumbleSetup *theirs = ol_rumble_setup(part), *ours = ol_rumble_setup(rumble);
    bool same = ol_same_draw(theirs, ours, error) &&
                ol_require_same("setup", theirs->settings, ours->settings, error);
    OlTotals totals = *ol_rumble_totals(part);
    totals.row_count = ol_drawn_entries(theirs);
    totals.rows = ol_array(totals.row_count, sizeof *totals.rows);
    for (int i = 0; same && i < totals.row_count; i++) {
        same = (lets_mend && !has_played(part, i) && theirs->entries[i].path[0] &&
                strcmp(theirs->entries[i].path, ours->entries[i].path) == 0) ||
               ol_same_entry(part, rumble, i, error);
        totals.rows[i] = ol_rumble_totals(part)->rows[i];
        memcpy(totals.rows[i].side.name, ol_rumble_totals(rumble)->rows[i].side.name,
               OL_LABEL_BYTES);
    }
    same = same && ol_rumble_add_all(rumble, ol_rumble_battles(part), &totals, error);
    free(totals.rows);
    return same;
}

OlRumble *ol_rumble_resume(const OlRumble *saved, const OlRumbleSetup *setup, OlError *error) {
    OlRumbleSetup longer = *setup;
    const int planned = ol_rumble_setup(saved)->battles;
    longer.battles = setup->battles > planned ? setup->battles : planned;
    OlRumble *rumble = ol_rumble_create(&longer, error);
    if (rumble && !add_battles(rumble, saved, true, error)) {
        ol_rumble_destroy(rumble);
        return NULL;
    }
    return rumble;
}

bool ol_rumble_merge(OlRumble *rumble, const OlRumble *part, OlError *error) {
    const bool added = add_battles(rumble, part, false, error);
    for (int i = 0; added && i < ol_drawn_entries(ol_rumble_setup(part)); i++) {
        if (ol_rumble_left_out(part, i)) {
            ol_rumble_leave_out(rumble, i, ol_rumble_left_out(part, i));
        }
    }
    return added;
}
