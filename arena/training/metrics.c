#include "arena/training/metrics.h"

#define LEAST_DENSITY 0.01 // per radian; keeps one wild miss from outweighing all else

static const struct {
    const char *name;
    OlPredictor predictor;
} GUNS[OL_SCORED_GUNS] = {{"pooled gun", OL_PREDICTORS},
                          {"play it forward", OL_PREDICTOR_FORWARD},
                          {"circular", OL_PREDICTOR_CIRCULAR},
                          {"head-on", OL_PREDICTOR_HEAD_ON}};

static double best_angle(const OlForecast *forecast, OlPredictor predictor, double half_width) {
    const float half_bins = (float)(half_width * OL_BINS / (2 * fabs(forecast->fan.span)));
    float best = 0, most = -INFINITY;
    for (int edge = 1; edge < 2 * OL_BINS - 1; edge++) {
        const float bin = (float)edge / 2;
        const float merit = predictor == OL_PREDICTORS
                                ? ol_chance_below(forecast, bin + half_bins) -
                                      ol_chance_below(forecast, bin - half_bins)
                                : forecast->features.predictors[predictor][(edge - 1) / 2] +
                                      forecast->features.predictors[predictor][edge / 2];
        if (merit > most) {
            most = merit;
            best = bin;
        }
    }
    return ol_fan_angle(forecast->fan, best);
}

static void measure_virtual_wave(const OlPlayback *playback, const OlForecast *forecast,
                                 OlPhaseMetrics *phase) {
    const OlQuestion *question = &forecast->question;
    OlVec position;
    if (question->is_virtual || question->target != playback->tracks->present[1] ||
        !ol_true_meeting(playback, question, &position)) {
        return;
    }
    const double angle = ol_bearing(question->origin, position);
    const double half_width = ol_half_width(&playback->game->rules, question->origin, position);
    float truth[OL_BINS];
    phase->virtual_waves++;
    phase->gun_information +=
        log(LEAST_DENSITY + ol_fit(forecast->fan, forecast->odds, angle, 0, truth));
    for (int gun = 0; gun < OL_SCORED_GUNS; gun++) {
        const double aimed = best_angle(forecast, GUNS[gun].predictor, half_width);
        phase->hits[gun] += fabs(ol_wrap(aimed - angle)) <= half_width;
    }
}

static OlPhaseMetrics *phase_metrics(OlMetrics *metrics, bool duel) {
    return duel ? &metrics->duel : &metrics->melee;
}

// Counts the shot as found. False if an earlier wave stands for it already.
static bool claim_shot(OlMetrics *metrics, int event) {
    for (int back = 1; back <= metrics->shots_noted && back <= OL_RECENT_SHOTS; back++) {
        OlRecentShot *shot = &metrics->recent[(metrics->shots_noted - back) % OL_RECENT_SHOTS];
        if (shot->event == event) {
            const bool first = !shot->found;
            shot->found = true;
            phase_metrics(metrics, shot->in_duel)->shots_found += first;
            return first;
        }
    }
    return false;
}

static void measure_wave(const OlPlayback *playback, const OlEnemyWave *wave, OlMetrics *metrics) {
    OlPhaseMetrics *phase = phase_metrics(metrics, ol_is_duel(playback->tracks->world));
    const OlEvent *shot = ol_true_shot(playback, wave);
    phase->found++;
    phase->found_rightly += shot && claim_shot(metrics, (int)(shot - playback->game->events));
    if (!shot || wave->aim_count == 0) {
        return;
    }
    double density = wave->aim_chances[wave->aim_count] / OL_TAU;
    for (int i = 0; i < wave->aim_count; i++) {
        const OlForecast *aim = &wave->aims[i];
        float truth[OL_BINS];
        density += wave->aim_chances[i] *
                   ol_fit(aim->fan, aim->odds, ol_true_angle(playback, aim, shot), 0, truth);
    }
    const OlFan ours = wave->aims[0].fan;
    const bool at_us = fabs(ol_wrap(shot->bullet.heading - ours.bearing)) < fabs(ours.span);
    phase->waves++;
    phase->aim_information += log(LEAST_DENSITY + density);
    phase->waves_at_us += at_us;
    phase->aim_information_at_us += at_us ? log(LEAST_DENSITY + density) : 0;
}

