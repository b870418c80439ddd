#include "strategy/published/movement/unstick.h"

#include "strategy/published/movement/drive.h"

static const double SPOT_RADIUS = 2 * OL_BOT_RADIUS;
static const double EXIT_DISTANCE = 100;
enum { STUCK_TURNS = 45, ESCAPE_TURNS = 22, EXITS_TRIED = 8 };

// Of a few random points within the walls, the farthest from any bot.
static OlVec find_exit(const OlTurn *turn) {
    const OlWorld *world = turn->world;
    OlContact probe = {0};
    OlVec exit = {0, 0};
    double most_room = -1;
    for (int i = 0; i < EXITS_TRIED; i++) {
        const OlVec wish = ol_direction(ol_random_between(turn->random, -OL_PI, OL_PI));
        const OlVec course = ol_smooth_walls(world, wish, EXIT_DISTANCE, SPOT_RADIUS);
        probe.latest.body.position =
            ol_add(world->self.body.position, ol_scale(course, EXIT_DISTANCE));
        const double room = ol_rival_distance_squared(world, &probe);
        if (room > most_room) {
            most_room = room;
            exit = ol_seen_at(&probe);
        }
    }
    return exit;
}

void ol_unstick(OlUnstick *unstick, OlTurn *turn) {
    const OlWorld *world = turn->world;
    const bool holding = turn->command->target_speed == 0 && turn->command->body_turn == 0 &&
                         world->self.body.speed == 0;
    if (holding) {
        unstick->stay.since = 0;
    }
    if (ol_turns_stayed(&unstick->stay, world, SPOT_RADIUS) >= STUCK_TURNS &&
        world->turn > unstick->until) {
        unstick->exit = find_exit(turn);
        unstick->until = world->turn + ESCAPE_TURNS;
        ol_command_log(turn->command, "stuck: breaking out");
    }
    if (world->turn <= unstick->until) {
        ol_drive_toward(turn, unstick->exit);
    }
}
