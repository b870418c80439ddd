// Whole games of the flagship on the engine, and its training tools on their record.
// Seeds are fixed, so each gives the same result everywhere.
#include "arena/sim/battle.h"
#include "arena/training/fit.h"
#include "arena/training/hazards.h"
#include "arena/training/marking.h"
#include "strategy/radar/scan.h"
#include "tests/testing.h"

#include <stdlib.h>

static void *create_world(const OlGame *game, OlSettings settings, uint64_t seed) {
    (void)settings;
    (void)seed;
    OlWorld *world = malloc(sizeof *world);
    ol_world_init(world, game);
    return world;
}

static void observe(void *world, const OlObservation *tick) { ol_world_observe(world, tick); }

static void ram(void *state, OlCommand *command) {
    const OlWorld *world = state;
    const OlBody body = world->self.body;
    if (world->tracked_enemies > 0) {
        const double bearing = ol_bearing(body.position, ol_seen_at(ol_enemy(world, 0)));
        command->body_turn = ol_wrap(bearing - body.heading);
        command->gun_turn = ol_wrap(body.heading - world->self.gun_heading);
        command->target_speed = OL_MAX_SPEED;
        command->fire_power = fabs(command->body_turn) < 0.2 ? OL_MAX_POWER : 0;
    }
    command->radar_turn = ol_scan_oldest(world, body.position, 0);
}

static const OlBrainType RAMMER = {
    .name = "rammer", .create = create_world, .observe = observe, .decide = ram, .destroy = free};

// `opponent` takes the second seat, unless it is NULL.
static OlFilm play(const char *game, const char *list, const OlBrainType *opponent, int rounds) {
    const OlGameType *type = ol_game_type(game);
    OlLineup *lineup = ol_lineup_create(list, type);
    if (opponent) {
        lineup->entrants[1].player.brain = opponent;
    }
    const OlSimBattle battle = {.lineup = lineup,
                                .rules = ol_tank_royale_rules(type->width, type->height),
                                .game_type = game,
                                .rounds = rounds,
                                .hide_deaths = true,
                                .seed = 1};
    OlFilm film = {0};
    const atomic_bool never = false;
    assert_true(ol_sim_play(&battle, ol_film_sink(&film), &never));
    ol_lineup_destroy(lineup);
    return film;
}

static int count_befalling_us(const OlFilm *film, OlEventType type) {
    int count = 0;
    for (int i = 0; i < film->event_count; i++) {
        count +=
            film->events[i].type == type && film->events[i].victim == film->ids[film->our_seat];
    }
    return count;
}

TEST(it_wins_duels_against_a_rammer_and_a_circular_gun) {
    OlFilm films[] = {play("1v1", "outlast,meteor", &RAMMER, 3),
                      play("1v1", "outlast,gruwel", NULL, 3)};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(count_befalling_us(&films[i], OL_EVENT_BOT_DEATH), 0);
        assert_int_equal(count_befalling_us(&films[i], OL_EVENT_BOT_HIT_WALL), 0);
        ol_film_free(&films[i]);
    }
}

TEST(it_holds_fire_near_a_teammate) {
    OlFilm film = play("twinduel", "outlast,gruwel", NULL, 3);
    int hits = 0;
    for (const OlEvent *event = film.events; event < film.events + film.event_count; event++) {
        const int owner = event->bullet.owner;
        if (event->type == OL_EVENT_BULLET_HIT_BOT &&
            (owner == film.ids[0] || owner == film.ids[1])) {
            assert_true(event->victim != film.ids[0] && event->victim != film.ids[1]);
            hits++;
        }
    }
    assert_true(hits > 30);
    ol_film_free(&film);
}

static void mark_and_harvest(void *context, const OlSeat *seat) {
    void **both = context;
    ol_mark_turn(both[0], seat);
    ol_harvest_turn(both[1], seat);
}

TEST(it_reads_a_recorded_melee_and_can_be_trained_on_it) {
    OlFilm film = play("melee", "minrisk,gruwel:2,antigravity,meteor", NULL, 6);
    OlMarking marking = {0};
    OlHarvest harvest = {0};
    ol_replay_seat(&film, 0, (OlSettings){0}, mark_and_harvest, (void *[]){&marking, &harvest});
    const OlPhaseMarks *marks = &marking.melee;
    assert_true(marks->shots > 500);
    assert_true(marks->found_rightly > 0.95 * marks->found);
    assert_true(marks->shots_found > 0.92 * marks->shots);
    assert_true(marking.duel.shots_found <= marking.duel.shots);
    assert_int_equal(marks->shots_found + marking.duel.shots_found,
                     marks->found_rightly + marking.duel.found_rightly);
    assert_true(marks->scan_age < 3 * marks->turns);
    assert_true(marks->hits[0] > marks->hits[OL_MARKED_GUNS - 1]);

    OlRandom random = {1};
    OlPupil pupil = ol_pupil_create(&OL_AIM_NETWORK, &random);
    const double early = ol_fit_forecasts(&pupil, &harvest.aim, true, 1, &random, stdout);
    const double later = ol_fit_forecasts(&pupil, &harvest.aim, true, 12, &random, stdout);
    assert_true(later > early + 0.1);
    ol_pupil_free(&pupil);
    ol_lessons_free(&harvest.aim);
    ol_lessons_free(&harvest.gun);
    ol_film_free(&film);
}

TEST(the_hazard_is_trained_on_all_the_damage_and_grows_up_close) {
    OlFilm film = play("1v1", "gruwel,gruwel", NULL, 5);
    OlEncounters encounters = {0};
    ol_collect_encounters(&film, &encounters);
    double labelled = 0, real = 0;
    for (int i = 0; i < encounters.count; i++) {
        labelled += encounters.items[i].damage[OL_HAZARD_TAKEN];
    }
    for (int i = 0; i < film.event_count; i++) {
        real += film.events[i].type == OL_EVENT_BULLET_HIT_BOT ? film.events[i].damage : 0;
    }
    const double turns_per_encounter = 2.0 * film.frame_count / encounters.count;
    assert_near(labelled * turns_per_encounter / OL_HAZARD_TURNS / real, 1, 0.15);
    free(encounters.items);
    ol_film_free(&film);

    const OlRival rival = {500, 500, 400, 600, 80, 80, 0.2F, 1000, 1000};
    float last = INFINITY;
    for (int distance = 100; distance <= 400; distance += 100) {
        float inputs[OL_HAZARD_INPUTS];
        OlActivations activations;
        ol_hazard_inputs(&rival, (float)(500 + distance), 500, 0, 1, inputs, 1);
        const float taken = ol_network_run(&OL_HAZARD_NETWORK, ol_best_kernels(), inputs,
                                           &activations)[OL_HAZARD_TAKEN];
        assert_true(taken < last);
        last = taken;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_wins_duels_against_a_rammer_and_a_circular_gun),
        cmocka_unit_test(it_holds_fire_near_a_teammate),
        cmocka_unit_test(it_reads_a_recorded_melee_and_can_be_trained_on_it),
        cmocka_unit_test(the_hazard_is_trained_on_all_the_damage_and_grows_up_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
