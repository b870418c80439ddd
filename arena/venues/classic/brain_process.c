// Each turn an adapter sends any scans, events, team messages and bullets in flight, then its
// status, which is answered by a command. The adapters take turns, so their messages do not mix.
#include "arena/venues/classic/brain_process.h"

#include "arena/venues/classic/message.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_TEAM_MESSAGES = OL_MAX_BOTS * OL_MAX_MESSAGES }; // heard on one turn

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
    double id, round, turn, enemies;
    OlClassicRobot robot;
} WireStatus;

// It follows its size with the team messages behind it, in a 32-bit integer. Turns are clockwise.
typedef struct WireCommand {
    double target_speed, body_turn, gun_turn, radar_turn, fire_power;
} WireCommand;

// Its text follows.
typedef struct WireTeamMessage {
    int32_t receiver, size;
} WireTeamMessage;

typedef struct Player {
    int descriptor;
    OlBrain *brains[OL_MAX_BOTS]; // by id
    OlClassicInbox inbox;
    OlCommand command;

    // The turn so far. Until its status comes, a position is an offset in the body's frame.
    int scan_count, bullet_count, message_count;
    OlScan scans[OL_MAX_BOTS];
    OlBullet bullets[OL_CLASSIC_MAX_BULLETS];
    OlTeamMessage messages[MAX_TEAM_MESSAGES];
    OlClassicEvents events;
} Player;

static OlBrain *create_brain(const OlGameRecord *record, const OlClassicBrain *brain, int id) {
    OlGame game = {.rules = record->rules,
                   .my_id = id,
                   .weights = brain->weights,
                   .rounds = record->rounds,
                   .turn_timeout_us = record->turn_timeout_us};
    for (int other = 0; other < record->participant_count; other++) {
        if (ol_are_teammates(&record->participants[id], &record->participants[other])) {
            game.teammate_ids[game.teammate_count++] = other;
        }
    }
    return ol_brain_create(brain->type, &game, brain->settings, brain->seed);
}

static bool add_team_message(Player *player, OlClassicMessage message) {
    double sender = 0;
    if (!ol_classic_take(&message, &sender, sizeof sender)) {
        return false;
    }
    if (player->message_count < MAX_TEAM_MESSAGES) {
        OlTeamMessage *heard = &player->messages[player->message_count++];
        heard->peer = (int)sender;
        snprintf(heard->text, sizeof heard->text, "%.*s", (int)message.size, message.data);
    }
    return true;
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
    WireEvent wire = {.bullet.owner = OL_NOBODY};
    if (message.size > sizeof wire) {
        return false;
    }
    ol_classic_take(&message, &wire, message.size);
    OlEvent event = {.type = (OlEventType)wire.type,
                     .bot = (int)wire.bullet.owner, // without a bullet, the status will say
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

static void place_in_arena(Player *player, int id, OlBody body) {
    for (int i = 0; i < player->scan_count; i++) {
        OlVec *position = &player->scans[i].body.position;
        *position = ol_add(body.position, ol_rotate(*position, ol_direction(body.heading)));
    }
    for (int i = 0; i < player->events.count; i++) {
        OlEvent *event = &player->events.items[i];
        event->bot = event->bot == OL_NOBODY ? id : event->bot;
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
    char bytes[sizeof(int32_t) + sizeof wire +
               OL_MAX_MESSAGES * (sizeof(WireTeamMessage) + OL_MESSAGE_BYTES)];
    char *const start = bytes + sizeof(int32_t);
    char *end = mempcpy(start, &wire, sizeof wire);
    for (int i = 0; i < command->message_count; i++) {
        const OlTeamMessage *message = &command->messages[i];
        const WireTeamMessage head = {message->peer, (int32_t)strlen(message->text)};
        end = mempcpy(mempcpy(end, &head, sizeof head), message->text, (size_t)head.size);
    }
    memcpy(bytes, &(int32_t){(int32_t)(end - start)}, sizeof(int32_t));
    return write(player->descriptor, bytes, (size_t)(end - bytes)) == end - bytes;
}

static bool play_turn(Player *player, OlClassicMessage message) {
    WireStatus wire;
    if (!ol_classic_take(&message, &wire, sizeof wire) ||
        !(wire.id >= 0 && wire.id < OL_MAX_BOTS) || !player->brains[(int)wire.id]) {
        return false;
    }
    const int id = (int)wire.id;
    const OlObservation observation = {.round = (int)wire.round + 1,
                                       .turn = (int)wire.turn,
                                       .self = ol_classic_state(wire.robot),
                                       .enemy_count = (int)wire.enemies,
                                       .scans = player->scans,
                                       .scan_count = player->scan_count,
                                       .events = player->events.items,
                                       .event_count = player->events.count,
                                       .bullets = player->bullets,
                                       .bullet_count = player->bullet_count,
                                       .messages = player->messages,
                                       .message_count = player->message_count};
    place_in_arena(player, id, observation.self.body);
    ol_brain_observe(player->brains[id], &observation);
    ol_brain_decide(player->brains[id], &player->command);
    player->scan_count = player->bullet_count = player->message_count = player->events.count = 0;
    return send_command(player, observation.self.energy);
}

static bool receive(Player *player, OlClassicMessage message) {
    switch (message.kind) {
    case OL_CLASSIC_TEAM_MESSAGE:
        return add_team_message(player, message);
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

bool ol_classic_serve(const OlGameRecord *game, const OlClassicBrain *brains, int descriptor) {
    Player *player = calloc(1, sizeof *player);
    if (!player) {
        return false;
    }
    player->descriptor = descriptor;
    bool valid = true;
    for (int id = 0; valid && id < game->participant_count; id++) {
        if (brains[id].type) {
            player->brains[id] = create_brain(game, &brains[id], id);
            valid = player->brains[id] != NULL;
        }
    }
    while (valid && ol_classic_fill(&player->inbox, descriptor)) {
        for (OlClassicMessage message; valid && ol_classic_next(&player->inbox, &message);) {
            valid = receive(player, message);
        }
    }
    for (int id = 0; id < game->participant_count; id++) {
        ol_brain_destroy(player->brains[id]);
    }
    free(player);
    return valid;
}
