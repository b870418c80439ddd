#include "arena/venues/tank_royale/jars.h"

#include "arena/system/arguments.h"
#include "arena/system/processes.h"
#include "bot/system.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

char *ol_find_jar(const char *folder, const char *program) {
    char pattern[64];
    snprintf(pattern, sizeof pattern, "robocode-tankroyale-%s*.jar", program);
    DIR *listing = opendir(folder);
    if (!listing) {
        ol_die(OL_EXIT_BAD_USAGE, "cannot read the folder %s: %s", folder, strerror(errno));
    }
    char best[OL_PATH_BYTES] = "";
    for (const struct dirent *entry; (entry = readdir(listing));) {
        char path[OL_PATH_BYTES];
        snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
        if (fnmatch(pattern, entry->d_name, 0) == 0 && strcmp(path, best) > 0) {
            memcpy(best, path, sizeof best);
        }
    }
    closedir(listing);
    char *jar = realpath(best, NULL);
    if (!jar) {
        ol_die(OL_EXIT_BAD_USAGE,
               "%s holds no %s; it comes with the releases of robocode-dev/tank-royale", folder,
               pattern);
    }
    return jar;
}

pid_t ol_spawn_official_server(const char *folder, const char *flag, OlSpawn spawn, OlPipes pipes) {
    char *jar = ol_find_jar(folder, "server");
    const char *const arguments[] = {"java",    "-jar",     jar,  "--port",
                                     "inherit", "--tps=-1", flag, NULL};
    spawn.arguments = arguments;
    spawn.directory = ol_scratch_path(".");
    const pid_t server = ol_spawn_piped(&spawn, pipes);
    free(jar);
    return server;
}

pid_t ol_start_official_server(const char *folder, int listener, const char *log) {
    return ol_spawn_official_server(
        folder, NULL, (OlSpawn){.input = listener, .output = log, .errors = log}, (OlPipes){0});
}
