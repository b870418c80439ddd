#include "stored.h"

#include "arena/system/output.h"
#include "figures.h"
#include "saved.h"

static OlResultsKind kind_of(const cJSON *json) {
    // Each kind is known by two of its keys. The first row that fits counts.
    static const struct {
        const char *keys[2];
        OlResultsKind kind;
    } MARKS[] = {
        {{"rumble", "per_battle"}, OL_RUMBLE_RESULTS}, {{"venue", "per_battle"}, OL_PLAIN_RESULTS},
        {{"tuning", "run"}, OL_TUNING_RESULTS},        {{"set", "verdict"}, OL_TUNING_RESULTS},
        {{"pairs", "verdict"}, OL_AB_RESULTS},         {{"pairs", "difference"}, OL_COMPARISON},
        {{"pairs", "false_alarms"}, OL_AB_CHECK},      {{"name", "meaning"}, OL_PARAMETER_LIST},
    };
    const cJSON *object = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, 0) : json;
    for (size_t i = 0; i < sizeof MARKS / sizeof *MARKS; i++) {
        if (cJSON_HasObjectItem(object, MARKS[i].keys[0]) &&
            cJSON_HasObjectItem(object, MARKS[i].keys[1]) &&
            (object != json) == (MARKS[i].kind == OL_PARAMETER_LIST)) {
            return MARKS[i].kind;
        }
    }
    return OL_NO_RESULTS;
}

OlResultsKind ol_kind_of_file(const char *path) {
    cJSON *json = ol_file_opens_with(path, "{") ? ol_load_json(path, &(OlError){0}) : NULL;
    const OlResultsKind kind = kind_of(json);
    cJSON_Delete(json);
    return kind;
}

static bool add_stats(OlStats **sum, const cJSON *json, OlError *error) {
    OlStats *run = ol_stats_from_json(json, error);
    if (!*sum) {
        return (*sum = run) != NULL;
    }
    const bool added = run && ol_stats_merge(*sum, run, error);
    ol_stats_destroy(run);
    return added;
}

static bool add_rumble(OlRumble **sum, const cJSON *json, OlError *error) {
    OlRumble *part = ol_rumble_from_json(json, error);
    if (!*sum) {
        return (*sum = part) != NULL;
    }
    const bool added = part && ol_rumble_merge(*sum, part, error);
    ol_rumble_destroy(part);
    return added;
}

bool ol_stored_add(OlStored *stored, const cJSON *json, OlError *error) {
    const bool is_rumble = ol_json_field(json, "rumble"), is_test = ol_json_field(json, "verdict");
    if (is_rumble ? stored->a != NULL : stored->rumble != NULL) {
        return ol_fail(error, "the parts of a rumble merge only with each other");
    }
    if (stored->a && is_test != (stored->b != NULL)) {
        return ol_fail(error, "A/B tests merge only with each other");
    }
    if (!is_test) {
        return is_rumble ? add_rumble(&stored->rumble, json, error)
                         : add_stats(&stored->a, json, error);
    }
    return add_stats(&stored->a, ol_json_field(json, "a"), error) &&
           add_stats(&stored->b, ol_json_field(json, "b"), error) &&
           (ol_stats_battle_count(stored->a) == ol_stats_battle_count(stored->b) ||
            ol_fail(error, "its battles are not in pairs"));
}

void ol_stored_free(OlStored *stored) {
    ol_stats_destroy(stored->a);
    ol_stats_destroy(stored->b);
    ol_rumble_destroy(stored->rumble);
}
