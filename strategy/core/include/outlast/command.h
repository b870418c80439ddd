// What a bot does in one turn.
#ifndef OUTLAST_COMMAND_H
#define OUTLAST_COMMAND_H

#include <outlast/observation.h>
#include <stdint.h>

enum {
    OL_MAX_MESSAGES = 4, // per turn: safe on every server version
    OL_MAX_SHAPES = 512,
    OL_LOG_BYTES = 512,
};

typedef enum OlShapeType {
    OL_SHAPE_LINE,   // from `at` to `to`
    OL_SHAPE_CIRCLE, // an outline around `at`
    OL_SHAPE_DISC,   // filled
} OlShapeType;

typedef struct OlShape {
    OlShapeType type;
    OlVec at, to;
    double radius;
    uint32_t colour; // 0xRRGGBBAA
} OlShape;

// Turns beyond the rules' limits are cut to them.
typedef struct OlCommand {
    double target_speed;
    double body_turn;
    double gun_turn;   // relative to the body: the gun turns by body_turn + gun_turn
    double radar_turn; // relative to the gun: the radar turns by all three
    double fire_power; // 0 holds fire; the bullet leaves before any of this turn's moves

    int message_count;
    int shape_count;
    OlTeamMessage messages[OL_MAX_MESSAGES];
    OlShape shapes[OL_MAX_SHAPES];
    char log[OL_LOG_BYTES]; // lines for the bot's console
} OlCommand;

// Makes it the command that does nothing, without the cost of wiping its arrays.
void ol_command_clear(OlCommand *command);

// Each drops what no longer fits. Draw only while the observation says `drawing`.
void ol_command_log(OlCommand *command, const char *line);
void ol_command_send(OlCommand *command, int receiver, const char *text);
void ol_draw_line(OlCommand *command, OlVec from, OlVec to, uint32_t colour);
void ol_draw_circle(OlCommand *command, OlVec centre, double radius, uint32_t colour);
void ol_draw_disc(OlCommand *command, OlVec centre, double radius, uint32_t colour);

// From green at 0 to red at 1.
uint32_t ol_heat_colour(double heat);

#endif
