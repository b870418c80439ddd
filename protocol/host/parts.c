#include "protocol/host/parts.h"

#include "protocol/angles.h"
#include "protocol/state.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

void ol_json_add_int(cJSON *object, const char *key, int value) {
    char text[16];
    snprintf(text, sizeof text, "%d", value);
    cJSON_AddRawToObject(object, key, text);
}

void ol_copy_name(char name[OL_NAME_BYTES], const char *text) {
    size_t length = strlen(text);
    if (length >= OL_NAME_BYTES) {
        length = OL_NAME_BYTES - 1;
        while (length > 0 && (text[length] & 0xC0) == 0x80) {
            length--;
        }
    }
    snprintf(name, OL_NAME_BYTES, "%.*s", (int)length, text);
}

static const char *const LOCKS[] = {
    "isArenaWidthLocked",
    "isArenaHeightLocked",
    "isMinNumberOfParticipantsLocked",
    "isMaxNumberOfParticipantsLocked",
    "isNumberOfRoundsLocked",
    "isGunCoolingRateLocked",
    "isMaxInactivityTurnsLocked",
    "isTurnTimeoutLocked",
    "isReadyTimeoutLocked",
};
enum { LOCK_COUNT = sizeof LOCKS / sizeof *LOCKS };

static int optional_int(OlJsonReader *json, const cJSON *setup, const char *key) {
    return ol_json_field(setup, key) ? ol_json_int(json, setup, key, INT_MIN, INT_MAX) : 0;
}

OlStartTerms ol_read_start_terms(OlJsonReader *json, const cJSON *setup) {
    OlStartTerms terms = {0};
    terms.least_participants = ol_json_int(json, setup, "minNumberOfParticipants", 1, INT_MAX);
    terms.ready_timeout_us = ol_json_int(json, setup, "readyTimeout", 1, INT_MAX);
    terms.most_participants = optional_int(json, setup, "maxNumberOfParticipants");
    terms.default_tps = optional_int(json, setup, "defaultTurnsPerSecond");
    for (int i = 0; i < LOCK_COUNT; i++) {
        terms.locks |= (unsigned)ol_json_flag(json, setup, LOCKS[i]) << i;
    }
    return terms;
}

void ol_write_setup(cJSON *setup, const OlGameRecord *game, OlStartTerms terms) {
    enum { WATCHING_SPEED = 30 }; // turns a second
    cJSON_AddStringToObject(setup, "gameType", game->game_type);
    ol_json_add_int(setup, "arenaWidth", (int)game->rules.width);
    ol_json_add_int(setup, "arenaHeight", (int)game->rules.height);
    ol_json_add_int(setup, "minNumberOfParticipants", terms.least_participants);
    if (terms.most_participants) {
        ol_json_add_int(setup, "maxNumberOfParticipants", terms.most_participants);
    }
    ol_json_add_int(setup, "numberOfRounds", game->rounds);
    ol_json_add_exact(setup, "gunCoolingRate", game->rules.cooling_rate);
    ol_json_add_int(setup, "maxInactivityTurns", game->rules.inactivity_turns);
    ol_json_add_int(setup, "turnTimeout", game->turn_timeout_us);
    ol_json_add_int(setup, "readyTimeout", terms.ready_timeout_us);
    ol_json_add_int(setup, "defaultTurnsPerSecond",
                    terms.default_tps ? terms.default_tps : WATCHING_SPEED);
    for (int i = 0; i < LOCK_COUNT; i++) {
        cJSON_AddBoolToObject(setup, LOCKS[i], (terms.locks >> i & 1) != 0);
    }
}

static void write_position(cJSON *object, OlVec position) {
    ol_json_add_exact(object, "x", position.x);
    ol_json_add_exact(object, "y", position.y);
}

void ol_write_bot_state(cJSON *state, const OlWireBot *bot) {
    cJSON_AddBoolToObject(state, "isDroid", bot->droid);
    ol_json_add_exact(state, "energy", bot->energy);
    write_position(state, bot->position);
    ol_json_add_exact(state, "direction", ol_wire_direction(bot->direction));
    ol_json_add_exact(state, "gunDirection", ol_wire_direction(bot->gun_direction));
    ol_json_add_exact(state, "radarDirection", ol_wire_direction(bot->radar_direction));
    ol_json_add_exact(state, "radarSweep", bot->radar_sweep);
    ol_json_add_exact(state, "speed", bot->speed);
    ol_json_add_exact(state, "turnRate", bot->turn_rate);
    ol_json_add_exact(state, "gunTurnRate", bot->gun_turn_rate);
    ol_json_add_exact(state, "radarTurnRate", bot->radar_turn_rate);
    ol_json_add_exact(state, "gunHeat", bot->gun_heat);
    ol_json_add_int(state, "enemyCount", bot->enemy_count);
}

