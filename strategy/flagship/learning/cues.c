#include "strategy/flagship/learning/cues.h"

#include "strategy/world/predict.h"

// The radii, in bins, over which one suggestion is spread.
#define PREDICTOR_BINS 2.5F
#define REPLAY_BINS 4.0F
#define CLOSE_REPLAY_BINS 2.5F
#define MARK_BINS 3.5F

#define PREDICTOR_WEIGHT 6.0F   // makes a predictor's peak about as loud as a density's
#define MARK_FADING 0.985F      // per later mark
#define OTHER_TARGET_SHARE 0.3F // what a mark on another target counts for
#define MARK_SHARPNESS 6.0F     // how fast a mark loses weight as situations differ
#define MARK_PRIOR 0.2F         // the weight of marks at which they are half believed
#define WALL_DEPTH 100.0        // beyond this, a wall no longer matters
enum { CLOSE_NEIGHBOURS = 6, AVERAGED_TURNS = 16 };

static float lead_of(float bin) { return ol_clampf(bin * (2.0F / OL_BINS) - 1, -1, 1); }

// From chances to logarithms, so that cues multiply. The floor keeps an empty bin from being a
// veto.
static void take_logarithm(float bins[OL_BINS]) {
    const float floor = 0.3F;
    for (int bin = 0; bin < OL_BINS; bin++) {
        bins[bin] = 0.7F * ol_logf(floor + OL_BINS * bins[bin]);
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

// Aims at a bot that keeps this course. Returns the lead.
static float predict(const OlMind *mind, OlForecast *forecast, OlCue cue, OlBody body,
                     double turn_rate) {
    const OlQuestion *question = &forecast->question;
    const int age = question->shot_turn - question->known_turn;
    const OlContact model = {.latest = {.turn = mind->world.turn - age, .body = body},
                             .turn_rate = turn_rate,
                             .energy = OL_START_ENERGY};
    const OlIntercept meeting = ol_predict_intercept(&mind->world, &model, question->origin, 0,
                                                     ol_bullet_speed(question->power));
    const float bin = ol_fan_bin(forecast->fan, ol_bearing(question->origin, meeting.point));
    ol_spread(forecast->evidence.cues[cue], bin, PREDICTOR_BINS, PREDICTOR_WEIGHT);
    return lead_of(bin);
}

static void add_predictors(const OlMind *mind, OlForecast *forecast, OlCueSummary *summary) {
    const OlTrail *trail = &mind->players[forecast->question.target].trail;
    const int turn = forecast->question.known_turn;
    const OlFootprint *print = ol_trail_at(trail, turn);
    const OlVec moved =
        ol_sub(print->body.position, ol_trail_at(trail, turn - AVERAGED_TURNS)->body.position);
    const OlBody averaged = {print->body.position, ol_angle(moved),
                             ol_length(moved) / AVERAGED_TURNS};
    summary->linear_lead = predict(mind, forecast, OL_CUE_LINEAR, print->body, 0);
    summary->averaged_lead = predict(mind, forecast, OL_CUE_AVERAGED, averaged, 0);
    if (mind->tuning.circular) {
        summary->circular_lead =
            predict(mind, forecast, OL_CUE_CIRCULAR, print->body, print->turn_rate);
    }
    ol_spread(forecast->evidence.cues[OL_CUE_HEAD_ON], 0.5F * OL_BINS, PREDICTOR_BINS,
              PREDICTOR_WEIGHT);
}

static void add_replays(OlMind *mind, OlForecast *forecast, OlCueSummary *summary) {
    const OlQuestion *question = &forecast->question;
    OlProfile *target = &mind->players[question->target];
    if (target->searched_turn != question->known_turn) {
        target->searched_turn = question->known_turn;
        target->situation = ol_player_situation(mind, question->target, question->known_turn);
        ol_habits_search(&target->habits, mind->kernels, &target->situation, &target->neighbours);
    }
    float *all = forecast->evidence.cues[OL_CUE_REPLAY];
    float *close = forecast->evidence.cues[OL_CUE_CLOSE_REPLAY];
    float total = 1e-6F;
    int kept = 0;
    for (int i = 0; i < target->neighbours.count; i++) {
        const OlVec point = ol_replay_episode(
            target->neighbours.episodes[i], &target->situation, question->origin,
            question->shot_turn - question->known_turn, ol_bullet_speed(question->power));
        if (!ol_inside(&mind->world.rules, point, 0)) {
            continue;
        }
        const float bin = ol_fan_bin(forecast->fan, ol_bearing(question->origin, point));
        const float weight = 1 / (target->neighbours.distances[i] + 0.1F);
        ol_spread(all, bin, REPLAY_BINS, weight);
        if (kept++ < CLOSE_NEIGHBOURS) {
            ol_spread(close, bin, CLOSE_REPLAY_BINS, 1.0F / CLOSE_NEIGHBOURS);
        }
        summary->replay_lead += weight * lead_of(bin);
        total += weight;
    }
    for (int bin = 0; bin < OL_BINS; bin++) {
        all[bin] /= total;
    }
    summary->replay_lead /= total;
    summary->replay_distance = kept ? ol_squashf(target->neighbours.distances[0], 0.5F) : 1;
}

// Returns how far the marks are believed, from 0 to 1.
static float add_marks(const OlMarks *marks, OlForecast *forecast, OlCue cue) {
    float histogram[OL_BINS] = {0};
    float total = 0;
    float freshness = 1;
    for (int back = 1; back <= OL_MARKS && back <= marks->count; back++) {
        const struct OlMark *mark = &marks->ring[(marks->count - back) % OL_MARKS];
        float difference = 0;
        for (int i = 0; i < OL_MARK_KEYS; i++) {
            const float apart = mark->key[i] - forecast->mark_key[i];
            difference += apart * apart;
        }
        const float likeness = 1 / (1 + MARK_SHARPNESS * difference);
        const float share = mark->target == forecast->question.target ? 1 : OTHER_TARGET_SHARE;
        const float weight = share * freshness * likeness * likeness;
        histogram[(int)mark->bin] += weight;
        total += weight;
        freshness *= MARK_FADING;
    }
    for (int bin = 0; bin < OL_BINS; bin++) {
        if (histogram[bin] > 0) {
            ol_spread(forecast->evidence.cues[cue], (float)bin + 0.5F, MARK_BINS,
                      histogram[bin] / (total + MARK_PRIOR));
        }
    }
    return ol_squashf(total, 1);
}

static void add_walls(const OlMind *mind, OlForecast *forecast) {
    const OlQuestion *question = &forecast->question;
    const OlVec target = ol_player_position(mind, question->target, question->known_turn);
    const OlVec next_bin = ol_direction(2 * forecast->fan.span / OL_BINS);
    OlVec ray = ol_scale(ol_direction(ol_fan_angle(forecast->fan, 0.5)),
                         ol_distance(question->origin, target));
    for (int bin = 0; bin < OL_BINS; bin++) {
        const double gap = ol_wall_gap(&mind->world.rules, ol_add(question->origin, ray));
        forecast->evidence.cues[OL_CUE_WALLS][bin] = (float)ol_clamp(gap / WALL_DEPTH, -2, 0.3);
        ray = ol_rotate(ray, next_bin);
    }
}

OlCueSummary ol_gather_cues(OlMind *mind, const OlExperience *experience, OlForecast *forecast) {
    float(*cues)[OL_BINS] = forecast->evidence.cues;
    OlCueSummary summary = {.replay_distance = 1};
    memset(cues, 0, sizeof forecast->evidence.cues);
    add_predictors(mind, forecast, &summary);
    if (mind->tuning.replay) {
        add_replays(mind, forecast, &summary);
    }
    summary.hit_support = add_marks(&experience->hits, forecast, OL_CUE_HITS);
    add_marks(&experience->visits, forecast, OL_CUE_VISITS);
    add_walls(mind, forecast);

    take_logarithm(cues[OL_CUE_REPLAY]);
    take_logarithm(cues[OL_CUE_CLOSE_REPLAY]);
    take_logarithm(cues[OL_CUE_HITS]);
    take_logarithm(cues[OL_CUE_VISITS]);
    for (int cue = 0; cue < OL_CUES; cue++) {
        centre(cues[cue]);
    }
    return summary;
}
