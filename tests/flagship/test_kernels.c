// The single-precision kernels, held to the core's physics and to the plain network.
#include "brain.h"
#include "protocol/release.h"
#include "tests/testing.h"

#include <outlast/random.h>

static OlPaths paths;

// The first release of Tank Royale with each of its rules of motion.
static const int RELEASES[] = {OL_RELEASE(0, 17, 0), OL_RELEASE(0, 23, 0), OL_RELEASE(0, 23, 1),
                               OL_RELEASE(0, 24, 4)};
enum { BOOKS = sizeof RELEASES / sizeof *RELEASES + 1 }; // and classic Robocode's

static OlRules rule_book(int book, double width, double height) {
    if (book == BOOKS - 1) {
        return ol_classic_rules(width, height);
    }
    OlRules rules = ol_tank_royale_rules(width, height);
    ol_release_adjust_rules(RELEASES[book], &rules);
    return rules;
}

static void random_plans(OlRandom *random) {
    paths.steps = OL_MAX_STEPS;
    for (int leg = 0; leg < OL_LEGS; leg++) {
        for (int i = 0; i < OL_PATHS; i++) {
            paths.course[leg][i] = (float)ol_random_between(random, -OL_PI, OL_PI);
            paths.pace[leg][i] =
                (float)ol_clamp(ol_random_between(random, -3, 14), 0, OL_MAX_SPEED);
            paths.until[leg][i] = (float)(20 * leg + ol_random_index(random, 20));
        }
    }
}

static OlBody follow(const OlRules *rules, OlBody body, int path, int step) {
    const int leg = ((float)step >= paths.until[0][path]) + ((float)step >= paths.until[1][path]);
    const double off = ol_wrap(paths.course[leg][path] - body.heading);
    const bool reverse = fabs(off) > OL_PI / 2;
    return ol_drive(rules, body, paths.pace[leg][path] * (reverse ? -1.0 : 1.0),
                    reverse ? ol_wrap(off + OL_PI) : off);
}

TEST(paths_follow_the_physics_of_each_rule_book) {
    OlRandom random = {1};
    for (int book = 0; book < BOOKS; book++) {
        const OlRules rules = rule_book(book, 2000, 2000);
        const OlBody start = {{1000, 1000}, 0.7, -5.5};
        random_plans(&random);
        ol_best_kernels()->drive(&paths, &rules, start, 1);
        for (int i = 0; i < OL_PATHS; i++) {
            OlBody body = start;
            for (int step = 0; step < paths.steps; step++) {
                body = follow(&rules, body, i, step);
                assert_near(paths.x[step + 1][i], body.position.x, 0.01);
                assert_near(paths.y[step + 1][i], body.position.y, 0.01);
            }
        }
    }
}

// The driver may brake where its plan says to go on, but only for a wall.
static void check_path(const OlRules *rules, OlBody body, int path, int *braked) {
    for (int step = 0; step < paths.steps; step++) {
        const OlVec point = {paths.x[step + 1][path], paths.y[step + 1][path]};
        const OlVec facing = {paths.dx[step + 1][path], paths.dy[step + 1][path]};
        OlBody next = follow(rules, body, path, step);
        if (ol_distance(next.position, point) > 0.01 ||
            ol_distance(ol_direction(next.heading), facing) > 1e-3) {
            assert_false(ol_inside(rules, body.position, OL_BOT_RADIUS + 25));
            next = ol_drive(rules, body, 0, ol_wrap(ol_angle(facing) - body.heading));
            assert_near(ol_distance(next.position, point), 0, 0.01);
            ++*braked;
        }
        assert_true(paths.cost[path] > 0 || ol_inside(rules, point, OL_BOT_RADIUS - 1e-3));
        body = next;
    }
}

TEST(from_any_start_a_path_brakes_before_a_wall_or_is_charged_for_it) {
    OlRandom random = {2};
    int free = 0, braked = 0;
    for (int trial = 0; trial < 60; trial++) {
        const OlRules rules = rule_book(trial % BOOKS, 400, 500);
        OlBody start;
        start.position.x = ol_random_between(&random, OL_BOT_RADIUS, 400 - OL_BOT_RADIUS);
        start.position.y = ol_random_between(&random, OL_BOT_RADIUS, 500 - OL_BOT_RADIUS);
        start.heading = ol_random_between(&random, -OL_PI, OL_PI);
        start.speed = ol_random_index(&random, 65) / 4.0 - OL_MAX_SPEED;
        random_plans(&random);
        for (int i = 0; i < OL_PATHS * OL_LEGS; i++) {
            // Whole paces keep speeds exact, so that a stop is a stop in floats and in doubles.
            paths.pace[i % OL_LEGS][i / OL_LEGS] = floorf(paths.pace[i % OL_LEGS][i / OL_LEGS]);
        }
        ol_best_kernels()->drive(&paths, &rules, start, 1);
        for (int i = 0; i < OL_PATHS; i++) {
            free += paths.cost[i] == 0;
            check_path(&rules, start, i, &braked);
        }
    }
    assert_true(free > 60 * OL_PATHS * 3 / 4);
    assert_true(braked > 1000);
}