void ol_write_bullet(cJSON *state, const OlBullet *bullet) {
    ol_json_add_int(state, "bulletId", bullet->id);
    ol_json_add_int(state, "ownerId", bullet->owner);
    ol_json_add_exact(state, "power", bullet->power);
    write_position(state, bullet->position);
    ol_json_add_exact(state, "direction", ol_heading_to_wire(bullet->heading));
}

void ol_write_score(cJSON *row, const OlScore *score) {
    ol_json_add_int(row, "rank", score->rank);
    ol_json_add_exact(row, "survival", round(score->survival));
    ol_json_add_exact(row, "lastSurvivorBonus", round(score->last_survivor_bonus));
    ol_json_add_exact(row, "bulletDamage", round(score->bullet_damage));
    ol_json_add_exact(row, "bulletKillBonus", trunc(score->bullet_kill_bonus));
    ol_json_add_exact(row, "ramDamage", round(score->ram_damage));
    ol_json_add_exact(row, "ramKillBonus", round(score->ram_kill_bonus));
    ol_json_add_exact(row, "totalScore", round(score->total));
    ol_json_add_int(row, "firstPlaces", score->first_places);
    ol_json_add_int(row, "secondPlaces", score->second_places);
    ol_json_add_int(row, "thirdPlaces", score->third_places);
}

cJSON *ol_append_blank_event(cJSON *events, const char *type, int turn) {
    cJSON *json = ol_json_append_object(events);
    cJSON_AddStringToObject(json, "type", type);
    ol_json_add_int(json, "turnNumber", turn);
    return json;
}

cJSON *ol_append_event(cJSON *events, const OlEvent *event, int turn) {
    cJSON *json = ol_append_blank_event(events, ol_event_name(event->type), turn);
    switch (event->type) {
    case OL_EVENT_BULLET_FIRED:
    case OL_EVENT_BULLET_HIT_WALL:
        ol_write_bullet(cJSON_AddObjectToObject(json, "bullet"), &event->bullet);
        break;
    case OL_EVENT_BULLET_HIT_BOT:
        ol_write_bullet(cJSON_AddObjectToObject(json, "bullet"), &event->bullet);
        ol_json_add_int(json, "victimId", event->victim);
        ol_json_add_exact(json, "damage", event->damage);
        ol_json_add_exact(json, "energy", event->energy);
        break;
    case OL_EVENT_BULLET_HIT_BULLET:
        ol_write_bullet(cJSON_AddObjectToObject(json, "bullet"), &event->bullet);
        ol_write_bullet(cJSON_AddObjectToObject(json, "hitBullet"), &event->other_bullet);
        break;
    case OL_EVENT_BOT_HIT_WALL:
    case OL_EVENT_BOT_DEATH:
        ol_json_add_int(json, "victimId", event->victim);
        break;
    case OL_EVENT_BOT_HIT_BOT:
        ol_json_add_int(json, "botId", event->bot);
        ol_json_add_int(json, "victimId", event->victim);
        write_position(json, event->position);
        ol_json_add_exact(json, "energy", event->energy);
        cJSON_AddBoolToObject(json, "rammed", event->rammed);
        break;
    case OL_EVENT_WON_ROUND:
    case OL_EVENT_SKIPPED_TURN:
        break;
    }
    return json;
}

cJSON *ol_append_scan(cJSON *events, const OlScan *scan, int scanner_id, int turn) {
    cJSON *json = ol_append_blank_event(events, "ScannedBotEvent", turn);
    ol_json_add_int(json, "scannedByBotId", scanner_id);
    ol_json_add_int(json, "scannedBotId", scan->id);
    ol_json_add_exact(json, "energy", scan->energy);
    write_position(json, scan->body.position);
    ol_json_add_exact(json, "direction", ol_heading_to_wire(scan->body.heading));
    ol_json_add_exact(json, "speed", scan->body.speed);
    return json;
}
