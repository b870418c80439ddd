#include <outlast/params.h>

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const OL_OFF_ON[] = {"off", "on", NULL};

bool ol_param_parse(const OlParam *param, const char *text, double *value) {
    if (param->choices) {
        for (int i = 0; param->choices[i]; i++) {
            if (strcmp(param->choices[i], text) == 0) {
                *value = i;
                return true;
            }
        }
        return false;
    }
    char *end = NULL;
    const double number = strtod(text, &end);
    const bool valid = end != text && *end == '\0' && number >= param->min && number <= param->max;
    if (valid) {
        *value = number;
    }
    return valid;
}

double ol_param_value(const OlParam *param, OlSettings settings) {
    double value = param->initial;
    for (int i = 0; i < settings.count; i++) {
        if (strcmp(settings.items[i].key, param->name) == 0) {
            ol_param_parse(param, settings.items[i].value, &value);
        }
    }
    return value;
}

void ol_param_format(const OlParam *param, double value, char *text, size_t size) {
    if (param->choices) {
        assert(value >= 0 && param->choices[(int)value]);
        snprintf(text, size, "%s", param->choices[(int)value]);
    } else {
        snprintf(text, size, "%.10g", value);
    }
}

void ol_param_format_range(const OlParam *param, char *text, size_t size) {
    if (!param->choices) {
        snprintf(text, size, "%.10g to %.10g", param->min, param->max);
        return;
    }
    size_t used = 0;
    for (int i = 0; param->choices[i] && used < size; i++) {
        used +=
            (size_t)snprintf(text + used, size - used, "%s%s", i ? ", " : "", param->choices[i]);
    }
}

void ol_params_load(const OlParam *table, OlSettings settings, void *owner) {
    for (const OlParam *param = table; param && param->name; param++) {
        const double value = ol_param_value(param, settings);
        void *field = (char *)owner + param->offset;
        if (param->choices) {
            *(int *)field = (int)value;
        } else {
            *(double *)field = value;
        }
    }
}
