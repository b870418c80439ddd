// The command that boots a bot's directory, by the official booter's conventions.
#ifndef OUTLAST_ARENA_COMMAND_H
#define OUTLAST_ARENA_COMMAND_H

#include "bot/system.h"
#include "protocol/json.h"

typedef struct OlBootCommand {
    const char *arguments[5]; // end in NULL
    char file[OL_PATH_BYTES]; // the script, source or program, which the arguments may point to
    bool has_windows_text;    // it is a script with CRLF line ends or a byte order mark
} OlBootCommand;

// `directory` is absolute, and `json` is its NAME.json or NULL. False if nothing there can be run.
bool ol_find_boot_command(const char *directory, const cJSON *json, OlBootCommand *command);

#endif
