#include <outlast/command.h>

#include <assert.h>
#include <stdio.h>
#include <string.h>

void ol_command_clear(OlCommand *command) {
    command->target_speed = 0;
    command->body_turn = 0;
    command->gun_turn = 0;
    command->radar_turn = 0;
    command->fire_power = 0;
    command->message_count = 0;
    command->shape_count = 0;
    command->log[0] = '\0';
    memset(command->colours, 0, sizeof command->colours);
    command->corner_count = 0;
    command->drawn_text_bytes = 0;
}

void ol_command_log(OlCommand *command, const char *line) {
    const size_t used = strlen(command->log);
    const size_t length = strlen(line);
    if (used + length + sizeof "\n" <= sizeof command->log) {
        snprintf(command->log + used, sizeof command->log - used, "%s\n", line);
    }
}

void ol_command_send(OlCommand *command, int receiver, const char *text) {
    assert(command->message_count >= 0);
    const size_t bytes = strlen(text) + 1;
    if (command->message_count < OL_MAX_MESSAGES && bytes <= OL_MESSAGE_BYTES) {
        OlTeamMessage *message = &command->messages[command->message_count++];
        message->peer = receiver;
        memcpy(message->text, text, bytes);
    }
}

static void draw(OlCommand *command, OlShape shape) {
    assert(command->shape_count >= 0);
    if (command->shape_count < OL_MAX_SHAPES) {
        command->shapes[command->shape_count++] = shape;
    }
}

void ol_draw_line(OlCommand *command, OlVec from, OlVec to, uint32_t colour) {
    draw(command, (OlShape){.type = OL_SHAPE_LINE, .at = from, .to = to, .colour = colour});
}

void ol_draw_circle(OlCommand *command, OlVec centre, double radius, uint32_t colour) {
    draw(command,
         (OlShape){.type = OL_SHAPE_CIRCLE, .at = centre, .radius = radius, .colour = colour});
}

void ol_draw_disc(OlCommand *command, OlVec centre, double radius, uint32_t colour) {
    draw(command,
         (OlShape){.type = OL_SHAPE_DISC, .at = centre, .radius = radius, .colour = colour});
}

static void draw_corners(OlCommand *command, OlShapeType type, const OlVec *corners, int count,
                         uint32_t colour) {
    const int first = command->corner_count;
    assert(first >= 0);
    if (count > 0 && count <= OL_MAX_CORNERS - first) {
        memcpy(command->corners + first, corners, (size_t)count * sizeof *corners);
        command->corner_count += count;
        draw(command, (OlShape){.type = type, .colour = colour, .first = first, .count = count});
    }
}

void ol_draw_polygon(OlCommand *command, const OlVec *corners, int count, uint32_t colour) {
    draw_corners(command, OL_SHAPE_POLYGON, corners, count, colour);
}

void ol_fill_polygon(OlCommand *command, const OlVec *corners, int count, uint32_t colour) {
    draw_corners(command, OL_SHAPE_FILLED_POLYGON, corners, count, colour);
}

static void draw_box(OlCommand *command, OlShapeType type, OlVec a, OlVec b, uint32_t colour) {
    const OlVec corners[] = {a, {b.x, a.y}, b, {a.x, b.y}};
    draw_corners(command, type, corners, sizeof corners / sizeof *corners, colour);
}

void ol_draw_rectangle(OlCommand *command, OlVec corner, OlVec opposite, uint32_t colour) {
    draw_box(command, OL_SHAPE_POLYGON, corner, opposite, colour);
}

void ol_fill_rectangle(OlCommand *command, OlVec corner, OlVec opposite, uint32_t colour) {
    draw_box(command, OL_SHAPE_FILLED_POLYGON, corner, opposite, colour);
}

static void draw_with_text(OlCommand *command, OlShape shape, const char *text) {
    shape.first = command->drawn_text_bytes;
    assert(shape.first >= 0 && shape.first <= OL_DRAWN_TEXT_BYTES);
    const size_t bytes = strlen(text) + 1;
    if (bytes <= (size_t)(OL_DRAWN_TEXT_BYTES - shape.first)) {
        memcpy(command->drawn_text + shape.first, text, bytes);
        shape.count = (int)bytes;
        command->drawn_text_bytes += shape.count;
        draw(command, shape);
    }
}

void ol_draw_text(OlCommand *command, OlVec at, const char *text, uint32_t colour) {
    draw_with_text(command, (OlShape){.type = OL_SHAPE_TEXT, .at = at, .colour = colour}, text);
}

void ol_draw_part(OlCommand *command, const char *name) {
    draw_with_text(command, (OlShape){.type = OL_SHAPE_LEGEND}, name);
}

uint32_t ol_heat_colour(double heat) {
    const uint32_t red = (uint32_t)(255 * ol_clamp(2 * heat, 0, 1));
    const uint32_t green = (uint32_t)(255 * ol_clamp(2 - 2 * heat, 0, 1));
    return red << 24 | green << 16 | 0xC0;
}
