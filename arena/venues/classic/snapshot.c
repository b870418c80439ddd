#include "arena/venues/classic/snapshot.h"

// The message: a clock, each robot, then bullets to its end.
typedef struct WireClock {
    double round, turn;
} WireClock;

typedef struct WireRobot {
    double status;
    OlClassicRobot robot;
    double ram_score, skipped_turns;
    double body_colour, gun_colour, radar_colour, scan_colour;
} WireRobot;

typedef struct WireBullet {
    double status, victim;
    OlClassicBullet bullet;
} WireBullet;

static bool is_robot(const OlSnapshot *snapshot, double id) {
    return id >= 0 && id < snapshot->robot_count;
}

// A classic robot's gun and turret are one part.
static OlBotDisplay display_of(const WireRobot *wire) {
    return (OlBotDisplay){.colours = {[OL_BODY_COLOUR] = (uint32_t)wire->body_colour,
                                      [OL_TURRET_COLOUR] = (uint32_t)wire->gun_colour,
                                      [OL_GUN_COLOUR] = (uint32_t)wire->gun_colour,
                                      [OL_RADAR_COLOUR] = (uint32_t)wire->radar_colour,
                                      [OL_SCAN_COLOUR] = (uint32_t)wire->scan_colour}};
}

bool ol_snapshot_read(OlSnapshot *snapshot, OlClassicMessage message, int robot_count) {
    WireClock clock;
    if (!ol_classic_take(&message, &clock, sizeof clock)) {
        return false;
    }
    snapshot->round = (int)clock.round + 1;
    snapshot->turn = (int)clock.turn;
    snapshot->robot_count = robot_count;
    for (int id = 0; id < robot_count; id++) {
        WireRobot wire;
        if (!ol_classic_take(&message, &wire, sizeof wire)) {
            return false;
        }
        if (wire.status == OL_ROBOT_DEAD) {
            wire.robot.energy = 0; // the engine still pays the dead for their bullets' hits
        }
        snapshot->robots[id] =
            (OlRobotSnapshot){(OlRobotStatus)wire.status, ol_classic_state(wire.robot),
                              wire.ram_score, (int)wire.skipped_turns, display_of(&wire)};
    }
    snapshot->bullet_count = 0;
    for (WireBullet wire; ol_classic_take(&message, &wire, sizeof wire);) {
        if (snapshot->bullet_count == OL_CLASSIC_MAX_BULLETS ||
            !is_robot(snapshot, wire.bullet.owner) ||
            (wire.status == OL_BULLET_HIT_ROBOT && !is_robot(snapshot, wire.victim))) {
            return false;
        }
        snapshot->bullets[snapshot->bullet_count++] = (OlBulletSnapshot){
            (OlBulletStatus)wire.status, ol_classic_bullet(wire.bullet), (int)wire.victim};
    }
    return message.size == 0;
}

static bool holds_bullet(const OlSnapshot *snapshot, OlBullet bullet) {
    for (int i = 0; i < snapshot->bullet_count; i++) {
        const OlBullet *other = &snapshot->bullets[i].bullet;
        if (other->owner == bullet.owner && other->id == bullet.id) {
            return true;
        }
    }
    return false;
}

// The nearest bullet of another owner that also ended on a bullet.
static int bullet_met(const OlSnapshot *now, int index) {
    const OlBullet *bullet = &now->bullets[index].bullet;
    int nearest = index;
    double least = INFINITY;
    for (int i = 0; i < now->bullet_count; i++) {
        const OlBulletSnapshot *other = &now->bullets[i];
        const double distance = ol_distance(other->bullet.position, bullet->position);
        if (other->status == OL_BULLET_HIT_BULLET && other->bullet.owner != bullet->owner &&
            distance < least) {
            nearest = i;
            least = distance;
        }
    }
    return nearest;
}

