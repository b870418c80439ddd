// Child processes and temporary files, none of which outlives this process.
#ifndef OUTLAST_ARENA_PROCESSES_H
#define OUTLAST_ARENA_PROCESSES_H

#include <stdbool.h>
#include <sys/types.h>

enum { OL_EXTRA_DESCRIPTOR = 3, OL_EXIT_BY_SIGNAL = 128 };

#define OL_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// A growing list of arguments or variables, which owns them. Start with zeroes.
typedef struct OlWords {
    const char **items; // end in NULL
    int count;
} OlWords;

void ol_add_words(OlWords *words, const char *const *more); // `more` ends in NULL, or is NULL
void ol_free_words(OlWords *words);

// A descriptor is above 0, or 0 for none.
typedef struct OlSpawn {
    const char *const *arguments; // end in NULL; the first is looked up in PATH
    const char *directory;        // or NULL
    const char *const *variables; // NAME, VALUE, ..., NULL, added to the environment; or NULL
    int input;
    const char *output, *errors; // files to append to; NULL discards
    bool inherits_nothing;       // no other variable, and no other descriptor
} OlSpawn;

// Descriptors for the child to write to.
typedef struct OlPipes {
    int output, errors; // in place of the files
    int extra;          // becomes its OL_EXTRA_DESCRIPTOR
} OlPipes;

// Like fork, but ends the process if it fails. The child leads a group of its own, which the
// terminal's Ctrl-C does not reach. It starts with no children and no temporary files.
// If this process has other threads, such as a log's, the child must not allocate: one of them may
// hold the allocator's lock, and is not there to release it.
pid_t ol_fork(void);

// Runs a program in such a child. If it cannot be run, the child says why on its stderr and exits.
pid_t ol_spawn(const OlSpawn *spawn);
pid_t ol_spawn_piped(const OlSpawn *spawn, OlPipes pipes);

// Like fork, but true only in a process that is no child of this one, and may outlive it.
bool ol_fork_detached(void);

// Runs a program that may outlive this process, with its output discarded.
void ol_spawn_detached(const char *const *arguments);

// A pipe that programs inherit only when they are handed it.
void ol_pipe(int ends[2]);

// Waits until a child ends, and returns its wait status.
int ol_wait_for(pid_t child);

// From now on SIGINT, SIGTERM and SIGHUP only set ol_stop_signal, here and in forked children. A
// closed pipe or a file past its size limit fails the write instead of ending the process.
void ol_catch_stop_signals(void);
int ol_stop_signal(void); // 0 until one comes

// Whether a process, or any in the group that it led, is still there.
bool ol_is_running(pid_t process);

// A child's exit status, or OL_EXIT_BY_SIGNAL plus the signal that ended it. -1 while it runs.
int ol_exit_status(pid_t child);

// Ends every child, and all that those have started.
void ol_stop_children(void);

// The path of a file in a temporary directory. It lasts as long as the process.
__attribute__((format(printf, 1, 2))) const char *ol_scratch_path(const char *format, ...);

// The directory that holds the temporary files of the whole run, forked children's included. The
// next run removes one that a killed run has left.
const char *ol_scratch_root(void);

// Removes a directory with all that it holds.
void ol_remove_tree(const char *path);

// Copies the end of a child's log, indented, to the standard error.
void ol_show_log(const char *path);

#endif
