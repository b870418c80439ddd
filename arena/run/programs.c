#include "programs.h"

#include "arena/system/arguments.h"
#include "arena/system/paths.h"
#include "arena/system/processes.h"
#include "bot/system.h"

#include <stdlib.h>
#include <unistd.h>

const char *ol_program_directory(void) {
    static char directory[OL_PATH_BYTES];
    if (!directory[0] && !(ol_executable_path(directory) && ol_go_up(directory))) {
        ol_die(EXIT_FAILURE, "cannot tell where this program is");
    }
    return directory;
}

const char *ol_copy_as(const char *path, const char *name) {
    const char *copy = ol_scratch_path("%s", name);
    const char *const arguments[] = {"cp", "-RL", "--", path, copy, NULL};
    if (access(copy, F_OK) != 0 &&
        ol_wait_for(ol_spawn_piped(&(OlSpawn){.arguments = arguments},
                                   (OlPipes){.errors = STDERR_FILENO})) != 0) {
        ol_die(EXIT_FAILURE, "cannot copy %s; TMPDIR chooses where to", path);
    }
    return copy;
}

const char *ol_copy_program(const char *name) {
    char built[OL_PATH_BYTES];
    if (!ol_find_own_file(name, built)) {
        ol_die(EXIT_FAILURE, "%s is missing beside %s; arena/battle builds it", name,
               ol_program_directory());
    }
    const char *copy = ol_copy_as(built, name);
    if (access(built, X_OK) == 0 && access(copy, X_OK) != 0) {
        ol_die(EXIT_FAILURE, "programs may not run in %s; TMPDIR chooses another place", copy);
    }
    return copy;
}
