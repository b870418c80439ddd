// Counts the situations that the games went through. All of this is read from the official
// messages.
#include "tests/arena/proof/proof.h"

#include <string.h>

#define SITUATIONS(X)                                                                              \
    X(WALL, "a bot hits a wall")                                                                   \
    X(WALL_PUSH, "a bot pushes on against a wall")                                                 \
    X(WALL_RUN, "a bot drives along a wall, touching it")                                          \
    X(CORNER, "a step crosses two walls")                                                          \
    X(INSTANT_STOP, "a bot stops at once from speed")                                              \
    X(REVERSAL, "a bot reverses from speed")                                                       \
    X(RAM, "a ram")                                                                                \
    X(RAM_KILL, "a ram takes the last energy")                                                     \
    X(BULLET_HIT, "a bullet hits a bot")                                                           \
    X(BULLETS_COLLIDE, "bullets collide")                                                          \
    X(DOUBLE_HIT, "one bullet hits two things")                                                    \
    X(OVERSPENT, "a shot costs more than 3")                                                       \
    X(ASSISTED_SHOT, "fire assist aims a shot")                                                    \
    X(TWO_DEATHS, "two deaths on one turn")                                                        \
    X(NO_SURVIVOR, "the last bots die together")                                                   \
    X(DISABLED, "a disabled bot keeps its speed")                                                  \
    X(REVIVED, "a refund revives a disabled bot")                                                  \
    X(DRAW, "every bot left is disabled")                                                          \
    X(INACTIVITY, "inactivity drains energy")                                                      \
    X(FRIENDLY_FIRE, "a bullet hits a teammate")                                                   \
    X(TEAM_MESSAGE, "a team message arrives")                                                      \
    X(TEAM_RESULT, "a team's final score")                                                         \
    X(DROID, "a droid plays a round")                                                              \
    X(SKIPPED_TURN, "a turn is skipped")

#define AS_CONSTANT(constant, words) constant,
#define AS_WORDS(constant, words) words,
enum { SITUATIONS(AS_CONSTANT) SITUATION_COUNT };
static const char *const WORDS[] = {SITUATIONS(AS_WORDS)};

static const cJSON *state_in(const cJSON *tick, double id) {
    const cJSON *states = ol_json_field(tick, "botStates");
    const cJSON *state = states ? states->child : NULL;
    while (state && number_in(state, "id") != id) {
        state = state->next;
    }
    return state;
}

static int count_events(const cJSON *tick, const char *type) {
    int count = 0;
    const cJSON *events = ol_json_field(tick, "events");
    const cJSON *event;
    cJSON_ArrayForEach(event, events) { count += is_type(event, type); }
    return count;
}

static int team_of(const OlGameRecord *game, double id) {
    int seat = 0;
    while (game->participants[seat].id != id) {
        seat++;
    }
    return game->participants[seat].team_id;
}

static OlBody body_of(const cJSON *state) {
    return (OlBody){{number_in(state, "x"), number_in(state, "y")},
                    number_in(state, "direction") * OL_DEGREE,
                    number_in(state, "speed")};
}

static bool is_disabled(const cJSON *state) {
    return number_in(state, "energy") >= 0 && number_in(state, "energy") < OL_DISABLED_ENERGY;
}

static void count_driving(long *seen, const OlRules *rules, OlBody before, OlBody now,
                          const cJSON *intent, bool hit_wall) {
    const double asked = number_in(intent, "targetSpeed");
    const double target = isnan(asked) ? 0 : asked;
    const OlVec goal = ol_drive(rules, before, target, 0).position;
    const OlVec allowed = ol_nearest_inside(rules, goal, OL_BOT_RADIUS);
    seen[CORNER] += goal.x != allowed.x && goal.y != allowed.y;
    seen[WALL_PUSH] += ol_distance(goal, allowed) > 0.1 && now.speed == 0 && !hit_wall;
    seen[WALL_RUN] += fabs(now.speed) > 2 && !ol_inside(rules, now.position, OL_BOT_RADIUS + 1e-12);
    seen[INSTANT_STOP] += fabs(before.speed) > 2 && target == 0 && now.speed == 0;
    seen[REVERSAL] += fabs(before.speed) > 2 && target * before.speed < 0;
}

static void count_bot(long *seen, const OlRules *rules, const cJSON *before, const cJSON *now,
                      const cJSON *intent, const cJSON *tick) {
    const double loss = number_in(before, "energy") - number_in(now, "energy");
    if (!is_disabled(before)) {
        count_driving(seen, rules, body_of(before), body_of(now), intent,
                      count_events(tick, "BotHitWallEvent") > 0);
    }
    seen[DISABLED] += is_disabled(before) && is_disabled(now) && number_in(now, "speed") != 0;
    seen[REVIVED] += is_disabled(before) && loss < 0;
    seen[INACTIVITY] += fabs(loss - OL_INACTIVITY_DAMAGE) < 1e-9;
}