static void note_enemy_shots(const OlPlayback *playback, OlMetrics *metrics) {
    const OlLoadedTurn *frame = &playback->game->frames[playback->frame];
    const bool duel = ol_is_duel(playback->tracks->world);
    for (int i = frame->first_event; i < frame->first_event + frame->event_count; i++) {
        const OlEvent *event = &playback->game->events[i];
        if (event->type == OL_EVENT_BULLET_FIRED &&
            event->bullet.owner != playback->tracks->world->my_id) {
            metrics->recent[metrics->shots_noted++ % OL_RECENT_SHOTS] =
                (OlRecentShot){.event = i, .in_duel = duel};
            phase_metrics(metrics, duel)->shots++;
        }
    }
}

void ol_measure_turn(void *context, const OlPlayback *playback) {
    OlMetrics *metrics = context;
    const OlWorld *world = playback->tracks->world;
    OlPhaseMetrics *phase = phase_metrics(metrics, ol_is_duel(world));
    if (world->tracked_enemies == 0) {
        return;
    }
    phase->turns++;
    for (int i = 0; i < world->tracked_enemies; i++) {
        phase->scan_age += (double)ol_age(world, ol_enemy(world, i)) / world->tracked_enemies;
    }
    note_enemy_shots(playback, metrics);
    for (int i = 0; i < OL_MAX_VIRTUAL_WAVES; i++) {
        if (ol_is_new_virtual_wave(playback, &playback->parts->virtual_waves.items[i])) {
            measure_virtual_wave(playback, &playback->parts->virtual_waves.items[i].forecast,
                                 phase);
        }
    }
    for (int i = 0; i < OL_MAX_ENEMY_WAVES; i++) {
        if (ol_is_new_wave(playback, &playback->parts->waves.items[i])) {
            measure_wave(playback, &playback->parts->waves.items[i], metrics);
        }
    }
}

// `scale` times each phase's sum over its count; a dash where there is nothing to count.
static void print_row(FILE *out, const char *name, double scale, const double sums[2],
                      const int counts[2]) {
    fprintf(out, "%-40s", name);
    for (int phase = 0; phase < 2; phase++) {
        if (counts[phase] > 0) {
            fprintf(out, " %8.3f %9d", scale * sums[phase] / counts[phase], counts[phase]);
        } else {
            fprintf(out, " %8s %9d", "-", 0);
        }
    }
    fputc('\n', out);
}

#define PRINT_ROW(name, scale, sum, count)                                                         \
    print_row(out, name, scale, (double[]){metrics->melee.sum, metrics->duel.sum},                 \
              (int[]){metrics->melee.count, metrics->duel.count})

void ol_metrics_print(const OlMetrics *metrics, FILE *out) {
    fprintf(out, "%-40s %8s %9s %8s %9s\n", "", "melee", "n", "duel", "n");
    PRINT_ROW("mean age of a scan, turns", 1, scan_age, turns);
    PRINT_ROW("shot detection: precision, %", 100, found_rightly, found);
    PRINT_ROW("shot detection: recall, %", 100, shots_found, shots);
    for (int gun = 0; gun < OL_SCORED_GUNS; gun++) {
        char name[64];
        snprintf(name, sizeof name, "hits on the nearest, %%: %s", GUNS[gun].name);
        PRINT_ROW(name, 100, hits[gun], virtual_waves);
    }
    PRINT_ROW("log density: where the target went", 1, gun_information, virtual_waves);
    PRINT_ROW("log density: where a shot flew", 1, aim_information, waves);
    PRINT_ROW("log density: a shot that came our way", 1, aim_information_at_us, waves_at_us);
}
