// Runs the built commands as a user would, in a scratch directory.
#ifndef OUTLAST_TESTS_SHELL_H
#define OUTLAST_TESTS_SHELL_H

#include "protocol/json.h"

// cmocka group fixtures. Between them the scratch directory is the working directory, the built
// commands are on the PATH, and $DATA is the tests' data directory.
int enter_scratch(void **state);
int leave_scratch(void **state);

// Fails the test unless the command ends with this status. Returns what it wrote to stdout and
// stderr, which lasts until the next call.
const char *expect_status(int status, const char *command);

// Also fails it unless the output has this text in it.
void expect_output(int status, const char *command, const char *text);

// The caller deletes it.
cJSON *load(const char *path);

#endif
