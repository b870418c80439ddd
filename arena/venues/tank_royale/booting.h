// Starting the bots: by ourselves, on the official booter's conventions, or by that booter.
#ifndef OUTLAST_ARENA_BOOTING_H
#define OUTLAST_ARENA_BOOTING_H

#include "arena/venues/tank_royale/field.h"

// Takes the booter's variables out of this process's environment, so that a bot gets only its own.
void clear_booter_variables(void);

// Gives each bot its `process`. Standard outputs are discarded unless `keep_output`.
void boot_field(Field *field, int port, bool keep_output);

// Returns a descriptor; the booter stops its bots when that is closed.
int boot_field_officially(Field *field, int port, const char *jar_folder);

// Fills in each `process` that the official booter has announced so far.
void learn_official_processes(Field *field);

#endif
