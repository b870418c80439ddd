// The client's only calls to the operating system. Every text is UTF-8, on Windows too.
#ifndef OUTLAST_BOT_SYSTEM_H
#define OUTLAST_BOT_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { OL_PATH_BYTES = 4096 };

// On a clock that never goes back.
double ol_seconds(void);

// Differs from one run to the next.
uint64_t ol_fresh_seed(void);

// Both results last as long as the process.
char **ol_arguments(int argc, char **argv);
const char *ol_variable(const char *name); // NULL if it is not set

// Like fopen.
FILE *ol_open_file(const char *path, const char *mode);

// Opens a file for writing unless that would lose something. NULL, with errno EEXIST, if the path
// leads to an ordinary file that is not empty.
FILE *ol_create_file(const char *path);

// Absolute paths, with forward slashes. False if the system will not say.
bool ol_executable_path(char path[OL_PATH_BYTES]);
bool ol_working_directory(char path[OL_PATH_BYTES]);

// Finds one of Outlast's own files or folders: beside this program, as in a build, or else in
// share/outlast of its installation. False if it is in neither place.
bool ol_find_own_file(const char *name, char path[OL_PATH_BYTES]);

// Cuts a program's path down to its directory, and returns its name without ".exe".
const char *ol_cut_program_name(char *path);

// Whether both paths lead to one file that exists.
bool ol_is_same_file(const char *path, const char *other);

// Has large blocks of memory go back to the system when they are freed, in every game alike.
void ol_return_freed_memory(void);

// Calls `handler` on SIGINT and SIGTERM, or on Ctrl-C in Windows. A failed write no longer ends
// the process.
void ol_on_stop_signal(void (*handler)(int));

#endif
