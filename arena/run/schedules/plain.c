#include "plain.h"

#include "arena/results/merge.h"
#include "arena/run/publish.h"
#include "arena/run/series.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct Plain {
    const OlRun *run;
    OlStats *stats;
    OlBattleSet resumed;
    int next_index;
    uint64_t signature;
    bool incomplete;
    char first_recording[OL_PATH_BYTES];
} Plain;

static bool next_battle(void *context, OlBattle *battle) {
    Plain *plain = context;
    const OlRun *run = plain->run;
    while (plain->next_index < run->options->battles) {
        *battle = ol_plan_lineup(run, run->seed, plain->next_index++, run->entrants.items);
        if (!ol_is_among(battle->seed, plain->resumed)) {
            return true;
        }
    }
    return false;
}

static bool take_battle(void *context, const OlBattle *battle, const OlBattleOutcome *outcome) {
    Plain *plain = context;
    plain->incomplete |= !outcome->stats;
    if (outcome->ending == OL_BROKEN) {
        fprintf(stderr, "Battle %d is left out\n", battle->index + 1);
    }
    if (outcome->stats) {
        ol_stats_add(plain->stats, outcome->stats);
        plain->signature = ol_mix_bits(plain->signature, outcome->signature);
        if (!plain->first_recording[0]) {
            memcpy(plain->first_recording, outcome->recording, OL_PATH_BYTES);
        }
        ol_show_progress(plain->run, "%d of %d battles", ol_stats_battle_count(plain->stats),
                         plain->run->options->battles);
    }
    return outcome->ending != OL_REFUSED;
}

static cJSON *to_json(void *context) {
    const OlStats *stats = ((Plain *)context)->stats;
    return ol_stats_battle_count(stats) > 0 ? ol_stats_to_json(stats) : NULL;
}

static void resume(Plain *plain, OlRun *run) {
    OlError error;
    cJSON *json = ol_resumed_results(run);
    plain->stats = json ? ol_stats_from_json(json, &error) : ol_run_stats(run, run->entrants.items);
    cJSON_Delete(json);
    if (!plain->stats) {
        ol_refuse_to_resume(run, &error);
    }
    plain->resumed = ol_battle_set(ol_stats_totals(plain->stats));
}

static void say_how_to_watch(const OlRun *run, const char *recording) {
    if (recording[0]) {
        ol_print_line(stderr, "To replay it in a browser: %s/outlast-report %s",
                      ol_program_directory(), recording);
    } else if (!run->watch && !run->venue->in_process) {
        fputs("To watch a battle in your browser, add --watch.\n", stderr);
    }
}

bool ol_run_plain(OlRun *run) {
    Plain plain = {.run = run};
    resume(&plain, run);
    ol_announce(run);
    bool complete =
        ol_fight_series(run, (OlSchedule){&plain, next_battle, take_battle, to_json, false});
    // A run that stops before its first battle must not wipe out an earlier run's file.
    const bool has_results = ol_stats_battle_count(plain.stats) > 0;
    if (has_results) {
        complete &= ol_publish_table(run, to_json(&plain));
        if (run->options->signing) {
            fprintf(ol_table_stream(run->options), "Signature: %016" PRIx64 "\n", plain.signature);
        }
        say_how_to_watch(run, plain.first_recording);
    }
    ol_watch_close(run->watch, has_results ? plain.stats : NULL);
    ol_stats_destroy(plain.stats);
    free(plain.resumed.keys);
    return complete && !plain.incomplete;
}
