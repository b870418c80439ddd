// Whole games of the flagship on the engine, and its training tools on their record.
// Seeds are fixed, so each gives the same result everywhere.
#include "arena/training/encounters.h"
#include "arena/training/metrics.h"
#include "brain.h"
#include "games.h"
#include "tests/testing.h"

static OlLoadedGame load(const char *type, const char *brains, int rounds) {
    OlLoadedGame game = {0};
    play_into((Game){type, brains, .rounds = rounds}, ol_loaded_sink(&game));
    return game;
}

TEST(it_holds_fire_near_a_teammate) {
    const Result result = play((Game){"twinduel", "outlast,gruwel", .rounds = 3});
    assert_int_equal(result.friendly_hits, 0);
    assert_true(result.hits > 30);
}

TEST(it_detects_the_shots_in_a_recorded_melee) {
    OlLoadedGame game = load("melee", "minrisk,gruwel:2,antigravity,meteor", 6);
    OlMetrics metrics = {0};
    ol_play_back(&game, 0, (OlSettings){0}, NULL, ol_measure_turn, &metrics);
    const OlPhaseMetrics *melee = &metrics.melee;
    assert_true(melee->shots > 500);
    assert_true(melee->found_rightly > 0.95 * melee->found);
    assert_true(melee->shots_found > 0.92 * melee->shots);
    assert_true(metrics.duel.shots_found <= metrics.duel.shots);
    assert_int_equal(melee->shots_found + metrics.duel.shots_found,
                     melee->found_rightly + metrics.duel.found_rightly);
    assert_true(melee->scan_age < 3 * melee->turns);
    assert_true(melee->hits[0] > melee->hits[OL_SCORED_GUNS - 1]);
    ol_loaded_free(&game);
}

typedef struct Shadows {
    int waves, shaded;
} Shadows;

static void count_shadows(void *context, const OlPlayback *seat) {
    Shadows *shadows = context;
    for (int i = 0; i < OL_MAX_ENEMY_WAVES; i++) {
        const OlEnemyWave *wave = &seat->parts->waves.items[i];
        if (wave->live && wave->over_turn == seat->tracks->world->turn) {
            float shade = 0;
            for (int sector = 0; sector < OL_SECTORS; sector++) {
                shade += wave->shaded[sector];
            }
            shadows->waves++;
            shadows->shaded += shade > 0.1F;
        }
    }
}

TEST(in_a_duel_our_bullets_shade_most_waves) {
    OlLoadedGame game = load("1v1", "gruwel,gruwel", 2);
    Shadows shadows = {0};
    ol_play_back(&game, 0, (OlSettings){0}, NULL, count_shadows, &shadows);
    assert_true(shadows.waves > 30 && shadows.shaded > shadows.waves / 2);
    ol_loaded_free(&game);
}

TEST(the_hazard_is_trained_on_all_the_damage_and_on_what_ours_scores) {
    OlLoadedGame game = load("1v1", "gruwel,gruwel", 5);
    FILE *file = tmpfile();
    for (int seat = 0; seat < 2; seat++) {
        ol_play_back(&game, seat, (OlSettings){0}, NULL, ol_write_encounters, file);
    }
    rewind(file);
    double taken = 0, dealt = 0, real = 0;
    for (OlEncounters sample; fread(&sample, sizeof sample, 1, file);) {
        taken += sample.items[0].damage[OL_HAZARD_TAKEN];
        dealt += sample.items[0].damage[OL_HAZARD_DEALT];
    }
    for (int i = 0; i < game.event_count; i++) {
        real += game.events[i].type == OL_EVENT_BULLET_HIT_BOT ? game.events[i].damage : 0;
    }
    assert_near(taken * OL_ENCOUNTER_TURNS / OL_HAZARD_TURNS / real, 1, 0.15);
    print_message("dealt over taken: %.3f\n", dealt / taken);
    assert_true(dealt > 1.02 * taken && dealt < (1 + OL_BULLET_KILL_BONUS) * taken);
    fclose(file);
    ol_loaded_free(&game);
}

TEST(the_hazard_grows_up_close) {
    OlNetworks *networks = ol_networks_create(&OL_SHIPPED_WEIGHTS, NULL, 0);
    const OlRules rules = ol_tank_royale_rules(1000, 1000);
    float last = INFINITY;
    for (int distance = 100; distance <= 400; distance += 100) {
        float inputs[OL_HAZARD_INPUTS];
        OlActivations activations;
        const OlBotPlace bots[] = {
            {{{500 + distance, 500}, OL_PI / 2, 0}, .energy = 80},
            {{{500, 500}, OL_PI / 2, 8}, 80, OL_NO_HIT, OL_NO_HIT, .side = 1},
            {{{100, 500}, 0, 8}, 80, OL_NO_HIT, OL_NO_HIT, .side = 2}};
        const OlHazardEnemy enemies[] = {ol_hazard_enemy(&rules, bots, 3, 0, 1),
                                         ol_hazard_enemy(&rules, bots, 3, 0, 2)};
        ol_hazard_inputs(enemies, 2, 0, bots[0].body, inputs);
        const float taken = ol_network_run(&networks->hazard, ol_best_kernels(), inputs,
                                           &activations)[OL_HAZARD_TAKEN];
        assert_true(taken < last);
        last = taken;
    }
    free(networks);
}

