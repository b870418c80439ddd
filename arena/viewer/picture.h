// One round as an SVG picture: the arena, energy over time, and a small arena for each bot.
#ifndef OUTLAST_ARENA_PICTURE_H
#define OUTLAST_ARENA_PICTURE_H

#include "arena/viewer/summary.h"

#include <stdio.h>

void ol_draw_round(FILE *out, const OlRoundSummary *summary);

// Whether the file is such a picture.
bool ol_is_picture(const char *path);

#endif
