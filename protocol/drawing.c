#include "protocol/drawing.h"

#include "protocol/text.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The most that each takes in SVG, within MAX_COORDINATE.
enum {
    ELEMENT_BYTES = 160,
    CORNER_BYTES = sizeof "-1000000.0,-1000000.0 ",
    CHARACTER_BYTES = sizeof "&amp;",
};
static const double MAX_COORDINATE = 1e6;

// The GUI flips the picture itself, so arena coordinates go in as they are.
static const char OPENING[] = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 5000 5000'>";
static const char CLOSING[] = "</svg>";

// Its text has been given room for all of the drawing.
typedef struct Svg {
    char *end;
    size_t room;
    bool in_group;
} Svg;

static void advance(Svg *svg, int length) {
    assert(length >= 0 && (size_t)length < svg->room);
    svg->end += length;
    svg->room -= (size_t)length;
}

#define WRITE(svg, ...) advance(svg, snprintf((svg)->end, (svg)->room, __VA_ARGS__))

static bool is_near(OlVec point) {
    return fabs(point.x) < MAX_COORDINATE && fabs(point.y) < MAX_COORDINATE;
}

static bool is_polygon(const OlShape *shape) {
    return shape->type == OL_SHAPE_POLYGON || shape->type == OL_SHAPE_FILLED_POLYGON;
}

static bool is_drawable(const OlCommand *command, const OlShape *shape) {
    for (int i = 0; is_polygon(shape) && i < shape->count; i++) {
        assert(shape->first >= 0 && shape->first + i < command->corner_count);
        if (!is_near(command->corners[shape->first + i])) {
            return false;
        }
    }
    return is_near(shape->at) && is_near(shape->to) && shape->radius >= 0 &&
           shape->radius < MAX_COORDINATE;
}

static void write_colour(Svg *svg, const OlShape *shape) {
    const bool outline = shape->type == OL_SHAPE_CIRCLE || shape->type == OL_SHAPE_POLYGON;
    const char *paint = outline || shape->type == OL_SHAPE_LINE ? "stroke" : "fill";
    WRITE(svg, " %s%s='#%06x' %s-opacity='%.2f'", outline ? "fill='none' " : "", paint,
          (unsigned)(shape->colour >> 8), paint, (shape->colour & 0xFF) / 255.0);
}

static void write_text(Svg *svg, const OlCommand *command, const OlShape *shape) {
    assert(shape->first >= 0 && shape->first + shape->count <= command->drawn_text_bytes);
    char text[OL_DRAWN_TEXT_BYTES];
    snprintf(text, sizeof text, "%s", command->drawn_text + shape->first);
    for (const char *at = ol_make_printable(text); *at; at++) {
        const char *entity = *at == '&'   ? "&amp;"
                             : *at == '<' ? "&lt;"
                             : *at == '>' ? "&gt;"
                                          : NULL;
        WRITE(svg, "%.*s", entity ? CHARACTER_BYTES : 1, entity ? entity : at);
    }
}

static void write_shape(Svg *svg, const OlCommand *command, const OlShape *shape) {
    const OlVec at = shape->at;
    switch (shape->type) {
    case OL_SHAPE_LINE:
        WRITE(svg, "<line x1='%.1f' y1='%.1f' x2='%.1f' y2='%.1f'", at.x, at.y, shape->to.x,
              shape->to.y);
        break;
    case OL_SHAPE_CIRCLE:
    case OL_SHAPE_DISC:
        WRITE(svg, "<circle cx='%.1f' cy='%.1f' r='%.1f'", at.x, at.y, shape->radius);
        break;
    case OL_SHAPE_POLYGON:
    case OL_SHAPE_FILLED_POLYGON:
        WRITE(svg, "<polygon points='");
        for (int i = 0; i < shape->count; i++) {
            const OlVec corner = command->corners[shape->first + i];
            WRITE(svg, "%s%.1f,%.1f", i ? " " : "", corner.x, corner.y);
        }
        WRITE(svg, "'");
        break;
    case OL_SHAPE_TEXT:
        WRITE(svg, "<text x='%.1f' y='%.1f' font-size='12' font-family='sans-serif'", at.x, at.y);
        write_colour(svg, shape);
        WRITE(svg, ">");
        write_text(svg, command, shape);
        WRITE(svg, "</text>");
        return;
    case OL_SHAPE_LEGEND:
        WRITE(svg, "%s<g><title>", svg->in_group ? "</g>" : "");
        svg->in_group = true;
        write_text(svg, command, shape);
        WRITE(svg, "</title>");
        return;
    }
    write_colour(svg, shape);
    WRITE(svg, "/>");
}

char *ol_drawing_to_svg(const OlCommand *command) {
    assert(command->shape_count >= 0 && command->shape_count <= OL_MAX_SHAPES);
    const size_t size = sizeof OPENING + sizeof "</g>" +
                        (size_t)command->shape_count * ELEMENT_BYTES +
                        (size_t)command->corner_count * CORNER_BYTES +
                        (size_t)command->drawn_text_bytes * CHARACTER_BYTES + sizeof CLOSING;
    char *text = malloc(size);
    if (!text) {
        return NULL;
    }
    Svg svg = {text, size, false};
    WRITE(&svg, "%s", OPENING);
    for (int i = 0; i < command->shape_count; i++) {
        if (is_drawable(command, &command->shapes[i])) {
            write_shape(&svg, command, &command->shapes[i]);
        }
    }
    WRITE(&svg, "%s%s", svg.in_group ? "</g>" : "", CLOSING);
    return text;
}