typedef struct Expected {
    double dealt[OL_MAX_BOTS], taken[OL_MAX_BOTS]; // by seat, the means over its turns
    int turns[OL_MAX_BOTS];
} Expected;

// Puts each enemy's character into one and the same scene.
static void expect_by_character(void *context, const OlPlayback *seat) {
    Expected *expected = context;
    OlHazards hazards;
    ol_list_hazards(&seat->parts->hazard, 1, 1, &hazards);
    const OlBotPlace bots[] = {{{{750, 500}, OL_PI / 2, 0}, .energy = 80},
                               {{{450, 500}, OL_PI / 2, 8}, 80, OL_NO_HIT, OL_NO_HIT, .side = 1}};
    for (int i = 0; i < hazards.count; i++) {
        OlHazardEnemy enemy = ol_hazard_enemy(&seat->game->rules, bots, 2, 0, 1);
        memcpy(enemy.character, hazards.enemies[i].character, sizeof enemy.character);
        float inputs[OL_HAZARD_INPUTS];
        OlActivations activations;
        ol_hazard_inputs(&enemy, 1, 0, bots[0].body, inputs);
        const float *out = ol_network_run(hazards.network, ol_best_kernels(), inputs, &activations);
        const int other = ol_seat_of(seat->game, ol_contact_of(seat->tracks, hazards.bots[i])->id);
        const double dealt = expf(out[OL_HAZARD_DEALT]) / (1 + expf(out[OL_HAZARD_CLAIM]));
        const double step = 1.0 / ++expected->turns[other];
        expected->taken[other] += step * (expf(out[OL_HAZARD_TAKEN]) - expected->taken[other]);
        expected->dealt[other] += step * (dealt - expected->dealt[other]);
    }
}

static int seat_named(const OlLoadedGame *game, const char *name) {
    int seat = 0;
    while (seat < game->seat_count && strcmp(game->names[seat], name) != 0) {
        seat++;
    }
    assert_true(seat < game->seat_count);
    return seat;
}

TEST(the_hazard_tells_a_weak_enemy_from_a_strong_one) {
    // With thrift the strong one fires such light bullets that it does little damage too.
    OlLoadedGame game = load("melee", "outlast,outlast:fire.thrift=off,meteor", 10);
    Expected expected = {0};
    ol_play_back(&game, game.our_seat, (OlSettings){0}, NULL, expect_by_character, &expected);
    const int weak = seat_named(&game, "meteor");
    const int strong = 3 - weak - game.our_seat;
    print_message("taken %.1f and %.1f, dealt %.1f and %.1f\n", expected.taken[weak],
                  expected.taken[strong], expected.dealt[weak], expected.dealt[strong]);
    assert_true(expected.taken[weak] < 0.7 * expected.taken[strong]);
    assert_true(expected.dealt[weak] > 1.3 * expected.dealt[strong]);
    ol_loaded_free(&game);
}

typedef struct Misses {
    double expected, standing, straight; // sums of distances from the truth
} Misses;

static void add_misses(void *context, const OlPlayback *seat) {
    Misses *misses = context;
    const OlTracks *tracks = seat->tracks;
    for (int i = 1; i < tracks->present_count; i++) {
        const int bot = tracks->present[i], turn = tracks->world->turn + OL_SOON_TURNS;
        const OlBotState *later = ol_loaded_bot_later(seat->game, seat->frame, OL_SOON_TURNS,
                                                      ol_contact_of(tracks, bot)->id);
        if (later) {
            const OlVec truth = later->body.position;
            const OlBody seen = ol_trail_end(&tracks->trails[bot]);
            const OlVec ahead = ol_project(seen.position, seen.heading,
                                           seen.speed * (turn - tracks->trails[bot].last));
            misses->expected +=
                ol_distance(truth, ol_expected_position(seat->parts->forecaster, bot, turn));
            misses->standing += ol_distance(truth, seen.position);
            misses->straight +=
                ol_distance(truth, ol_nearest_inside(&seat->game->rules, ahead, OL_BOT_RADIUS));
        }
    }
}

TEST(an_enemy_is_expected_nearer_to_the_truth_than_if_it_stood_or_drove_on) {
    OlLoadedGame game = load("melee", "outlast,minrisk,antigravity,gruwel", 4);
    Misses misses = {0};
    ol_play_back(&game, game.our_seat, (OlSettings){0}, NULL, add_misses, &misses);
    print_message("%.2f of standing, %.2f of driving on\n", misses.expected / misses.standing,
                  misses.expected / misses.straight);
    assert_true(misses.expected < 0.9 * ol_min(misses.standing, misses.straight));
    ol_loaded_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_holds_fire_near_a_teammate),
        cmocka_unit_test(it_detects_the_shots_in_a_recorded_melee),
        cmocka_unit_test(in_a_duel_our_bullets_shade_most_waves),
        cmocka_unit_test(the_hazard_is_trained_on_all_the_damage_and_on_what_ours_scores),
        cmocka_unit_test(the_hazard_grows_up_close),
        cmocka_unit_test(the_hazard_tells_a_weak_enemy_from_a_strong_one),
        cmocka_unit_test(an_enemy_is_expected_nearer_to_the_truth_than_if_it_stood_or_drove_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
