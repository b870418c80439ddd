// With no shot in the air, the safest path is often to stay put. The flagship must not, for long.
#include "strategy/flagship/outlast.h"
#include "tests/strategy/scene.h"
#include "tests/testing.h"

static OlCommand command;

TEST(it_keeps_moving_when_nobody_shoots) {
    const OlGame game = scene_game(false);
    OlBrain *brain = ol_brain_create(&OL_OUTLAST, &game, (OlSettings){0}, 1);
    const OlScan enemy = scene_bot(5, -200, -200);
    OlBody body = {.position = {500, 500}};
    OlVec spot = body.position;
    int arrival = 0;
    for (int turn = 1; turn < 600; turn++) {
        OlObservation tick = with_scans(scene_tick(turn, 1), &enemy, 1);
        tick.self.body = body;
        tick.self.energy = 5;
        tick.self.gun_heat = 3;
        ol_brain_observe(brain, &tick);
        ol_brain_decide(brain, &command);
        body = ol_drive(&game.rules, body, command.target_speed, command.body_turn);
        if (ol_distance(body.position, spot) > OL_BOT_RADIUS) {
            spot = body.position;
            arrival = turn;
        }
        assert_in_range(turn - arrival, 0, 99);
    }
    ol_brain_destroy(brain);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_keeps_moving_when_nobody_shoots)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
