#include "arena/run/programs.h"

#include "arena/system/arguments.h"
#include "arena/system/processes.h"
#include "bot/system.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *copy_as(const char *path, const char *name) {
    const char *copy = ol_scratch_path("%s", name);
    const char *const arguments[] = {"cp", "-RL", "--", path, copy, NULL};
    if (access(copy, F_OK) != 0 &&
        ol_wait_for(ol_spawn_piped(&(OlSpawn){.arguments = arguments},
                                   (OlPipes){.errors = STDERR_FILENO})) != 0) {
        ol_die(EXIT_FAILURE, "cannot copy %s; TMPDIR chooses where to", path);
    }
    return copy;
}

static const char *copy_of(const BattleOptions *options, const char *name) {
    char built[2 * OL_PATH_BYTES];
    snprintf(built, sizeof built, "%s/%s", options->build_directory, name);
    if (access(built, R_OK) != 0) {
        ol_die(EXIT_FAILURE, "%s is missing; arena/battle builds it", built);
    }
    const char *copy = copy_as(built, name);
    if (access(built, X_OK) == 0 && access(copy, X_OK) != 0) {
        ol_die(EXIT_FAILURE, "programs may not run in %s; TMPDIR chooses another place", copy);
    }
    return copy;
}

Programs copy_programs(const BattleOptions *options) {
    if (options->robocode) {
        return (Programs){.adapter_jar = copy_of(options, "outlast-classic.jar")};
    }
    return (Programs){.bot = copy_of(options, "outlast"),
                      .server = options->official ? NULL : copy_of(options, "outlast-server")};
}

const char *copy_if_built(const BattleOptions *options, const char *path) {
    const size_t length = strlen(options->build_directory);
    if (strncmp(path, options->build_directory, length) != 0 ||
        strncmp(path + length, "/bots/", strlen("/bots/")) != 0) {
        return path;
    }
    copy_of(options, "bots");
    return ol_scratch_path("%s", path + length + 1);
}
