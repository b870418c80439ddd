// Runs the built commands as a user would, in a scratch directory. case.py does so for Python.
#ifndef OUTLAST_TESTS_SHELL_H
#define OUTLAST_TESTS_SHELL_H

// Puts the built commands on the PATH, and the project's directories in $BUILD and $SOURCE. Quote
// those, as they may hold spaces. Returns 0 if it could.
int set_command_variables(void);

// cmocka group fixtures. Between them the scratch directory is the working directory, those
// variables are set, and $DATA is the tests' data directory.
int enter_scratch(void **state);
int leave_scratch(void **state);

// Fails the test unless the command ends with this status. Returns what it wrote to stdout and
// stderr, which lasts until the next call.
const char *expect_status(int status, const char *command);

// Also fails it unless the output has this text in it.
void expect_output(int status, const char *command, const char *text);

#endif
