// A forecast gives the chance of each angle for a bullet that leaves one point for one bot. For our
// gun, that is the angle at which it would hit; for an enemy's, the angle at which it was fired.
//
// Several predictors each suggest angles. A network that was trained offline scores the angles too,
// and weighs the predictors. Its last layer goes on learning in the game, for each enemy.
#ifndef OUTLAST_FLAGSHIP_PREDICT_FORECAST_H
#define OUTLAST_FLAGSHIP_PREDICT_FORECAST_H

#include "strategy/flagship/predict/summary.h"

typedef enum OlPredictor {
    OL_PREDICTOR_FORWARD,       // the nearest neighbours in its movement log, played forward
    OL_PREDICTOR_CLOSE_FORWARD, // only the very nearest
    OL_PREDICTOR_CIRCULAR,      // it keeps its speed and rate of turn
    OL_PREDICTOR_LINEAR,        // it keeps its velocity
    OL_PREDICTOR_AVERAGED,      // it keeps its recent mean velocity
    OL_PREDICTOR_HEAD_ON,       // it stays where it is
    OL_PREDICTOR_HITS,          // where earlier bullets hit
    OL_PREDICTOR_VISITS,        // where the target was as earlier waves passed
    OL_PREDICTOR_WALLS,         // how far inside the arena each angle leads
    OL_PREDICTOR_PATTERN,       // the nearest neighbours by its own recent path, played forward
    OL_PREDICTOR_LATEST_HITS,   // where the last few bullets hit
    OL_PREDICTOR_LATEST_VISITS, // where the target was as the last few real bullets passed
    OL_PREDICTOR_ESCAPE_AHEAD,  // it circles on at full speed, along the walls if need be
    OL_PREDICTOR_ESCAPE_BACK,   // the same the other way round
    OL_PREDICTOR_JUST_SEEN,     // where it was in the last few turns, as an old scan shows it
    OL_PREDICTOR_STALE_LINEAR,  // it keeps the velocity of an old scan
    OL_PREDICTOR_HAUNTS,        // where it has been for a longer while
    OL_PREDICTOR_CROWD,         // how near to other bots each angle leads
    OL_PREDICTORS
} OlPredictor;

enum {
    OL_BINS = 64,
    OL_INPUTS = 176,
    OL_HIDDEN = 192,
    // The outputs: a score for each bin, the weight of each predictor, and the target score.
    OL_WEIGHT_OUTPUTS = OL_BINS,
    OL_TARGET_OUTPUT = OL_BINS + OL_PREDICTORS,
    OL_OUTPUTS = 96,
    OL_ANGLE_KEYS = 7,
    OL_LOGGED_ANGLES = 256,
};

#define OL_TRUTH_BINS 1.8F // the radius over which a well-known angle is spread

typedef struct OlQuestion {
    int shooter, target; // indexes, as in OlTracks
    OlVec origin;
    double power;
    int known_turn;  // the aim goes by the target's state on this turn
    int shot_turn;   // the shooter stands at `origin` on this one
    int doubt;       // by how many turns shot_turn may be off
    bool is_virtual; // our gun is hot, so the target has no shot to react to
} OlQuestion;

// The range of guess factors: the bins fan out evenly over bearing +- span. They rise the way that
// the target is circling.
typedef struct OlFan {
    double bearing;
    double span; // negative when that is clockwise
} OlFan;

// All that the network is given.
typedef struct OlFeatures {
    float inputs[OL_INPUTS];
    float predictors[OL_PREDICTORS][OL_BINS];
    OlOutcomes outcomes; // that the summary among the inputs was made of, for training
} OlFeatures;

typedef struct OlForecast {
    OlQuestion question;
    OlFan fan;
    float distance; // to the target
    float angle_key[OL_ANGLE_KEYS];
    OlFeatures features;
    float hidden[OL_HIDDEN + 1]; // the last hidden layer, and a 1 for the bias
    float odds[OL_BINS];         // add up to 1
    float below[OL_BINS + 1];    // their running sum
    float target_score;          // the log-odds that the shooter chose this target
} OlForecast;

// Angles at which something happened, and the situations in which it did. A ring.
typedef struct OlAngleLog {
    int count; // ever added
    struct OlLoggedAngle {
        float key[OL_ANGLE_KEYS];
        float bin;
        float power, distance;
        int16_t target;
        bool is_virtual;
    } ring[OL_LOGGED_ANGLES];
    float predictor_scores[OL_PREDICTORS]; // each predictor's mean output at those angles, lately
} OlAngleLog;

// What this game has taught us of one enemy, as a target or as a shooter.
typedef struct OlExperience {
    OlAngleLog hits, visits;
    OlSummary summary; // of a shooter's hits; one of a target made the gun no better
    float correction[(OL_HIDDEN + 1) * OL_OUTPUTS]; // to the network's last layer
} OlExperience;

// An angle's place among the bins: bin b runs from b to b + 1.
static inline float ol_fan_bin(OlFan fan, double angle) {
    return (float)(0.5 * OL_BINS * (1 + ol_wrap(angle - fan.bearing) / fan.span));
}

static inline double ol_fan_angle(OlFan fan, double bin) {
    return fan.bearing + fan.span * (2 * bin / OL_BINS - 1);
}

// Adds a smooth bump around `bin`, which sums to `weight` if it lies within the bins.
void ol_spread(float bins[OL_BINS], float bin, float radius, float weight);

// Makes the bins sum to 1, and returns what they summed to.
float ol_normalise(float bins[OL_BINS]);

// The chance per radian that these odds gave to an angle, known to within `error`. Fills `truth`
// with that angle as bins.
float ol_fit(OlFan fan, const float *odds, double angle, double error, float truth[OL_BINS]);

// The odds of each bin, from the network's outputs and the predictors.
void ol_combine(const float *outputs, const OlFeatures *features, float odds[OL_BINS]);

// How a log-likelihood grows with the outputs, when the truth turns out as `truth` (which sums to
// 1), this target was the chosen one with the chance `chosen`, and we had said `expected`.
void ol_output_gradient(const OlFeatures *features, const float *odds, const float *truth,
                        float chosen, float expected, float gradient[OL_OUTPUTS]);

// Fills in the answer, once the features are gathered.
void ol_forecast_answer(OlForecast *forecast, const OlNetwork *network, const OlKernels *kernels,
                        const OlExperience *experience);

// The chance of an angle below this place among the bins.
static inline float ol_chance_below(const OlForecast *forecast, float bin) {
    const float inside = ol_clampf(bin, 0, OL_BINS - 1e-3F);
    return forecast->below[(int)inside] +
           forecast->odds[(int)inside] * (inside - (float)(int)inside);
}

// Moves the correction one step along an ol_output_gradient.
void ol_forecast_learn(const OlForecast *forecast, const OlKernels *kernels, const float *gradient,
                       double rate, OlExperience *experience);

// Notes that something happened at this angle of the forecast's wave.
void ol_angle_log_add(OlAngleLog *log, const OlForecast *forecast, double angle);

#endif
