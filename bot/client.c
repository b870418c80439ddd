#include <outlast/client.h>

#include "bot/config_file.h"
#include "bot/connection_loop.h"
#include "bot/replay.h"

#include <stdlib.h>

// Nobody is there to stop a bot whose booter has died, so it must not wait for ever.
static const OlWaitLimits BOOTED_LIMITS = {.at_start = 30, .after_loss = 10};
static const double LONGEST_WAIT = 1e9; // seconds

static bool is_booted(void) { return ol_variable("BOT_BOOTED") != NULL; }

static bool load_file(OlConfigFile *file, const OlOptions *options, OlError *error) {
    if (options->values[OL_FLAG_CONFIG]) {
        snprintf(file->path, sizeof file->path, "%s", options->values[OL_FLAG_CONFIG]);
    } else if (!ol_find_config_file(is_booted(), file->path)) {
        return true; // the booter's variables may be enough
    }
    return ol_load_config_file(file, error);
}

static bool read_wait_limits(OlWaitLimits *limits, const OlOptions *options, OlError *error) {
    const char *wait = options->values[OL_FLAG_WAIT];
    if (!wait) {
        *limits = is_booted() ? BOOTED_LIMITS : (OlWaitLimits){INFINITY, INFINITY};
        return true;
    }
    double seconds = 0;
    if (!ol_param_parse(&(OlParam){.max = LONGEST_WAIT}, wait, &seconds)) {
        return ol_fail(error, "--wait takes a number of seconds, not \"%s\"", wait);
    }
    *limits = (OlWaitLimits){seconds, seconds};
    return true;
}

static OlExitStatus play(const OlOptions *options, const OlBrainType *const *brains,
                         OlError *error) {
    OlConfigFile file = {.warnings = stderr};
    OlBrainConfig brain = {0};
    OlConfig config = {0};
    OlWaitLimits limits = {0};
    OlTranscript transcript = {0};
    const char *record = options->values[OL_FLAG_RECORD];
    OlExitStatus status = OL_EXIT_USAGE;
    if (load_file(&file, options, error) &&
        ol_brain_config_read(&brain, &file, options, brains, error) &&
        ol_config_read(&config, &file, options, error) &&
        read_wait_limits(&limits, options, error)) {
        brain.own_team = config.own_team;
        if (!record || ol_transcript_open(&transcript, record, &brain, error)) {
            status = ol_run_connection_loop(&config, &brain, &transcript, limits, error);
        }
    }
    ol_transcript_close(&transcript);
    ol_config_free(&config);
    ol_brain_config_free(&brain);
    cJSON_Delete(file.json);
    return status;
}

// The build writes this into bot directories, so it owes nothing to flags or variables.
static OlExitStatus print_config(const OlOptions *options, const OlBrainType *const *brains,
                                 OlError *error) {
    static const OlOptions NO_FLAGS;
    OlConfigFile file = {.warnings = stderr};
    OlBrainConfig brain = {0};
    OlExitStatus status = OL_EXIT_USAGE;
    if (load_file(&file, options, error) &&
        ol_brain_config_read(&brain, &file, &NO_FLAGS, brains, error) &&
        ol_config_rewrite(&file, error)) {
        ol_brain_config_rewrite(&brain, file.json);
        char *text = cJSON_Print(file.json);
        status = text && puts(text) >= 0 ? OL_EXIT_OK : OL_EXIT_FAILURE;
        ol_fail(error, "could not print %s", file.path);
        free(text);
    }
    ol_brain_config_free(&brain);
    cJSON_Delete(file.json);
    return status;
}

// Shows the parameters as they would play. Help is most needed when the input is at fault, so it
// makes do with as much as could be read.
static void help(const char *program, const OlOptions *options, const OlBrainType *const *brains) {
    OlConfigFile file = {0};
    OlError ignored;
    load_file(&file, options, &ignored);
    OlBrainConfig brain = {0};
    if (!ol_brain_config_read(&brain, &file, options, brains, &ignored)) {
        brain.type = brain.type ? brain.type : brains[0];
    }
    ol_print_bot_help(program, brains, brain.type, ol_brain_config_settings(&brain));
    ol_brain_config_free(&brain);
    cJSON_Delete(file.json);
}

static OlExitStatus run(int argc, char **argv, const OlBrainType *const *brains, OlError *error) {
    OlOptions options;
    if (!ol_options_parse(argc, argv, &options, error)) {
        return OL_EXIT_USAGE;
    }
    if (options.values[OL_FLAG_HELP]) {
        char program[OL_PATH_BYTES];
        snprintf(program, sizeof program, "%s", argv[0]);
        help(ol_cut_program_name(program), &options, brains);
        return OL_EXIT_OK;
    }
    if (options.values[OL_FLAG_VERSION]) {
        puts("outlast " OUTLAST_VERSION);
        return OL_EXIT_OK;
    }
    if (options.values[OL_FLAG_PRINT_CONFIG]) {
        return print_config(&options, brains, error);
    }
    if (!options.values[OL_FLAG_REPLAY]) {
        return play(&options, brains, error);
    }
    if (options.values[OL_FLAG_RECORD]) {
        ol_fail(error, "--record and --replay cannot be used together");
        return OL_EXIT_USAGE;
    }
    return ol_replay(&options, brains, error);
}

int ol_client_main(int argc, char **argv, const OlBrainType *const *brains) {
    OlError error = {""};
    OlExitStatus status = run(argc, ol_arguments(argc, argv), brains, &error);
    // A pipe, which has no position, may be closed by a reader that has seen enough.
    if ((fflush(stdout) || ferror(stdout)) && ftell(stdout) >= 0 && status == OL_EXIT_OK) {
        ol_fail(&error, "could not write all of the standard output");
        status = OL_EXIT_FAILURE;
    }
    if (status != OL_EXIT_OK) {
        ol_print_line(stderr, "error: %s", error.text);
    }
    return (int)status;
}
