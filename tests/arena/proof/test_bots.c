#include "tests/arena/proof/proof.h"

#include "protocol/host/wire.h"

typedef struct Turn {
    const OlRules *rules;
    OlRandom *random;
    const cJSON *self;
    OlVec position, target;
    int target_id;
    int turn, scan_count;
    cJSON *intent;
} Turn;

static double between(const Turn *now, double low, double high) {
    return ol_random_between(now->random, low, high);
}

static bool chance(const Turn *now, double probability) { return between(now, 0, 1) < probability; }

static void put(const Turn *now, const char *key, double value) {
    cJSON_DeleteItemFromObject(now->intent, key);
    ol_json_add_exact(now->intent, key, value);
}

static OlVec position_of(const cJSON *state) {
    return (OlVec){number_in(state, "x"), number_in(state, "y")};
}

static double turn_toward(const Turn *now, const char *part, OlVec goal) {
    const double bearing = ol_bearing(now->position, goal) / OL_DEGREE;
    return remainder(bearing - number_in(now->self, part), 360);
}

static void drive_to(const Turn *now, OlVec goal) {
    const double turn = turn_toward(now, "direction", goal);
    const bool backward = fabs(turn) > 90;
    put(now, "turnRate", backward ? remainder(turn + 180, 360) : turn);
    put(now, "targetSpeed", backward ? -8 : 8);
}

// The aim is never exact: whether two bullets on one line collide is left to rounding.
static void shoot_at_target(const Turn *now, double firing_chance) {
    put(now, "gunTurnRate", turn_toward(now, "gunDirection", now->target) + between(now, -3, 3));
    cJSON_AddTrueToObject(now->intent, "adjustGunForBodyTurn");
    put(now, "radarTurnRate", 45);
    if (chance(now, firing_chance)) {
        put(now, "firepower", chance(now, 0.5) ? 3 : between(now, 0, 3.3));
    }
}

// Right angles put a bot exactly on a wall, where the last bit decides whether it scrapes.
static void follow_walls(const Turn *now) {
    const double direction = number_in(now->self, "direction");
    const OlVec ahead = ol_project(now->position, direction * OL_DEGREE, 1);
    const double askew = fmod(direction, 90);
    const bool blocked = !ol_inside(now->rules, ahead, OL_BOT_RADIUS - 0.5);
    put(now, "turnRate", askew > 0 ? -askew : blocked ? -10 : 0);
    put(now, "targetSpeed", askew > 0 ? 0 : 8);
}

static void seek_corner(const Turn *now) {
    const OlRules *rules = now->rules;
    const OlVec corner = {now->position.x < rules->width / 2 ? 17 : rules->width - 17,
                          now->position.y < rules->height / 2 ? 17 : rules->height - 17};
    drive_to(now, now->turn % 40 < 32 ? corner : (OlVec){rules->width / 2, rules->height / 2});
}

static void jitter(const Turn *now) {
    static const char *const FLAGS[] = {"adjustGunForBodyTurn", "adjustRadarForBodyTurn",
                                        "adjustRadarForGunTurn", "rescan"};
    if (chance(now, 0.9)) {
        put(now, "targetSpeed", chance(now, 0.75) ? 20 : between(now, -10, 10));
    }
    put(now, "turnRate", between(now, -15, 15));
    put(now, "gunTurnRate", between(now, -30, 30));
    put(now, "radarTurnRate", between(now, -60, 60));
    put(now, "firepower", between(now, -1, 4));
    for (size_t i = 0; i < sizeof FLAGS / sizeof *FLAGS; i++) {
        if (chance(now, 0.7)) {
            cJSON_AddBoolToObject(now->intent, FLAGS[i], chance(now, 0.6));
        }
    }
}

static void sit(const Turn *now) {
    if (chance(now, 0.3)) {
        put(now, "radarTurnRate", turn_toward(now, "radarDirection", now->target));
    }
    cJSON_AddBoolToObject(now->intent, "rescan", chance(now, 0.5));
}

// With several bots in its scan, the official server's choice among them is arbitrary.
static void use_fire_assist(const Turn *now) {
    put(now, "targetSpeed", 5);
    put(now, "turnRate", 4);
    put(now, "gunTurnRate", between(now, 10, 20));
    put(now, "firepower", now->scan_count == 1 ? 2 : 0);
}

