// Finding and parsing the bot's JSON file.
#ifndef OUTLAST_BOT_CONFIG_FILE_H
#define OUTLAST_BOT_CONFIG_FILE_H

#include "bot/error.h"
#include "bot/system.h"

#include <cJSON.h>

enum { OL_MAX_CONFIG_BYTES = 65536 };

// False if there is none in any of the usual places. `booted` says that the booter started us.
bool ol_find_config_file(bool booted, char path[OL_PATH_BYTES]);

// The file's object, which the caller deletes, or NULL.
cJSON *ol_read_config_file(const char *path, OlError *error);

// The same for a file's contents, which have a terminator after `length` bytes.
cJSON *ol_parse_config(const char *path, const char *text, size_t length, OlError *error);

#endif