// All of the wave's chance is in one sector, so a path's cost says whether that bullet hits it.
TEST(a_wave_costs_what_its_bullet_would_do) {
    const OlRules rules = ol_tank_royale_rules(2000, 2000);
    const OlVec origin = {700, 1000};
    const int sector = OL_SECTORS / 2 + 8;
    const OlVec flight = ol_scale(ol_direction(8.5 * OL_TAU / OL_SECTORS), 14);
    float below[OL_SECTORS + 1];
    for (int i = 0; i <= OL_SECTORS; i++) {
        below[i] = i > sector ? 1.0F : 0.0F;
    }
    const OlWaveFront wave = {.x = 700,
                              .y = 1000,
                              .dx = 1,
                              .sector = OL_SECTORS / 2.0F,
                              .speed = 14,
                              .bot_radius = OL_BOT_RADIUS,
                              .first = 1,
                              .last = 60,
                              .cost = 1,
                              .below = below};
    OlRandom random = {3};
    int hits = 0, misses = 0;
    for (int batch = 0; batch < 8; batch++) {
        random_plans(&random);
        ol_best_kernels()->drive(&paths, &rules, (OlBody){{1000, 1000}, 1, 0}, 1);
        ol_best_kernels()->add_wave(&paths, &wave);
        for (int i = 0; i < OL_PATHS; i++) {
            bool hit = false;
            for (int step = 1; step <= 60; step++) {
                const OlVec tail = ol_add(origin, ol_scale(flight, step));
                hit |= ol_bullet_meets_bot(&rules, tail, ol_add(tail, flight),
                                           (OlVec){paths.x[step][i], paths.y[step][i]});
            }
            assert_true(hit ? paths.cost[i] > 0 : paths.cost[i] < 1);
            hits += hit;
            misses += paths.cost[i] == 0;
        }
    }
    assert_true(hits > 30 && misses > 200);
}

TEST(the_hazard_of_a_path_is_the_networks) {
    const OlRules rules = ol_tank_royale_rules(1000, 1000);
    OlNetworks *networks = ol_networks_create(&OL_SHIPPED_WEIGHTS, NULL, 0);
    const OlBotPlace bots[] = {{{{500, 500}, 0, 0}, .energy = 80},
                               {{{300, 400}, 1, 6}, 60, 20, OL_NO_HIT, 1, {60, 90}},
                               {{{700, 650}, 2, -8}, 10, OL_NO_HIT, 5, 2, {40, -150}},
                               {{{100, 900}, 3, 0}, 100, 200, 90, 3, {0, 0}}};
    OlHazards hazards = {&networks->hazard, .per_taken = 2, .per_dealt = -1, .count = 3};
    OlRandom random = {4};
    for (int enemy = 0; enemy < hazards.count; enemy++) {
        hazards.enemies[enemy] = ol_hazard_enemy(&rules, bots, 4, 0, enemy + 1);
        for (int i = 0; i < OL_CHARACTER_INPUTS; i++) {
            hazards.enemies[enemy].character[i] = (float)ol_random_between(&random, -1, 1);
        }
    }
    random_plans(&random);
    ol_best_kernels()->drive(&paths, &rules, bots[0].body, 1);
    ol_best_kernels()->add_hazards(&paths, 30, &hazards, 0.5F);
    for (int i = 0; i < OL_PATHS; i++) {
        const OlBody body = {{paths.x[30][i], paths.y[30][i]},
                             .heading = ol_angle((OlVec){paths.dx[30][i], paths.dy[30][i]})};
        double taken = 0, dealt = 0, claims = 0;
        for (int enemy = 0; enemy < hazards.count; enemy++) {
            float inputs[OL_HAZARD_INPUTS];
            OlActivations activations;
            ol_hazard_inputs(hazards.enemies, hazards.count, enemy, body, inputs);
            const float *out =
                ol_network_run(hazards.network, &OL_SCALAR_KERNELS, inputs, &activations);
            taken += expf(out[OL_HAZARD_TAKEN]);
            dealt += expf(out[OL_HAZARD_DEALT]);
            claims += expf(out[OL_HAZARD_CLAIM]);
        }
        assert_near(paths.cost[i], taken - 0.5 * dealt / (1 + claims), 1e-2);
    }
    free(networks);
}

TEST(the_quick_exponential_and_logarithm_are_close) {
    for (int tenths = -300; tenths <= 300; tenths++) {
        const float x = (float)tenths / 10;
        assert_near(ol_expf(x) / expf(x), 1, 2e-5);
        assert_near(ol_logf(expf(x)), x, 2e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_follow_the_physics_of_each_rule_book),
        cmocka_unit_test(from_any_start_a_path_brakes_before_a_wall_or_is_charged_for_it),
        cmocka_unit_test(a_wave_costs_what_its_bullet_would_do),
        cmocka_unit_test(the_hazard_of_a_path_is_the_networks),
        cmocka_unit_test(the_quick_exponential_and_logarithm_are_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
