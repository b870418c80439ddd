// The weights fit only the features that they were trained on, so the features are pinned.
#include "brain.h"
#include "tests/testing.h"

#include <inttypes.h>

// Change this only together with the weights: docs/architecture.md says how.
static const uint64_t TRAINED_ON = 0x80DD03445F8D462FU;

static void add_floats(uint64_t *hash, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        *hash = ol_random_bits(&(OlRandom){*hash ^ bits});
    }
}

// Three bots wander around us and never fire, so nothing here depends on the weights.
static OlOutlast *watch_wanderers(void) {
    OlOutlast *outlast = create_flagship();
    OlRandom random = {1};
    OlScan bots[] = {scene_bot(2, 200, 100), scene_bot(3, -300, 50), scene_bot(4, 0, -350)};
    double speeds[3] = {8, -8, 5};
    for (int turn = 1; turn <= 400; turn++) {
        for (int i = 0; i < 3; i++) {
            speeds[i] *= ol_random_index(&random, 25) ? 1 : -1;
            const OlVec from = bots[i].body.position;
            bots[i].body = ol_drive(&outlast->world.rules, bots[i].body, speeds[i], 0.02 * i);
            bots[i].body.position =
                ol_stop_at_walls(&outlast->world.rules, from, bots[i].body.position);
        }
        const OlObservation tick = with_scans(scene_tick(turn, 3), bots, turn % 3 + 1);
        OL_OUTLAST.observe(outlast, &tick);
    }
    return outlast;
}

TEST(the_features_are_those_that_the_weights_were_trained_on) {
    OlOutlast *outlast = watch_wanderers();
    const OlTracks *tracks = outlast->parts->tracks;
    uint64_t hash = 0;
    for (int pair = 0; pair < 16; pair++) {
        const int shooter = pair / 4, target = pair % 4;
        if (shooter != target) {
            OlForecast forecast;
            const OlQuestion question = {
                shooter,           target,       ol_position_of(tracks, shooter, 399),
                0.5 + 0.15 * pair, 398,          399,
                pair % 2,          pair % 3 == 0};
            ol_forecast(outlast->parts->forecaster, question, &forecast);
            add_floats(&hash, forecast.features.inputs, OL_INPUTS);
            float outcome[OL_OUTCOME_INPUTS];
            ol_describe_outcome(&forecast, ol_fan_angle(forecast.fan, 4 * pair), outcome);
            add_floats(&hash, outcome, OL_OUTCOME_INPUTS);
            for (int predictor = 0; predictor < OL_PREDICTORS; predictor++) {
                add_floats(&hash, forecast.features.predictors[predictor], OL_BINS);
            }
        }
    }
    OlHazards hazards;
    ol_list_hazards(&outlast->parts->hazard, 1, 1, &hazards);
    for (int i = 0; i < hazards.count; i++) {
        float inputs[OL_HAZARD_INPUTS];
        ol_hazard_inputs(hazards.enemies, hazards.count, i, (OlBody){{120, 430}, 1, 0}, inputs);
        add_floats(&hash, inputs, OL_HAZARD_INPUTS);
    }
    OL_OUTLAST.destroy(outlast);
    if (hash != TRAINED_ON) {
        fail_msg("the features' hash is now 0x%016" PRIX64 ", and the weights do not know it",
                 hash);
    }
}

TEST(the_shipped_weights_name_these_features) {
    char error[256] = "";
    if (!ol_check_weights(&OL_SHIPPED_WEIGHTS, error, sizeof error)) {
        fail_msg("%s", error);
    }
}

static void assert_refused(const OlWeights *weights, const char *cause) {
    char error[256] = "";
    assert_false(ol_brain_check_weights(&OL_OUTLAST, weights, error, sizeof error));
    assert_non_null(strstr(error, cause));
}

TEST(weights_that_do_not_fit_are_refused_with_the_cause) {
    static float damaged[OL_MAX_WIDTH * OL_MAX_WIDTH] = {0, NAN};
    OlTensor tensors[32];
    OlWeights weights = OL_SHIPPED_WEIGHTS;
    weights.tensors = memcpy(tensors, weights.tensors, weights.count * sizeof *tensors);
    weights.features = "other";
    assert_refused(&weights, "\"other\"");
    weights.features = OL_SHIPPED_WEIGHTS.features;
    tensors[0].values = damaged;
    assert_refused(&weights, "nan");
    tensors[0].rows++;
    assert_refused(&weights, tensors[0].name);
}

TEST(the_features_fit_the_networks_inputs) {
    OlOutlast *outlast = watch_wanderers();
    static const OlExperience NONE;
    static const OlHabits HABITS[OL_INDEXES];
    const OlFeatureSources sources = {.tracks = outlast->parts->tracks,
                                      .hits = &outlast->parts->hits,
                                      .habits = HABITS,
                                      .experience = &NONE};
    OlForecast forecast = {.question = ol_gun_question(sources.tracks, 1, (OlVec){500, 500}, 2)};
    ol_frame_forecast(sources.tracks, &forecast);
    assert_in_range(ol_write_features(&sources, &forecast), 1, OL_INPUTS);
    OL_OUTLAST.destroy(outlast);
}

// The aiming habits of bot 1, after many hits on the target.
static OlHabits after_hits_on(const OlTracks *tracks, int target) {
    OlHabits habits = {0};
    OlForecast forecast = {.question = {1, target, ol_position_of(tracks, 1, 399), 2,
                                        .known_turn = 399, .shot_turn = 399}};
    ol_frame_forecast(tracks, &forecast);
    for (int hit = 0; hit < 50; hit++) {
        ol_habits_note_hit(&habits, tracks, &forecast, forecast.fan.bearing);
    }
    return habits;
}

TEST(the_habits_tell_a_shooter_that_picks_the_nearest_from_one_that_picks_the_farthest) {
    OlOutlast *outlast = watch_wanderers();
    const OlTracks *tracks = outlast->parts->tracks;
    const OlVec shooter = ol_position_of(tracks, 1, 399);
    int nearest = OL_US, farthest = OL_US;
    for (int bot = 2; bot <= 3; bot++) {
        const double distance = ol_distance(shooter, ol_position_of(tracks, bot, 399));
        nearest =
            distance < ol_distance(shooter, ol_position_of(tracks, nearest, 399)) ? bot : nearest;
        farthest =
            distance > ol_distance(shooter, ol_position_of(tracks, farthest, 399)) ? bot : farthest;
    }
    enum { NEARER = 1, SAME_TARGET = 3, DISTANCE };
    const OlHabits close = after_hits_on(tracks, nearest),
                   distant = after_hits_on(tracks, farthest);
    assert_true(close.aiming[NEARER] < -0.8F && distant.aiming[NEARER] > 0.2F);
    assert_true(close.aiming[DISTANCE] < distant.aiming[DISTANCE]);
    assert_true(close.aiming[SAME_TARGET] > 0.8F);
    OL_OUTLAST.destroy(outlast);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_features_are_those_that_the_weights_were_trained_on),
        cmocka_unit_test(the_shipped_weights_name_these_features),
        cmocka_unit_test(weights_that_do_not_fit_are_refused_with_the_cause),
        cmocka_unit_test(the_features_fit_the_networks_inputs),
        cmocka_unit_test(
            the_habits_tell_a_shooter_that_picks_the_nearest_from_one_that_picks_the_farthest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
