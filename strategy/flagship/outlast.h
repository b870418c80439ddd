// The flagship brain. docs/brains.md explains it.
#ifndef OUTLAST_FLAGSHIP_OUTLAST_H
#define OUTLAST_FLAGSHIP_OUTLAST_H

#include <outlast/brain.h>

extern const OlBrainType OL_OUTLAST;

#endif
