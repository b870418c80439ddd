#include "bot/brain_config.h"

#include "bot/system.h"
#include "bot/weights_file.h"
#include "protocol/json.h"
#include "protocol/text.h"
#include "strategy/core/settings.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool ol_parse_whole(const char *text, uint64_t max, uint64_t *value) {
    errno = 0;
    *value = strtoull(text, NULL, 10);
    return text[0] && !text[strspn(text, "0123456789")] && errno == 0 && *value <= max;
}

static const OlBrainType *find_brain(const OlBrainType *const *brains, const char *name) {
    while (*brains && strcmp((*brains)->name, name) != 0) {
        brains++;
    }
    return *brains;
}

static bool no_such_brain(const OlBrainType *const *brains, const char *source, const char *name,
                          OlError *error) {
    char names[256] = "";
    for (const OlBrainType *const *brain = brains; *brain; brain++) {
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "", (*brain)->name);
    }
    return ol_fail(error, "%s: there is no brain \"%.60s\"; the brains are %s", source, name,
                   names);
}

// Copies both texts.
static bool store_setting(OlBrainConfig *brain, const char *key, const char *value) {
    const cJSON *copy = cJSON_AddStringToObject(brain->storage, key, value);
    return copy && ol_settings_put(brain->settings, &brain->setting_count,
                                   (OlSetting){copy->string, copy->valuestring}, NULL, 0);
}

// A value as --set would take it: 2.5, "grid", or true for on.
static const char *as_typed(const cJSON *value, char buffer[OL_NUMBER_TEXT_BYTES]) {
    return cJSON_IsBool(value) ? OL_OFF_ON[cJSON_IsTrue(value)] : ol_json_as_text(value, buffer);
}

// NULL if the key is absent or left blank.
static const cJSON *optional_object(OlJsonReader *reader, const cJSON *json, const char *key) {
    const cJSON *value = ol_json_field(json, key);
    const bool blank = !value || (cJSON_IsString(value) && ol_is_blank(value->valuestring)) ||
                       (cJSON_IsArray(value) && !value->child);
    return blank ? NULL : ol_json_object(reader, json, key);
}

static void read_file_settings(OlBrainConfig *brain, OlJsonReader *reader, const cJSON *json) {
    const cJSON *settings = optional_object(reader, json, "set");
    const cJSON *setting = NULL;
    cJSON_ArrayForEach(setting, settings) {
        char buffer[OL_NUMBER_TEXT_BYTES];
        const char *value = as_typed(setting, buffer);
        if (!value) {
            ol_json_fail(reader, setting->string, "must be a number, a text, true or false");
        } else if (!store_setting(brain, setting->string, value)) {
            ol_json_fail(reader, "set", "has too many keys");
        }
    }
}

static bool read_flag_settings(OlBrainConfig *brain, const OlOptions *options, OlError *error) {
    assert(options->setting_count <= OL_MAX_PARAMS);
    for (int i = 0; i < options->setting_count; i++) {
        const cJSON *copy = cJSON_AddStringToObject(brain->storage, "", options->settings[i]);
        char problem[512] = "out of memory";
        if (!copy || !ol_settings_parse(brain->settings, &brain->setting_count, copy->valuestring,
                                        problem, sizeof problem)) {
            return ol_fail(error, "--set: %s", problem);
        }
    }
    return true;
}

static bool check_settings(const OlBrainConfig *brain, const char *source, OlError *error) {
    char problem[512];
    return ol_brain_check(brain->type, ol_brain_config_settings(brain), problem, sizeof problem) ||
           ol_fail(error, "%s: %s; see --help", source, problem);
}

// Colours are only for show, so a fault is a warning.
static void read_paint(OlPaint *paint, const OlConfigFile *file) {
    OlJsonReader reader = {0};
    const cJSON *colours = optional_object(&reader, file->json, "colors");
    for (int part = 0; part < OL_COLOUR_COUNT; part++) {
        const char *colour = ol_json_optional_string(&reader, colours, OL_PART_NAMES[part]);
        const size_t digits = colour[0] == '#' ? strspn(colour + 1, "0123456789abcdefABCDEF") : 0;
        if ((digits == 3 || digits == 6) && !colour[digits + 1]) {
            memcpy(paint->colours[part], colour, digits + 2);
        } else if (!ol_is_blank(colour)) {
            ol_json_fail(&reader, OL_PART_NAMES[part], "is not a colour such as \"#FF8800\"");
        }
        if (reader.failed) {
            ol_warn(file->warnings, "%s: %s; leaving that out", file->path, reader.problem);
            reader.failed = false;
        }
    }
}

static void read_seed(uint64_t *seed, OlJsonReader *reader, const cJSON *json) {
    const cJSON *value = ol_json_field(json, "seed");
    char buffer[OL_NUMBER_TEXT_BYTES];
    const char *text = value ? as_typed(value, buffer) : "";
    if (text && ol_is_blank(text)) {
        *seed = ol_fresh_seed();
    } else if (!text || !ol_parse_whole(text, UINT64_MAX, seed)) {
        ol_json_fail(reader, "seed", "is not a whole number from 0 up");
    }
}

