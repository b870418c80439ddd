// The order of a turn, and how rounds begin and end.
#include "arena/engine/engine.h"

#include "arena/engine/bullets.h"
#include "arena/engine/driving.h"
#include "arena/engine/radar.h"
#include "arena/engine/starts.h"

#include <stdlib.h>
#include <string.h>

// A gun needs at least one turn to cool between shots, and the slowest bullet soon leaves.
static size_t most_bullets_per_bot(const OlRules *rules) {
    const double flight = (rules->width + rules->height) / ol_bullet_speed(OL_MAX_POWER);
    const double reload = 1 + ol_max(1, ol_shot_heat(0) / rules->cooling_rate);
    return (size_t)(flight / reload) + 2;
}

static bool allocate(OlEngine *engine) {
    enum { EVENTS_PER_BULLET = 8, EVENTS_PER_BOT = 2 };
    const size_t bots = (size_t)engine->tank_count;
    const size_t own_bullets = most_bullets_per_bot(&engine->rules);
    const size_t events = bots * (bots + EVENTS_PER_BOT + EVENTS_PER_BULLET * own_bullets);
    engine->event_capacity = (int)events;
    engine->bullets = calloc(bots * own_bullets, sizeof(Bullet));
    engine->events = calloc(events, sizeof(OlEvent));
    engine->outboxes = calloc(2 * bots, sizeof(Outbox));
    engine->observed_events = calloc(2 * events + 1, sizeof(OlEvent));
    engine->observed_bullets = calloc(own_bullets, sizeof(OlBullet));
    engine->observed_messages = calloc(bots * OL_MAX_MESSAGES, sizeof(OlTeamMessage));
    engine->recorded_bullets = calloc(bots * own_bullets, sizeof(OlBullet));
    return engine->bullets && engine->events && engine->outboxes && engine->observed_events &&
           engine->observed_bullets && engine->observed_messages && engine->recorded_bullets;
}

static int side_of(const OlParticipant *participants, int seat) {
    if (participants[seat].team_id == OL_NO_TEAM) {
        return seat;
    }
    int first = 0;
    while (participants[first].team_id != participants[seat].team_id) {
        first++;
    }
    return first;
}

int ol_engine_capacity(const OlRules *rules) {
    const int cells = ol_start_cells(rules);
    return cells < OL_MAX_BOTS ? cells : OL_MAX_BOTS;
}

OlEngine *ol_engine_create(const OlGameRecord *game, uint64_t seed) {
    const int count = game->participant_count;
    const bool fits = count >= 1 && count <= ol_engine_capacity(&game->rules);
    OlEngine *engine = fits ? calloc(1, sizeof *engine) : NULL;
    if (!engine) {
        return NULL;
    }
    engine->rules = game->rules;
    engine->rounds = game->rounds;
    engine->turn_timeout_us = game->turn_timeout_us;
    engine->random.state = seed;
    engine->between_rounds = true;
    engine->tank_count = count;
    if (!allocate(engine)) {
        ol_engine_destroy(engine);
        return NULL;
    }
    for (int seat = 0; seat < count; seat++) {
        engine->tanks[seat] = (Tank){.now.id = game->participants[seat].id,
                                     .seat = seat,
                                     .side = side_of(game->participants, seat),
                                     .start = {NAN, NAN, NAN},
                                     .outbox = &engine->outboxes[seat],
                                     .sent = &engine->outboxes[count + seat]};
    }
    ol_scoring_start_game(&engine->board, game);
    engine->results =
        (OlResults){.scores = engine->board.rows, .score_count = engine->board.row_count};
    return engine;
}

void ol_engine_destroy(OlEngine *engine) {
    if (engine) {
        free(engine->bullets);
        free(engine->events);
        free(engine->outboxes);
        free(engine->observed_events);
        free(engine->observed_bullets);
        free(engine->observed_messages);
        free(engine->recorded_bullets);
        free(engine);
    }
}

void ol_engine_make_droid(OlEngine *engine, int seat) { engine->tanks[seat].droid = true; }

void ol_engine_set_start(OlEngine *engine, int seat, OlWireStart start) {
    engine->tanks[seat].start = start;
}

void ol_engine_intend(OlEngine *engine, int seat, const OlWireIntent *intent) {
    engine->tanks[seat].intent = *intent;
}