static bool involves(const cJSON *event, const cJSON *bullet) {
    const double id = number_in(bullet, "bulletId");
    return !is_type(event, "BulletFiredEvent") &&
           (number_in(ol_json_field(event, "bullet"), "bulletId") == id ||
            number_in(ol_json_field(event, "hitBullet"), "bulletId") == id);
}

static void count_event(long *seen, const OlGameRecord *game, const cJSON *before,
                        const cJSON *event, const cJSON *const *intents) {
    const cJSON *bullet = ol_json_field(event, "bullet");
    const double owner = number_in(bullet, "ownerId");
    if (is_type(event, "BulletFiredEvent")) {
        const double aim = number_in(state_in(before, owner), "gunDirection");
        seen[ASSISTED_SHOT] += fabs(number_in(bullet, "direction") - aim) > 1e-6;
        seen[OVERSPENT] += number_in(intents[(int)owner], "firepower") > OL_MAX_POWER;
        return;
    }
    if (is_type(event, "BulletHitBotEvent")) {
        const int team = team_of(game, owner);
        seen[BULLET_HIT]++;
        seen[FRIENDLY_FIRE] +=
            team != OL_NO_TEAM && team == team_of(game, number_in(event, "victimId"));
    }
    const bool rammed = cJSON_IsTrue(ol_json_field(event, "rammed"));
    seen[RAM] += rammed;
    seen[RAM_KILL] += rammed && number_in(event, "energy") < 0;
    seen[WALL] += is_type(event, "BotHitWallEvent");
    seen[BULLETS_COLLIDE] += is_type(event, "BulletHitBulletEvent");
    for (const cJSON *later = event->next; bullet && later; later = later->next) {
        seen[DOUBLE_HIT] +=
            involves(later, bullet) || involves(event, ol_json_field(later, "bullet"));
    }
}

void count_situations(Tally *tally, const OlGameRecord *game, const cJSON *before,
                      const cJSON *tick, const cJSON *const *intents) {
    int alive = 0;
    int disabled = 0;
    const cJSON *states = ol_json_field(tick, "botStates");
    const cJSON *item;
    cJSON_ArrayForEach(item, states) {
        const double id = number_in(item, "id");
        if (before) {
            count_bot(tally->seen, &game->rules, state_in(before, id), item, intents[(int)id],
                      tick);
        }
        tally->seen[DROID] += !before && cJSON_IsTrue(ol_json_field(item, "isDroid"));
        alive += number_in(item, "energy") >= 0;
        disabled += is_disabled(item);
    }
    const cJSON *events = ol_json_field(tick, "events");
    cJSON_ArrayForEach(item, events) { count_event(tally->seen, game, before, item, intents); }
    tally->seen[TWO_DEATHS] += count_events(tick, "BotDeathEvent") >= 2;
    tally->seen[NO_SURVIVOR] += alive == 0;
    tally->seen[DRAW] +=
        alive >= 2 && disabled == alive && !ol_json_field(tick, "bulletStates")->child;
    tally->turns++;
    tally->events += cJSON_GetArraySize(events);
}

void count_message(Tally *tally, const cJSON *message) {
    tally->messages++;
    tally->rounds += is_type(message, "RoundEndedEventForObserver");
    tally->seen[SKIPPED_TURN] += is_type(message, "SkippedTurnEvent");
    tally->seen[TEAM_MESSAGE] += count_events(message, "TeamMessageEvent");
    if (is_type(message, "GameEndedEventForObserver")) {
        tally->games++;
        const cJSON *rows = ol_json_field(message, "results");
        const cJSON *row;
        cJSON_ArrayForEach(row, rows) {
            tally->seen[TEAM_RESULT] += cJSON_IsTrue(ol_json_field(row, "isTeam"));
        }
    }
}

bool report_coverage(const Tally *tally, FILE *out) {
    fprintf(out, "%ld games, %ld rounds, %ld turns, %ld messages, %ld observed events\n",
            tally->games, tally->rounds, tally->turns, tally->messages, tally->events);
    fprintf(out, "The greatest difference in any number: %.2g\n", tally->greatest_difference);
    bool complete = true;
    for (int i = 0; i < SITUATION_COUNT; i++) {
        fprintf(out, "%8ld  %s\n", tally->seen[i], WORDS[i]);
        complete &= tally->seen[i] > 0;
    }
    return complete;
}
