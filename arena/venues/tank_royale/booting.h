// Starting the bots on the official booter's conventions.
#ifndef OUTLAST_ARENA_BOOTING_H
#define OUTLAST_ARENA_BOOTING_H

#include "arena/venues/tank_royale/field.h"

// `server_secret` must outlive the field.
void ol_boot_field(OlField *field, const OlRun *run, const OlBattle *battle, int server_port,
                   const char *server_secret);

#endif
