#include "arena/venues/tank_royale/booting.h"

#include "arena/system/arguments.h"
#include "arena/system/listen.h"
#include "arena/system/paths.h"
#include "arena/venues/tank_royale/jars.h"
#include "arena/venues/tank_royale/project.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const FROM_JSON[][2] = {
    {"BOT_NAME", "name"},
    {"BOT_VERSION", "version"},
    {"BOT_AUTHORS", "authors"},
    {"BOT_DESCRIPTION", "description"},
    {"BOT_HOMEPAGE", "homepage"},
    {"BOT_COUNTRY_CODES", "countryCodes"},
    {"BOT_GAME_TYPES", "gameTypes"},
    {"BOT_PLATFORM", "platform"},
    {"BOT_PROG_LANG", "programmingLang"},
    {"BOT_INITIAL_POS", "initialPosition"},
};

// So that a bot in place gets only its own, and not those of whoever started the run.
static void clear_booter_variables(void) {
    for (size_t i = 0; i < sizeof FROM_JSON / sizeof *FROM_JSON; i++) {
        unsetenv(FROM_JSON[i][0]);
    }
    for (const char *const *name = OL_WORDS("TEAM_ID", "TEAM_NAME", "TEAM_VERSION"); *name;
         name++) {
        unsetenv(*name);
    }
}

// A side of brains may have a name that is too long for the protocol.
static const char *team_name(const OlContender *bot) {
    return bot->directory ? bot->entrant->name : bot->entrant->brains[0].brain->name;
}

static const char *team_version(const OlContender *bot) {
    return bot->directory ? bot->entrant->version : bot->version;
}

static OlWords variables_of(const OlContender *bot, int port, const char *secret) {
    OlWords variables = {0};
    char text[OL_PATH_BYTES];
    ol_add_words(&variables, OL_WORDS("SERVER_URL", ol_path(text, "ws://" OL_LOOPBACK ":%d", port),
                                      "SERVER_SECRET", secret, "BOT_BOOTED", "true"));
    // Some clients would send even a loopback connection to the user's proxy.
    const char *exempt = bot->entrant->trusted ? getenv("no_proxy") : NULL;
    ol_path(text, OL_LOOPBACK ",%s", exempt ? exempt : "localhost");
    ol_add_words(&variables, OL_WORDS("no_proxy", text));
    // Or a bot that is killed loses its last lines.
    ol_add_words(&variables, OL_WORDS("PYTHONUNBUFFERED", "1"));
    for (size_t i = 0; bot->directory && i < sizeof FROM_JSON / sizeof *FROM_JSON; i++) {
        if (ol_bot_list(bot->directory, FROM_JSON[i][1], text, sizeof text)[0]) {
            ol_add_words(&variables, OL_WORDS(FROM_JSON[i][0], text));
        }
    }
    if (bot->in_team) {
        ol_add_words(&variables,
                     OL_WORDS("TEAM_ID", ol_path(text, "%d", bot->side + 1), "TEAM_NAME",
                              team_name(bot), "TEAM_VERSION", team_version(bot)));
    }
    return variables;
}

static OlPipes pipes_of(const OlContender *bot) {
    return (OlPipes){.output = ol_log_pipe(bot->output), .errors = ol_log_pipe(bot->errors)};
}

// A brain connects straight to the server, since a seat would add a third to a battle's work. Its
// JSON file keeps it from looking for a bot.json.
static void boot_brain(const OlRun *run, OlContender *bot, uint64_t seed, int port,
                       const char *server_secret) {
    const OlPlayer *player = &bot->entrant->brains[bot->member];
    const char *json = ol_scratch_path("brain-%d-%d.json", bot->side, bot->member);
    FILE *file = fopen(json, "we");
    if (!file || fputs("{\"authors\": [\"Outlast\"]}", file) < 0 || fclose(file) != 0) {
        ol_die(EXIT_FAILURE, "cannot write %s; TMPDIR chooses another place", json);
    }
    OlWords words = {0};
    char text[OL_PATH_BYTES];
    ol_add_words(&words, OL_WORDS(run->programs.bot, "--config", json, "--brain", bot->name,
                                  "--own-team", "--seed", ol_path(text, "%" PRIu64, seed)));
    for (int i = 0; i < player->setting_count; i++) {
        ol_path(text, "%s=%s", player->settings[i].key, player->settings[i].value);
        ol_add_words(&words, OL_WORDS("--set", text));
    }
    if (player->weights) {
        ol_add_words(&words, OL_WORDS("--weights", player->weights_path));
    }
    OlWords variables = variables_of(bot, port, server_secret);
    ol_add_words(&variables, OL_WORDS("BOT_NAME", bot->name, "BOT_VERSION", bot->version,
                                      "BOT_DESCRIPTION", bot->secret));
    bot->process = ol_spawn_piped(
        &(OlSpawn){.arguments = words.items, .variables = variables.items}, pipes_of(bot));
    ol_free_words(&words);
    ol_free_words(&variables);
}

