// The official Tank Royale programs, as jars in a folder.
#ifndef OUTLAST_ARENA_JARS_H
#define OUTLAST_ARENA_JARS_H

#include "arena/system/processes.h"

// The absolute path of robocode-tankroyale-PROGRAM*.jar, the last by name if there are several.
// Failing that, the one inside the GUI's jar. The caller frees it. Ends the process if there is
// none.
char *ol_find_jar(const char *folder, const char *program);

// Starts the official server on a socket that is already listening: left to itself, it would listen
// on every interface. `flags` are between spaces, and `log` is a descriptor or 0. Once a process.
pid_t ol_spawn_official_server(const char *folder, const char *flags, int listener, int log);

#endif
