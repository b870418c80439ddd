#include "strategy/core/settings.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

bool ol_settings_put(OlSetting items[OL_MAX_PARAMS], int *count, OlSetting setting, char *error,
                     size_t error_size) {
    assert(*count >= 0 && *count <= OL_MAX_PARAMS);
    int slot = 0;
    while (slot < *count && strcmp(items[slot].key, setting.key) != 0) {
        slot++;
    }
    if (slot == OL_MAX_PARAMS) {
        snprintf(error, error_size, "there can be at most %d settings", OL_MAX_PARAMS);
        return false;
    }
    items[slot] = setting;
    *count += slot == *count;
    return true;
}

bool ol_settings_parse(OlSetting items[OL_MAX_PARAMS], int *count, char *text, char *error,
                       size_t error_size) {
    char *equals = strchr(text, '=');
    if (!equals || equals == text) {
        snprintf(error, error_size, "\"%s\" is not of the form KEY=VALUE", text);
        return false;
    }
    *equals = '\0';
    return ol_settings_put(items, count, (OlSetting){text, equals + 1}, error, error_size);
}

bool ol_is_fine_parameter(const OlParam *param) {
    static const char GROUP[] = "fine.";
    return strncmp(param->name, GROUP, strlen(GROUP)) == 0;
}
