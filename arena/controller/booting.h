// Starting the bots: by ourselves, on the official booter's conventions, or by that booter.
#ifndef OUTLAST_ARENA_BOOTING_H
#define OUTLAST_ARENA_BOOTING_H

#include "arena/controller/field.h"

// Ends the process, saying what it looked for, if nothing in the directory can be run.
void require_bootable(const Home *home);

// Both give each bot its `log`, and this one its `process`.
void boot_field(Field *field, int port);

// Returns a descriptor; the booter stops its bots when that is closed.
int boot_field_officially(Field *field, int port, const char *jar_folder);

// Fills in each `process` that the official booter has announced so far.
void learn_official_processes(Field *field);

#endif
