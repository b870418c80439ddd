#include "arena/training/marking.h"

#define LEAST_DENSITY 0.01 // per radian; keeps one wild miss from outweighing all else

static const struct {
    const char *name;
    OlCue cue;
} GUNS[OL_MARKED_GUNS] = {{"pooled gun", OL_CUES},
                          {"replay alone", OL_CUE_REPLAY},
                          {"circular alone", OL_CUE_CIRCULAR},
                          {"head-on", OL_CUE_HEAD_ON}};

static double best_angle(const OlForecast *forecast, OlCue cue, double half_width) {
    const float half_bins = (float)(half_width * OL_BINS / (2 * fabs(forecast->fan.span)));
    float best = 0, most = -INFINITY;
    for (int edge = 1; edge < 2 * OL_BINS - 1; edge++) {
        const float bin = (float)edge / 2;
        const float merit = cue == OL_CUES ? ol_chance_below(forecast, bin + half_bins) -
                                                 ol_chance_below(forecast, bin - half_bins)
                                           : forecast->evidence.cues[cue][(edge - 1) / 2] +
                                                 forecast->evidence.cues[cue][edge / 2];
        if (merit > most) {
            most = merit;
            best = bin;
        }
    }
    return ol_fan_angle(forecast->fan, best);
}

static void mark_drill(const OlSeat *seat, const OlForecast *forecast, OlPhaseMarks *marks) {
    const OlQuestion *question = &forecast->question;
    OlVec position;
    if (question->imagined || question->target != seat->mind->present[1] ||
        !ol_true_meeting(seat, question, &position)) {
        return;
    }
    const double angle = ol_bearing(question->origin, position);
    const double half_width = ol_half_width(&seat->film->rules, question->origin, position);
    float truth[OL_BINS];
    marks->drills++;
    marks->gun_information +=
        log(LEAST_DENSITY + ol_fit(forecast->fan, forecast->odds, angle, 0, truth));
    for (int gun = 0; gun < OL_MARKED_GUNS; gun++) {
        const double aimed = best_angle(forecast, GUNS[gun].cue, half_width);
        marks->hits[gun] += fabs(ol_wrap(aimed - angle)) <= half_width;
    }
}

static OlPhaseMarks *phase_marks(OlMarking *marking, bool duel) {
    return duel ? &marking->duel : &marking->melee;
}

// Counts the shot as found. False if an earlier wave stands for it already.
static bool claim_shot(OlMarking *marking, int event) {
    for (int back = 1; back <= marking->shots_noted && back <= OL_RECENT_SHOTS; back++) {
        OlRecentShot *shot = &marking->recent[(marking->shots_noted - back) % OL_RECENT_SHOTS];
        if (shot->event == event) {
            const bool first = !shot->found;
            shot->found = true;
            phase_marks(marking, shot->in_duel)->shots_found += first;
            return first;
        }
    }
    return false;
}

static void mark_wave(const OlSeat *seat, const OlWave *wave, OlMarking *marking) {
    OlPhaseMarks *marks = phase_marks(marking, ol_is_duel(seat->mind));
    const OlEvent *shot = ol_true_shot(seat, wave);
    marks->found++;
    marks->found_rightly += shot && claim_shot(marking, (int)(shot - seat->film->events));
    if (!shot || wave->aim_count == 0) {
        return;
    }
    double density = wave->aim_chances[wave->aim_count] / OL_TAU;
    for (int i = 0; i < wave->aim_count; i++) {
        const OlForecast *aim = &wave->aims[i];
        float truth[OL_BINS];
        density += wave->aim_chances[i] *
                   ol_fit(aim->fan, aim->odds, ol_true_angle(seat, aim, shot), 0, truth);
    }
    const OlFan ours = wave->aims[0].fan;
    const bool at_us = fabs(ol_wrap(shot->bullet.heading - ours.bearing)) < fabs(ours.span);
    marks->waves++;
    marks->aim_information += log(LEAST_DENSITY + density);
    marks->waves_at_us += at_us;
    marks->aim_information_at_us += at_us ? log(LEAST_DENSITY + density) : 0;
}

static void note_enemy_shots(const OlSeat *seat, OlMarking *marking) {
    const OlFrame *frame = &seat->film->frames[seat->frame];
    const bool duel = ol_is_duel(seat->mind);
    for (int i = frame->first_event; i < frame->first_event + frame->event_count; i++) {
        const OlEvent *event = &seat->film->events[i];
        if (event->type == OL_EVENT_BULLET_FIRED &&
            event->bullet.owner != seat->mind->world.my_id) {
            marking->recent[marking->shots_noted++ % OL_RECENT_SHOTS] =
                (OlRecentShot){.event = i, .in_duel = duel};
            phase_marks(marking, duel)->shots++;
        }
    }
}

void ol_mark_turn(void *context, const OlSeat *seat) {
    OlMarking *marking = context;
    const OlMind *mind = seat->mind;
    OlPhaseMarks *marks = phase_marks(marking, ol_is_duel(mind));
    if (mind->world.tracked_enemies == 0) {
        return;
    }
    marks->turns++;
    for (int i = 0; i < mind->world.tracked_enemies; i++) {
        marks->scan_age +=
            (double)ol_age(&mind->world, ol_enemy(&mind->world, i)) / mind->world.tracked_enemies;
    }
    note_enemy_shots(seat, marking);
    for (int i = 0; i < OL_MAX_DRILLS; i++) {
        if (ol_is_new_drill(seat, &mind->drills[i])) {
            mark_drill(seat, &mind->drills[i].forecast, marks);
        }
    }
    for (int i = 0; i < OL_MAX_WAVES; i++) {
        if (ol_is_new_wave(seat, &mind->waves[i])) {
            mark_wave(seat, &mind->waves[i], marking);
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
    print_row(out, name, scale, (double[]){marking->melee.sum, marking->duel.sum},                 \
              (int[]){marking->melee.count, marking->duel.count})

void ol_marking_print(const OlMarking *marking, FILE *out) {
    fprintf(out, "%-40s %8s %9s %8s %9s\n", "", "melee", "n", "duel", "n");
    PRINT_ROW("mean age of a scan, turns", 1, scan_age, turns);
    PRINT_ROW("ledger precision, %", 100, found_rightly, found);
    PRINT_ROW("ledger recall, %", 100, shots_found, shots);
    for (int gun = 0; gun < OL_MARKED_GUNS; gun++) {
        char name[64];
        snprintf(name, sizeof name, "hits on the nearest, %%: %s", GUNS[gun].name);
        PRINT_ROW(name, 100, hits[gun], drills);
    }
    PRINT_ROW("log density: where the target went", 1, gun_information, drills);
    PRINT_ROW("log density: where a shot flew", 1, aim_information, waves);
    PRINT_ROW("log density: a shot that came our way", 1, aim_information_at_us, waves_at_us);
}
