#include "parameters.h"

#include "arena/system/arguments.h"
#include "publish.h"

static void write_parameter(cJSON *json, const OlParam *param, double value) {
    cJSON_AddStringToObject(json, "name", param->name);
    if (param->choices) {
        cJSON_AddStringToObject(json, "value", param->choices[(int)value]);
        cJSON *choices = cJSON_AddArrayToObject(json, "choices");
        for (int i = 0; param->choices[i]; i++) {
            cJSON_AddItemToArray(choices, cJSON_CreateString(param->choices[i]));
        }
    } else {
        ol_json_add_exact(json, "value", value);
        ol_json_add_exact(json, "min", param->min);
        ol_json_add_exact(json, "max", param->max);
    }
    cJSON_AddStringToObject(json, "meaning", param->meaning);
}

int ol_subject_parameters(const OlRun *run, OlParam params[OL_MAX_PARAMS]) {
    const OlEntrant *subject = run->entrants.items;
    if (!subject->brains) {
        ol_die(OL_EXIT_BAD_USAGE, "parameters are for our brains, which %s is not", subject->path);
    }
    return ol_brain_params(subject->brains->brain, ol_player_settings(subject->brains), params);
}

bool ol_list_parameters(OlRun *run) {
    OlParam params[OL_MAX_PARAMS];
    const int count = ol_subject_parameters(run, params);
    const OlSettings settings = ol_player_settings(run->entrants.items->brains);
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < count; i++) {
        write_parameter(ol_json_append_object(list), &params[i],
                        ol_param_value(&params[i], settings));
    }
    return ol_publish(run, list);
}
