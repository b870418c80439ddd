#include "arena/venues/tank_royale/booting.h"

#include "arena/system/listen.h"
#include "arena/system/memory.h"
#include "arena/system/processes.h"
#include "arena/venues/tank_royale/command.h"
#include "arena/venues/tank_royale/jars.h"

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

void clear_booter_variables(void) {
    static const char *const OTHERS[] = {"TEAM_ID", "TEAM_NAME", "TEAM_VERSION", "SERVER_SECRET"};
    for (size_t i = 0; i < sizeof FROM_JSON / sizeof *FROM_JSON; i++) {
        unsetenv(FROM_JSON[i][0]);
    }
    for (size_t i = 0; i < sizeof OTHERS / sizeof *OTHERS; i++) {
        unsetenv(OTHERS[i]);
    }
}

// NAME, VALUE pairs, and the texts made for them.
typedef struct Variables {
    const char *pairs[40];
    int count;
    cJSON *texts;
} Variables;

static void set(Variables *variables, const char *name, const char *value) {
    const cJSON *copy = ol_must(cJSON_AddStringToObject(variables->texts, name, value));
    variables->pairs[variables->count++] = name;
    variables->pairs[variables->count++] = copy->valuestring;
}

static void set_from_json(Variables *variables, const char *name, const cJSON *value) {
    if (cJSON_IsString(value)) {
        set(variables, name, value->valuestring);
    } else if (cJSON_IsArray(value)) {
        char *joined = NULL;
        size_t size = 0;
        FILE *text = ol_must(open_memstream(&joined, &size));
        for (const cJSON *item = value->child; cJSON_IsString(item); item = item->next) {
            fprintf(text, "%s%s", item == value->child ? "" : ", ", item->valuestring);
        }
        fclose(text);
        set(variables, name, ol_must(joined));
        free(joined);
    }
}

static Variables server_variables(int port) {
    Variables variables = {.texts = ol_must(cJSON_CreateObject())};
    char text[1024];
    snprintf(text, sizeof text, "ws://" OL_LOOPBACK ":%d", port);
    set(&variables, "SERVER_URL", text);
    // Some clients would send even a loopback connection to the user's proxy.
    const char *exempt = getenv("no_proxy");
    snprintf(text, sizeof text, OL_LOOPBACK ",%s", exempt ? exempt : "localhost");
    set(&variables, "no_proxy", text);
    return variables;
}

static void describe_bot(Variables *variables, const Contender *bot) {
    set(variables, "BOT_BOOTED", "true");
    for (size_t i = 0; i < sizeof FROM_JSON / sizeof *FROM_JSON; i++) {
        set_from_json(variables, FROM_JSON[i][0],
                      ol_json_field(bot->directory->json, FROM_JSON[i][1]));
    }
    if (bot->team) {
        char id[16];
        snprintf(id, sizeof id, "%d", bot->side + 1);
        set(variables, "TEAM_ID", id);
        set(variables, "TEAM_NAME", bot_directory_text(bot->team, "name"));
        set(variables, "TEAM_VERSION", bot_directory_text(bot->team, "version"));
    }
}

void boot_field(Field *field, int port, bool keep_output) {
    for (int i = 0; i < field->bot_count; i++) {
        Contender *bot = &field->bots[i];
        BootCommand command;
        if (!find_boot_command(bot->directory->path, bot->directory->json, &command)) {
            command.arguments[0] = command.file; // gone since the run began, as its stderr will say
        }
        Variables variables = server_variables(port);
        describe_bot(&variables, bot);
        if (keep_output) {
            set(&variables, "PYTHONUNBUFFERED",
                "1"); // or a bot that is killed loses its last lines
        }
        bot->process =
            ol_spawn_piped(&(OlSpawn){.arguments = command.arguments,
                                      .directory = bot->directory->path,
                                      .variables = variables.pairs},
                           (OlPipes){.output = keep_output ? ol_log_pipe(bot->output) : 0,
                                     .errors = ol_log_pipe(bot->errors)});
        cJSON_Delete(variables.texts);
    }
}

int boot_field_officially(Field *field, int port, const char *jar_folder) {
    enum { LEADING_WORDS = 4 };
    char *jar = ol_find_jar(jar_folder, "booter");
    const char *arguments[LEADING_WORDS + OL_MAX_BOTS + 1] = {"java", "-jar", jar, "boot"};
    for (int i = 0; i < field->side_count; i++) {
        arguments[LEADING_WORDS + i] = field->sides[i]->path;
    }
    int ends[2];
    ol_pipe(ends);
    field->announcements = ol_scratch_path("booted.txt");
    Variables variables = server_variables(port);
    field->booter = ol_spawn_piped(&(OlSpawn){.arguments = arguments,
                                              .variables = variables.pairs,
                                              .input = ends[0],
                                              .output = field->announcements},
                                   (OlPipes){.errors = ol_log_pipe(field->booter_errors)});
    close(ends[0]);
    cJSON_Delete(variables.texts);
    free(jar);
    return ends[1];
}

static void note_process(Field *field, pid_t process, const char *directory) {
    for (int i = 0; i < field->bot_count; i++) {
        Contender *bot = &field->bots[i];
        if (bot->process == process ||
            (!bot->process && strcmp(bot->directory->path, directory) == 0)) {
            bot->process = process;
            return;
        }
    }
}

// Each line is PID;DIRECTORY.
void learn_official_processes(Field *field) {
    char line[OL_PATH_BYTES];
    FILE *file = fopen(field->announcements, "r");
    while (file && fgets(line, sizeof line, file)) {
        char *rest = NULL;
        const long process = strtol(line, &rest, 10);
        line[strcspn(line, "\n")] = '\0';
        if (process > 0 && *rest == ';') {
            note_process(field, (pid_t)process, rest + 1);
        }
    }
    if (file) {
        fclose(file);
    }
}
