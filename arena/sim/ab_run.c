#include "ab_run.h"

#include "arena/results/figures.h"
#include "jobs.h"

#include <math.h>

typedef struct Match {
    const OlSimOptions *options;
    const OlVariant *variants[2];
    OlStats *unpaired; // A's battle, until B's comes in
    OlAbTest test;
} Match;

static OlSimBattle plan(void *context, int index) {
    const Match *match = context;
    return ol_sim_battle(match->options, match->variants[index % 2], index / 2);
}

static bool take(void *context, int index, const OlPlayed *played) {
    Match *match = context;
    OlAbTest *test = &match->test;
    if (index % 2 == 0) {
        match->unpaired = ol_stats_create("simulator");
        ol_stats_add(match->unpaired, played->stats);
        return true;
    }
    ol_stats_add(test->a, match->unpaired);
    ol_stats_add(test->b, played->stats);
    ol_stats_destroy(match->unpaired);
    match->unpaired = NULL;
    ol_ab_judge(test);

    char line[96];
    snprintf(line, sizeof line, "%d pairs: B - A = %+.2f points", test->differences.count,
             test->difference.value);
    ol_sim_progress(line);
    // Stopping part-way through the fields would weigh some of them more.
    return test->verdict == OL_UNDECIDED || test->differences.count % match->options->field_count;
}

OlAbTest ol_ab_play(const OlSimOptions *options, const OlVariant *a, const OlVariant *b) {
    Match match = {.options = options,
                   .variants = {a, b},
                   .test = {.a = ol_sim_stats(options, a),
                            .b = ol_sim_stats(options, b),
                            .error_rate = options->error_rate,
                            .margin = options->margin}};
    ol_ab_judge(&match.test);
    ol_series_play(&(OlSeries){.context = &match,
                               .battles = 2 * options->battles,
                               .threads = options->threads,
                               .plan = plan,
                               .take = take});
    ol_sim_progress("");
    ol_stats_destroy(match.unpaired);
    return match.test;
}

void ol_ab_check(const OlSimOptions *options) {
    OlSimOptions one = *options;
    OlVariant twin = options->battle.ours;
    twin.seed_offset = 1;
    OlRatio alarms = {0};
    int pairs = 0, unlike_pairs = 0;
    while (alarms.count < options->checks && !ol_jobs_interrupted()) {
        one.battle.seed = ol_series_seed(options->battle.seed, alarms.count);
        OlAbTest test = ol_ab_play(&one, &options->battle.ours, &twin);
        if (!ol_jobs_interrupted()) {
            ol_ratio_add(&alarms, test.verdict == OL_B_IS_BETTER || test.verdict == OL_B_IS_WORSE,
                         1);
            for (int i = 0; i < test.differences.count; i++, pairs++) {
                unlike_pairs += ol_stats_our_share(test.a, i) != ol_stats_our_share(test.b, i);
            }
        }
        ol_ab_free(&test);
    }
    if (alarms.count == 0) {
        return;
    }
    const OlEstimate rate = ol_rate_estimate(&alarms);
    fprintf(options->out, "%g false alarms in %d tests at a stated rate of %g%%", alarms.top,
            alarms.count, 100 * options->error_rate);
    if (!isnan(rate.low)) {
        fprintf(options->out, ": %.1f%% (%.1f-%.1f)", 100 * rate.value, 100 * rate.low,
                100 * rate.high);
    }
    fprintf(options->out, "\nThe two variants scored differently in %d of %d pairs of battles.\n",
            unlike_pairs, pairs);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "tests", alarms.count);
    cJSON_AddNumberToObject(json, "false_alarms", alarms.top);
    cJSON_AddNumberToObject(json, "alpha", options->error_rate);
    ol_add_estimate(json, "rate", rate);
    cJSON_AddNumberToObject(json, "pairs", pairs);
    cJSON_AddNumberToObject(json, "unlike_pairs", unlike_pairs);
    ol_sim_save(options, json);
}
