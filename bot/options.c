#include "bot/options.h"

#include "strategy/core/settings.h"

#include <assert.h>
#include <string.h>

typedef struct Flag {
    const char *name;
    const char *argument; // "" for a switch
    const char *meaning;
} Flag;

static const Flag FLAGS[OL_FLAG_COUNT] = {
    [OL_FLAG_SERVER] = {"--server", "URL", "ws:// or wss:// address (default ws://localhost:7654)"},
    [OL_FLAG_SECRET] = {"--secret", "TEXT", "the server's secret for bots; or set SERVER_SECRET"},
    [OL_FLAG_WAIT] = {"--wait", "SECONDS", "give up on an absent server (default: never)"},
    [OL_FLAG_CONFIG] = {"--config", "FILE", "the bot's JSON file (default: found by itself)"},
    [OL_FLAG_BRAIN] = {"--brain", "NAME", "which brain plays"},
    [OL_FLAG_SET] = {"--set", "KEY=VALUE", "change a part or a parameter; may be repeated"},
    [OL_FLAG_WEIGHTS] = {"--weights", "FILE", "trained weights, in place of the brain's own"},
    [OL_FLAG_SEED] = {"--seed", "N", "of the brain's random choices (default: fresh)"},
    [OL_FLAG_NAME] = {"--name", "TEXT", "join under another name"},
    [OL_FLAG_TEAM] = {"--team", "NAME", "bots that give the same name are a team"},
    [OL_FLAG_TEAM_ID] = {"--team-id", "N", "the same by number; booters use 1, 2, 3, ..."},
    [OL_FLAG_TEAM_NAME] = {"--team-name", "TEXT", "the name that the team is shown by"},
    [OL_FLAG_OWN_TEAM] = {"--own-team", "", "all teammates are built on Outlast: report to them"},
    [OL_FLAG_INITIAL_POSITION] = {"--initial-position", "X,Y,DEG",
                                  "where to start, if the server allows it"},
    [OL_FLAG_RECORD] = {"--record", "FILE", "save the conversation with the server"},
    [OL_FLAG_REPLAY] = {"--replay", "FILE", "check offline that a recording's intents repeat"},
    [OL_FLAG_PRINT_CONFIG] = {"--print-config", "",
                              "show the JSON file as read, without the secret"},
    [OL_FLAG_HELP] = {"--help", "", "show this help"},
    [OL_FLAG_VERSION] = {"--version", "", "show the version"},
};

const char *ol_flag_name(OlFlag flag) {
    assert(flag > OL_NO_FLAG && flag < OL_FLAG_COUNT);
    return FLAGS[flag].name;
}

static OlFlag find_flag(const char *argument, size_t length) {
    for (OlFlag flag = OL_NO_FLAG + 1; flag < OL_FLAG_COUNT; flag++) {
        if (strlen(FLAGS[flag].name) == length && !strncmp(FLAGS[flag].name, argument, length)) {
            return flag;
        }
    }
    return strcmp(argument, "-h") == 0 ? OL_FLAG_HELP : OL_NO_FLAG;
}

static bool add_setting(OlOptions *options, const char *setting, OlError *error) {
    if (options->setting_count == OL_MAX_PARAMS) {
        return ol_fail(error, "--set can be given at most %d times", OL_MAX_PARAMS);
    }
    options->settings[options->setting_count++] = setting;
    return true;
}

// Errors do not quote what they cannot place, since it might be a secret.
bool ol_options_parse(int argc, char *const *argv, OlOptions *options, OlError *error) {
    *options = (OlOptions){0};
    for (int i = 1; i < argc; i++) {
        const char *argument = argv[i];
        const size_t length = strcspn(argument, "= ");
        const OlFlag flag = find_flag(argument, length);
        if (flag == OL_NO_FLAG) {
            return argument[0] == '-'
                       ? ol_fail(error, "unknown option %.*s; see --help", (int)length, argument)
                       : ol_fail(error, "argument %d belongs to no option; see --help", i);
        }
        const char *value = argument[length] ? argument + length + 1 : "";
        if (FLAGS[flag].argument[0] && !argument[length]) {
            if (++i == argc) {
                return ol_fail(error, "%s needs a value: %s", argument, FLAGS[flag].argument);
            }
            value = argv[i];
        }
        options->values[flag] = value;
        if (flag == OL_FLAG_SET && !add_setting(options, value, error)) {
            return false;
        }
    }
    return true;
}

static void print_parameters(const OlBrainType *brain, OlSettings settings) {
    OlParam params[OL_MAX_PARAMS];
    const int count = ol_brain_params(brain, settings, params);
    if (count > 0) {
        printf("\nParameters of %s (for another's: --brain NAME --help):\n", brain->name);
    }
    for (int i = 0; i < count; i++) {
        if (ol_is_fine_parameter(&params[i])) {
            continue;
        }
        char value[64];
        char range[256];
        ol_param_format(&params[i], ol_param_value(&params[i], settings), value, sizeof value);
        ol_param_format_range(&params[i], range, sizeof range);
        printf("  %s=%s  (%s)\n      %s\n", params[i].name, value, range, params[i].meaning);
    }
}

void ol_print_bot_help(const char *program, const OlBrainType *const *brains,
                       const OlBrainType *chosen, OlSettings settings) {
    ol_print_line(stdout, "Usage: %s [OPTION]...", program);
    printf("Joins a Robocode Tank Royale server and plays game after game.\n\nOptions:\n");
    for (OlFlag flag = OL_NO_FLAG + 1; flag < OL_FLAG_COUNT; flag++) {
        char usage[64];
        snprintf(usage, sizeof usage, "%s %s", FLAGS[flag].name, FLAGS[flag].argument);
        printf("  %-27s %s\n", usage, FLAGS[flag].meaning);
    }
    printf("\nOptions override the booter's variables (SERVER_URL, SERVER_SECRET, BOT_NAME, ...),\n"
           "which override the JSON file.\n\n"
           "Exit status: 0 stopped by a signal, 1 a replay differed, 2 bad usage,\n"
           "3 refused by the server, 4 server unreachable, 5 server incompatible.\n\nBrains:\n");
    for (const OlBrainType *const *brain = brains; *brain; brain++) {
        printf("  %-12s %s%s\n", (*brain)->name, (*brain)->summary ? (*brain)->summary : "",
               brain == brains ? " (default)" : "");
    }
    print_parameters(chosen, settings);
}
