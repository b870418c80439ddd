#include "parameters.h"

#include "protocol/json.h"
#include "run.h"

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

void ol_list_parameters(const OlSimOptions *options) {
    OlSetting storage[OL_MAX_PARAMS];
    const OlPlayer player =
        ol_variant_player(&options->battle.ours, &options->fields[0]->entrants[0], storage);
    OlParam params[OL_MAX_PARAMS];
    const int count = ol_brain_params(player.brain, player.settings, params);
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < count; i++) {
        write_parameter(ol_json_append_object(list), &params[i],
                        ol_param_value(&params[i], player.settings));
    }
    ol_sim_save(options, list);
}
