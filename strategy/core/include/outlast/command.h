// What a bot does in one turn.
#ifndef OUTLAST_COMMAND_H
#define OUTLAST_COMMAND_H

#include <outlast/observation.h>
#include <stdint.h>

enum {
    OL_MAX_MESSAGES = 4, // per turn: safe on every server version
    OL_MAX_SHAPES = 512,
    OL_MAX_CORNERS = 1024,      // of all of a turn's polygons and rectangles
    OL_DRAWN_TEXT_BYTES = 4096, // of all of a turn's texts, with their terminators
    OL_LOG_BYTES = 512,
};

typedef enum OlColouredPart {
    OL_BODY_COLOUR,
    OL_TURRET_COLOUR,
    OL_GUN_COLOUR,
    OL_RADAR_COLOUR,
    OL_SCAN_COLOUR,
    OL_BULLET_COLOUR,
    OL_TRACKS_COLOUR,
    OL_COLOUR_COUNT,
} OlColouredPart;

typedef enum OlShapeType {
    OL_SHAPE_LINE,    // from `at` to `to`
    OL_SHAPE_CIRCLE,  // an outline around `at`
    OL_SHAPE_DISC,    // filled
    OL_SHAPE_POLYGON, // an outline
    OL_SHAPE_FILLED_POLYGON,
    OL_SHAPE_TEXT,   // its baseline starts at `at`
    OL_SHAPE_LEGEND, // its text names the shapes that follow
} OlShapeType;

typedef struct OlShape {
    OlShapeType type;
    OlVec at, to;
    double radius;
    uint32_t colour;  // 0xRRGGBBAA
    int first, count; // of its corners, or its text's bytes, in the command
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

    // 0xRRGGBBAA, shown opaque. Each lasts through the game until the brain changes it. 0, as at
    // the start, is the colour in the bot's JSON file.
    uint32_t colours[OL_COLOUR_COUNT];

    int corner_count, drawn_text_bytes;
    OlVec corners[OL_MAX_CORNERS];
    char drawn_text[OL_DRAWN_TEXT_BYTES];
} OlCommand;

// Makes it the command that does nothing, without the cost of wiping its arrays.
void ol_command_clear(OlCommand *command);

// Each drops what no longer fits. Draw only while the observation says `drawing`.
void ol_command_log(OlCommand *command, const char *line);
void ol_command_send(OlCommand *command, int receiver, const char *text);
void ol_draw_line(OlCommand *command, OlVec from, OlVec to, uint32_t colour);
void ol_draw_circle(OlCommand *command, OlVec centre, double radius, uint32_t colour);
void ol_draw_disc(OlCommand *command, OlVec centre, double radius, uint32_t colour);
void ol_draw_rectangle(OlCommand *command, OlVec corner, OlVec opposite, uint32_t colour);
void ol_fill_rectangle(OlCommand *command, OlVec corner, OlVec opposite, uint32_t colour);
void ol_draw_polygon(OlCommand *command, const OlVec *corners, int count, uint32_t colour);
void ol_fill_polygon(OlCommand *command, const OlVec *corners, int count, uint32_t colour);
void ol_draw_text(OlCommand *command, OlVec at, const char *text, uint32_t colour); // one line

// Names the shapes that follow, up to the next call, in the legend of Outlast's player.
void ol_draw_part(OlCommand *command, const char *name);

// From green at 0 to red at 1.
uint32_t ol_heat_colour(double heat);

#endif
