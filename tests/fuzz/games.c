// Mutated text seldom stays valid for long, so this target writes valid messages itself. It keeps
// a rough game going, which lets a brain build up state, and the bytes disturb it.
#include "protocol/state.h"
#include "strategy/brains/catalogue.h"
#include "tests/fuzz/invariants.h"
#include "tests/fuzz/targets.h"

#include <stdlib.h>
#include <string.h>

enum {
    MY_ID = 1,
    TEAMMATE_ID = 2,
    TANKS = 160, // more than a brain has room for
    MAX_SETTINGS = 6,
    RARE = 248, // a byte from here up chooses the unusual
};

typedef struct Tank {
    OlVec position;
    double degrees, speed, energy;
} Tank;

typedef struct Game {
    const uint8_t *data;
    size_t left;
    OlSession *session;
    double width, height;
    int bots, enemies, round, turn;
    double gun_degrees, gun_heat;
    Tank tanks[TANKS];
} Game;

static int next(Game *game) { return game->left ? (game->left--, *game->data++) : 0; }

static bool rarely(Game *game) { return next(game) >= RARE; }

// Mostly from low to high; sometimes an edge of what the decoder lets through.
static double quantity(Game *game, double low, double high) {
    static const double EDGES[] = {0, 1e-300, -1e-9, 1e-6, 18, -1, 1e6, -1e6};
    const int byte = next(game);
    return byte >= RARE ? EDGES[byte - RARE] : low + (high - low) * byte / (RARE - 1);
}

static int any_id(Game *game) {
    const int byte = next(game);
    return byte >= RARE ? (byte - RARE) * (OL_MAX_COUNT / 7) : 1 + byte % game->bots;
}

static void put(cJSON *object, const char *key, double value) {
    cJSON_AddNumberToObject(object, key, value);
}

static void deliver(Game *game, cJSON *message) {
    char *text = ol_json_finish(message);
    ol_session_receive(game->session, text, strlen(text));
    free(text);
}

static void start_round(Game *game) {
    game->round++;
    game->turn = 0;
    game->enemies = game->bots - 1;
    for (int i = 0; i < TANKS; i++) {
        const OlVec position = {game->width * (i * 37 % 100) / 100, game->height * (i % 9) / 9};
        game->tanks[i] = (Tank){position, .energy = OL_START_ENERGY};
    }
}

static void start_game(Game *game) {
    static const double SIDES[] = {800, 1000, 400, 5000, 600, 100, 1e5, 1000};
    static const double COOLING[] = {0.1, 0.1, 3, 0.001, 0, 1e-300, 1e6, 0.7};
    static const int BOTS[] = {2, 10, 4, 3, 1, 100, TANKS - 1, 5};
    static const int TIMEOUTS[] = {1000, 5000, 30000, 0, 1, 2147483647, 1000, 1000};
    game->width = SIDES[next(game) % 8];
    game->height = SIDES[next(game) % 8];
    game->bots = BOTS[next(game) % 8];
    cJSON *message = ol_json_message("GameStartedEventForBot");
    put(message, "myId", MY_ID);
    cJSON_AddItemToObject(message, "teammateIds",
                          cJSON_CreateIntArray((int[]){TEAMMATE_ID}, next(game) % 2));
    cJSON *setup = cJSON_AddObjectToObject(message, "gameSetup");
    put(setup, "arenaWidth", game->width);
    put(setup, "arenaHeight", game->height);
    put(setup, "gunCoolingRate", COOLING[next(game) % 8]);
    put(setup, "maxInactivityTurns", rarely(game) ? 0 : 450);
    put(setup, "numberOfRounds", 1 + next(game));
    put(setup, "turnTimeout", TIMEOUTS[next(game) % 8]);
    deliver(game, message);
    game->round = 0;
    start_round(game);
}

// Moves the tank one step, and writes where it is.
static void put_tank(Game *game, cJSON *object, int id) {
    Tank *tank = &game->tanks[id % TANKS];
    const int byte = next(game);
    tank->speed = ol_clamp(tank->speed + byte % 3 - 1, -OL_MAX_SPEED, OL_MAX_SPEED);
    tank->degrees = fmod(tank->degrees + 360 + (byte / 3 % 3 - 1) * 4, 360);
    tank->energy -= byte / 9 % 8 == 7 ? (1 + byte % 9) / 3.0 : 0; // as if it had fired
    tank->position = ol_project(tank->position, tank->degrees * OL_DEGREE, tank->speed);
    if (byte >= RARE) {
        tank->position.x = quantity(game, 0, game->width);
        tank->position.y = quantity(game, 0, game->height);
        tank->energy = quantity(game, 0, 150);
    }
    if (byte == RARE) {
        tank->position = game->tanks[MY_ID].position;
    }
    put(object, "x", tank->position.x);
    put(object, "y", tank->position.y);
    put(object, "direction", tank->degrees);
    put(object, "speed", tank->speed);
    put(object, "energy", tank->energy);
}

static void put_bullet(Game *game, cJSON *bullet) {
    const OlVec near = game->tanks[any_id(game) % TANKS].position;
    put(bullet, "bulletId", next(game));
    put(bullet, "ownerId", next(game) % 2 ? MY_ID : any_id(game));
    put(bullet, "x", near.x);
    put(bullet, "y", near.y);
    put(bullet, "direction", next(game) * 360.0 / 256);
    put(bullet, "power", ol_clamp(next(game) % 10 / 3.0, OL_MIN_POWER, OL_MAX_POWER));
}

