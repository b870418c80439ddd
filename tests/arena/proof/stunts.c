#include "tests/arena/proof/proof.h"

#include "protocol/host/wire.h"

typedef struct Scene {
    const OlRules *rules;
    OlRandom *random;
    const cJSON *self;
    OlVec position, prey;
    int prey_id;
    int turn, scan_count;
    cJSON *intent;
} Scene;

static double between(const Scene *scene, double low, double high) {
    return ol_random_between(scene->random, low, high);
}

static bool chance(const Scene *scene, double probability) {
    return between(scene, 0, 1) < probability;
}

static void put(const Scene *scene, const char *key, double value) {
    cJSON_DeleteItemFromObject(scene->intent, key);
    ol_json_add_exact(scene->intent, key, value);
}

static OlVec position_of(const cJSON *state) {
    return (OlVec){number_in(state, "x"), number_in(state, "y")};
}

static double turn_toward(const Scene *scene, const char *part, OlVec goal) {
    const double bearing = ol_bearing(scene->position, goal) / OL_DEGREE;
    return remainder(bearing - number_in(scene->self, part), 360);
}

static void drive_to(const Scene *scene, OlVec goal) {
    const double turn = turn_toward(scene, "direction", goal);
    const bool backward = fabs(turn) > 90;
    put(scene, "turnRate", backward ? remainder(turn + 180, 360) : turn);
    put(scene, "targetSpeed", backward ? -8 : 8);
}

// The aim is never exact: whether two bullets on one line collide is left to rounding.
static void shoot_at_prey(const Scene *scene, double firing_chance) {
    put(scene, "gunTurnRate",
        turn_toward(scene, "gunDirection", scene->prey) + between(scene, -3, 3));
    cJSON_AddTrueToObject(scene->intent, "adjustGunForBodyTurn");
    put(scene, "radarTurnRate", 45);
    if (chance(scene, firing_chance)) {
        put(scene, "firepower", chance(scene, 0.5) ? 3 : between(scene, 0, 3.3));
    }
}

// Right angles put a bot exactly on a wall, where the last bit decides whether it scrapes.
static void follow_walls(const Scene *scene) {
    const double direction = number_in(scene->self, "direction");
    const OlVec ahead = ol_project(scene->position, direction * OL_DEGREE, 1);
    const double askew = fmod(direction, 90);
    const bool blocked = !ol_inside(scene->rules, ahead, OL_BOT_RADIUS - 0.5);
    put(scene, "turnRate", askew > 0 ? -askew : blocked ? -10 : 0);
    put(scene, "targetSpeed", askew > 0 ? 0 : 8);
}

static void seek_corner(const Scene *scene) {
    const OlRules *rules = scene->rules;
    const OlVec corner = {scene->position.x < rules->width / 2 ? 17 : rules->width - 17,
                          scene->position.y < rules->height / 2 ? 17 : rules->height - 17};
    drive_to(scene, scene->turn % 40 < 32 ? corner : (OlVec){rules->width / 2, rules->height / 2});
}

static void jitter(const Scene *scene) {
    static const char *const FLAGS[] = {"adjustGunForBodyTurn", "adjustRadarForBodyTurn",
                                        "adjustRadarForGunTurn", "rescan"};
    if (chance(scene, 0.9)) {
        put(scene, "targetSpeed", chance(scene, 0.75) ? 20 : between(scene, -10, 10));
    }
    put(scene, "turnRate", between(scene, -15, 15));
    put(scene, "gunTurnRate", between(scene, -30, 30));
    put(scene, "radarTurnRate", between(scene, -60, 60));
    put(scene, "firepower", between(scene, -1, 4));
    for (size_t i = 0; i < sizeof FLAGS / sizeof *FLAGS; i++) {
        if (chance(scene, 0.7)) {
            cJSON_AddBoolToObject(scene->intent, FLAGS[i], chance(scene, 0.6));
        }
    }
}

static void sit(const Scene *scene) {
    if (chance(scene, 0.3)) {
        put(scene, "radarTurnRate", turn_toward(scene, "radarDirection", scene->prey));
    }
    cJSON_AddBoolToObject(scene->intent, "rescan", chance(scene, 0.5));
}

// With several bots in its scan, the official server's choice among them is arbitrary.
static void use_fire_assist(const Scene *scene) {
    put(scene, "targetSpeed", 5);
    put(scene, "turnRate", 4);
    put(scene, "gunTurnRate", between(scene, 10, 20));
    put(scene, "firepower", scene->scan_count == 1 ? 2 : 0);
}

