// Reading KEY=VALUE, as every command's --set takes it.
#ifndef OUTLAST_STRATEGY_CORE_SETTINGS_H
#define OUTLAST_STRATEGY_CORE_SETTINGS_H

#include <outlast/brain.h>

// Splits `text` in place and stores it among the `count` settings, which then borrow it. It
// replaces a setting with the same key. False, with a sentence in `error`, if the text is not
// KEY=VALUE or the list is full. Whether a brain knows the key is for ol_brain_check to say.
bool ol_settings_parse(OlSetting items[OL_MAX_PARAMS], int *count, char *text, char *error,
                       size_t error_size);

// The same for a setting that is already split.
bool ol_settings_put(OlSetting items[OL_MAX_PARAMS], int *count, OlSetting setting, char *error,
                     size_t error_size);

// Whether a parameter is meant for the tuners. Its name starts with "fine.", and --help leaves it
// out.
bool ol_is_fine_parameter(const OlParam *param);

#endif
