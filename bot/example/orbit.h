#ifndef ORBIT_H
#define ORBIT_H

#include <outlast/brain.h>

extern const OlBrainType ORBIT;

#endif
