// Learning during a game. Each test plays one scene to the flagship twice, once with a way of
// learning switched off, and compares how well it foretells the enemy in the end.
#include "brain.h"
#include "tests/testing.h"

enum { TURNS = 3000, JUDGED_TURNS = 600, SHOT_SPACING = 40, ENEMY = 5 };
#define POWER 0.5

// Mean log densities of what happened.
typedef struct Foresight {
    double moves, shots;
} Foresight;

static double log_density(const OlForecast *forecast, double angle) {
    float truth[OL_BINS];
    return log(0.01 + ol_fit(forecast->fan, forecast->odds, angle, 0, truth));
}

// Habits that no bot in training has. The enemy swings smoothly up and down a line.
static OlBody enemy_on(int turn) {
    const double swing = 40, pace = 0.13;
    const OlVec position = {800, 500 + swing * sin(pace * turn)};
    return (OlBody){position, OL_PI / 2, position.y - 500 - swing * sin(pace * (turn - 1))};
}

// It aims far to one side of us, where a bullet of ours meets each of its own.
static double aim_from(OlVec origin) { return ol_bearing(origin, (OlVec){500, 500}) + 0.3; }

static OlEvent collision(int shot_turn, int turn) {
    const OlVec origin = enemy_on(shot_turn).position;
    const double flown = (turn - shot_turn) * ol_bullet_speed(POWER);
    const OlVec place = ol_project(origin, aim_from(origin), flown);
    return (OlEvent){
        .type = OL_EVENT_BULLET_HIT_BULLET,
        .bullet = {.id = -1, .owner = ME, .power = POWER, .position = place},
        .other_bullet = {.id = turn, .owner = ENEMY, .power = POWER, .position = place}};
}

static double judge_move(const OlForecast *forecast) {
    const OlQuestion *shot = &forecast->question;
    int turn = shot->shot_turn;
    while ((turn + 1 - shot->shot_turn) * ol_bullet_speed(shot->power) <
           ol_distance(shot->origin, enemy_on(turn).position)) {
        turn++;
    }
    return log_density(forecast, ol_bearing(shot->origin, enemy_on(turn).position));
}

static void judge(const OlParts *parts, int turn, Foresight *sums, Foresight *counts) {
    for (int i = 0; i < OL_MAX_VIRTUAL_WAVES; i++) {
        const OlVirtualWave *wave = &parts->virtual_waves.items[i];
        if (wave->live && wave->forecast.question.shot_turn == turn + 1) {
            sums->moves += judge_move(&wave->forecast);
            counts->moves++;
        }
    }
    for (int i = 0; i < OL_MAX_ENEMY_WAVES; i++) {
        const OlEnemyWave *wave = &parts->waves.items[i];
        if (wave->live && wave->found_turn == turn) {
            sums->shots += log_density(&wave->aims[0], aim_from(wave->circle.origin));
            counts->shots++;
        }
    }
}

// `off` is a parameter to set to 0, or NULL.
static Foresight foresight(const char *off) {
    const OlGame game = scene_game(false);
    // We stand still, and shots at a shield teach the dodging nothing.
    const OlSetting settings[] = {{"duel.shield", "off"}, {off, "0"}};
    OlOutlast *outlast = OL_OUTLAST.create(&game, (OlSettings){settings, off ? 2 : 1}, 1);
    Foresight sums = {0}, counts = {0};
    for (int turn = 1; turn <= TURNS; turn++) {
        const int shots = turn / SHOT_SPACING, since_shot = turn % SHOT_SPACING;
        const OlScan enemy = {ENEMY, enemy_on(turn), OL_START_ENERGY - POWER * shots};
        const OlEvent event = collision(turn - since_shot - 1, turn);
        OlObservation tick = with_scans(scene_tick(turn, 1), &enemy, 1);
        tick = shots > 0 && since_shot == 10 ? with_event(tick, &event) : tick;
        OL_OUTLAST.observe(outlast, &tick);
        if (turn > TURNS - JUDGED_TURNS) {
            judge(outlast->parts, turn, &sums, &counts);
        }
    }
    OL_OUTLAST.destroy(outlast);
    const Foresight means = {sums.moves / counts.moves, sums.shots / counts.shots};
    print_message("without %s: %.2f of moves, %.2f of shots\n", off ? off : "nothing", means.moves,
                  means.shots);
    return means;
}

TEST(the_gun_adapts_to_its_target) {
    assert_true(foresight(NULL).moves > foresight("learn.gun_rate").moves + 0.02);
}

TEST(the_dodging_adapts_to_the_shooter) {
    assert_true(foresight(NULL).shots > foresight("learn.aim_rate").shots + 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gun_adapts_to_its_target),
        cmocka_unit_test(the_dodging_adapts_to_the_shooter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
