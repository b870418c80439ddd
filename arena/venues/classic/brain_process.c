// The adapter sends the game once. Each turn it sends any scans, events and bullets in flight, then
// its status, which is answered by a command. It numbers the other robots as it meets them.
#include "arena/venues/classic/brain_process.h"

#include "arena/venues/classic/message.h"

#include <stdlib.h>
#include <unistd.h>

enum { MY_ID = 0 };

typedef struct WireGame {
    double width, height, cooling_rate, rounds;
} WireGame;

// Bearings are clockwise from our own heading.
typedef struct WireScan {
    double id, bearing, distance, heading, speed, energy;
} WireScan;

typedef struct WireEvent {
    double type; // an OlEventType
    double victim, energy, bearing, rammed;
    OlClassicBullet bullet, other_bullet; // sent only by events that have them
} WireEvent;

typedef struct WireStatus {
    double round, turn, others;
    OlClassicRobot robot;
} WireStatus;

// Turns are clockwise.
typedef struct WireCommand {
    double target_speed, body_turn, gun_turn, radar_turn, fire_power;
} WireCommand;

typedef struct Player {
    const OlClassicBrain *setup;
    int descriptor;
    OlBrain *brain;
    OlClassicInbox inbox;
    OlCommand command;

    // The turn so far. Until its status comes, a position is an offset in the body's frame.
    int scan_count, bullet_count;
    OlScan scans[OL_MAX_BOTS];
    OlBullet bullets[OL_CLASSIC_MAX_BULLETS];
    OlClassicEvents events;
} Player;

static bool start_game(Player *player, OlClassicMessage message) {
    WireGame wire;
    if (player->brain || !ol_classic_take(&message, &wire, sizeof wire)) {
        return false;
    }
    OlGame game = {.rules = ol_classic_rules(wire.width, wire.height),
                   .my_id = MY_ID,
                   .weights = player->setup->weights,
                   .rounds = (int)wire.rounds,
                   .turn_timeout_us = player->setup->turn_timeout_us};
    game.rules.cooling_rate = wire.cooling_rate;
    player->brain =
        ol_brain_create(player->setup->type, &game, player->setup->settings, player->setup->seed);
    return player->brain != NULL;
}

static bool add_scan(Player *player, OlClassicMessage message) {
    WireScan wire;
    if (player->scan_count == OL_MAX_BOTS || !ol_classic_take(&message, &wire, sizeof wire)) {
        return false;
    }
    const OlVec offset = ol_scale(ol_direction(-wire.bearing), wire.distance);
    player->scans[player->scan_count++] =
        (OlScan){(int)wire.id, {offset, ol_from_compass(wire.heading), wire.speed}, wire.energy};
    return true;
}

static bool add_bullet(Player *player, OlClassicMessage message) {
    OlClassicBullet wire;
    if (player->bullet_count == OL_CLASSIC_MAX_BULLETS ||
        !ol_classic_take(&message, &wire, sizeof wire)) {
        return false;
    }
    player->bullets[player->bullet_count++] = ol_classic_bullet(wire);
    return true;
}

static bool add_event(Player *player, OlClassicMessage message) {
    WireEvent wire = {0};
    if (message.size > sizeof wire) {
        return false;
    }
    ol_classic_take(&message, &wire, message.size);
    OlEvent event = {.type = (OlEventType)wire.type,
                     .bot = (int)wire.bullet.owner, // MY_ID when there is no bullet
                     .victim = (int)wire.victim,
                     .bullet = ol_classic_bullet(wire.bullet),
                     .other_bullet = ol_classic_bullet(wire.other_bullet),
                     .energy = wire.energy,
                     .rammed = wire.rammed != 0};
    if (event.type == OL_EVENT_BULLET_HIT_BOT) {
        event.damage = ol_bullet_damage(event.bullet.power);
    } else if (event.type == OL_EVENT_BOT_HIT_BOT) {
        event.position = ol_direction(-wire.bearing);
    }
    ol_classic_add_event(&player->events, event);
    return true;
}

// A collision comes with a bearing alone. Unless the other robot was scanned too, it is taken to
// stand where the two squares touch.
static OlVec place_collision(const Player *player, const OlEvent *event, OlBody body) {
    for (int i = 0; i < player->scan_count; i++) {
        if (player->scans[i].id == event->victim) {
            return player->scans[i].body.position;
        }
    }
    const OlVec toward = ol_rotate(event->position, ol_direction(body.heading));
    const double distance = 2 * OL_BOT_RADIUS / ol_max(fabs(toward.x), fabs(toward.y));
    return ol_add(body.position, ol_scale(toward, distance));
}

static void place_in_arena(Player *player, OlBody body) {
    for (int i = 0; i < player->scan_count; i++) {
        OlVec *position = &player->scans[i].body.position;
        *position = ol_add(body.position, ol_rotate(*position, ol_direction(body.heading)));
    }
    for (int i = 0; i < player->events.count; i++) {
        OlEvent *event = &player->events.items[i];
        if (event->type == OL_EVENT_BOT_HIT_BOT) {
            event->position = place_collision(player, event, body);
        }
    }
}

static bool send_command(const Player *player, double energy) {
    const OlCommand *command = &player->command;
    // A command that Tank Royale would not fire holds fire here too; Robocode would round it.
    const bool fires = command->fire_power >= OL_MIN_POWER && command->fire_power < energy;
    const WireCommand wire = {command->target_speed, -command->body_turn, -command->gun_turn,
                              -command->radar_turn, fires ? command->fire_power : 0};
    return write(player->descriptor, &wire, sizeof wire) == sizeof wire;
}

static bool play_turn(Player *player, OlClassicMessage message) {
    WireStatus wire;
    if (!player->brain || !ol_classic_take(&message, &wire, sizeof wire)) {
        return false;
    }
    const OlObservation observation = {.round = (int)wire.round + 1,
                                       .turn = (int)wire.turn,
                                       .self = ol_classic_state(wire.robot),
                                       .enemy_count = (int)wire.others,
                                       .scans = player->scans,
                                       .scan_count = player->scan_count,
                                       .events = player->events.items,
                                       .event_count = player->events.count,
                                       .bullets = player->bullets,
                                       .bullet_count = player->bullet_count};
    place_in_arena(player, observation.self.body);
    ol_brain_observe(player->brain, &observation);
    ol_brain_decide(player->brain, &player->command);
    player->scan_count = player->bullet_count = player->events.count = 0;
    return send_command(player, observation.self.energy);
}

static bool receive(Player *player, OlClassicMessage message) {
    switch (message.kind) {
    case OL_CLASSIC_GAME:
        return start_game(player, message);
    case OL_CLASSIC_SCAN:
        return add_scan(player, message);
    case OL_CLASSIC_EVENT:
        return add_event(player, message);
    case OL_CLASSIC_BULLET:
        return add_bullet(player, message);
    case OL_CLASSIC_STATUS:
        return play_turn(player, message);
    default:
        return false;
    }
}

bool ol_classic_serve(const OlClassicBrain *brain, int descriptor) {
    Player *player = calloc(1, sizeof *player);
    if (!player) {
        return false;
    }
    player->setup = brain;
    player->descriptor = descriptor;
    bool valid = true;
    while (valid && ol_classic_fill(&player->inbox, descriptor)) {
        for (OlClassicMessage message; valid && ol_classic_next(&player->inbox, &message);) {
            valid = receive(player, message);
        }
    }
    ol_brain_destroy(player->brain);
    free(player);
    return valid;
}
