// The official Tank Royale programs, as jars in a folder.
#ifndef OUTLAST_ARENA_JARS_H
#define OUTLAST_ARENA_JARS_H

#include "arena/system/processes.h"

// The absolute path of robocode-tankroyale-PROGRAM*.jar, the last by name if there are several.
// The caller frees it. Ends the process if there is none.
char *ol_find_jar(const char *folder, const char *program);

// Starts the official server, at full speed, on `spawn.input`, a socket that is already listening.
// Left to itself, it would listen on every interface. `flag` is one more argument, or NULL.
pid_t ol_spawn_official_server(const char *folder, const char *flag, OlSpawn spawn, OlPipes pipes);

// The same with its output in a file.
pid_t ol_start_official_server(const char *folder, int listener, const char *log);

#endif
