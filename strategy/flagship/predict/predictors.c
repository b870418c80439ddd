#include "strategy/flagship/predict/predictors.h"

#include "strategy/world/predict.h"
#include "strategy/world/walls.h"
#include "strategy/world/wave.h"

// The radii, in bins, over which one suggestion is spread.
#define COURSE_BINS 2.5F
#define FORWARD_BINS 4.0F
#define CLOSE_FORWARD_BINS 2.5F
#define PATTERN_BINS 3.0F
#define ESCAPE_BINS 4.0F
#define LOGGED_ANGLE_BINS 3.5F

#define COURSE_WEIGHT 6.0F   // makes a single angle's peak about as high as a density's
#define DENSITY_FLOOR 0.3F   // of an even density; keeps an empty bin from ruling its angle out
#define LOGARITHM_SCALE 0.7F // brings a log density to about -1 to 2
#define USUAL_NEIGHBOUR 0.5F // squared distance
#define ANGLE_FADING 0.985F  // a logged angle's weight, per later one
#define LATEST_HITS_FADING 0.75F
#define LATEST_VISITS_FADING 0.93F
#define FADED 0.02F             // the weight below which an angle is left out
#define OTHER_TARGET_SHARE 0.3F // what an angle at another target counts for
#define ANGLE_SHARPNESS 6.0F    // how fast an angle loses weight as situations differ
#define ANGLE_PRIOR 0.2F        // the weight of angles at which they count half
#define WALL_UNIT 100.0         // distance inside the arena that gives 1
#define DEEPEST_IN_WALL (-2.0)  // in those units
#define CLEAR_OF_WALL 0.3
#define CROWD_SPACING 200.0 // the distance at which a bot counts half as near
#define CROWD_SCALE 6.0
enum { SCAN_TURNS = 8, HAUNT_TURNS = 120, HAUNT_STRIDE = 3 };
enum { CLOSE_NEIGHBOURS = 6, AVERAGED_TURNS = 16, LONGEST_ESCAPE = 120 };

static float guess_factor(float bin) { return ol_clampf(bin * (2.0F / OL_BINS) - 1, -1, 1); }

// From chances to logarithms, so that predictors multiply.
static void take_logarithm(float bins[OL_BINS]) {
    for (int bin = 0; bin < OL_BINS; bin++) {
        bins[bin] = LOGARITHM_SCALE * ol_logf(DENSITY_FLOOR + OL_BINS * bins[bin]);
    }
}

static void centre(float bins[OL_BINS]) {
    float sum = 0;
    for (int bin = 0; bin < OL_BINS; bin++) {
        sum += bins[bin];
    }
    for (int bin = 0; bin < OL_BINS; bin++) {
        bins[bin] -= sum / OL_BINS;
    }
}

// Aims at a bot that keeps this course. Returns the guess factor.
static float predict(const OlTracks *tracks, OlForecast *forecast, OlPredictor predictor,
                     OlBody body, double turn_rate) {
    const OlQuestion *question = &forecast->question;
    const int age = question->shot_turn - question->known_turn;
    const OlContact model = {.latest = {.turn = tracks->world->turn - age, .body = body},
                             .turn_rate = turn_rate,
                             .energy = OL_START_ENERGY};
    const OlIntercept meeting = ol_predict_intercept(tracks->world, &model, question->origin, 0,
                                                     ol_bullet_speed(question->power));
    const float bin = ol_fan_bin(forecast->fan, ol_bearing(question->origin, meeting.point));
    ol_spread(forecast->features.predictors[predictor], bin, COURSE_BINS, COURSE_WEIGHT);
    return guess_factor(bin);
}

