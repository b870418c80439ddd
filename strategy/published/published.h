// Five published systems, each a recipe of shared parts.
#ifndef OUTLAST_PUBLISHED_PUBLISHED_H
#define OUTLAST_PUBLISHED_PUBLISHED_H

#include <outlast/brain.h>

extern const OlBrainType OL_MINRISK, OL_ANTIGRAVITY, OL_GRUWELTJE, OL_GRUWEL, OL_METEOR;

#endif
