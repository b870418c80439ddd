#include <outlast/command.h>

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
}

void ol_command_log(OlCommand *command, const char *line) {
    const size_t used = strlen(command->log);
    const size_t length = strlen(line);
    if (used + length + sizeof "\n" <= sizeof command->log) {
        snprintf(command->log + used, sizeof command->log - used, "%s\n", line);
    }
}

void ol_command_send(OlCommand *command, int receiver, const char *text) {
    const size_t bytes = strlen(text) + 1;
    if (command->message_count < OL_MAX_MESSAGES && bytes <= OL_MESSAGE_BYTES) {
        OlTeamMessage *message = &command->messages[command->message_count++];
        message->peer = receiver;
        memcpy(message->text, text, bytes);
    }
}

static void draw(OlCommand *command, OlShape shape) {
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

uint32_t ol_heat_colour(double heat) {
    const uint32_t red = (uint32_t)(255 * ol_clamp(2 * heat, 0, 1));
    const uint32_t green = (uint32_t)(255 * ol_clamp(2 - 2 * heat, 0, 1));
    return red << 24 | green << 16 | 0xC0;
}
