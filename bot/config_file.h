// Finding and parsing the bot's JSON file.
#ifndef OUTLAST_BOT_CONFIG_FILE_H
#define OUTLAST_BOT_CONFIG_FILE_H

#include "bot/error.h"
#include "bot/system.h"

#include <cJSON.h>

enum { OL_MAX_CONFIG_BYTES = 65536 };

typedef struct OlConfigFile {
    char path[OL_PATH_BYTES];
    cJSON *json;    // the caller deletes it; NULL if there is no file
    FILE *warnings; // optional: for faults that do not stop the bot
} OlConfigFile;

// False if there is none in any of the usual places. `booted` says that the booter started us.
bool ol_find_config_file(bool booted, char path[OL_PATH_BYTES]);

// Sets `json` from the file at `path`. Comments and trailing commas are allowed. Each key is then
// there only once, and a "version" is text.
bool ol_load_config_file(OlConfigFile *file, OlError *error);

// The same for the file's contents, which have a terminator after `length` bytes and are altered.
bool ol_parse_config(OlConfigFile *file, char *text, size_t length, OlError *error);

// For another bot's file, without warnings: its object, which the caller deletes, or NULL.
cJSON *ol_read_config_file(const char *path, OlError *error);

#endif
