#include "ab_test.h"

#include "arena/results/figures.h"
#include "arena/run/publish.h"
#include "arena/run/series.h"
#include "arena/system/arguments.h"
#include "arena/system/processes.h"

#include <math.h>
#include <string.h>

// Battles 2i and 2i + 1 are pair i.
typedef struct Match {
    const OlRun *run;
    OlMatchUp match_up;
    OlAbTest test;
    int started, taken;
    OlStats *unpaired; // A's battle, until B's comes in
    bool incomplete;
} Match;

// Stopping part-way through the fields would weigh some of them more.
static bool goes_on(const Match *match) {
    return match->test.verdict == OL_UNDECIDED ||
           match->test.differences.count % match->run->entrants.field_count != 0;
}

static bool next_battle(void *context, OlBattle *battle) {
    Match *match = context;
    if (match->started >= 2 * match->run->options->battles || !goes_on(match)) {
        return false;
    }
    const int index = match->started++;
    *battle = ol_plan_lineup(match->run, match->match_up.seed, index / 2,
                             index % 2 ? match->match_up.b : match->match_up.a);
    battle->index = index;
    const size_t length = strlen(battle->name);
    snprintf(battle->name + length, sizeof battle->name - length, "-%c", 'a' + index % 2);
    return true;
}

// A pair that cannot be fought ends the test: going on without it could favour one side.
static bool take_battle(void *context, const OlBattle *battle, const OlBattleOutcome *outcome) {
    Match *match = context;
    if (!outcome->stats || battle->index != match->taken++) {
        match->incomplete = true;
        return false;
    }
    if (battle->index % 2 == 0) {
        ol_stats_destroy(match->unpaired);
        match->unpaired = ol_stats_create(match->run->venue->name);
        ol_stats_add(match->unpaired, outcome->stats);
        return true;
    }
    ol_stats_add(match->test.a, match->unpaired);
    ol_stats_add(match->test.b, outcome->stats);
    ol_ab_judge(&match->test);
    char line[OL_AB_LINE_BYTES];
    ol_ab_word_pair(&match->test, line);
    ol_show_progress(match->run, "%s", line);
    return goes_on(match);
}

static cJSON *to_json(void *context) {
    const Match *match = context;
    if (match->test.differences.count == 0 && !match->match_up.more) {
        return NULL;
    }
    cJSON *json = ol_ab_to_json(&match->test);
    const cJSON *field = NULL;
    cJSON_ArrayForEach(field, match->match_up.more) {
        cJSON_AddItemToObject(json, field->string, cJSON_Duplicate(field, true));
    }
    return json;
}

// The caller frees the match's test.
static bool play(OlRun *run, Match *match, cJSON *(*saved_as)(void *)) {
    OlStored stored = {0};
    OlError error;
    if (!ol_json_field(match->match_up.resumed, "verdict")) {
        stored.a = ol_run_stats(run, match->match_up.a);
        stored.b = ol_run_stats(run, match->match_up.b);
    } else if (!ol_stored_add(&stored, match->match_up.resumed, &error)) {
        ol_refuse_to_resume(run, &error);
    }
    match->run = run;
    match->test = (OlAbTest){.a = stored.a,
                             .b = stored.b,
                             .error_rate = run->options->error_rate,
                             .margin = run->options->margin};
    ol_ab_judge(&match->test);
    match->started = match->taken = 2 * match->test.differences.count;
    const bool sound =
        ol_fight_series(run, (OlSchedule){match, next_battle, take_battle, saved_as, false});
    ol_stats_destroy(match->unpaired);
    return sound && !match->incomplete;
}

bool ol_play_ab_test(OlRun *run, OlMatchUp match_up) {
    Match match = {.match_up = match_up};
    bool complete = play(run, &match, to_json);
    cJSON *json = to_json(&match);
    if (json) {
        complete &= ol_publish(run, json);
        ol_ab_print(&match.test, ol_table_stream(run->options));
    }
    ol_ab_free(&match.test);
    return complete;
}

bool ol_run_ab_test(OlRun *run) {
    cJSON *resumed = ol_resumed_results(run);
    ol_announce(run);
    const OlEntrant *tested = run->entrants.items;
    const bool complete =
        ol_play_ab_test(run, (OlMatchUp){&tested[0], &tested[1], run->seed, resumed, NULL});
    cJSON_Delete(resumed);
    return complete;
}

typedef struct Check {
    OlRatio alarms;
    int pairs, unlike_pairs;
} Check;

static bool publish_check(const OlRun *run, const Check *check) {
    const OlEstimate rate = ol_rate_estimate(&check->alarms);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "tests", check->alarms.count);
    cJSON_AddNumberToObject(json, "false_alarms", check->alarms.top);
    cJSON_AddNumberToObject(json, "alpha", run->options->error_rate);
    ol_add_estimate(json, "rate", rate);
    cJSON_AddNumberToObject(json, "pairs", check->pairs);
    cJSON_AddNumberToObject(json, "unlike_pairs", check->unlike_pairs);
    const bool saved = ol_publish(run, json);

    FILE *out = ol_table_stream(run->options);
    fprintf(out, "%g false alarms in %d tests at a stated rate of %g%%", check->alarms.top,
            check->alarms.count, 100 * run->options->error_rate);
    if (!isnan(rate.low)) {
        fprintf(out, ": %.1f%% (%.1f-%.1f)", 100 * rate.value, 100 * rate.low, 100 * rate.high);
    }
    fprintf(out, "\nThe two variants scored differently in %d of %d pairs of battles.\n",
            check->unlike_pairs, check->pairs);
    return saved;
}

bool ol_run_ab_check(OlRun *run) {
    OlEntrant twin = run->entrants.items[0];
    twin.seed_offset = 1;
    Check check = {0};
    bool complete = true;
    while (complete && check.alarms.count < run->options->checks) {
        Match match = {.match_up = {.a = run->entrants.items,
                                    .b = &twin,
                                    .seed = ol_series_seed(run->seed, check.alarms.count)}};
        complete = play(run, &match, NULL) && !ol_stop_signal();
        const OlAbTest *test = &match.test;
        if (complete) {
            ol_ratio_add(&check.alarms,
                         test->verdict == OL_B_IS_BETTER || test->verdict == OL_B_IS_WORSE, 1);
            for (int i = 0; i < test->differences.count; i++, check.pairs++) {
                check.unlike_pairs +=
                    ol_stats_our_share(test->a, i) != ol_stats_our_share(test->b, i);
            }
        }
        ol_ab_free(&match.test);
    }
    return check.alarms.count > 0 && publish_check(run, &check) && complete;
}
