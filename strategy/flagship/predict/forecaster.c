#include "strategy/flagship/predict/forecaster.h"

#include "strategy/flagship/predict/character.h"
#include "strategy/world/walls.h"

#include <stdlib.h>

enum { ALL_LOGGED_PATHS = 40960 }; // shared out evenly among the bots

typedef struct Profile {
    OlMovementLog log;
    OlExperience as_target, as_shooter;

    // The latest search of its log; for turn 0 if there is none.
    int searched_turn;
    OlFrame frame;
    OlNeighbours neighbours[OL_METRICS];
    bool has_mean_path; // of those neighbours
    OlMeanPath mean_path;
} Profile;

struct OlForecaster {
    const OlTuning *tuning;
    const OlKernels *kernels;
    const OlNetworks *networks;
    const OlTracks *tracks;
    const OlHitLog *hits;
    int profile_count;
    OlHabits habits[OL_INDEXES];
    Profile profiles[];
};

OlForecaster *ol_forecaster_create(const OlTuning *tuning, const OlKernels *kernels,
                                   const OlNetworks *networks, const OlTracks *tracks,
                                   const OlHitLog *hits) {
    const int count = tracks->capacity;
    OlForecaster *forecaster = calloc(1, sizeof *forecaster + (size_t)count * sizeof(Profile));
    if (!forecaster) {
        return NULL;
    }
    *forecaster = (OlForecaster){tuning, kernels, networks, tracks, hits, .profile_count = count};
    const int share = ALL_LOGGED_PATHS / count / OL_KEY_BLOCK * OL_KEY_BLOCK;
    for (int bot = 0; bot < count; bot++) {
        if (!ol_movement_log_init(&forecaster->profiles[bot].log,
                                  share < OL_LONGEST_LOG ? share : OL_LONGEST_LOG)) {
            ol_forecaster_destroy(forecaster);
            return NULL;
        }
    }
    return forecaster;
}

void ol_forecaster_destroy(OlForecaster *forecaster) {
    for (int bot = 0; forecaster && bot < forecaster->profile_count; bot++) {
        ol_movement_log_free(&forecaster->profiles[bot].log);
    }
    free(forecaster);
}

void ol_log_movement(OlForecaster *forecaster) {
    const OlTracks *tracks = forecaster->tracks;
    for (int bot = 0; bot < tracks->capacity && tracks->world->new_round; bot++) {
        forecaster->habits[bot].shot_turn = 0;
    }
    for (int i = 0; i < tracks->present_count; i++) {
        const int bot = tracks->present[i];
        const OlTrail *trail = &tracks->trails[bot];
        if (tracks->first_new_turn[bot] <= trail->last) {
            const OlSituation now = ol_situation(tracks, bot, trail->last);
            ol_movement_log_add(&forecaster->profiles[bot].log, trail, &now);
            forecaster->profiles[bot].searched_turn = 0;
            ol_habits_note_move(&forecaster->habits[bot], tracks, bot);
        }
    }
}

void ol_log_shot(OlForecaster *forecaster, int shooter, double power, int turn) {
    ol_habits_note_shot(&forecaster->habits[shooter], &forecaster->tracks->world->rules, power,
                        turn);
}

// Of the target if we shoot, else of the shooter.
static OlExperience *experience_for(OlForecaster *forecaster, const OlQuestion *question) {
    return question->shooter == OL_US ? &forecaster->profiles[question->target].as_target
                                      : &forecaster->profiles[question->shooter].as_shooter;
}

// The bot's profile, with its log searched for the situation on that turn.
static Profile *searched(OlForecaster *forecaster, int bot, int turn) {
    Profile *profile = &forecaster->profiles[bot];
    if (profile->searched_turn != turn) {
        const OlSituation situation = ol_situation(forecaster->tracks, bot, turn);
        for (OlMetric metric = 0; metric < OL_METRICS && forecaster->tuning->replay; metric++) {
            ol_find_neighbours(&profile->log, forecaster->kernels, &situation, metric,
                               &profile->neighbours[metric]);
        }
        profile->frame = situation.frame;
        profile->has_mean_path = false;
        profile->searched_turn = turn;
    }
    return profile;
}

