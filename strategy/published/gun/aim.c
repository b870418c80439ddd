#include "strategy/published/gun/aim.h"

static const uint32_t AIM_COLOUR = 0xFF3030C0;

void ol_aim_at(OlTurn *turn, OlVec point) {
    const OlBotState *self = &turn->world->self;
    const OlBody next = turn->plan.next;
    const double carried_to = self->gun_heading + next.heading - self->body.heading;
    turn->command->gun_turn = ol_wrap(ol_bearing(next.position, point) - carried_to);
    if (turn->world->drawing) {
        ol_draw_line(turn->command, self->body.position, point, AIM_COLOUR);
        ol_draw_disc(turn->command, point, 6, AIM_COLOUR);
    }
}

bool ol_points_at(const OlWorld *world, OlVec point, double tolerance) {
    const OlVec line = ol_direction(world->self.gun_heading);
    const OlVec sight = ol_sub(point, world->self.body.position);
    return ol_dot(line, sight) > 0 && fabs(ol_cross(line, sight)) <= tolerance;
}