// With the fields of every type: the decoder takes those that it needs.
static void put_event(Game *game, cJSON *event) {
    const OlEventType type = next(game) % (OL_EVENT_SKIPPED_TURN + 1);
    cJSON_AddStringToObject(event, "type", ol_event_name(type));
    game->enemies -= type == OL_EVENT_BOT_DEATH && game->enemies > 1;
    const int victim = next(game) % 2 ? MY_ID : any_id(game);
    put(event, "victimId", victim);
    put(event, "botId", any_id(game));
    put(event, "damage", quantity(game, 0, 16));
    cJSON_AddBoolToObject(event, "rammed", next(game) % 2);
    put_tank(game, event, victim);
    put_bullet(game, cJSON_AddObjectToObject(event, "bullet"));
    if (type == OL_EVENT_BULLET_HIT_BULLET) {
        put_bullet(game, cJSON_AddObjectToObject(event, "hitBullet"));
    }
}

static void put_team_message(Game *game, cJSON *event) {
    char text[64] = "";
    for (int i = 0, length = next(game) % 64; i < length; i++) {
        text[i] = (char)next(game);
    }
    cJSON_AddStringToObject(event, "type", "TeamMessageEvent");
    cJSON_AddStringToObject(event, "message", text);
    put(event, "senderId", rarely(game) ? any_id(game) : TEAMMATE_ID);
}

static void put_events(Game *game, cJSON *events) {
    const int byte = next(game);
    const bool everyone = byte >= RARE;
    for (int i = 0; i < (everyone ? game->bots : byte % 4); i++) {
        cJSON *scan = ol_json_append_object(events);
        const int id = everyone ? i + 1 : any_id(game);
        cJSON_AddStringToObject(scan, "type", "ScannedBotEvent");
        put(scan, "scannedBotId", id);
        put_tank(game, scan, id);
    }
    while (next(game) >= 200) {
        (next(game) % 8 ? put_event : put_team_message)(game, ol_json_append_object(events));
    }
}

static void play_turn(Game *game) {
    cJSON *tick = ol_json_message("TickEventForBot");
    put(tick, "roundNumber", game->round);
    put(tick, "turnNumber", ++game->turn);
    cJSON *state = cJSON_AddObjectToObject(tick, "botState");
    put_tank(game, state, MY_ID);
    const int byte = next(game);
    game->gun_degrees = fmod(game->gun_degrees + 340 + byte % 41, 360);
    game->gun_heat = byte >= RARE ? quantity(game, 0, 3) : ol_max(game->gun_heat - 0.1, 0);
    put(state, "gunDirection", game->gun_degrees);
    put(state, "radarDirection", game->turn % 8 * 45);
    put(state, "gunHeat", game->gun_heat);
    put(state, "enemyCount", byte == RARE ? next(game) : game->enemies);
    cJSON_AddBoolToObject(state, "isDebuggingEnabled", byte % 64 == 63);
    cJSON *bullets = cJSON_AddArrayToObject(tick, "bulletStates");
    while (next(game) >= 224) {
        put_bullet(game, ol_json_append_object(bullets));
    }
    put_events(game, cJSON_AddArrayToObject(tick, "events"));
    deliver(game, tick);
}

// False if the turn goes unanswered, as in a backlog.
static bool disturb(Game *game) {
    switch (next(game) % 8) {
    case 0:
        start_round(game);
        return true;
    case 1:
        game->turn += next(game) * 8;
        return true;
    case 2:
        game->turn = rarely(game) ? OL_MAX_COUNT - 9 : game->turn / 2;
        return true;
    case 3:
        if (rarely(game)) {
            start_game(game);
        }
        return true;
    default:
        return false;
    }
}

static void choose_brain(Game *game, OlBrainConfig *brain, char values[MAX_SETTINGS][32]) {
    int brains = 1;
    while (OL_BRAINS[brains]) {
        brains++;
    }
    const int choice = next(game) % (brains + 2); // the default brain gets three turns
    *brain = (OlBrainConfig){.type = OL_BRAINS[choice < brains ? choice : 0], .seed = game->left};
    for (int i = 0; i < MAX_SETTINGS && next(game) % 2; i++) {
        OlParam params[OL_MAX_PARAMS];
        const int count = ol_brain_params(brain->type, ol_brain_config_settings(brain), params);
        const OlParam *param = &params[next(game) % count];
        int choices = 0;
        while (param->choices && param->choices[choices]) {
            choices++;
        }
        const int byte = next(game);
        const double value = choices ? byte % choices : byte % 2 ? param->min : param->max;
        ol_param_format(param, value, values[i], sizeof values[i]);
        brain->settings[brain->setting_count++] = (OlSetting){param->name, values[i]};
    }
}

int fuzz_games(const uint8_t *data, size_t size) {
    Game game = {.data = data, .left = size};
    OlBrainConfig brain;
    char values[MAX_SETTINGS][32];
    choose_brain(&game, &brain, values);
    game.session = quiet_session(&brain);
    cJSON *handshake = ol_json_message("ServerHandshake");
    cJSON_AddStringToObject(handshake, "sessionId", "session");
    cJSON_AddStringToObject(handshake, "version", "1.1.0");
    put(handshake, "behaviorVersion", rarely(&game) ? 2 : OL_KNOWN_BEHAVIOR);
    deliver(&game, handshake);
    start_game(&game);
    int intents = 0;
    while (game.left > 0) {
        const bool answered = !rarely(&game) || disturb(&game);
        play_turn(&game);
        intents += answered ? check_replies(game.session) : 0;
    }
    ol_session_destroy(game.session);
    return intents;
}
