#include "tests/arena/proof/proof.h"

#include "arena/system/memory.h"

#include <stdlib.h>
#include <string.h>

static const double TOLERANCE = 1e-9;

static bool numbers_agree(const cJSON *official, const cJSON *ours, double *greatest) {
    const char *key = official->string ? official->string : "";
    const double gap = ours->valuedouble - official->valuedouble;
    const double difference = fabs(strstr(key, "irection") ? remainder(gap, 360) : gap);
    *greatest = ol_max(*greatest, difference);
    return difference <= TOLERANCE;
}

static bool objects_agree(const cJSON *official, const cJSON *ours, double *greatest) {
    const cJSON *field;
    cJSON_ArrayForEach(field, official) {
        if (!messages_agree(field, ol_json_field(ours, field->string), greatest)) {
            return false;
        }
    }
    return true;
}

static bool lists_agree(const cJSON *official, const cJSON *ours, double *greatest) {
    bool *taken = ol_array(cJSON_GetArraySize(ours) + 1, sizeof *taken);
    bool found = true;
    for (const cJSON *wanted = official->child; wanted && found; wanted = wanted->next) {
        found = false;
        bool *is_taken = taken;
        for (const cJSON *item = ours->child; item && !found; item = item->next, is_taken++) {
            double difference = 0;
            if (!*is_taken && messages_agree(wanted, item, &difference)) {
                found = *is_taken = true;
                *greatest = ol_max(*greatest, difference);
            }
        }
    }
    free(taken);
    return found;
}

bool messages_agree(const cJSON *official, const cJSON *ours, double *greatest_difference) {
    if (!official || !ours || official->type != ours->type ||
        cJSON_GetArraySize(official) != cJSON_GetArraySize(ours)) {
        return false;
    }
    if (cJSON_IsNumber(official)) {
        return numbers_agree(official, ours, greatest_difference);
    }
    if (cJSON_IsObject(official)) {
        return objects_agree(official, ours, greatest_difference);
    }
    if (cJSON_IsArray(official)) {
        return lists_agree(official, ours, greatest_difference);
    }
    return cJSON_Compare(official, ours, true);
}
