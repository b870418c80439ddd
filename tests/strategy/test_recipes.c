// What holds for every brain in the catalogue, and for every mix of parts.
#include "scene.h"
#include "strategy/brains/catalogue.h"
#include "strategy/published/published.h"
#include "tests/testing.h"

#include <float.h>
#include <limits.h>
#include <outlast/random.h>

static OlCommand command;

TEST(every_default_is_a_declared_parameter_within_its_range) {
    for (const OlBrainType *const *type = OL_BRAINS; *type; type++) {
        char error[256] = "";
        if (!ol_brain_check(*type, (*type)->defaults, error, sizeof error)) {
            fail_msg("%s", error);
        }
        OlParam params[OL_MAX_PARAMS];
        const int count = ol_brain_params(*type, (OlSettings){0}, params);
        for (const OlParam *param = params; param < params + count; param++) {
            assert_true(param->choices ||
                        (param->initial >= param->min && param->initial <= param->max));
        }
    }
}

TEST(choosing_a_part_brings_its_parameters) {
    const OlSetting settings[] = {{"legs.length", "150"}, {"movement", "legs"}};
    char error[256];
    assert_false(ol_brain_check(&OL_MINRISK, (OlSettings){settings, 1}, error, sizeof error));
    assert_true(ol_brain_check(&OL_MINRISK, (OlSettings){settings, 2}, error, sizeof error));
}

static void first_decision(bool drawing) {
    const OlGame game = scene_game(false);
    OlBrain *brain = ol_brain_create(&OL_MINRISK, &game, (OlSettings){0}, 1);
    OlObservation tick = WITH_SCANS(scene_tick(1, 1), scene_bot(5, 200, 100));
    tick.drawing = drawing;
    ol_brain_observe(brain, &tick);
    ol_brain_decide(brain, &command);
    ol_brain_destroy(brain);
}

static int shapes_coloured(uint32_t colour) {
    int count = 0;
    for (int i = 0; i < command.shape_count; i++) {
        count += command.shapes[i].colour == colour;
    }
    return count;
}

TEST(it_draws_only_when_watched_and_decides_alike) {
    first_decision(false);
    assert_int_equal(command.shape_count, 0);
    assert_string_equal(command.log, "round 1, turn 1: bot 5 is the target\n");
    const double unwatched = command.body_turn;
    first_decision(true);
    assert_near(command.body_turn, unwatched, 0);
    assert_int_equal(shapes_coloured(ol_heat_colour(0)), 1);
    assert_int_equal(shapes_coloured(ol_heat_colour(1)), 1);
}

static double odd_number(OlRandom *random, double usual) {
    const double odd[] = {0, -0.0, 500, 18, -1e-300, 1e18, -1e18, DBL_MAX, -DBL_MAX, INFINITY, NAN};
    const double plain = ol_random_between(random, 0, usual);
    return ol_random_index(random, 4) ? plain : odd[ol_random_index(random, COUNT(odd))];
}

static int odd_int(OlRandom *random, int usual) {
    const int odd[] = {0, -1, INT_MAX, INT_MIN, 300};
    return ol_random_index(random, 50) ? usual : odd[ol_random_index(random, COUNT(odd))];
}

static OlBody odd_body(OlRandom *random) {
    OlBody body;
    body.position.x = odd_number(random, 1000);
    body.position.y = odd_number(random, 1000);
    body.heading = odd_number(random, 7);
    body.speed = odd_number(random, 8);
    return body;
}

static void tell_nonsense(OlBrain *brain, OlRandom *random, int turn, int bots) {
    OlScan scans[4];
    for (int i = 0; i < COUNT(scans); i++) {
        scans[i] = (OlScan){odd_int(random, ol_random_index(random, bots)), odd_body(random),
                            odd_number(random, 4)};
    }
    const OlEvent event = {.type = (OlEventType)ol_random_index(random, OL_EVENT_SKIPPED_TURN + 1),
                           .bot = ME,
                           .victim = scans[0].id,
                           .bullet = {.owner = scans[1].id,
                                      .position = scans[1].body.position,
                                      .heading = scans[1].body.heading,
                                      .power = scans[1].energy},
                           .energy = odd_number(random, 50)};
    const OlObservation tick = {
        .round = odd_int(random, 1 + turn / 100),
        .turn = odd_int(random, 1 + turn % 100),
        .self = {odd_body(random), fabs(odd_number(random, 100)), odd_number(random, 7),
                 odd_number(random, 7), odd_number(random, 0.1)},
        .enemy_count = odd_int(random, bots - 1),
        .drawing = true,
        .scans = scans,
        .scan_count = ol_random_index(random, COUNT(scans) + 1),
        .events = &event,
        .event_count = 1,
    };
    ol_brain_observe(brain, &tick);
}

// Gives each parameter, parts first, a choice at random or one end of its range.
static OlSettings odd_settings(const OlBrainType *type, OlRandom *random, OlSetting *settings,
                               char texts[][32]) {
    OlParam params[OL_MAX_PARAMS];
    int count = 0;
    while (count < ol_brain_params(type, (OlSettings){settings, count}, params)) {
        const OlParam *param = &params[count];
        int choices = 0;
        while (param->choices && param->choices[choices]) {
            choices++;
        }
        const double end = ol_random_index(random, 2) ? param->min : param->max;
        ol_param_format(param, choices ? ol_random_index(random, choices) : end, texts[count], 32);
        settings[count] = (OlSetting){param->name, texts[count]};
        count++;
    }
    return (OlSettings){settings, count};
}

// The sanitizers do most of the checking here.
TEST(any_mix_of_parts_survives_any_observation) {
    OlRandom random = {7};
    int shots = 0;
    for (int trial = 0; trial < 150; trial++) {
        OlSetting settings[OL_MAX_PARAMS];
        char texts[OL_MAX_PARAMS][32];
        OlGame game = scene_game(trial % 2);
        game.rules.width = odd_number(&random, 5000);
        game.rules.cooling_rate = odd_number(&random, 3);
        const OlBrainType *type = trial % 25 == 0 ? ol_find_brain("outlast") : &OL_MINRISK;
        OlBrain *brain =
            ol_brain_create(type, &game, odd_settings(type, &random, settings, texts), 1);
        for (int turn = 0; turn < 300; turn++) {
            tell_nonsense(brain, &random, turn, trial % 10 ? 9 : 300);
            ol_brain_decide(brain, &command);
            assert_true(fabs(command.target_speed) <= OL_MAX_SPEED + 1e-9);
            shots += command.fire_power > 0;
            for (int i = 0; i < command.shape_count; i++) {
                assert_true(isfinite(command.shapes[i].at.x + command.shapes[i].to.y));
            }
        }
        ol_brain_destroy(brain);
    }
    assert_true(shots > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_default_is_a_declared_parameter_within_its_range),
        cmocka_unit_test(choosing_a_part_brings_its_parameters),
        cmocka_unit_test(it_draws_only_when_watched_and_decides_alike),
        cmocka_unit_test(any_mix_of_parts_survives_any_observation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