void ol_engine_command(OlEngine *engine, int seat, const OlCommand *command) {
    Tank *tank = &engine->tanks[seat];
    tank->intent = (OlWireIntent){.target_speed = command->target_speed,
                                  .turn_rate = command->body_turn / OL_DEGREE,
                                  .gun_turn_rate = command->gun_turn / OL_DEGREE,
                                  .radar_turn_rate = command->radar_turn / OL_DEGREE,
                                  .firepower = command->fire_power,
                                  .rescan = true};
    tank->outbox->count = command->message_count;
    memcpy(tank->outbox->messages, command->messages,
           (size_t)command->message_count * sizeof *command->messages);
}

static void start_round(OlEngine *engine) {
    engine->between_rounds = false;
    engine->round++;
    engine->turn = 0;
    engine->quiet_turns = 0;
    engine->bullets_fired = 0;
    engine->bullet_count = 0;
    ol_scoring_start_round(&engine->board);
    ol_place_tanks(engine);
}

static void start_turn(OlEngine *engine) {
    engine->turn++;
    engine->event_count = 0;
    engine->field_count = 0;
    for (int seat = 0; seat < engine->tank_count; seat++) {
        Tank *tank = &engine->tanks[seat];
        tank->on_field = tank_alive(tank);
        tank->acted = false;
        if (tank->on_field) {
            engine->field[engine->field_count++] = tank;
            tank->before = tank->now;
            Outbox *const emptied = tank->sent;
            tank->sent = tank->outbox;
            tank->outbox = emptied;
            emptied->count = 0;
        }
    }
}

static void drain_if_inactive(OlEngine *engine) {
    if (engine->quiet_turns++ > engine->rules.inactivity_turns) {
        for (int i = 0; i < engine->field_count; i++) {
            engine->field[i]->now.energy -= OL_INACTIVITY_DAMAGE;
        }
    }
}

static void pay_survivors(OlEngine *engine) {
    for (int i = 0; i < engine->field_count; i++) {
        const Tank *tank = engine->field[i];
        RoundTally *tally = &engine->board.tallies[tank->seat];
        tally->survivals += tank_alive(tank);
        // When the last ones die together, each of them counts as the last alive.
        if (engine->alive_count == 0 || (engine->alive_count == 1 && tank_alive(tank))) {
            tally->outlived = engine->tank_count - engine->alive_count;
        }
    }
}

static void count_deaths(OlEngine *engine) {
    engine->alive_count = 0;
    for (int i = 0; i < engine->field_count; i++) {
        Tank *tank = engine->field[i];
        if (!tank_alive(tank)) {
            add_event(engine, OL_EVENT_BOT_DEATH)->victim = tank->now.id;
            continue;
        }
        engine->alive_count++;
        if (!tank_enabled(tank)) {
            // Should a refund revive it, it does nothing until it says otherwise.
            OlWireIntent *intent = &tank->intent;
            intent->target_speed = intent->firepower = 0;
            intent->turn_rate = intent->gun_turn_rate = intent->radar_turn_rate = 0;
        }
    }
    if (engine->alive_count < engine->field_count) {
        pay_survivors(engine);
    }
}

// Also tells each bot how many enemies are left. For a bot that died, all others are enemies.
static bool round_is_over(OlEngine *engine) {
    uint8_t alive[OL_MAX_BOTS] = {0};
    uint8_t disabled[OL_MAX_BOTS] = {0};
    int sides = 0;
    int sides_with_disabled = 0;
    for (int i = 0; i < engine->field_count; i++) {
        const Tank *tank = engine->field[i];
        if (tank_alive(tank)) {
            sides += alive[tank->side]++ == 0;
            sides_with_disabled += !tank_enabled(tank) && disabled[tank->side]++ == 0;
        }
    }
    for (int i = 0; i < engine->field_count; i++) {
        Tank *tank = engine->field[i];
        tank->now.enemy_count = engine->alive_count - (tank_alive(tank) ? alive[tank->side] : 0);
    }
    return sides <= 1 || (engine->bullet_count == 0 && sides_with_disabled == sides);
}

static OlProgress end_round(OlEngine *engine) {
    engine->between_rounds = true;
    ol_scoring_end_round(&engine->board);
    engine->results.round = engine->round;
    engine->results.turn = engine->turn;
    return engine->round >= engine->rounds ? OL_GAME_ENDED : OL_ROUND_ENDED;
}

OlProgress ol_engine_play_turn(OlEngine *engine) {
    if (engine->between_rounds) {
        start_round(engine);
    }
    start_turn(engine);
    ol_fire_guns(engine);
    ol_drive_tanks(engine);
    ol_collide_tanks(engine);
    ol_sweep_radars(engine);
    ol_fly_bullets(engine);
    drain_if_inactive(engine);
    count_deaths(engine);
    return round_is_over(engine) ? end_round(engine) : OL_ROUND_GOES_ON;
}