static void add_courses(const OlTuning *tuning, const OlTracks *tracks, OlForecast *forecast,
                        OlPredictions *summary) {
    const OlTrail *trail = &tracks->trails[forecast->question.target];
    const int turn = forecast->question.known_turn;
    const OlTrailPoint *point = ol_trail_at(trail, turn);
    const OlVec moved =
        ol_sub(point->body.position, ol_trail_at(trail, turn - AVERAGED_TURNS)->body.position);
    const OlBody averaged = {point->body.position, ol_angle(moved),
                             ol_length(moved) / AVERAGED_TURNS};
    summary->linear = predict(tracks, forecast, OL_PREDICTOR_LINEAR, point->body, 0);
    summary->averaged = predict(tracks, forecast, OL_PREDICTOR_AVERAGED, averaged, 0);
    if (tuning->circular) {
        summary->circular =
            predict(tracks, forecast, OL_PREDICTOR_CIRCULAR, point->body, point->turn_rate);
    }
    ol_spread(forecast->features.predictors[OL_PREDICTOR_HEAD_ON], 0.5F * OL_BINS, COURSE_BINS,
              COURSE_WEIGHT);
}

// Aims at a bot that circles the shooter as fast as it can: the way of the fan, or against it.
// Returns the guess factor.
static float add_escape(const OlTracks *tracks, OlForecast *forecast, OlPredictor predictor,
                        double way) {
    const OlQuestion *question = &forecast->question;
    const OlRules *rules = &tracks->world->rules;
    const OlBody body = ol_trail_at(&tracks->trails[question->target], question->known_turn)->body;
    const OlWave wave = {question->origin, ol_bullet_speed(question->power), question->shot_turn};
    const double side = forecast->fan.span > 0 ? way : -way;
    OlVec position = body.position;
    double speed = side * ol_cross(ol_direction(forecast->fan.bearing), ol_velocity(body));
    for (int turn = question->known_turn + 1; turn < question->known_turn + LONGEST_ESCAPE;
         turn++) {
        const OlVec away = ol_sub(position, wave.origin);
        const double distance = ol_max(ol_length(away), 1);
        if (ol_wave_radius(wave, turn) > distance) {
            break;
        }
        speed = ol_min(speed + (speed < 0 ? OL_BRAKING : OL_ACCELERATION), OL_MAX_SPEED);
        const OlVec step = ol_scale((OlVec){-away.y, away.x}, side * speed / distance);
        position = ol_nearest_inside(rules, ol_add(position, step), OL_BOT_RADIUS);
    }
    const float bin = ol_fan_bin(forecast->fan, ol_bearing(wave.origin, position));
    ol_spread(forecast->features.predictors[predictor], bin, ESCAPE_BINS, COURSE_WEIGHT);
    return guess_factor(bin);
}

// Spreads each neighbour over `radius` bins. The nearest few also go into `close`, unless NULL.
static struct OlPlayedForward add_played_forward(const OlRules *rules, OlFrame frame,
                                                 const OlNeighbours *neighbours,
                                                 const OlForecast *forecast, float radius,
                                                 float *all, float *close) {
    const OlQuestion *question = &forecast->question;
    float total = 1e-6F, sum = 0;
    int kept = 0;
    for (int i = 0; i < neighbours->count; i++) {
        const OlVec point = ol_play_forward(neighbours->paths[i], frame, question->origin,
                                            question->shot_turn - question->known_turn,
                                            ol_bullet_speed(question->power));
        if (!ol_inside(rules, point, 0)) {
            continue;
        }
        const float bin = ol_fan_bin(forecast->fan, ol_bearing(question->origin, point));
        const float weight = ol_neighbour_weight(neighbours, i);
        ol_spread(all, bin, radius, weight);
        if (kept++ < CLOSE_NEIGHBOURS && close) {
            ol_spread(close, bin, CLOSE_FORWARD_BINS, 1.0F / CLOSE_NEIGHBOURS);
        }
        sum += weight * guess_factor(bin);
        total += weight;
    }
    for (int bin = 0; bin < OL_BINS; bin++) {
        all[bin] /= total;
    }
    return (struct OlPlayedForward){
        sum / total, kept ? ol_squashf(neighbours->distances[0], USUAL_NEIGHBOUR) : 1};
}

