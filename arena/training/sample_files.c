#include "arena/training/sample_files.h"

#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "arena/training/encounters.h"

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
    return (OlSampler){.gun = create(directory, "gun"), .aim = create(directory, "aim")};
}

static void write_layout(const OlLoadedGame *game, const OlNetworks *networks, FILE *out) {
    cJSON *layout = cJSON_CreateObject();
    cJSON_AddStringToObject(layout, "features", OL_FEATURES);
    cJSON_AddNumberToObject(layout, "unit", OL_FEATURE_UNIT);
    cJSON_AddNumberToObject(layout, "bins", OL_BINS);
    cJSON_AddNumberToObject(layout, "predictors", OL_PREDICTORS);
    cJSON_AddNumberToObject(layout, "aims", OL_MAX_AIMS);
    cJSON_AddNumberToObject(layout, "truth_radius", OL_TRUTH_BINS);
    cJSON *widths = cJSON_AddObjectToObject(layout, "widths");
    cJSON_AddItemToObject(widths, "gun",
                          cJSON_CreateIntArray(networks->gun.widths, networks->gun.layers + 1));
    cJSON_AddItemToObject(widths, "aim",
                          cJSON_CreateIntArray(networks->aim.widths, networks->aim.layers + 1));
    cJSON_AddItemToObject(
        widths, "hazard",
        cJSON_CreateIntArray(networks->hazard.widths, networks->hazard.layers + 1));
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
    OlNetworks networks;
    ol_networks_from(weights, &networks, NULL, 0);
    FILE *file = create(directory, "hazard");
    ol_write_encounters(game, &networks.hazard, file);
    finish(file, directory);
    file = create(directory, "layout.json");
    write_layout(game, &networks, file);
    finish(file, directory);
}
