#include "protocol/state.h"

#include "protocol/angles.h"

#include <string.h>

// Far beyond any real value, yet small enough to square and to count in an int.
static const double MAX_QUANTITY = 1e6;
static const double MAX_DEGREES = 3600;
static const double MIN_ARENA_SIDE = 100, MAX_ARENA_SIDE = 1e5;

static const char *const EVENT_NAMES[] = {
    [OL_EVENT_BULLET_FIRED] = "BulletFiredEvent",
    [OL_EVENT_BULLET_HIT_BOT] = "BulletHitBotEvent",
    [OL_EVENT_BULLET_HIT_BULLET] = "BulletHitBulletEvent",
    [OL_EVENT_BULLET_HIT_WALL] = "BulletHitWallEvent",
    [OL_EVENT_BOT_HIT_WALL] = "BotHitWallEvent",
    [OL_EVENT_BOT_HIT_BOT] = "BotHitBotEvent",
    [OL_EVENT_BOT_DEATH] = "BotDeathEvent",
    [OL_EVENT_WON_ROUND] = "WonRoundEvent",
    [OL_EVENT_SKIPPED_TURN] = "SkippedTurnEvent",
};

const char *ol_event_name(OlEventType type) { return EVENT_NAMES[type]; }

int ol_read_id(OlJsonReader *reader, const cJSON *object, const char *key) {
    return ol_json_int(reader, object, key, 0, OL_MAX_COUNT);
}

static double read_quantity(OlJsonReader *reader, const cJSON *object, const char *key) {
    return ol_json_number(reader, object, key, -MAX_QUANTITY, MAX_QUANTITY);
}

static double read_heading(OlJsonReader *reader, const cJSON *object, const char *key) {
    return ol_heading_from_wire(ol_json_number(reader, object, key, -MAX_DEGREES, MAX_DEGREES));
}

static OlVec read_position(OlJsonReader *reader, const cJSON *object) {
    const double x = read_quantity(reader, object, "x");
    return (OlVec){x, read_quantity(reader, object, "y")};
}

static OlBody read_body(OlJsonReader *reader, const cJSON *object) {
    OlBody body = {.position = read_position(reader, object)};
    body.heading = read_heading(reader, object, "direction");
    body.speed = ol_json_number(reader, object, "speed", -OL_MAX_SPEED, OL_MAX_SPEED);
    return body;
}

OlRules ol_read_rules(OlJsonReader *reader, const cJSON *setup) {
    const double width =
        ol_json_number(reader, setup, "arenaWidth", MIN_ARENA_SIDE, MAX_ARENA_SIDE);
    const double height =
        ol_json_number(reader, setup, "arenaHeight", MIN_ARENA_SIDE, MAX_ARENA_SIDE);
    OlRules rules = ol_tank_royale_rules(width, height);
    rules.cooling_rate = ol_json_number(reader, setup, "gunCoolingRate", 0, MAX_QUANTITY);
    // Hosts switch the rule off with the largest number that the server takes.
    rules.inactivity_turns =
        (int)ol_min(ol_json_number(reader, setup, "maxInactivityTurns", 0, 0x1p31), OL_MAX_COUNT);
    return rules;
}

OlBotState ol_read_bot_state(OlJsonReader *reader, const cJSON *state) {
    OlBotState bot = {.body = read_body(reader, state)};
    bot.energy = read_quantity(reader, state, "energy");
    bot.gun_heading = read_heading(reader, state, "gunDirection");
    bot.radar_heading = read_heading(reader, state, "radarDirection");
    bot.gun_heat = read_quantity(reader, state, "gunHeat");
    return bot;
}

OlBullet ol_read_bullet(OlJsonReader *reader, const cJSON *bullet) {
    OlBullet result = {.id = ol_read_id(reader, bullet, "bulletId")};
    result.owner = ol_read_id(reader, bullet, "ownerId");
    result.position = read_position(reader, bullet);
    result.heading = read_heading(reader, bullet, "direction");
    // In classic Robocode a last shot takes whatever energy is left, even less than the least
    // power.
    result.power = ol_json_number(reader, bullet, "power", 0, OL_MAX_POWER);
    return result;
}

OlScan ol_read_scan(OlJsonReader *reader, const cJSON *event) {
    OlScan scan = {.id = ol_read_id(reader, event, "scannedBotId")};
    scan.body = read_body(reader, event);
    scan.energy = read_quantity(reader, event, "energy");
    return scan;
}

static OlBullet read_bullet_field(OlJsonReader *reader, const cJSON *event, const char *key) {
    return ol_read_bullet(reader, ol_json_object(reader, event, key));
}

static void read_event_fields(OlJsonReader *reader, const cJSON *json, int addressee,
                              OlEvent *event) {
    switch (event->type) {
    case OL_EVENT_BULLET_FIRED:
    case OL_EVENT_BULLET_HIT_WALL:
        event->bullet = read_bullet_field(reader, json, "bullet");
        break;
    case OL_EVENT_BULLET_HIT_BOT:
        event->bullet = read_bullet_field(reader, json, "bullet");
        event->victim = ol_read_id(reader, json, "victimId");
        event->damage = read_quantity(reader, json, "damage");
        event->energy = read_quantity(reader, json, "energy");
        break;
    case OL_EVENT_BULLET_HIT_BULLET:
        event->bullet = read_bullet_field(reader, json, "bullet");
        event->other_bullet = read_bullet_field(reader, json, "hitBullet");
        break;
    case OL_EVENT_BOT_HIT_WALL:
    case OL_EVENT_BOT_DEATH:
        event->victim = ol_read_id(reader, json, "victimId");
        break;
    case OL_EVENT_BOT_HIT_BOT:
        event->bot = ol_read_id(reader, json, "botId");
        event->victim = ol_read_id(reader, json, "victimId");
        event->position = read_position(reader, json);
        event->energy = read_quantity(reader, json, "energy");
        event->rammed = ol_json_flag(reader, json, "rammed");
        break;
    case OL_EVENT_WON_ROUND:
    case OL_EVENT_SKIPPED_TURN:
        event->bot = addressee;
        break;
    }
}

bool ol_read_event(OlJsonReader *reader, const cJSON *json, int addressee, OlEvent *event) {
    const char *name = ol_json_type(json);
    for (size_t type = 0; type < sizeof EVENT_NAMES / sizeof *EVENT_NAMES; type++) {
        if (strcmp(name, EVENT_NAMES[type]) == 0) {
            *event = (OlEvent){.type = (OlEventType)type, .bot = OL_NOBODY, .victim = OL_NOBODY};
            read_event_fields(reader, json, addressee, event);
            return true;
        }
    }
    return false;
}