// Returns how much the logged angles count, from 0 to 1.
static float add_logged_angles(const OlAngleLog *log, OlForecast *forecast, OlPredictor predictor,
                               float fading) {
    float histogram[OL_BINS] = {0};
    float total = 0;
    float freshness = 1;
    for (int back = 1; back <= OL_LOGGED_ANGLES && back <= log->count && freshness > FADED;
         back++) {
        const struct OlLoggedAngle *entry = &log->ring[(log->count - back) % OL_LOGGED_ANGLES];
        if (entry->is_virtual && predictor == OL_PREDICTOR_LATEST_VISITS) {
            continue;
        }
        float difference = 0;
        for (int i = 0; i < OL_ANGLE_KEYS; i++) {
            const float apart = entry->key[i] - forecast->angle_key[i];
            difference += apart * apart;
        }
        const float likeness = 1 / (1 + ANGLE_SHARPNESS * difference);
        const float share = entry->target == forecast->question.target ? 1 : OTHER_TARGET_SHARE;
        const float weight = share * freshness * likeness * likeness;
        histogram[(int)entry->bin] += weight;
        total += weight;
        freshness *= fading;
    }
    for (int bin = 0; bin < OL_BINS; bin++) {
        if (histogram[bin] > 0) {
            ol_spread(forecast->features.predictors[predictor], (float)bin + 0.5F,
                      LOGGED_ANGLE_BINS, histogram[bin] / (total + ANGLE_PRIOR));
        }
    }
    return ol_squashf(total, 1);
}

static void add_walls(const OlTracks *tracks, OlForecast *forecast) {
    const OlQuestion *question = &forecast->question;
    const OlVec target = ol_position_of(tracks, question->target, question->known_turn);
    const OlVec next_bin = ol_direction(2 * forecast->fan.span / OL_BINS);
    OlVec ray = ol_scale(ol_direction(ol_fan_angle(forecast->fan, 0.5)),
                         ol_distance(question->origin, target));
    for (int bin = 0; bin < OL_BINS; bin++) {
        const double gap = ol_wall_gap(&tracks->world->rules, ol_add(question->origin, ray));
        forecast->features.predictors[OL_PREDICTOR_WALLS][bin] =
            (float)ol_clamp(gap / WALL_UNIT, DEEPEST_IN_WALL, CLEAR_OF_WALL);
        ray = ol_rotate(ray, next_bin);
    }
}

// Most bots in a melee spin their radar, and aim by a scan that is up to SCAN_TURNS old.
static void add_old_scans(const OlTracks *tracks, OlForecast *forecast) {
    const OlQuestion *question = &forecast->question;
    float(*bins)[OL_BINS] = forecast->features.predictors;
    for (int age = 0; age < SCAN_TURNS; age++) {
        const OlBody body =
            ol_trail_at(&tracks->trails[question->target], question->known_turn - age)->body;
        const double flight =
            ol_distance(question->origin, body.position) / ol_bullet_speed(question->power);
        const OlVec ahead = ol_nearest_inside(
            &tracks->world->rules, ol_project(body.position, body.heading, body.speed * flight),
            OL_BOT_RADIUS);
        ol_spread(bins[OL_PREDICTOR_JUST_SEEN],
                  ol_fan_bin(forecast->fan, ol_bearing(question->origin, body.position)),
                  COURSE_BINS, 1.0F / SCAN_TURNS);
        ol_spread(bins[OL_PREDICTOR_STALE_LINEAR],
                  ol_fan_bin(forecast->fan, ol_bearing(question->origin, ahead)), COURSE_BINS,
                  1.0F / SCAN_TURNS);
    }
}

static void add_haunts(const OlTracks *tracks, OlForecast *forecast) {
    const OlQuestion *question = &forecast->question;
    for (int age = SCAN_TURNS; age < HAUNT_TURNS; age += HAUNT_STRIDE) {
        const OlVec then =
            ol_trail_at(&tracks->trails[question->target], question->known_turn - age)
                ->body.position;
        ol_spread(forecast->features.predictors[OL_PREDICTOR_HAUNTS],
                  ol_fan_bin(forecast->fan, ol_bearing(question->origin, then)), FORWARD_BINS,
                  (float)HAUNT_STRIDE / HAUNT_TURNS);
    }
}

