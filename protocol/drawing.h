// Debug shapes as the SVG that the official GUI lays over the arena.
#ifndef OUTLAST_PROTOCOL_DRAWING_H
#define OUTLAST_PROTOCOL_DRAWING_H

#include <outlast/command.h>

// Leaves out shapes that are not finite or lie far off any arena. The caller frees the text; NULL
// when out of memory.
char *ol_drawing_to_svg(const OlCommand *command);

#endif