// The same for the turn when it was last seen, with the mean path from there.
static const Profile *with_mean_path(OlForecaster *forecaster, int bot) {
    Profile *profile = searched(forecaster, bot, forecaster->tracks->trails[bot].last);
    if (!profile->has_mean_path) {
        profile->mean_path = ol_mean_path(profile->neighbours);
        profile->has_mean_path = true;
    }
    return profile;
}

void ol_forecast(OlForecaster *forecaster, OlQuestion question, OlForecast *forecast) {
    const OlTracks *tracks = forecaster->tracks;
    const Profile *target = searched(forecaster, question.target, question.known_turn);
    forecast->question = question;
    ol_frame_forecast(tracks, forecast);

    const OlExperience *experience = experience_for(forecaster, &question);
    const OlPredictions predictions = ol_run_predictors(
        forecaster->tuning, tracks, experience, target->frame, target->neighbours, forecast);
    ol_write_features(&(OlFeatureSources){tracks, forecaster->hits, forecaster->habits, experience,
                                          target->log.count, predictions},
                      forecast);

    const OlNetworks *networks = forecaster->networks;
    ol_forecast_answer(forecast, question.shooter == OL_US ? &networks->gun : &networks->aim,
                       forecaster->kernels, experience);
}

OlVec ol_expected_position(OlForecaster *forecaster, int bot, int turn) {
    const OlTracks *tracks = forecaster->tracks;
    const int seen = tracks->trails[bot].last;
    const Profile *profile = with_mean_path(forecaster, bot);
    const OlVec there = ol_follow_path(&profile->mean_path.path, profile->frame, turn - seen);
    return ol_nearest_inside(&tracks->world->rules, there, OL_BOT_RADIUS);
}

void ol_describe_enemy(OlForecaster *forecaster, int enemy, float inputs[OL_CHARACTER_INPUTS]) {
    const Profile *profile = with_mean_path(forecaster, enemy);
    ol_write_character(&(OlCharacterSources){forecaster->tracks->world, &forecaster->habits[enemy],
                                             &profile->as_target, &profile->as_shooter,
                                             &forecaster->hits->bots[enemy],
                                             profile->mean_path.spread},
                       inputs);
}

void ol_learn_outcome(OlForecaster *forecaster, const OlForecast *forecast, const float *truth,
                      float chosen, float expected) {
    const OlTuning *tuning = forecaster->tuning;
    const double rate = forecast->question.shooter == OL_US ? tuning->gun_rate : tuning->aim_rate;
    float gradient[OL_OUTPUTS];
    ol_output_gradient(&forecast->features, forecast->odds, truth, chosen, expected, gradient);
    ol_forecast_learn(forecast, forecaster->kernels, gradient, rate,
                      experience_for(forecaster, &forecast->question));
}

void ol_log_hit(OlForecaster *forecaster, const OlForecast *forecast, double angle) {
    OlExperience *experience = experience_for(forecaster, &forecast->question);
    ol_angle_log_add(&experience->hits, forecast, angle);
    const int shooter = forecast->question.shooter;
    if (shooter != OL_US) {
        ol_habits_note_hit(&forecaster->habits[shooter], forecaster->tracks, forecast, angle);
    }
    if (shooter != OL_US && forecaster->tuning->summary) {
        float outcome[OL_OUTCOME_INPUTS];
        ol_describe_outcome(forecast, angle, outcome);
        ol_summary_add(&experience->summary, outcome, &forecaster->networks->summary,
                       forecaster->kernels);
    }
}

void ol_log_visit(OlForecaster *forecaster, const OlForecast *forecast, double angle) {
    ol_angle_log_add(&experience_for(forecaster, &forecast->question)->visits, forecast, angle);
}
