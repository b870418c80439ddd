// A run's own copies of the built programs and of weights, so that building meanwhile changes none
// of its battles.
// Paths; NULL for what the venue does without.
#ifndef OUTLAST_ARENA_RUN_PROGRAMS_H
#define OUTLAST_ARENA_RUN_PROGRAMS_H

typedef struct OlPrograms {
    const char *bot, *server, *adapter_jar;
} OlPrograms;

// Where this program and its siblings are, built or installed.
const char *ol_program_directory(void);

// Each returns the copy's path, and ends the process if it cannot make it. Call them before the
// first battle.
const char *ol_copy_program(const char *name);
const char *ol_copy_as(const char *path, const char *name); // a name is copied only once

#endif
