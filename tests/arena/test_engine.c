// What the recordings of the official server cannot show of the engine.
#include "arena/engine/engine.h"
#include "tests/testing.h"

#include <outlast/random.h>

static OlCommand command;

// Bots have the ids 10, 11 and so on; the first `team_size` are a team.
static OlEngine *create(int count, int team_size, double side, uint64_t seed) {
    static OlParticipant participants[OL_MAX_BOTS];
    for (int i = 0; i < count; i++) {
        participants[i] = (OlParticipant){.id = 10 + i, .team_id = i < team_size ? 1 : OL_NO_TEAM};
    }
    OlGameRecord game = {.rules = ol_tank_royale_rules(side, side),
                         .rounds = 2,
                         .participants = participants,
                         .participant_count = count};
    game.rules.cooling_rate = 3;
    ol_command_clear(&command);
    return ol_engine_create(&game, seed);
}

static OlVec position_of(const OlEngine *engine, int seat) {
    return ol_engine_wire_bot(engine, seat).position;
}

TEST(a_full_arena_starts_with_nobody_touching) {
    assert_null(create(65, 0, 400, 1));
    assert_null(create(0, 0, 400, 1));
    OlEngine *engine = create(64, 0, 400, 1);
    ol_engine_play_turn(engine);
    assert_int_equal(ol_engine_record(engine)->event_count, 0);
    for (int seat = 0; seat < 64; seat++) {
        const OlVec at = position_of(engine, seat);
        assert_true(ol_min(at.x, at.y) >= OL_BOT_RADIUS && ol_max(at.x, at.y) <= 382);
    }
    ol_engine_destroy(engine);
}

static double second_start(uint64_t seed, double fire_power) {
    OlEngine *engine = create(2, 0, 800, seed);
    command.fire_power = fire_power;
    while (ol_engine_play_turn(engine) == OL_ROUND_GOES_ON) {
        ol_engine_command(engine, 0, &command);
    }
    ol_engine_play_turn(engine);
    const double x = position_of(engine, 1).x;
    ol_engine_destroy(engine);
    return x;
}

TEST(the_seed_alone_fixes_the_starts) {
    assert_true(second_start(1, 0) == second_start(1, 3));
    assert_true(second_start(1, 0) != second_start(2, 0));
}

TEST(of_two_bots_that_start_in_one_place_one_is_moved) {
    OlEngine *engine = create(2, 0, 800, 1);
    ol_engine_set_start(engine, 0, (OlWireStart){0, 100, 450});
    ol_engine_set_start(engine, 1, (OlWireStart){20, 100, NAN});
    ol_engine_play_turn(engine);
    const OlWireBot first = ol_engine_wire_bot(engine, 0);
    assert_true(first.position.x == OL_BOT_RADIUS && first.direction == 90);
    assert_near(first.energy, OL_START_ENERGY - OL_RAM_DAMAGE, 1e-12);
    assert_true(ol_distance(first.position, position_of(engine, 1)) > 2 * OL_BOT_RADIUS);
    ol_engine_destroy(engine);
}

TEST(a_brains_look_ahead_foretells_the_engine) {
    const OlRules rules = ol_tank_royale_rules(400, 400);
    OlEngine *engine = create(2, 0, 400, 1);
    OlRandom random = {1};
    int stops = 0;
    ol_engine_play_turn(engine);
    for (int turn = 0; turn < 1000; turn++) {
        const OlBody before = ol_engine_observe(engine, 0)->self.body;
        command.target_speed = turn % 100 < 80 ? 8 : ol_random_index(&random, 17) - 8;
        command.body_turn = ol_random_between(&random, -0.1, 0.25);
        const OlBody driven = ol_drive(&rules, before, command.target_speed, command.body_turn);
        const OlVec stop = ol_stop_at_walls(&rules, before.position, driven.position);
        ol_engine_command(engine, 0, &command);
        ol_engine_play_turn(engine);
        const OlBody after = ol_engine_observe(engine, 0)->self.body;
        if (ol_distance(stop, position_of(engine, 1)) > 2 * OL_BOT_RADIUS) {
            assert_near(ol_distance(after.position, stop), 0, 1e-9);
            assert_near(ol_wrap(after.heading - driven.heading), 0, 1e-12);
            stops += ol_distance(stop, driven.position) > 0;
        }
    }
    assert_true(stops > 0);
    ol_engine_destroy(engine);
}

TEST(a_message_reaches_teammates_only_and_only_once) {
    OlEngine *engine = create(4, 3, 800, 1);
    ol_engine_play_turn(engine);
    ol_command_send(&command, OL_NOBODY, "to all");
    ol_command_send(&command, 12, "to one");
    ol_command_send(&command, 13, "to an enemy");
    ol_engine_command(engine, 0, &command);
    ol_engine_play_turn(engine);
    const int expected[] = {0, 1, 2, 0};
    for (int seat = 0; seat < 4; seat++) {
        assert_int_equal(ol_engine_observe(engine, seat)->message_count, expected[seat]);
    }
    const OlTeamMessage *message = &ol_engine_observe(engine, 2)->messages[1];
    assert_int_equal(message->peer, 10);
    assert_string_equal(message->text, "to one");
    ol_engine_play_turn(engine);
    assert_int_equal(ol_engine_observe(engine, 2)->message_count, 0);
    ol_engine_destroy(engine);
}

TEST(the_largest_crowd_can_fire_without_pause) {
    OlEngine *engine = create(OL_MAX_BOTS, 0, 600, 1);
    command = (OlCommand){.target_speed = 8, .body_turn = 1, .gun_turn = 1, .fire_power = 3};
    int deaths = 0;
    for (OlProgress progress = OL_ROUND_GOES_ON; progress == OL_ROUND_GOES_ON;) {
        progress = ol_engine_play_turn(engine);
        const OlTurnRecord *turn = ol_engine_record(engine);
        assert_int_equal(turn->bot_count, OL_MAX_BOTS - deaths);
        for (int i = 0; i < turn->event_count; i++) {
            deaths += turn->events[i].type == OL_EVENT_BOT_DEATH;
        }
        for (int seat = 0; seat < OL_MAX_BOTS; seat++) {
            if (ol_engine_observe(engine, seat)) {
                ol_engine_command(engine, seat, &command);
            }
        }
    }
    assert_true(deaths > OL_MAX_BOTS / 2);
    assert_int_equal(ol_engine_results(engine)->score_count, OL_MAX_BOTS);
    ol_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_arena_starts_with_nobody_touching),
        cmocka_unit_test(the_seed_alone_fixes_the_starts),
        cmocka_unit_test(of_two_bots_that_start_in_one_place_one_is_moved),
        cmocka_unit_test(a_brains_look_ahead_foretells_the_engine),
        cmocka_unit_test(a_message_reaches_teammates_only_and_only_once),
        cmocka_unit_test(the_largest_crowd_can_fire_without_pause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
