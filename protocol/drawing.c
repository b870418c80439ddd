#include "protocol/drawing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ELEMENT_BYTES = 160 }; // holds any shape within MAX_COORDINATE
static const double MAX_COORDINATE = 1e6;

// The GUI flips the picture itself, so arena coordinates go in as they are.
static const char OPENING[] = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 5000 5000'>";
static const char CLOSING[] = "</svg>";

static bool is_near(OlVec point) {
    return fabs(point.x) < MAX_COORDINATE && fabs(point.y) < MAX_COORDINATE;
}

// Returns the length written.
static int write_element(char *out, const OlShape *shape) {
    if (!is_near(shape->at) || !is_near(shape->to) ||
        !(shape->radius >= 0 && shape->radius < MAX_COORDINATE)) {
        return 0;
    }
    const unsigned rgb = shape->colour >> 8;
    const double opacity = (shape->colour & 0xFF) / 255.0;
    if (shape->type == OL_SHAPE_LINE) {
        return snprintf(out, ELEMENT_BYTES,
                        "<line x1='%.1f' y1='%.1f' x2='%.1f' y2='%.1f' stroke='#%06x' "
                        "stroke-opacity='%.2f'/>",
                        shape->at.x, shape->at.y, shape->to.x, shape->to.y, rgb, opacity);
    }
    const bool filled = shape->type == OL_SHAPE_DISC;
    const char *paint = filled ? "fill" : "stroke";
    return snprintf(out, ELEMENT_BYTES,
                    "<circle cx='%.1f' cy='%.1f' r='%.1f' %s%s='#%06x' %s-opacity='%.2f'/>",
                    shape->at.x, shape->at.y, shape->radius, filled ? "" : "fill='none' ", paint,
                    rgb, paint, opacity);
}

char *ol_shapes_to_svg(const OlShape *shapes, int count) {
    char *svg = malloc(sizeof OPENING + (size_t)count * ELEMENT_BYTES + sizeof CLOSING);
    if (!svg) {
        return NULL;
    }
    memcpy(svg, OPENING, sizeof OPENING);
    char *end = svg + strlen(OPENING);
    for (int i = 0; i < count; i++) {
        end += write_element(end, &shapes[i]);
    }
    memcpy(end, CLOSING, sizeof CLOSING);
    return svg;
}
