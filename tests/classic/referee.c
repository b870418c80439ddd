#include "referee.h"

#include "arena/recording/recording.h"
#include "probes.h"
#include "tests/testing.h"

#include <string.h>

enum { SEATS = 4, SHOTS = 256 }; // a bullet's id modulo SHOTS tells it from those in flight

// Robocode rounds a heading within 1e-5 of a compass point.
static const double SLACK = 1e-4;

typedef struct Shot {
    OlBullet at_muzzle;
    int turn;
} Shot;

// One robot's turn, as the events tell it.
typedef struct Doings {
    double power, gain, loss;
    bool present, hit_wall, rammed, was_rammed, died;
} Doings;

typedef struct Referee {
    void (*amend)(OlRules *);
    Verdict *verdict;
    OlRules rules;
    bool wanders; // the first seat
    const OlTurnRecord *turn;
    OlBotState before[SEATS], now[SEATS];
    Doings did[SEATS], does[SEATS];
    bool misplaced[SEATS]; // Robocode leaves a rammer's outline where it hit, until it moves on
    Shot shots[SEATS][SHOTS];
    int quiet_turns;
    double survival[SEATS];
} Referee;

static void expect(Referee *referee, Topic topic, bool holds) {
    referee->verdict->cases[topic]++;
    referee->verdict->mismatches[topic] += !holds;
}

static bool near(double a, double b) { return fabs(a - b) < SLACK; }
static bool same_angle(double a, double b) { return near(ol_wrap(a - b), 0); }
static bool same_place(OlVec a, OlVec b) { return near(ol_distance(a, b), 0); }

static void note(Referee *referee, const OlEvent *event) {
    Doings *does = referee->does;
    const OlBullet *bullet = &event->bullet;
    if (event->type == OL_EVENT_BULLET_FIRED) {
        does[bullet->owner].power = bullet->power;
        referee->shots[bullet->owner][bullet->id % SHOTS] = (Shot){*bullet, referee->turn->turn};
    } else if (event->type == OL_EVENT_BULLET_HIT_BOT) {
        does[bullet->owner].gain += ol_bullet_refund(bullet->power);
        does[event->victim].loss += ol_bullet_damage(bullet->power);
    } else if (event->type == OL_EVENT_BOT_HIT_BOT) {
        does[event->victim].loss += OL_RAM_DAMAGE;
        does[event->bot].rammed |= event->rammed;
        does[event->victim].was_rammed |= event->rammed;
    } else if (event->type == OL_EVENT_BOT_HIT_WALL) {
        does[event->victim].hit_wall = true;
    } else if (event->type == OL_EVENT_BOT_DEATH) {
        does[event->victim].died = true;
    } else if (event->type == OL_EVENT_SKIPPED_TURN && event->bot == 0) {
        referee->wanders = false; // its commands are no longer known
        referee->verdict->skipped_turns++;
    }
}

static void judge_wanderer(Referee *referee) {
    const OlBotState *before = &referee->before[0];
    const OlBotState *now = &referee->now[0];
    const Doings *does = &referee->does[0];
    const Orders orders = wanderer_orders(referee->turn->round, referee->turn->turn - 1);
    // The rule book leaves out that a rammer cannot turn on its next turn.
    const double turn = referee->did[0].rammed ? 0 : orders.body_turn;
    const OlBody body = ol_drive(&referee->rules, before->body, orders.target_speed, turn);
    if (does->hit_wall) {
        const OlVec stop = ol_stop_at_walls(&referee->rules, before->body.position, body.position);
        const double spent = does->power + does->loss - does->gain + ol_wall_damage(body.speed);
        expect(referee, WALLS,
               same_place(stop, now->body.position) && now->body.speed == 0 &&
                   near(before->energy - spent, now->energy));
    } else if (!does->rammed) {
        expect(referee, DRIVING,
               same_place(body.position, now->body.position) && near(body.speed, now->body.speed) &&
                   same_angle(body.heading, now->body.heading));
    }
    const double gun_turn = now->body.heading - before->body.heading +
                            ol_clamp(orders.gun_turn, -OL_MAX_GUN_TURN, OL_MAX_GUN_TURN);
    const double radar_turn = ol_clamp(orders.radar_turn, -OL_MAX_RADAR_TURN, OL_MAX_RADAR_TURN);
    const bool fires = ol_turns_to_cool(&referee->rules, before->gun_heat) == 0 &&
                       orders.fire_power >= OL_MIN_POWER && orders.fire_power < before->energy;
    expect(referee, AIMING,
           same_angle(before->gun_heading + gun_turn, now->gun_heading) &&
               same_angle(before->radar_heading + gun_turn + radar_turn, now->radar_heading) &&
               near(does->power, fires ? orders.fire_power : 0));
}

static void judge_survivor(Referee *referee, int id) {
    const OlRules *rules = &referee->rules;
    const OlBotState *before = &referee->before[id];
    const OlBotState *now = &referee->now[id];
    const Doings *does = &referee->does[id];

    const double cooling = does->power == 0 || rules->cools_while_firing ? rules->cooling_rate : 0;
    const double heat = does->power > 0 ? ol_shot_heat(does->power) : before->gun_heat;
    expect(referee, GUN_HEAT, near(now->gun_heat, ol_max(heat - cooling, 0)));

    if (does->rammed || (does->was_rammed && now->body.speed != 0)) {
        expect(referee, RAMS,
               same_place(before->body.position, now->body.position) ==
                   (does->rammed || rules->collision_returns_both));
    }
    if (!does->hit_wall && now->energy > 0) {
        const double drain = before->energy - does->power - does->loss + does->gain - now->energy;
        expect(referee, ENERGY, near(drain, 0) || near(drain, OL_INACTIVITY_DAMAGE));
        // The count starts anew with a death, though not with every hit.
        if (referee->quiet_turns >= rules->inactivity_turns) {
            expect(referee, INACTIVITY,
                   near(drain, 0) == (referee->quiet_turns <= rules->inactivity_turns));
        }
    }
    if (id == 0 && referee->wanders && before->energy > 0 && now->energy > 0) {
        judge_wanderer(referee);
    }
}

