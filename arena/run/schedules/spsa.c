// Each trial nudges every parameter up or down at random, and plays one seed with those nudges and
// with their opposites. All parameters then move toward the better battle. A single trial is nearly
// all noise, but over hundreds the noise cancels and the slopes remain.
#include "spsa.h"

#include "ab_test.h"
#include "arena/results/totals_json.h"
#include "arena/run/parameters.h"
#include "arena/run/publish.h"
#include "arena/run/series.h"
#include "arena/system/arguments.h"
#include "arena/system/memory.h"

#include <float.h>
#include <outlast/random.h>
#include <stdlib.h>
#include <string.h>

enum {
    BATCH = 8, // trials between moves; fixed, so that the result is the same on any number of cores
    VALUE_BYTES = 32,
};
static const double NUDGE_OF_VALUE = 0.3;
static const double MOST_NUDGE_OF_RANGE = 0.125;
static const double NUDGE_OF_RANGE_AT_ZERO = 0.05;
static const double DRIFT = 1.5; // nudges that noise alone moves a parameter over the whole run

typedef struct Tuned {
    OlParam param;
    double start, value;
    double late_sum; // of its values over the second half, whose mean is the result
} Tuned;

// The brain with every tuned parameter at some value.
typedef struct Candidate {
    OlEntrant entrant;
    OlChanges changes; // those of --set, then the tuned ones
    char texts[OL_MAX_PARAMS][VALUE_BYTES];
} Candidate;

typedef struct Tuner {
    const OlRun *run;
    Tuned tuned[OL_MAX_PARAMS];
    int count;
    OlRandom random; // as it is before the batch's nudges are drawn
    double nudges[BATCH][OL_MAX_PARAMS];
    Candidate candidates[2 * BATCH]; // for each trial: nudged, then nudged the other way
    double shares[2 * BATCH];
    int batch_size, started, taken; // battles of the batch
    OlRandom next_random;
    int trials, late_batches;
    double squared_gains;
} Tuner;

static bool is_named(const OlParam *param, const char *name) {
    const size_t length = strlen(name);
    return strcmp(name, "all") == 0 || (strncmp(param->name, name, length) == 0 &&
                                        (!param->name[length] || param->name[length] == '.'));
}

static void choose_tuned(Tuner *tuner) {
    const OlPlayer *player = tuner->run->entrants.items->brains;
    OlParam params[OL_MAX_PARAMS];
    const int count = ol_subject_parameters(tuner->run, params);
    bool chosen[OL_MAX_PARAMS] = {false};
    char *list = ol_must(strdup(tuner->run->options->tuned));
    for (char *rest = list; rest;) {
        const char *name = strsep(&rest, ",");
        bool found = false;
        for (int i = 0; i < count; i++) {
            if (!params[i].choices && is_named(&params[i], name)) {
                found = chosen[i] = true;
            }
        }
        if (!found) {
            ol_die(OL_EXIT_BAD_USAGE, "--tune: the brain %s has no number or group \"%s\"",
                   player->brain->name, name);
        }
    }
    free(list);
    for (int i = 0; i < count; i++) {
        const double start = ol_param_value(&params[i], ol_player_settings(player));
        if (chosen[i]) {
            tuner->tuned[tuner->count++] = (Tuned){params[i], start, start, 0};
        }
    }
}

// In proportion to the value, since ranges are often wide; with a floor, so that a value can leave
// 0.
static double nudge_size(const Tuned *tuned) {
    const double range = tuned->param.max - tuned->param.min;
    const double least = tuned->start == 0 ? NUDGE_OF_RANGE_AT_ZERO * range
                                           : NUDGE_OF_VALUE * fabs(tuned->start) / 4;
    return ol_min(ol_max(NUDGE_OF_VALUE * fabs(tuned->value), least), MOST_NUDGE_OF_RANGE * range);
}

static void write_value(const OlParam *param, double value, char text[VALUE_BYTES]) {
    snprintf(text, VALUE_BYTES, "%.4g", value);
    // By way of a number again, to stay in range after rounding and to be rid of exponents.
    ol_param_format(param, ol_clamp(strtod(text, NULL), param->min, param->max), text, VALUE_BYTES);
}

