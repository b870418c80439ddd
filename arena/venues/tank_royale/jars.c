#include "arena/venues/tank_royale/jars.h"

#include "arena/system/arguments.h"
#include "arena/system/processes.h"
#include "arena/venues/tank_royale/unzip.h"
#include "bot/system.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// NULL if there is none.
static char *last_jar(const char *folder, const char *program) {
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
    return realpath(best, NULL);
}

char *ol_find_jar(const char *folder, const char *program) {
    static const char *unpacked; // the GUI's jar, which forked battles inherit
    char *jar = last_jar(folder, program);
    char *gui = jar || unpacked ? NULL : last_jar(folder, "gui");
    if (gui) {
        OlError error;
        unpacked = ol_scratch_path("gui");
        if (!ol_unzip(gui, unpacked, &(OlUnzipped){0}, &error)) {
            ol_die(OL_EXIT_BAD_USAGE, "%s: %s", gui, error.text);
        }
        free(gui);
    }
    jar = jar || !unpacked ? jar : last_jar(unpacked, program);
    if (!jar) {
        ol_die(OL_EXIT_BAD_USAGE,
               "%s holds no robocode-tankroyale-%s*.jar, nor a GUI's jar with one in it; they come "
               "with the releases of robocode-dev/tank-royale",
               folder, program);
    }
    return jar;
}

pid_t ol_spawn_official_server(const char *folder, const char *flags, int listener, int log) {
    // Every user of the machine can read a command line, so Java gets this one in a file.
    char *jar = ol_find_jar(folder, "server");
    const char *path = ol_scratch_path("server.txt");
    FILE *file = symlink(jar, ol_scratch_path("server.jar")) == 0 ? fopen(path, "we") : NULL;
    if (!file || fprintf(file, "-jar server.jar --port inherit %s\n", flags) < 0 ||
        fclose(file) != 0) {
        ol_die(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
    }
    free(jar);
    const OlSpawn spawn = {.arguments = OL_WORDS("java", "@server.txt"),
                           .directory = ol_scratch_path("."),
                           .input = listener};
    return ol_spawn_piped(&spawn, (OlPipes){.output = log, .errors = log});
}
