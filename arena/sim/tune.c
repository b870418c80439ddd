// Each trial nudges every parameter up or down at random, and plays one seed with those nudges and
// with their opposites. All parameters then move toward the better battle. A single trial is nearly
// all noise, but over hundreds the noise cancels and the slopes remain.
#include "tune.h"

#include "ab_run.h"
#include "arena/results/figures.h"
#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "jobs.h"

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
    OlVariant variant;
    OlSetting settings[2 * OL_MAX_PARAMS]; // those of --set, then the tuned ones
    char texts[OL_MAX_PARAMS][VALUE_BYTES];
} Candidate;

typedef struct Tuner {
    const OlSimOptions *options;
    Tuned tuned[OL_MAX_PARAMS];
    int count;
    OlRandom random;
    double nudges[BATCH][OL_MAX_PARAMS];
    Candidate candidates[2 * BATCH]; // for each trial: nudged, then nudged the other way
    double shares[2 * BATCH];
    int trials, late_batches;
    double squared_gains;
} Tuner;

static bool is_named(const OlParam *param, const char *name) {
    const size_t length = strlen(name);
    return strcmp(name, "all") == 0 || (strncmp(param->name, name, length) == 0 &&
                                        (!param->name[length] || param->name[length] == '.'));
}

static void choose_tuned(Tuner *tuner) {
    const OlSimOptions *options = tuner->options;
    OlSetting storage[OL_MAX_PARAMS];
    const OlPlayer player =
        ol_variant_player(&options->battle.ours, &options->fields[0]->entrants[0], storage);
    OlParam params[OL_MAX_PARAMS];
    const int count = ol_brain_params(player.brain, player.settings, params);
    bool chosen[OL_MAX_PARAMS] = {false};
    char *list = ol_must(strdup(options->tuned));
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
                   player.brain->name, name);
        }
    }
    free(list);
    for (int i = 0; i < count; i++) {
        const double start = ol_param_value(&params[i], player.settings);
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
    const OlSettings given = tuner->options->battle.ours.settings;
    memcpy(candidate->settings, given.items, (size_t)given.count * sizeof *given.items);
    for (int i = 0; i < tuner->count; i++) {
        const Tuned *tuned = &tuner->tuned[i];
        write_value(&tuned->param, tuned->value + sign * nudges[i], candidate->texts[i]);
        candidate->settings[given.count + i] = (OlSetting){tuned->param.name, candidate->texts[i]};
    }
    candidate->variant = tuner->options->battle.ours;
    candidate->variant.settings = (OlSettings){candidate->settings, given.count + tuner->count};
}

static OlSimBattle plan(void *context, int index) {
    const Tuner *tuner = context;
    return ol_sim_battle(tuner->options, &tuner->candidates[index].variant,
                         tuner->trials + index / 2);
}

static bool take(void *context, int index, const OlPlayed *played) {
    ((Tuner *)context)->shares[index] = ol_stats_our_share(played->stats, 0);
    return true;
}

static void play_batch(Tuner *tuner, int trials) {
    for (int trial = 0; trial < trials; trial++) {
        for (int i = 0; i < tuner->count; i++) {
            const double sign = ol_random_index(&tuner->random, 2) ? 1 : -1;
            tuner->nudges[trial][i] = sign * nudge_size(&tuner->tuned[i]);
        }
        make_candidate(tuner, &tuner->candidates[2 * trial], tuner->nudges[trial], 1);
        make_candidate(tuner, &tuner->candidates[2 * trial + 1], tuner->nudges[trial], -1);
    }
    ol_series_play(&(OlSeries){.context = tuner,
                               .battles = 2 * trials,
                               .threads = tuner->options->threads,
                               .plan = plan,
                               .take = take});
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
    const double rate = noise > 0 ? DRIFT / sqrt(tuner->options->battles) / noise : 0;
    const bool late = 2 * tuner->trials > tuner->options->battles;
    for (int i = 0; i < tuner->count; i++) {
        Tuned *tuned = &tuner->tuned[i];
        for (int trial = 0; trial < trials; trial++) {
            tuned->value += rate * gains[trial] * tuner->nudges[trial][i];
        }
        tuned->value = ol_clamp(tuned->value, tuned->param.min, tuned->param.max);
        tuned->late_sum += late ? tuned->value : 0;
    }
    tuner->late_batches += late;
}

static void print_result(const Tuner *tuner, const Candidate *result, cJSON *set) {
    FILE *out = tuner->options->out;
    fprintf(out, "Tuned over %d pairs of battles:\n", tuner->trials);
    for (int i = 0; i < tuner->count; i++) {
        const Tuned *tuned = &tuner->tuned[i];
        fprintf(out, "  %-32s %10g -> %s\n", tuned->param.name, tuned->start, result->texts[i]);
        cJSON_AddRawToObject(set, tuned->param.name, result->texts[i]);
    }
    for (int i = 0; i < tuner->count; i++) {
        fprintf(out, "%s--set %s=%s", i ? " " : "", tuner->tuned[i].param.name, result->texts[i]);
    }
    fputs("\n\nThe starting point (A) against the result (B), on fresh seeds:\n", out);
    fflush(out);
}

void ol_tune(const OlSimOptions *options) {
    Tuner *tuner = ol_array(1, sizeof *tuner);
    tuner->options = options;
    tuner->random.state = options->battle.seed;
    choose_tuned(tuner);
    while (tuner->trials < options->battles) {
        char line[64];
        snprintf(line, sizeof line, "tuning: %d of %d pairs", tuner->trials, options->battles);
        ol_sim_progress(line);
        const int left = options->battles - tuner->trials;
        const int trials = left < BATCH ? left : BATCH;
        play_batch(tuner, trials);
        if (ol_jobs_interrupted()) {
            break;
        }
        learn(tuner, trials);
    }
    ol_sim_progress("");
    if (tuner->trials == 0) {
        free(tuner);
        return;
    }
    for (int i = 0; i < tuner->count && tuner->late_batches; i++) {
        tuner->tuned[i].value = tuner->tuned[i].late_sum / tuner->late_batches;
    }
    Candidate *result = &tuner->candidates[0];
    make_candidate(tuner, result, tuner->nudges[0], 0);
    cJSON *set = cJSON_CreateObject();
    print_result(tuner, result, set);

    // On the seeds that chose it, the result would look better than it is.
    OlSimOptions fresh = *options;
    fresh.battle.seed = ol_series_seed(options->battle.seed, -1);
    OlAbTest test = ol_ab_play(&fresh, &options->battle.ours, &result->variant);
    ol_ab_print(&test, options->out);
    cJSON *json = ol_ab_to_json(&test);
    cJSON_AddItemToObject(json, "set", set);
    ol_sim_save(options, json);
    ol_ab_free(&test);
    free(tuner);
}