static void make_candidate(const Tuner *tuner, Candidate *candidate, const double *nudges,
                           double sign) {
    const OlEntrant *subject = tuner->run->entrants.items;
    OlChanges *changes = &candidate->changes;
    *changes = *subject->changes;
    changes->weights = NULL; // the subject has them already, as the venue admitted them
    for (int i = 0; i < tuner->count; i++) {
        const Tuned *tuned = &tuner->tuned[i];
        write_value(&tuned->param, tuned->value + sign * nudges[i], candidate->texts[i]);
        changes->settings[changes->setting_count++] =
            (OlSetting){tuned->param.name, candidate->texts[i]};
    }
    ol_entrant_free(&candidate->entrant);
    candidate->entrant = ol_entrant_copy(subject);
    OlError error;
    if (!ol_entrant_change(&candidate->entrant, changes, &error)) {
        ol_die(OL_EXIT_BAD_USAGE, "--tune: %s", error.text);
    }
}

static void draw_batch(Tuner *tuner) {
    const int left = tuner->run->options->battles - tuner->trials;
    const int trials = left < BATCH ? left : BATCH;
    tuner->next_random = tuner->random;
    for (int trial = 0; trial < trials; trial++) {
        for (int i = 0; i < tuner->count; i++) {
            const double sign = ol_random_index(&tuner->next_random, 2) ? 1 : -1;
            tuner->nudges[trial][i] = sign * nudge_size(&tuner->tuned[i]);
        }
        make_candidate(tuner, &tuner->candidates[2 * trial], tuner->nudges[trial], 1);
        make_candidate(tuner, &tuner->candidates[2 * trial + 1], tuner->nudges[trial], -1);
    }
    tuner->batch_size = 2 * trials;
    tuner->started = tuner->taken = 0;
}

// Gains count in units of their own spread, so that no step size has to suit the game or field.
static void learn(Tuner *tuner, int trials) {
    double gains[BATCH];
    for (int trial = 0; trial < trials; trial++) {
        gains[trial] = tuner->shares[2 * trial] - tuner->shares[2 * trial + 1];
        tuner->squared_gains += gains[trial] * gains[trial];
    }
    tuner->trials += trials;
    const double noise = sqrt(tuner->squared_gains / tuner->trials);
    const double rate = noise > 0 ? DRIFT / sqrt(tuner->run->options->battles) / noise : 0;
    const bool late = 2 * tuner->trials > tuner->run->options->battles;
    for (int i = 0; i < tuner->count; i++) {
        Tuned *tuned = &tuner->tuned[i];
        for (int trial = 0; trial < trials; trial++) {
            tuned->value += rate * gains[trial] * tuner->nudges[trial][i];
        }
        tuned->value = ol_clamp(tuned->value, tuned->param.min, tuned->param.max);
        tuned->late_sum += late ? tuned->value : 0;
    }
    tuner->late_batches += late;
    tuner->random = tuner->next_random;
}

static bool next_battle(void *context, OlBattle *battle) {
    Tuner *tuner = context;
    if (tuner->started == tuner->batch_size) {
        return false;
    }
    const int index = tuner->started++;
    *battle = ol_plan_lineup(tuner->run, tuner->run->seed, tuner->trials + index / 2,
                             &tuner->candidates[index].entrant);
    battle->index = 2 * tuner->trials + index;
    return true;
}

static bool take_battle(void *context, const OlBattle *battle, const OlBattleOutcome *outcome) {
    Tuner *tuner = context;
    if (!outcome->stats || battle->index != 2 * tuner->trials + tuner->taken) {
        return false;
    }
    tuner->shares[tuner->taken++] = ol_stats_our_share(outcome->stats, 0);
    if (tuner->taken == tuner->batch_size) {
        learn(tuner, tuner->batch_size / 2);
        ol_show_progress(tuner->run, "tuning: %d of %d pairs", tuner->trials,
                         tuner->run->options->battles);
        draw_batch(tuner);
    }
    return true;
}

