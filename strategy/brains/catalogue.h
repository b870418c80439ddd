// The brains that ship with Outlast.
#ifndef OUTLAST_BRAINS_CATALOGUE_H
#define OUTLAST_BRAINS_CATALOGUE_H

#include <outlast/brain.h>

// Ends in NULL. The first is the default.
extern const OlBrainType *const OL_BRAINS[];

// NULL if no brain has that name.
const OlBrainType *ol_find_brain(const char *name);

#endif
