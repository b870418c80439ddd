#include "figures.h"

#include "memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cJSON *ol_figure(double value) {
    return isfinite(value) ? cJSON_CreateNumber(round(value * 1e4) / 1e4) : cJSON_CreateNull();
}

void ol_add_estimate(cJSON *object, const char *key, OlEstimate estimate) {
    cJSON_AddItemToObject(object, key, ol_figure(estimate.value));
    char interval_key[64];
    snprintf(interval_key, sizeof interval_key, "%s_interval", key);
    if (isfinite(estimate.low) && isfinite(estimate.high)) {
        cJSON *interval = cJSON_AddArrayToObject(object, interval_key);
        cJSON_AddItemToArray(interval, ol_figure(estimate.low));
        cJSON_AddItemToArray(interval, ol_figure(estimate.high));
    } else {
        cJSON_AddNullToObject(object, interval_key);
    }
}

bool ol_save_json(cJSON *tree, const char *path) {
    char *text = ol_must(cJSON_Print(tree));
    cJSON_Delete(tree);
    FILE *file = strcmp(path, "-") == 0 ? stdout : fopen(path, "w");
    bool saved = file && fprintf(file, "%s\n", text) >= 0;
    if (file && (file == stdout ? fflush(file) : fclose(file)) != 0) {
        saved = false;
    }
    free(text);
    return saved;
}
