#include "figures.h"

#include "arena/system/memory.h"
#include "arena/system/output.h"

#include <errno.h>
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

static void print_line(FILE *out, const void *text) { fprintf(out, "%s\n", (const char *)text); }

bool ol_save_json(cJSON *tree, const char *path) {
    char *text = ol_must(cJSON_Print(tree));
    cJSON_Delete(tree);
    const bool saved = ol_replace_file_with(path, print_line, text);
    free(text);
    return saved;
}

cJSON *ol_load_json(const char *path, char *error, size_t error_size) {
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t capacity = 0;
    const ssize_t length = file ? getdelim(&text, &capacity, '\0', file) : -1;
    snprintf(error, error_size, "%s", !file || ferror(file) ? strerror(errno) : "it is not JSON");
    cJSON *json = length > 0 ? ol_json_parse(text, (size_t)length, NULL) : NULL;
    free(text);
    if (file) {
        fclose(file);
    }
    return json;
}