static void perform(const Scene *scene, const Stuntman *stuntman) {
    const double energy = number_in(scene->self, "energy");
    switch (stuntman->stunt) {
    case RAMMER:
        drive_to(scene, scene->prey);
        shoot_at_prey(scene, 0.1);
        break;
    case WALL_FOLLOWER:
        follow_walls(scene);
        shoot_at_prey(scene, 0.5);
        break;
    case CORNER_SEEKER:
        seek_corner(scene);
        shoot_at_prey(scene, 0.3);
        break;
    case JITTERER:
        jitter(scene);
        break;
    case SITTER:
        sit(scene);
        break;
    case ASSISTED:
        use_fire_assist(scene);
        break;
    case FAINTER:
        put(scene, "gunTurnRate", between(scene, 1, 20));
        put(scene, "firepower", energy > 50 ? energy - stuntman->spared : 0);
        break;
    default:
        put(scene, "targetSpeed", scene->turn % 30 < 18 ? 8 : -8);
        put(scene, "turnRate", between(scene, -4, 10));
        shoot_at_prey(scene, 0.9);
        if (stuntman->stunt == SPENDTHRIFT && scene->turn > 12) {
            put(scene, "firepower", energy - 1e-8);
        }
    }
}

static void send_team_messages(const Scene *scene, bool prey_is_teammate) {
    cJSON *messages = cJSON_AddArrayToObject(scene->intent, "teamMessages");
    for (int count = 1 + ol_random_index(scene->random, 7); count > 0; count--) {
        cJSON *message = ol_json_append_object(messages);
        cJSON_AddStringToObject(message, "message", count % 2 ? "\"odd\" \u00e9" : "even");
        cJSON_AddStringToObject(message, "messageType", "text");
        if (prey_is_teammate && chance(scene, 0.5)) {
            cJSON_AddNumberToObject(message, "receiverId", scene->prey_id);
        }
    }
}

// The nearest other bot, friend or foe. Returns whether they share a team, which their names tell.
static bool find_prey(Scene *scene, int id, const cJSON *observer_tick) {
    const char *own_name = "";
    const char *prey_name = "";
    double nearest = INFINITY;
    const cJSON *states = ol_json_field(observer_tick, "botStates");
    const cJSON *state;
    cJSON_ArrayForEach(state, states) {
        const double distance = ol_distance(scene->position, position_of(state));
        if (number_in(state, "id") == id) {
            own_name = text_in(state, "name");
        } else if (distance < nearest) {
            nearest = distance;
            scene->prey = position_of(state);
            scene->prey_id = (int)number_in(state, "id");
            prey_name = text_in(state, "name");
        }
    }
    return own_name[0] != '-' && own_name[0] == prey_name[0];
}

cJSON *stunt_intent(Stuntman *stuntman, const OlRules *rules, int id, const cJSON *own_tick,
                    const cJSON *observer_tick) {
    Scene scene = {.rules = rules,
                   .random = &stuntman->random,
                   .self = ol_json_field(own_tick, "botState"),
                   .turn = (int)number_in(own_tick, "turnNumber"),
                   .intent = ol_json_message("BotIntent")};
    scene.position = position_of(scene.self);
    const bool prey_is_teammate = find_prey(&scene, id, observer_tick);
    const cJSON *events = ol_json_field(own_tick, "events");
    const cJSON *event;
    cJSON_ArrayForEach(event, events) { scene.scan_count += is_type(event, "ScannedBotEvent"); }

    perform(&scene, stuntman);
    if (stuntman->stunt != ASSISTED) {
        cJSON_AddFalseToObject(scene.intent, "fireAssist");
    }
    if (stuntman->stunt < SITTER && chance(&scene, stuntman->thirst)) {
        put(&scene, "firepower", number_in(scene.self, "energy") * between(&scene, 0.3, 1.1));
    }
    // A disabled bot's messages would wait on the official server until it is revived.
    if (number_in(scene.self, "energy") > 1 && stuntman->stunt < SITTER && chance(&scene, 0.05)) {
        send_team_messages(&scene, prey_is_teammate);
    }
    if (scene.turn == 1) {
        cJSON_AddStringToObject(scene.intent, "bodyColor", "#a0f");
    }
    if (number_in(scene.self, "energy") > 1 && scene.turn % 10 == 1) {
        cJSON_AddStringToObject(scene.intent, "bulletColor",
                                scene.turn % 20 == 1 ? "#f00" : "#0f0");
    }
    return scene.intent;
}
