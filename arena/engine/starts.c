#include "arena/engine/starts.h"

enum { CELL_SIDE = 50 }; // at least; cells stretch to fill the arena

static const double DROID_START_ENERGY = 120;

static int cells_along(double length) { return (int)length / CELL_SIDE; }

int ol_start_cells(const OlRules *rules) {
    return cells_along(rules->width) * cells_along(rules->height);
}

static double within_cell(OlRandom *random, int cell, double length) {
    const int side = (int)length / cells_along(length);
    return cell * side + ol_random_between(random, OL_BOT_RADIUS, side - OL_BOT_RADIUS);
}

static int free_cell(OlEngine *engine, const int *taken, int taken_count) {
    const int cells = ol_start_cells(&engine->rules);
    for (;;) {
        const int cell = ol_random_index(&engine->random, cells);
        int i = 0;
        while (i < taken_count && taken[i] != cell) {
            i++;
        }
        if (i == taken_count) {
            return cell;
        }
    }
}

static double chosen_or(double chosen, double drawn) { return isnan(chosen) ? drawn : chosen; }

static void place(OlEngine *engine, Tank *tank, int cell) {
    const OlRules *rules = &engine->rules;
    const int columns = cells_along(rules->width);
    const double x = within_cell(&engine->random, cell % columns, rules->width);
    const double y = within_cell(&engine->random, cell / columns, rules->height);
    const double drawn = ol_random_between(&engine->random, 0, 360);
    const double direction = ol_wire_direction(chosen_or(tank->start.direction, drawn));
    const OlVec position = {chosen_or(tank->start.x, x), chosen_or(tank->start.y, y)};
    tank->now = (OlWireBot){
        .id = tank->now.id,
        .droid = tank->droid,
        .energy = tank->droid ? DROID_START_ENERGY : OL_START_ENERGY,
        .position = ol_nearest_inside(rules, position, OL_BOT_RADIUS),
        .direction = direction,
        .gun_direction = direction,
        .radar_direction = direction,
        .gun_heat = OL_START_GUN_HEAT,
    };
    tank->intent = (OlWireIntent){0};
    tank->wall_turn = -1;
    tank->scanned.count = 0;
    tank->outbox->count = 0;
}

void ol_place_tanks(OlEngine *engine) {
    int cells[OL_MAX_BOTS];
    for (int seat = 0; seat < engine->tank_count; seat++) {
        cells[seat] = free_cell(engine, cells, seat);
        place(engine, &engine->tanks[seat], cells[seat]);
    }
}

OlVec ol_random_place(OlEngine *engine) {
    const OlRules *rules = &engine->rules;
    OlRandom *random = &engine->random;
    const double x = ol_random_between(random, OL_BOT_RADIUS, rules->width - OL_BOT_RADIUS);
    const double y = ol_random_between(random, OL_BOT_RADIUS, rules->height - OL_BOT_RADIUS);
    return (OlVec){x, y};
}
