#include "tests/harness/shell.h"

#include "tests/testing.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[] = BUILD_DIR "/tests/scratch XXXXXX";

int set_command_variables(void) {
    static char path[1 << 14];
    if (!path[0]) {
        snprintf(path, sizeof path, "%s:%s/tests:%s", BUILD_DIR, BUILD_DIR, getenv("PATH"));
    }
    return setenv("PATH", path, 1) || setenv("BUILD", BUILD_DIR, 1) ||
           setenv("SOURCE", SOURCE_DIR, 1);
}

int enter_scratch(void **state) {
    (void)state;
    char data[PATH_MAX];
    return !realpath("data", data) || setenv("DATA", data, 1) || set_command_variables() ||
           !mkdtemp(scratch) || setenv("SCRATCH", scratch, 1) || chdir(scratch);
}

int leave_scratch(void **state) {
    (void)state;
    return chdir("..") || system("rm -r \"$SCRATCH\"");
}

const char *expect_status(int status, const char *command) {
    static char output[1 << 18];
    char line[4096];
    // A command that ends on an error leaves its memory to the system.
    const int length = snprintf(line, sizeof line, "%s { %s; } 2>&1",
                                status ? "export ASAN_OPTIONS=detect_leaks=0;" : "", command);
    assert_in_range(length, 0, sizeof line - 1);
    FILE *pipe = popen(line, "r");
    assert_non_null(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    const int ended = pclose(pipe);
    if (!WIFEXITED(ended) || WEXITSTATUS(ended) != status) {
        fail_msg("%s: status %d, not %d:\n%s", command, WEXITSTATUS(ended), status, output);
    }
    return output;
}

void expect_output(int status, const char *command, const char *text) {
    const char *output = expect_status(status, command);
    if (!strstr(output, text)) {
        fail_msg("%s: no \"%s\" in:\n%s", command, text, output);
    }
}
