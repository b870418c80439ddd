// The brains that can be named on a command line.
#ifndef OUTLAST_ARENA_RUN_BRAINS_H
#define OUTLAST_ARENA_RUN_BRAINS_H

#include "bot/error.h"

#include <outlast/brain.h>

// Puts a program's own brains, which end in NULL, before those of the catalogue.
void ol_offer_brains(const OlBrainType *const *brains);

// By index from 0, until NULL. No two have the same name.
const OlBrainType *ol_known_brain(int index);

// NULL if there is none of that name; the error then lists them.
const OlBrainType *ol_brain_named(const char *name, OlError *error);

// Of the source of Outlast's brains, and so alike on every machine. "" for a program's own.
const char *ol_brain_checksum(const OlBrainType *brain);

#endif