static OlVec after_steps(const Shot *shot, int steps) {
    const OlBullet *bullet = &shot->at_muzzle;
    return ol_project(bullet->position, bullet->heading, steps * ol_bullet_speed(bullet->power));
}

// Whether the rule book has this bullet's hit on this robot reported on this turn.
static bool meets(const Referee *referee, const Shot *shot, int id) {
    const int delay = referee->rules.hit_delay;
    const int moves = referee->turn->turn - delay - shot->turn + 1;
    const OlBotState *robot = delay == 0 ? &referee->now[id] : &referee->before[id];
    return ol_bullet_meets_bot(&referee->rules, after_steps(shot, moves),
                               after_steps(shot, moves + 1), robot->body.position);
}

static void judge_bullets(Referee *referee) {
    const OlTurnRecord *turn = referee->turn;
    for (int i = 0; i < turn->event_count; i++) {
        const OlEvent *event = &turn->events[i];
        if (event->type == OL_EVENT_BULLET_HIT_BOT && !referee->misplaced[event->victim]) {
            const Shot *shot = &referee->shots[event->bullet.owner][event->bullet.id % SHOTS];
            expect(referee, HITS, meets(referee, shot, event->victim));
        }
    }
    for (int i = 0; i < turn->bullet_count; i++) {
        const OlBullet *bullet = &turn->bullets[i];
        const Shot *shot = &referee->shots[bullet->owner][bullet->id % SHOTS];
        expect(referee, FLIGHT,
               same_place(bullet->position, after_steps(shot, turn->turn - shot->turn + 1)));
        for (int id = 0; id < SEATS; id++) {
            const Doings *does = &referee->does[id];
            if (id != bullet->owner && does->present && !does->died && !referee->misplaced[id]) {
                expect(referee, MISSES, !meets(referee, shot, id));
            }
        }
    }
}

static void judge_deaths(Referee *referee) {
    int deaths = 0;
    for (int id = 0; id < SEATS; id++) {
        const Doings *does = &referee->does[id];
        const double left = referee->before[id].energy - does->power - does->loss;
        // Like a wall, its own ram only disables a robot.
        if (does->loss > 0 && does->gain == 0 && !does->hit_wall && !does->rammed) {
            expect(referee, DEATHS,
                   does->died == (referee->rules.dies_at_zero ? left <= 0 : left < 0));
        }
        deaths += does->died;
    }
    const int paid = referee->rules.survival_per_death ? deaths : deaths > 0;
    for (int id = 0; id < SEATS; id++) {
        referee->survival[id] +=
            referee->does[id].present && !referee->does[id].died ? 50 * paid : 0;
    }
}

static void game_started(void *context, const OlGameRecord *game) {
    Referee *referee = context;
    assert_int_equal(game->participant_count, SEATS);
    referee->wanders = strcmp(game->participants[0].name, WANDERER.name) == 0;
    referee->rules = game->rules;
    if (referee->amend) {
        referee->amend(&referee->rules);
    }
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    Referee *referee = context;
    referee->turn = turn;
    memcpy(referee->before, referee->now, sizeof referee->now);
    memcpy(referee->did, referee->does, sizeof referee->does);
    memset(referee->does, 0, sizeof referee->does);
    for (int i = 0; i < turn->bot_count; i++) {
        referee->now[turn->bots[i].id] = turn->bots[i].state;
        referee->does[turn->bots[i].id].present = true;
    }
    for (int i = 0; i < turn->event_count; i++) {
        note(referee, &turn->events[i]);
    }
    judge_bullets(referee);
    judge_deaths(referee);
    bool quiet = turn->turn > 1;
    for (int id = 0; id < SEATS; id++) {
        const Doings *does = &referee->does[id];
        if (turn->turn > 1 && does->present && !does->died) {
            judge_survivor(referee, id);
        }
        referee->misplaced[id] = does->rammed || (referee->misplaced[id] && turn->turn > 1 &&
                                                  referee->now[id].body.speed == 0);
        quiet &= !does->died && does->loss == 0;
    }
    referee->quiet_turns = quiet ? referee->quiet_turns + 1 : 1;
}

static void round_ended(void *context, const OlResults *results) {
    Referee *referee = context;
    for (int i = 0; i < results->score_count; i++) {
        const OlScore *score = &results->scores[i];
        expect(referee, SURVIVAL, score->survival == referee->survival[score->id]);
    }
}

void judge(const char *path, void (*amend)(OlRules *), Verdict *verdict) {
    static Referee referee;
    referee = (Referee){.amend = amend, .verdict = verdict};
    const OlRecordSink sink = {&referee, game_started, turn_played, round_ended, NULL};
    OlError error;
    if (!ol_recording_read(path, sink, &error)) {
        fail_msg("%s", error.text);
    }
}
