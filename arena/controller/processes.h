// Child processes and temporary files, none of which outlives this process.
#ifndef OUTLAST_ARENA_PROCESSES_H
#define OUTLAST_ARENA_PROCESSES_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct OlSpawn {
    const char *const *arguments; // end in NULL; the first is looked up in PATH
    const char *directory;        // or NULL
    const char *const *variables; // NAME, VALUE, ..., NULL, added to the environment; or NULL
    int input;                    // a descriptor above 0, or 0 for none
    const char *output, *errors;  // files to append to; NULL discards
} OlSpawn;

// The child leads a group of its own, which the terminal's Ctrl-C does not reach. If it cannot be
// run, it says why in `errors` and exits.
pid_t ol_spawn(const OlSpawn *spawn);

// Whether a process, or any in the group that it led, is still there.
bool ol_is_running(pid_t process);

// Ends every child, and all that those have started.
void ol_stop_children(void);

// The path of a file in a temporary directory. It lasts as long as the process.
__attribute__((format(printf, 1, 2))) const char *ol_scratch_path(const char *format, ...);

// Removes a directory with all that it holds.
void ol_remove_tree(const char *path);

// Copies the end of a child's log, indented, to the standard error.
void ol_show_log(const char *path);

#endif
