// The brain interface, its parameters and its commands, on a brain made for the purpose.
#include "tests/testing.h"

#include <outlast/brain.h>
#include <stdlib.h>
#include <string.h>

#define SETTINGS(...)                                                                              \
    ((OlSettings){(OlSetting[]){__VA_ARGS__},                                                      \
                  sizeof((OlSetting[]){__VA_ARGS__}) / sizeof(OlSetting)})

typedef struct Toy {
    double speed;
    int wild;
} Toy;

static const OlParam PARAMS[] = {
    OL_NUMBER("toy", Toy, speed, 1, 0, 8, "how fast"),
    OL_SWITCH("toy", Toy, wild, 0, "ask for the impossible"),
    {0},
};

static void *create(const OlGame *game, OlSettings settings, uint64_t seed) {
    (void)game, (void)seed;
    Toy *toy = malloc(sizeof *toy);
    ol_params_load(PARAMS, settings, toy);
    return toy;
}

static void observe(void *state, const OlObservation *observation) {
    (void)state, (void)observation;
}

static void decide(void *state, OlCommand *command) {
    const Toy *toy = state;
    command->target_speed = toy->speed;
    if (toy->wild) {
        command->body_turn = NAN;
        command->gun_turn = INFINITY;
        command->fire_power = 9;
    }
}

static const OlParam *param_table(OlSettings settings, int index) {
    (void)settings;
    return index == 0 ? PARAMS : NULL;
}

static const OlSetting DEFAULTS[] = {{"toy.speed", "2"}};
static const OlBrainType TOY = {.name = "toy",
                                .summary = "",
                                .create = create,
                                .observe = observe,
                                .decide = decide,
                                .destroy = free,
                                .param_table = param_table,
                                .defaults = {DEFAULTS, 1}};
static OlCommand command;

static void decide_with(OlSettings settings, int decisions) {
    OlBrain *brain = ol_brain_create(&TOY, &(OlGame){0}, settings, 1);
    ol_brain_observe(brain, &(OlObservation){0});
    while (decisions-- > 0) {
        ol_brain_decide(brain, &command);
    }
    ol_brain_destroy(brain);
}

TEST(the_user_overrides_the_brain_which_overrides_the_declaration) {
    decide_with((OlSettings){0}, 1);
    assert_near(command.target_speed, 2, 0);
    decide_with(SETTINGS({"toy.speed", "3"}, {"toy.speed", "4.5"}), 1);
    assert_near(command.target_speed, 4.5, 0);

    OlParam params[OL_MAX_PARAMS];
    assert_int_equal(ol_brain_params(&TOY, SETTINGS({"toy.speed", "3"}), params), 2);
    assert_near(params[0].initial, 2, 0);
}

TEST(a_bad_setting_is_named_with_what_is_allowed) {
    char error[200];
    assert_true(ol_brain_check(&TOY, SETTINGS({"toy.wild", "on"}), error, sizeof error));
    assert_false(ol_brain_check(&TOY, SETTINGS({"toy.sped", "1"}), error, sizeof error));
    assert_non_null(strstr(error, "toy.sped"));
    assert_false(ol_brain_check(&TOY, SETTINGS({"toy.wild", "1"}), error, sizeof error));
    assert_non_null(strstr(error, "off, on"));
    const char *const bad[] = {"", "8.1", "-1", "nan", "inf", "3x", "fast"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_false(ol_brain_check(&TOY, SETTINGS({"toy.speed", bad[i]}), error, sizeof error));
        assert_non_null(strstr(error, "0 to 8"));
    }
}

TEST(a_command_is_made_finite_and_legal) {
    decide_with(SETTINGS({"toy.wild", "on"}), 1);
    assert_near(command.body_turn, 0, 0);
    assert_near(command.gun_turn, 0, 0);
    assert_near(command.fire_power, OL_MAX_POWER, 0);
}

TEST(a_tick_is_answered_once) {
    decide_with((OlSettings){0}, 2);
    assert_near(command.target_speed, 0, 0);
}

TEST(a_full_command_drops_what_does_not_fit) {
    ol_command_clear(&command);
    for (int i = 0; i < 2 * OL_MAX_SHAPES; i++) {
        ol_draw_disc(&command, (OlVec){1, 2}, 3, 4);
        ol_command_send(&command, OL_NOBODY, "hello");
        ol_command_log(&command, "nine long");
    }
    assert_int_equal(command.shape_count, OL_MAX_SHAPES);
    assert_int_equal(command.message_count, OL_MAX_MESSAGES);
    assert_int_equal(strlen(command.log), (OL_LOG_BYTES - 1) / 10 * 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_user_overrides_the_brain_which_overrides_the_declaration),
        cmocka_unit_test(a_bad_setting_is_named_with_what_is_allowed),
        cmocka_unit_test(a_command_is_made_finite_and_legal),
        cmocka_unit_test(a_tick_is_answered_once),
        cmocka_unit_test(a_full_command_drops_what_does_not_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
