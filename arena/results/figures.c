#include "figures.h"

#include "arena/system/memory.h"
#include "arena/system/output.h"

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_BYTES = 64 };

cJSON *ol_figure(double value) {
    return isfinite(value) ? cJSON_CreateNumber(round(value * 1e4) / 1e4) : cJSON_CreateNull();
}

static const char *interval_key(const char *key, char text[KEY_BYTES]) {
    assert(strlen(key) + sizeof "_interval" <= KEY_BYTES);
    snprintf(text, KEY_BYTES, "%s_interval", key);
    return text;
}

void ol_add_estimate(cJSON *object, const char *key, OlEstimate estimate) {
    cJSON_AddItemToObject(object, key, ol_figure(estimate.value));
    char text[KEY_BYTES];
    if (isfinite(estimate.low) && isfinite(estimate.high)) {
        cJSON *interval = cJSON_AddArrayToObject(object, interval_key(key, text));
        cJSON_AddItemToArray(interval, ol_figure(estimate.low));
        cJSON_AddItemToArray(interval, ol_figure(estimate.high));
    } else {
        cJSON_AddNullToObject(object, interval_key(key, text));
    }
}

double ol_figure_of(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(ol_json_field(object, key));
}

OlEstimate ol_estimate_of(const cJSON *object, const char *key) {
    char text[KEY_BYTES];
    const cJSON *ends = ol_json_field(object, interval_key(key, text));
    return (OlEstimate){ol_figure_of(object, key),
                        cJSON_GetNumberValue(cJSON_GetArrayItem(ends, 0)),
                        cJSON_GetNumberValue(cJSON_GetArrayItem(ends, 1))};
}

const char *ol_text_of(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(ol_json_field(object, key));
    return text ? text : "";
}

static void print_line(FILE *out, const void *text) { fprintf(out, "%s\n", (const char *)text); }

bool ol_save_json(cJSON *tree, const char *path) {
    char *text = ol_must(cJSON_Print(tree));
    cJSON_Delete(tree);
    const bool saved = ol_replace_file_with(path, print_line, text);
    free(text);
    return saved;
}

cJSON *ol_load_json(const char *path, OlError *error) {
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t capacity = 0;
    const ssize_t length = file ? getdelim(&text, &capacity, '\0', file) : -1;
    ol_fail(error, "%s", !file || ferror(file) ? strerror(errno) : "it is not JSON");
    cJSON *json = length > 0 ? ol_json_parse(text, (size_t)length, NULL) : NULL;
    free(text);
    if (file) {
        fclose(file);
    }
    return json;
}