static void behave(const Turn *now, const TestBot *test_bot) {
    const double energy = number_in(now->self, "energy");
    switch (test_bot->behaviour) {
    case RAMMER:
        drive_to(now, now->target);
        shoot_at_target(now, 0.1);
        break;
    case WALL_FOLLOWER:
        follow_walls(now);
        shoot_at_target(now, 0.5);
        break;
    case CORNER_SEEKER:
        seek_corner(now);
        shoot_at_target(now, 0.3);
        break;
    case JITTERER:
        jitter(now);
        break;
    case SITTER:
        sit(now);
        break;
    case ASSISTED:
        use_fire_assist(now);
        break;
    case SELF_DISABLER:
        put(now, "gunTurnRate", between(now, 1, 20));
        put(now, "firepower", energy > 50 ? energy - test_bot->kept_energy : 0);
        break;
    default:
        put(now, "targetSpeed", now->turn % 30 < 18 ? 8 : -8);
        put(now, "turnRate", between(now, -4, 10));
        shoot_at_target(now, 0.9);
        if (test_bot->behaviour == ENERGY_WASTER && now->turn > 12) {
            put(now, "firepower", energy - 1e-8);
        }
    }
}

static void send_team_messages(const Turn *now, bool target_is_teammate) {
    cJSON *messages = cJSON_AddArrayToObject(now->intent, "teamMessages");
    for (int count = 1 + ol_random_index(now->random, 7); count > 0; count--) {
        cJSON *message = ol_json_append_object(messages);
        cJSON_AddStringToObject(message, "message", count % 2 ? "\"odd\" \u00e9" : "even");
        cJSON_AddStringToObject(message, "messageType", "text");
        if (target_is_teammate && chance(now, 0.5)) {
            cJSON_AddNumberToObject(message, "receiverId", now->target_id);
        }
    }
}

// The nearest other bot, friend or foe. Returns whether they share a team, which their names tell.
static bool find_target(Turn *now, int id, const cJSON *observer_tick) {
    const char *own_name = "";
    const char *target_name = "";
    double nearest = INFINITY;
    const cJSON *states = ol_json_field(observer_tick, "botStates");
    const cJSON *state;
    cJSON_ArrayForEach(state, states) {
        const double distance = ol_distance(now->position, position_of(state));
        if (number_in(state, "id") == id) {
            own_name = text_in(state, "name");
        } else if (distance < nearest) {
            nearest = distance;
            now->target = position_of(state);
            now->target_id = (int)number_in(state, "id");
            target_name = text_in(state, "name");
        }
    }
    return own_name[0] != '-' && own_name[0] == target_name[0];
}

cJSON *test_bot_intent(TestBot *test_bot, const OlRules *rules, int id, const cJSON *own_tick,
                       const cJSON *observer_tick) {
    Turn now = {.rules = rules,
                .random = &test_bot->random,
                .self = ol_json_field(own_tick, "botState"),
                .turn = (int)number_in(own_tick, "turnNumber"),
                .intent = ol_json_message("BotIntent")};
    now.position = position_of(now.self);
    const bool target_is_teammate = find_target(&now, id, observer_tick);
    const cJSON *events = ol_json_field(own_tick, "events");
    const cJSON *event;
    cJSON_ArrayForEach(event, events) { now.scan_count += is_type(event, "ScannedBotEvent"); }

    behave(&now, test_bot);
    if (test_bot->behaviour != ASSISTED) {
        cJSON_AddFalseToObject(now.intent, "fireAssist");
    }
    if (test_bot->behaviour < SITTER && chance(&now, test_bot->waste_chance)) {
        put(&now, "firepower", number_in(now.self, "energy") * between(&now, 0.3, 1.1));
    }
    // A disabled bot's messages would wait on the official server until it is revived.
    if (number_in(now.self, "energy") > 1 && test_bot->behaviour < SITTER && chance(&now, 0.05)) {
        send_team_messages(&now, target_is_teammate);
    }
    if (now.turn == 1) {
        cJSON_AddStringToObject(now.intent, "bodyColor", "#a0f");
    }
    if (number_in(now.self, "energy") > 1 && now.turn % 10 == 1) {
        cJSON_AddStringToObject(now.intent, "bulletColor", now.turn % 20 == 1 ? "#f00" : "#0f0");
    }
    return now.intent;
}
