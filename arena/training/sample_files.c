#include "arena/training/sample_files.h"

#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "strategy/flagship/predict/character.h"

#include <cJSON.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>

static FILE *create(const char *directory, const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", directory, name);
    FILE *file = fopen(path, "wbx");
    if (!file) {
        ol_die(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
    }
    return file;
}

static void finish(FILE *file, const char *directory) {
    if (ferror(file) || fclose(file) != 0) {
        ol_die(EXIT_FAILURE, "cannot write the samples in %s: %s", directory, strerror(errno));
    }
}

OlSampler ol_sample_files_open(const char *directory) {
    return (OlSampler){.gun = create(directory, "gun"),
                       .aim = create(directory, "aim"),
                       .hazard = create(directory, "hazard")};
}

static void add_widths(cJSON *widths, const char *name, const OlNetwork *network) {
    cJSON_AddItemToObject(widths, name, cJSON_CreateIntArray(network->widths, network->layers + 1));
}

static void write_layout(const OlLoadedGame *game, const OlNetworks *networks, FILE *out) {
    cJSON *layout = cJSON_CreateObject();
    cJSON_AddStringToObject(layout, "features", OL_FEATURES);
    cJSON_AddNumberToObject(layout, "unit", OL_FEATURE_UNIT);
    cJSON_AddNumberToObject(layout, "bins", OL_BINS);
    cJSON_AddNumberToObject(layout, "predictors", OL_PREDICTORS);
    cJSON_AddNumberToObject(layout, "aims", OL_MAX_AIMS);
    cJSON_AddNumberToObject(layout, "truth_radius", OL_TRUTH_BINS);
    cJSON_AddNumberToObject(layout, "largest_input", OL_LARGEST_INPUT);
    cJSON_AddNumberToObject(layout, "outcomes", OL_OUTCOMES);
    cJSON_AddNumberToObject(layout, "outcome_unit", OL_OUTCOME_UNIT);
    cJSON_AddNumberToObject(layout, "summary_input", OL_SUMMARY_INPUT);
    cJSON_AddNumberToObject(layout, "habits_input", OL_HABITS_INPUT);
    cJSON_AddNumberToObject(layout, "habits", OL_HABITS);
    cJSON_AddNumberToObject(layout, "hazard_enemies", OL_HAZARD_ENEMIES);
    cJSON_AddNumberToObject(layout, "hazard_habits_input", OL_FIRST_HAZARD_HABIT);
    cJSON_AddNumberToObject(layout, "hazard_habits", OL_HAZARD_HABITS);
    cJSON_AddItemToObject(layout, "fadings", cJSON_CreateFloatArray(OL_SPAN_FADINGS, OL_SPANS));
    cJSON *widths = cJSON_AddObjectToObject(layout, "widths");
    add_widths(widths, "gun", &networks->gun);
    add_widths(widths, "aim", &networks->aim);
    add_widths(widths, "summary", &networks->summary);
    add_widths(widths, "hazard", &networks->hazard);
    cJSON *names = cJSON_AddArrayToObject(layout, "names");
    for (int seat = 0; seat < game->seat_count; seat++) {
        cJSON_AddItemToArray(names, cJSON_CreateString(game->names[seat]));
    }
    char *text = ol_must(cJSON_Print(layout));
    fputs(text, out);
    cJSON_free(text);
    cJSON_Delete(layout);
}

void ol_sample_files_finish(OlSampler *sampler, const char *directory, const OlLoadedGame *game,
                            const OlWeights *weights) {
    finish(sampler->gun, directory);
    finish(sampler->aim, directory);
    finish(sampler->hazard, directory);
    OlNetworks *networks = ol_must(ol_networks_create(weights, NULL, 0));
    FILE *file = create(directory, "layout.json");
    write_layout(game, networks, file);
    free(networks);
    finish(file, directory);
}
