// The whole of a command that fights battles. A program is its venues, its brains and its defaults.
#ifndef OUTLAST_ARENA_RUN_RUNNER_H
#define OUTLAST_ARENA_RUN_RUNNER_H

#include "venue.h"

typedef struct OlProgram {
    OlUsage usage; // without flags; its notes are followed by the brains
    const OlRunOptions *defaults;
    const OlBrainType *const *brains; // its own, ending in NULL; or NULL
    const OlVenue *(*choose_venue)(const OlRunOptions *options);
} OlProgram;

// Takes over SIGINT, SIGTERM and SIGHUP, and ends the process on an error. Returns the exit status:
// 128 and the signal's number if one came.
int ol_run_program(const OlProgram *program, int argc, char **argv);

#endif