static void add_bullet_events(const OlSnapshot *before, const OlSnapshot *now, int index,
                              OlClassicEvents *events) {
    const OlBulletSnapshot *shot = &now->bullets[index];
    OlEvent event = {.bot = shot->bullet.owner, .victim = OL_NOBODY, .bullet = shot->bullet};
    if (!holds_bullet(before, shot->bullet)) {
        OlEvent fired = event;
        fired.type = OL_EVENT_BULLET_FIRED;
        fired.bullet.position = before->robots[shot->bullet.owner].state.body.position;
        ol_classic_add_event(events, fired);
    }
    if (shot->status == OL_BULLET_HIT_ROBOT) {
        event.type = OL_EVENT_BULLET_HIT_BOT;
        event.victim = shot->victim;
        event.damage = ol_bullet_damage(shot->bullet.power);
        event.energy = now->robots[shot->victim].state.energy;
        ol_classic_add_event(events, event);
    } else if (shot->status == OL_BULLET_HIT_WALL) {
        event.type = OL_EVENT_BULLET_HIT_WALL;
        ol_classic_add_event(events, event);
    } else if (shot->status == OL_BULLET_HIT_BULLET) {
        // As on Tank Royale, an observer hears of a pair once.
        const int other = bullet_met(now, index);
        event.type = OL_EVENT_BULLET_HIT_BULLET;
        event.other_bullet = now->bullets[other].bullet;
        if (other > index || bullet_met(now, other) != index) {
            ol_classic_add_event(events, event);
        }
    }
}

// How far apart two upright squares' centres are, along the axis that separates them.
static double square_distance(OlVec a, OlVec b) { return ol_max(fabs(a.x - b.x), fabs(a.y - b.y)); }

// The snapshot names the rammer alone. Its victim is the robot nearest to where it was driving,
// which may have moved before or after it.
static int robot_rammed(const OlSnapshot *before, const OlSnapshot *now, int rammer) {
    const OlBody *body = &now->robots[rammer].state.body;
    const OlVec goal =
        ol_project(body->position, body->heading, before->robots[rammer].state.body.speed);
    int nearest = OL_NOBODY;
    double least = INFINITY;
    for (int id = 0; id < now->robot_count; id++) {
        const double distance =
            ol_min(square_distance(goal, before->robots[id].state.body.position),
                   square_distance(goal, now->robots[id].state.body.position));
        if (id != rammer && before->robots[id].status != OL_ROBOT_DEAD && distance < least) {
            nearest = id;
            least = distance;
        }
    }
    return nearest;
}

static OlEvent collision(const OlSnapshot *now, int bot, int victim, bool rammed) {
    const OlBotState *state = &now->robots[victim].state;
    return (OlEvent){.type = OL_EVENT_BOT_HIT_BOT,
                     .bot = bot,
                     .victim = victim,
                     .position = state->body.position,
                     .energy = state->energy,
                     .rammed = rammed};
}

static void add_robot_events(const OlSnapshot *before, const OlSnapshot *now, int id,
                             OlClassicEvents *events) {
    const OlRobotSnapshot *robot = &now->robots[id];
    OlEvent event = {.bot = id, .victim = id};
    // Only the score tells of a rammer that died later in the turn; only the status, of one that
    // rammed a teammate.
    const bool rammed =
        robot->ram_score > before->robots[id].ram_score || robot->status == OL_ROBOT_HIT_ROBOT;
    const int victim = rammed ? robot_rammed(before, now, id) : OL_NOBODY;
    if (victim != OL_NOBODY) {
        ol_classic_add_event(events, collision(now, id, victim, true));
        ol_classic_add_event(events, collision(now, victim, id, false));
    }
    if (robot->status == OL_ROBOT_HIT_WALL || robot->status == OL_ROBOT_DEAD) {
        event.type = robot->status == OL_ROBOT_DEAD ? OL_EVENT_BOT_DEATH : OL_EVENT_BOT_HIT_WALL;
        ol_classic_add_event(events, event);
    }
    event.type = OL_EVENT_SKIPPED_TURN;
    for (int i = 0; i < robot->skipped_turns; i++) {
        ol_classic_add_event(events, event);
    }
}

void ol_snapshot_events(const OlSnapshot *before, const OlSnapshot *now, OlClassicEvents *events) {
    events->count = 0;
    for (int i = 0; i < now->bullet_count; i++) {
        add_bullet_events(before, now, i, events);
    }
    for (int id = 0; id < now->robot_count; id++) {
        if (before->robots[id].status != OL_ROBOT_DEAD) {
            add_robot_events(before, now, id, events);
        }
    }
}