static bool load_weights(OlBrainConfig *brain, const char *path, OlError *error) {
    brain->weights_path = path;
    brain->weights = path ? ol_weights_load(path, brain->type, error) : NULL;
    return !path || brain->weights;
}

// Leaves it empty for a brain that plays without weights.
static void weights_checksum(const OlBrainConfig *brain, char checksum[OL_CHECKSUM_BYTES]) {
    checksum[0] = '\0';
    const OlWeights *weights = brain->weights ? brain->weights : brain->type->weights;
    if (weights) {
        ol_weights_checksum(weights, checksum);
    }
}

bool ol_brain_config_read(OlBrainConfig *brain, const OlConfigFile *file, const OlOptions *options,
                          const OlBrainType *const *brains, OlError *error) {
    const cJSON *json = file->json;
    const char *path = file->path;
    *brain = (OlBrainConfig){.storage = cJSON_CreateObject()};
    OlJsonReader reader = {0};
    const char *file_name = ol_json_optional_string(&reader, json, "brain");
    const OlBrainType *in_file = ol_is_blank(file_name) ? brains[0] : find_brain(brains, file_name);
    const char *flag_name = options->values[OL_FLAG_BRAIN];
    brain->type = flag_name ? find_brain(brains, flag_name) : in_file;
    if (!brain->type) {
        return no_such_brain(brains, flag_name ? "--brain" : path,
                             flag_name ? flag_name : file_name, error);
    }
    if (brain->type == in_file) { // the file's settings are for the file's brain
        read_file_settings(brain, &reader, json);
    }
    read_paint(&brain->paint, file);
    read_seed(&brain->seed, &reader, json);
    if (reader.failed) {
        return ol_fail(error, "%s: %s", path, reader.problem);
    }
    const char *seed = options->values[OL_FLAG_SEED];
    if (seed && !ol_parse_whole(seed, UINT64_MAX, &brain->seed)) {
        return ol_fail(error, "--seed takes a whole number from 0 up, not \"%s\"", seed);
    }
    // Flags may mend or need the file's settings, so only the two together are judged.
    OlError file_error;
    const bool file_is_sound = check_settings(brain, path, &file_error);
    return read_flag_settings(brain, options, error) &&
           check_settings(brain, file_is_sound ? "--set" : path, error) &&
           load_weights(brain, options->values[OL_FLAG_WEIGHTS], error);
}

static void write_choices(const OlBrainConfig *brain, bool with_seed, cJSON *json) {
    cJSON_AddStringToObject(json, "brain", brain->type->name);
    cJSON *settings = cJSON_AddObjectToObject(json, "set");
    for (int i = 0; i < brain->setting_count; i++) {
        cJSON_AddStringToObject(settings, brain->settings[i].key, brain->settings[i].value);
    }
    if (with_seed) {
        char seed[32]; // as text, since a JSON number holds only 53 bits
        snprintf(seed, sizeof seed, "%" PRIu64, brain->seed);
        cJSON_AddStringToObject(json, "seed", seed);
    }
    cJSON *colours = cJSON_AddObjectToObject(json, "colors");
    for (int part = 0; part < OL_COLOUR_COUNT; part++) {
        if (brain->paint.colours[part][0]) {
            cJSON_AddStringToObject(colours, OL_PART_NAMES[part], brain->paint.colours[part]);
        }
    }
}

void ol_brain_config_rewrite(const OlBrainConfig *brain, cJSON *json) {
    static const char *const KEYS[] = {"brain", "set", "seed", "colors"};
    const cJSON *seed = ol_json_field(json, "seed");
    const bool has_seed = seed && !(cJSON_IsString(seed) && ol_is_blank(seed->valuestring));
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
        cJSON_DeleteItemFromObjectCaseSensitive(json, KEYS[i]);
    }
    write_choices(brain, has_seed, json);
}

void ol_brain_config_write(const OlBrainConfig *brain, cJSON *json) {
    write_choices(brain, true, json);
    char checksum[OL_CHECKSUM_BYTES];
    weights_checksum(brain, checksum);
    if (checksum[0]) {
        cJSON *weights = cJSON_AddObjectToObject(json, "weights");
        if (brain->weights_path) {
            cJSON_AddStringToObject(weights, "file", brain->weights_path);
        }
        cJSON_AddStringToObject(weights, "checksum", checksum);
    }
}

void ol_brain_config_compare_weights(const OlBrainConfig *brain, const OlConfigFile *file) {
    OlJsonReader ignored = {0};
    const cJSON *named = ol_json_field(file->json, "weights");
    const char *path = ol_json_optional_string(&ignored, named, "file");
    const char *recorded = ol_json_optional_string(&ignored, named, "checksum");
    char checksum[OL_CHECKSUM_BYTES];
    weights_checksum(brain, checksum);
    if ((named || brain->weights) && strcmp(recorded, checksum) != 0) {
        ol_warn(file->warnings, "%s was played with other weights: %s (checksum %s); see --weights",
                file->path, path[0] ? path : "those built into its bot",
                named ? recorded : "unknown");
    }
}

void ol_brain_config_free(OlBrainConfig *brain) {
    ol_weights_free(brain->weights);
    cJSON_Delete(brain->storage);
}
