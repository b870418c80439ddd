#include "arena/training/harvest.h"

#include "arena/common/memory.h"

#include <stdlib.h>

// The shares kept of the lessons that are plentiful and matter least.
#define FARTHER_TARGET_SHARE 0.35
#define DISTANT_WAVE_SHARE 0.4 // from shooters that have three bots nearer than us

static OlCase *add_lesson(OlLessons *lessons, const OlSeat *seat, int case_count) {
    OlCase *cases = ol_array(case_count, sizeof *cases);
    lessons->items = ol_grow(lessons->items, lessons->count, sizeof *lessons->items);
    lessons->items[lessons->count++] = (OlLesson){cases, case_count, seat->mind->world.round};
    return cases;
}

static bool keep(OlHarvest *harvest, double share) {
    return ol_random_between(&harvest->random, 0, 1) < share;
}

static void harvest_drill(OlHarvest *harvest, const OlSeat *seat, const OlForecast *forecast) {
    const OlQuestion *question = &forecast->question;
    const bool nearest = question->target == seat->mind->present[1];
    OlVec position;
    if ((nearest || keep(harvest, FARTHER_TARGET_SHARE)) &&
        ol_true_meeting(seat, question, &position)) {
        *add_lesson(&harvest->gun, seat, 1) =
            (OlCase){forecast->evidence, forecast->fan, ol_bearing(question->origin, position)};
    }
}

static double range_of(const OlSeat *seat, const OlForecast *aim) {
    const OlQuestion *question = &aim->question;
    return ol_distance(question->origin,
                       ol_player_position(seat->mind, question->target, question->known_turn));
}

static void harvest_wave(OlHarvest *harvest, const OlSeat *seat, const OlWave *wave) {
    const OlEvent *shot = ol_true_shot(seat, wave);
    const bool distant =
        wave->aim_count == OL_MAX_AIMS &&
        range_of(seat, &wave->aims[0]) > range_of(seat, &wave->aims[OL_MAX_AIMS - 1]);
    if (!shot || wave->aim_count == 0 || (distant && !keep(harvest, DISTANT_WAVE_SHARE))) {
        return;
    }
    OlCase *cases = add_lesson(&harvest->aim, seat, wave->aim_count);
    for (int i = 0; i < wave->aim_count; i++) {
        const OlForecast *aim = &wave->aims[i];
        cases[i] = (OlCase){aim->evidence, aim->fan, ol_true_angle(seat, aim, shot)};
    }
}

void ol_harvest_turn(void *context, const OlSeat *seat) {
    for (int i = 0; i < OL_MAX_DRILLS; i++) {
        if (ol_is_new_drill(seat, &seat->mind->drills[i])) {
            harvest_drill(context, seat, &seat->mind->drills[i].forecast);
        }
    }
    for (int i = 0; i < OL_MAX_WAVES; i++) {
        if (ol_is_new_wave(seat, &seat->mind->waves[i])) {
            harvest_wave(context, seat, &seat->mind->waves[i]);
        }
    }
}

void ol_lessons_free(OlLessons *lessons) {
    for (int i = 0; i < lessons->count; i++) {
        free(lessons->items[i].cases);
    }
    free(lessons->items);
    *lessons = (OlLessons){0};
}
