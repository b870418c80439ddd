#include "publish.h"

#include "arena/results/csv.h"
#include "arena/results/figures.h"
#include "arena/results/table.h"
#include "arena/results/totals_json.h"
#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "arena/system/output.h"
#include "protocol/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static bool is_standard_output(const char *path) { return path && strcmp(path, "-") == 0; }

static void refuse_input(const OlRunOptions *options, const char *flag, const char *path) {
    for (int i = 0; path && i < options->operand_count; i++) {
        if (ol_is_same_file(path, options->operands[i])) {
            ol_die(OL_EXIT_BAD_USAGE, "%s: writing %s would destroy an input", flag, path);
        }
    }
}

static void claim(const char *flag, const char *path, bool is_own_kind) {
    OlError error;
    if (!ol_claim_file(path, is_own_kind, &error)) {
        ol_die(OL_EXIT_BAD_USAGE, "%s: %s", flag, error.text);
    }
}

void ol_claim_results(const OlRunOptions *options, OlResultsKind kind) {
    const char *json = options->json_path, *csv = options->csv_path;
    if (is_standard_output(json) && is_standard_output(csv)) {
        ol_die(OL_EXIT_BAD_USAGE, "--csv and --json need a file each");
    }
    refuse_input(options, "--json", json);
    refuse_input(options, "--csv", csv);
    const OlResultsKind stored = json ? ol_kind_of_file(json) : OL_NO_RESULTS;
    if (stored == OL_RUMBLE_RESULTS && !(options->resume && options->rumble)) {
        ol_die(OL_EXIT_BAD_USAGE,
               "--json: %s holds a rumble, which would be lost: go on with --rumble --resume, or "
               "name another file",
               json);
    }
    if (json) {
        claim("--json", json, stored == kind);
    }
    if (csv) {
        claim("--csv", csv, ol_file_opens_with(csv, OL_CSV_START));
    }
}

FILE *ol_table_stream(const OlRunOptions *options) {
    const bool taken =
        is_standard_output(options->json_path) || is_standard_output(options->csv_path);
    return taken ? stderr : stdout;
}

OL_PRINTF(2) static void add_line(cJSON *list, const char *format, ...) {
    OlError line;
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized)
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    cJSON_AddItemToArray(list, cJSON_CreateString(ol_make_printable(line.text)));
}

// All that must be the same for a run to go on from another's results. A rumble keeps its own.
static cJSON *describe_run(const OlRun *run) {
    const OlRunOptions *options = run->options;
    cJSON *json = ol_must(cJSON_CreateObject());
    ol_json_add_seed(json, run->seed);
    cJSON *setup = cJSON_AddArrayToObject(json, "setup");
    cJSON *passed_over = cJSON_AddArrayToObject(json, "passed_over");
    add_line(setup, "%s %s, %d rounds%s", options->game->name, run->venue->place, options->rounds,
             options->total_rounds ? " in all" : "");
    if (options->tuned) {
        add_line(setup, "--tune %s --battles %d", options->tuned, options->battles);
    }
    const OlEntrants *entrants = &run->entrants;
    for (const OlEntrant *it = entrants->items; it < entrants->items + entrants->count; it++) {
        char *settings = it->under_test ? ol_run_settings(run, it) : NULL;
        if (it->passed_over) {
            add_line(passed_over, "%s: %s", it->path, it->problem.text);
        } else if (settings) {
            add_line(setup, "%s %s [%s] with %s", it->name, it->version, it->checksum, settings);
        } else {
            add_line(setup, "%s %s [%s] in field %d", it->name, it->version, it->checksum,
                     it->field + 1);
        }
        free(settings);
    }
    return json;
}

static bool is_same_setup(const OlRun *run, const cJSON *stored, OlError *error) {
    const cJSON *list = ol_json_field(stored, "setup");
    if (!cJSON_IsArray(list)) {
        return ol_fail(error, "it does not say how it was run; use another --seed, and --merge");
    }
    cJSON *described = describe_run(run);
    const cJSON *theirs = list->child, *ours = ol_json_field(described, "setup")->child;
    while (cJSON_Compare(theirs, ours, true)) {
        theirs = theirs->next;
        ours = ours->next;
    }
    const bool same = !theirs && !ours;
    ol_fail(error, "it has \"%s\" in the place of \"%s\"",
            theirs && cJSON_IsString(theirs) ? theirs->valuestring : "",
            ours ? ours->valuestring : "");
    cJSON_Delete(described);
    return same;
}

void ol_refuse_to_resume(const OlRun *run, const OlError *error) {
    ol_die(OL_EXIT_BAD_USAGE, "cannot resume %s: %s", run->options->json_path, error->text);
}

cJSON *ol_resumed_results(OlRun *run) {
    const OlRunOptions *options = run->options;
    if (!options->resume || !ol_holds_data(options->json_path)) {
        if (options->resume) {
            ol_print_line(stderr, "There is no %s yet, so the run begins", options->json_path);
        }
        return NULL;
    }
    OlError error;
    cJSON *json = ol_load_json(options->json_path, &error);
    const cJSON *stored = ol_json_field(json, options->rumble ? "rumble" : "run");
    if (!json || (!options->rumble && !is_same_setup(run, stored, &error))) {
        ol_refuse_to_resume(run, &error);
    }
    run->seed = strtoull(ol_json_string(&(OlJsonReader){0}, stored, "seed"), NULL, 10);
    if (options->seed.given && run->seed != options->seed.value) {
        ol_fail(&error, "it was played with --seed %" PRIu64, run->seed);
        ol_refuse_to_resume(run, &error);
    }
    return json;
}

bool ol_saves_progress(const OlRun *run) {
    const char *path = run->options->json_path;
    return path && ol_is_replaceable(path);
}

static bool check_saved(bool saved, const char *path) {
    if (!saved) {
        ol_print_line(stderr, "error: cannot write %s: %s", path, strerror(errno));
    }
    return saved;
}

static cJSON *with_run(const OlRun *run, cJSON *json) {
    const OlRunOptions *options = run->options;
    if (run->entrants.field_count > 0 && !options->rumble && !options->checks) {
        cJSON_AddItemToObject(json, "run", describe_run(run));
    }
    return json;
}

void ol_save_progress(const OlRun *run, cJSON *json) {
    if (json) {
        check_saved(ol_save_json(with_run(run, json), run->options->json_path),
                    run->options->json_path);
    }
}

bool ol_publish(const OlRun *run, cJSON *json) {
    const char *path = run->options->json_path, *csv = run->options->csv_path;
    with_run(run, json);
    const bool saved =
        !path || check_saved(ol_save_json(ol_must(cJSON_Duplicate(json, true)), path), path);
    if (!saved) {
        char *text = ol_must(cJSON_PrintUnformatted(json));
        fprintf(stderr, "It would hold:\n%s\n", ol_make_printable(text));
        free(text);
    }
    const bool csv_saved = !csv || check_saved(ol_save_csv(json, csv), csv);
    cJSON_Delete(json);
    return saved && csv_saved;
}

bool ol_publish_table(const OlRun *run, cJSON *json) {
    const bool saved = ol_publish(run, ol_must(cJSON_Duplicate(json, true)));
    ol_print_results(json, ol_table_stream(run->options));
    fflush(stdout);
    cJSON_Delete(json);
    return saved;
}