static void add_crowd(const OlTracks *tracks, OlForecast *forecast) {
    const OlQuestion *question = &forecast->question;
    const OlVec next_bin = ol_direction(2 * forecast->fan.span / OL_BINS);
    float x[OL_BINS], y[OL_BINS];
    OlVec ray = ol_scale(ol_direction(ol_fan_angle(forecast->fan, 0.5)), forecast->distance);
    for (int bin = 0; bin < OL_BINS; bin++) {
        x[bin] = (float)(ray.x / CROWD_SPACING);
        y[bin] = (float)(ray.y / CROWD_SPACING);
        ray = ol_rotate(ray, next_bin);
    }
    for (int i = 0; i < tracks->present_count; i++) {
        const int other = tracks->present[i];
        if (other == question->shooter || other == question->target) {
            continue;
        }
        const OlVec there =
            ol_trail_at(&tracks->trails[other], question->known_turn)->body.position;
        const OlVec offset = ol_scale(ol_sub(there, question->origin), 1 / CROWD_SPACING);
        for (int bin = 0; bin < OL_BINS; bin++) {
            const float east = x[bin] - (float)offset.x, north = y[bin] - (float)offset.y;
            forecast->features.predictors[OL_PREDICTOR_CROWD][bin] +=
                (float)CROWD_SCALE / (1 + east * east + north * north);
        }
    }
}

OlPredictions ol_run_predictors(const OlTuning *tuning, const OlTracks *tracks,
                                const OlExperience *experience, OlFrame frame,
                                const OlNeighbours neighbours[OL_METRICS], OlForecast *forecast) {
    static const OlPredictor DENSITIES[] = {OL_PREDICTOR_FORWARD,       OL_PREDICTOR_CLOSE_FORWARD,
                                            OL_PREDICTOR_PATTERN,       OL_PREDICTOR_HITS,
                                            OL_PREDICTOR_VISITS,        OL_PREDICTOR_LATEST_HITS,
                                            OL_PREDICTOR_LATEST_VISITS, OL_PREDICTOR_JUST_SEEN,
                                            OL_PREDICTOR_STALE_LINEAR,  OL_PREDICTOR_HAUNTS};
    const OlRules *rules = &tracks->world->rules;
    float(*bins)[OL_BINS] = forecast->features.predictors;
    OlPredictions summary = {0};
    memset(bins, 0, sizeof forecast->features.predictors);

    add_courses(tuning, tracks, forecast, &summary);
    summary.ahead = add_escape(tracks, forecast, OL_PREDICTOR_ESCAPE_AHEAD, 1);
    summary.back = add_escape(tracks, forecast, OL_PREDICTOR_ESCAPE_BACK, -1);
    summary.played[OL_BY_SURROUNDINGS] =
        add_played_forward(rules, frame, &neighbours[OL_BY_SURROUNDINGS], forecast, FORWARD_BINS,
                           bins[OL_PREDICTOR_FORWARD], bins[OL_PREDICTOR_CLOSE_FORWARD]);
    summary.played[OL_BY_PATTERN] =
        add_played_forward(rules, frame, &neighbours[OL_BY_PATTERN], forecast, PATTERN_BINS,
                           bins[OL_PREDICTOR_PATTERN], NULL);
    summary.hit_support =
        add_logged_angles(&experience->hits, forecast, OL_PREDICTOR_HITS, ANGLE_FADING);
    add_logged_angles(&experience->visits, forecast, OL_PREDICTOR_VISITS, ANGLE_FADING);
    add_logged_angles(&experience->hits, forecast, OL_PREDICTOR_LATEST_HITS, LATEST_HITS_FADING);
    add_logged_angles(&experience->visits, forecast, OL_PREDICTOR_LATEST_VISITS,
                      LATEST_VISITS_FADING);
    add_walls(tracks, forecast);
    add_old_scans(tracks, forecast);
    add_haunts(tracks, forecast);
    add_crowd(tracks, forecast);

    for (size_t i = 0; i < sizeof DENSITIES / sizeof *DENSITIES; i++) {
        take_logarithm(bins[DENSITIES[i]]);
    }
    for (int predictor = 0; predictor < OL_PREDICTORS; predictor++) {
        centre(bins[predictor]);
    }
    return summary;
}