// Where the search stands after its last whole batch.
static cJSON *to_json(void *context) {
    const Tuner *tuner = context;
    cJSON *json = cJSON_CreateObject(), *state = cJSON_AddObjectToObject(json, "tuning");
    ol_json_add_seed(state, tuner->random.state);
    cJSON_AddNumberToObject(state, "trials", tuner->trials);
    cJSON_AddNumberToObject(state, "late_batches", tuner->late_batches);
    ol_json_add_exact(state, "squared_gains", tuner->squared_gains);
    for (const Tuned *tuned = tuner->tuned; tuned < tuner->tuned + tuner->count; tuned++) {
        cJSON *item = cJSON_AddObjectToObject(state, tuned->param.name);
        ol_json_add_exact(item, "value", tuned->value);
        ol_json_add_exact(item, "late_sum", tuned->late_sum);
    }
    return json;
}

static void restore(Tuner *tuner, const cJSON *json) {
    OlJsonReader reader = {0};
    const cJSON *state = ol_json_object(&reader, json, "tuning");
    tuner->random.state = strtoull(ol_json_string(&reader, state, "seed"), NULL, 10);
    tuner->trials = ol_json_int(&reader, state, "trials", 0, tuner->run->options->battles);
    tuner->late_batches = ol_json_int(&reader, state, "late_batches", 0, tuner->trials);
    tuner->squared_gains = ol_json_number(&reader, state, "squared_gains", 0, DBL_MAX);
    for (Tuned *tuned = tuner->tuned; tuned < tuner->tuned + tuner->count; tuned++) {
        const cJSON *item = ol_json_object(&reader, state, tuned->param.name);
        tuned->value = ol_json_number(&reader, item, "value", tuned->param.min, tuned->param.max);
        tuned->late_sum = ol_json_number(&reader, item, "late_sum", -DBL_MAX, DBL_MAX);
    }
    OlError error;
    if (reader.failed) {
        ol_fail(&error, "%s", reader.problem);
        ol_refuse_to_resume(tuner->run, &error);
    }
}

static void print_result(const Tuner *tuner, const Candidate *result, cJSON *set) {
    FILE *out = ol_table_stream(tuner->run->options);
    fprintf(out, "Tuned over %d pairs of battles:\n", tuner->trials);
    for (int i = 0; i < tuner->count; i++) {
        const Tuned *tuned = &tuner->tuned[i];
        fprintf(out, "  %-32s %10g -> %s\n", tuned->param.name, tuned->start, result->texts[i]);
        cJSON_AddRawToObject(set, tuned->param.name, result->texts[i]);
    }
    for (int i = 0; i < tuner->count; i++) {
        fprintf(out, "%s--set %s=%s", i ? " " : "", tuner->tuned[i].param.name, result->texts[i]);
    }
    fputc('\n', out);
}

// On the seeds that chose it, the result would look better than it is.
static bool test_result(Tuner *tuner, OlRun *run, const cJSON *resumed) {
    cJSON *json = to_json(tuner);
    for (int i = 0; i < tuner->count && tuner->late_batches; i++) {
        tuner->tuned[i].value = tuner->tuned[i].late_sum / tuner->late_batches;
    }
    Candidate *result = &tuner->candidates[0];
    make_candidate(tuner, result, tuner->nudges[0], 0);
    print_result(tuner, result, cJSON_AddObjectToObject(json, "set"));
    bool complete = false;
    if (tuner->trials < run->options->battles) { // it may yet come to another result
        ol_publish(run, cJSON_Duplicate(json, true));
    } else {
        fputs("\nThe starting point (A) against the result (B), on fresh seeds:\n",
              ol_table_stream(run->options));
        fflush(stdout);
        complete = ol_play_ab_test(run, (OlMatchUp){run->entrants.items, &result->entrant,
                                                    ol_series_seed(run->seed, -1), resumed, json});
    }
    cJSON_Delete(json);
    return complete;
}

bool ol_run_spsa(OlRun *run) {
    static Tuner tuner;
    tuner = (Tuner){.run = run, .random = {run->seed}};
    choose_tuned(&tuner);
    cJSON *resumed = ol_resumed_results(run);
    if (resumed) {
        restore(&tuner, resumed);
    }
    ol_announce(run);
    draw_batch(&tuner);
    bool complete =
        ol_fight_series(run, (OlSchedule){&tuner, next_battle, take_battle, to_json, false});
    complete &= tuner.trials > 0 && test_result(&tuner, run, resumed);
    for (int i = 0; i < 2 * BATCH; i++) {
        ol_entrant_free(&tuner.candidates[i].entrant);
    }
    cJSON_Delete(resumed);
    return complete;
}
