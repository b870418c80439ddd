// Runs a stranger's program under bubblewrap. It sees no other process and no network. It reads the
// system and the runtimes on PATH with their packages, and has an empty home folder and /tmp of its
// own. Of the user's variables it gets the locale's and the runtimes'.
#ifndef OUTLAST_ARENA_CONFINEMENT_H
#define OUTLAST_ARENA_CONFINEMENT_H

#include "arena/system/processes.h"
#include "bot/error.h"

typedef struct OlConfinement OlConfinement;

// False, with the cause, if this system confines nothing. Only the first call takes time, so make
// that before battles are forked.
bool ol_can_confine(OlError *error);

OlConfinement *ol_confinement_create(void);
void ol_confinement_destroy(OlConfinement *confinement); // its programs run on; accepts NULL

// Each of these passes over a path that does not exist. The rule of the longest path holds.
void ol_let_read(OlConfinement *confinement, const char *path);  // never the whole home or /tmp
void ol_let_write(OlConfinement *confinement, const char *path); // in place
void ol_hide(OlConfinement *confinement, const char *directory);

// Lets it run the programs in a directory such as VENV/bin, with the packages beside them.
void ol_let_run(OlConfinement *confinement, const char *directory);

// Shows a throw-away copy of the directory `source` at `path`, which is absolute.
void ol_lend_copy(OlConfinement *confinement, const char *source, const char *path);

// Whether the directory is, or holds, the home folder or the one for temporary files.
bool ol_is_common_directory(const char *directory);

// Like ol_spawn_piped. All that the program starts ends with it. The child's exit status is the
// program's, or 128 plus the signal that ended that.
pid_t ol_spawn_confined(const OlConfinement *confinement, const OlSpawn *spawn, OlPipes pipes);

// The same, with no input or extra pipe, for a program that may connect to `port` on its own
// loopback. `listener` gets the socket that listens there, or -1 if the child has failed. A program
// that succeeds may leave others running.
pid_t ol_spawn_confined_client(const OlConfinement *confinement, const OlSpawn *spawn,
                               OlPipes pipes, int port, int *listener);

#endif