// Each of these returns the socket of the bot's seat.

static int boot_in_place(const OlRun *run, OlContender *bot) {
    const int listener = ol_listen_on_loopback();
    OlWords variables = variables_of(bot, ol_own_address(listener).port, bot->secret);
    OlWords words = {0};
    int input[2] = {0};
    if (run->options->official) {
        char *jar = ol_find_jar(run->options->official, "booter");
        ol_add_words(&words, OL_WORDS("java", "-jar", jar, "boot", bot->directory->path));
        free(jar);
        ol_pipe(input); // the booter stops its bot when this closes
    } else {
        ol_add_words(&words, bot->directory->command.arguments);
    }
    const OlSpawn spawn = {.arguments = words.items,
                           .directory = bot->directory->path,
                           .variables = variables.items,
                           .input = input[0]};
    bot->process = ol_spawn_piped(&spawn, pipes_of(bot));
    bot->booter_input = input[1];
    if (input[0]) {
        close(input[0]);
    }
    ol_free_words(&words);
    ol_free_words(&variables);
    return listener;
}

static int boot_confined(const OlRun *run, OlContender *bot) {
    const OlBotDirectory *directory = bot->directory;
    OlConfinement *confinement = ol_confinement_create();
    ol_lend_copy(confinement, directory->snapshot, directory->path);
    ol_let_read_project(confinement, directory, bot->entrant->submission);
    char shared[OL_PATH_BYTES];
    ol_let_run(confinement, ol_program_directory());
    ol_let_read(confinement, ol_path(shared, "%s/../share/outlast", ol_program_directory()));
    // They show the battle under way, and may lie in the bot's repository.
    ol_hide(confinement, run->options->record_directory);
    ol_hide(confinement, run->options->log_directory);
    OlWords variables = variables_of(bot, OL_USUAL_PORT, bot->secret);
    const OlSpawn spawn = {.arguments = directory->command.arguments,
                           .directory = directory->path,
                           .variables = variables.items};
    int listener = -1;
    bot->process =
        ol_spawn_confined_client(confinement, &spawn, pipes_of(bot), OL_USUAL_PORT, &listener);
    ol_free_words(&variables);
    ol_confinement_destroy(confinement);
    return listener;
}

static int invite_user(OlContender *bot) {
    const OlAdmitted *admitted = bot->entrant->admitted;
    const int listener = fcntl(admitted->listeners[bot->member], F_DUPFD_CLOEXEC, 0);
    memcpy(bot->secret, admitted->secret, sizeof bot->secret);
    ol_print_line(stderr, "Waiting for %s. Start it with these variables:", bot->name);
    ol_print_line(stderr, "    SERVER_URL=ws://" OL_LOOPBACK ":%d SERVER_SECRET=%s",
                  ol_own_address(listener).port, bot->secret);
    return listener;
}

void ol_boot_field(OlField *field, const OlRun *run, const OlBattle *battle, int server_port,
                   const char *server_secret) {
    clear_booter_variables();
    int listeners[OL_MAX_BOTS];
    const int count = field->bot_count;
    for (int i = 0; i < count; i++) {
        OlContender *bot = &field->bots[i];
        ol_make_secret(bot->secret);
        if (bot->directory) {
            listeners[i] = bot->entrant->awaited   ? invite_user(bot)
                           : bot->entrant->trusted ? boot_in_place(run, bot)
                                                   : boot_confined(run, bot);
        } else {
            const uint64_t seed = ol_series_seed(battle->seed, bot->side) + (uint64_t)bot->member;
            boot_brain(run, bot, seed, server_port, server_secret);
            listeners[i] = -1;
        }
    }
    // Only now, since a process must not be forked while a thread is busy.
    for (int i = 0; i < count; i++) {
        OlContender *bot = &field->bots[i];
        if (bot->directory && listeners[i] >= 0) {
            bot->seat =
                ol_seat_open((OlSeatTerms){.listener = listeners[i],
                                           .secret = bot->directory->snapshot ? NULL : bot->secret,
                                           .log = bot->errors,
                                           .name = bot->name,
                                           .version = bot->version,
                                           .team_id = bot->in_team ? bot->side + 1 : OL_NO_TEAM,
                                           .team_name = team_name(bot),
                                           .team_version = team_version(bot),
                                           .debugged = bot->entrant->awaited,
                                           .server_port = server_port,
                                           .server_secret = server_secret,
                                           .screens = run->options->official != NULL});
        }
    }
}
