#include "arena/controller/booting.h"

#include "arena/common/arguments.h"
#include "arena/common/memory.h"
#include "arena/controller/jars.h"
#include "arena/controller/processes.h"
#include "arena/net/listen.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

typedef struct Command {
    const char *arguments[5];
    char file[OL_PATH_BYTES]; // which the arguments may point to
} Command;

static bool has_file(const Home *home, const char *name, const char *extension, Command *command) {
    snprintf(command->file, sizeof command->file, "%s/%s%s", home->path, name, extension);
    return access(command->file, F_OK) == 0;
}

static bool run_with(Command *command, const char *const arguments[4]) {
    memcpy(command->arguments, arguments, 4 * sizeof *arguments);
    command->arguments[4] = NULL;
    return true;
}

static bool has_shebang(const char *path) {
    FILE *file = fopen(path, "r");
    const bool found = file && fgetc(file) == '#' && fgetc(file) == '!';
    if (file) {
        fclose(file);
    }
    return found;
}

// NAME in any case, or NAME.ANYTHING if it starts with #!.
static bool find_executable(const Home *home, Command *command) {
    const size_t length = strlen(home_name(home));
    bool found = false;
    DIR *listing = opendir(home->path);
    for (const struct dirent *entry; listing && !found && (entry = readdir(listing));) {
        const char *name = entry->d_name;
        found = strncasecmp(name, home_name(home), length) == 0 &&
                has_file(home, name, "", command) &&
                (name[length] == '\0' || (name[length] == '.' && has_shebang(command->file)));
    }
    if (listing) {
        closedir(listing);
    }
    return found && run_with(command, (const char *[4]){command->file});
}

static bool find_script(const Home *home, Command *command) {
    if (has_file(home, home_name(home), ".sh", command)) {
        // An unpacked archive has often lost its permissions.
        return access(command->file, X_OK) == 0
                   ? run_with(command, (const char *[4]){"bash", "-c", "\"$0\"", command->file})
                   : run_with(command, (const char *[4]){"bash", command->file});
    }
    if (has_file(home, home_name(home), ".py", command)) {
        return run_with(command, (const char *[4]){"python3", command->file});
    }
    return find_executable(home, command);
}

// By the JSON's "platform" if it has one, and otherwise by the files that are there.
static bool is_on_platform(const Home *home, const char *const *words,
                           const char *const *extensions, Command *command) {
    char platform[OL_NAME_BYTES];
    snprintf(platform, sizeof platform, "%s", home_text(home, "platform"));
    for (char *letter = platform; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    for (const char *const *clue = platform[0] ? words : extensions; *clue; clue++) {
        if (platform[0] ? strstr(platform, *clue) != NULL
                        : has_file(home, home_name(home), *clue, command)) {
            return true;
        }
    }
    return false;
}

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

static bool find_command(const Home *home, Command *command) {
    const char *base = home_text(home, "base")[0] ? home_text(home, "base") : home_name(home);
    if (find_script(home, command)) {
        return true;
    }
    if (is_on_platform(home, LIST("jvm", "java", "kotlin"), LIST(".java"), command)) {
        return has_file(home, base, ".java", command) &&
               run_with(command, (const char *[4]){"java", "-cp", "../lib/*", command->file});
    }
    if (is_on_platform(home, LIST("dotnet", ".net", "csharp", "c#"), LIST(".cs", ".csproj", ".dll"),
                       command)) {
        return run_with(command, (const char *[4]){"dotnet", "run", "-c", "Release"});
    }
    return has_file(home, base, ".py", command) &&
           run_with(command, (const char *[4]){"python3", command->file});
}

void require_bootable(const Home *home) {
    Command command;
    if (!find_command(home, &command)) {
        const char *name = home_name(home);
        ol_die(OL_EXIT_BAD_USAGE,
               "%s holds no bot: it has no %s.sh, %s.py, %s.java, .NET project or program %s",
               home->path, name, name, name, name);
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
    set(variables, "BOT_BOOTED", "true");
    for (size_t i = 0; i < sizeof FROM_JSON / sizeof *FROM_JSON; i++) {
        set_from_json(variables, FROM_JSON[i][0], ol_json_field(bot->home.json, FROM_JSON[i][1]));
    }
    if (bot->team) {
        char id[16];
        snprintf(id, sizeof id, "%d", bot->side + 1);
        set(variables, "TEAM_ID", id);
        set(variables, "TEAM_NAME", home_text(bot->team, "name"));
        set(variables, "TEAM_VERSION", home_text(bot->team, "version"));
    }
}

static const char *emptied(const char *path) {
    remove(path);
    return path;
}

void boot_field(Field *field, int port) {
    for (int i = 0; i < field->bot_count; i++) {
        Contender *bot = &field->bots[i];
        Command command = {.arguments = {"false"}};
        find_command(&bot->home, &command);
        Variables variables = server_variables(port);
        describe_bot(&variables, bot);
        bot->log = emptied(ol_scratch_path("bot-%d.log", i));
        bot->process = ol_spawn(&(OlSpawn){.arguments = command.arguments,
                                           .directory = bot->home.path,
                                           .variables = variables.pairs,
                                           .errors = bot->log});
        cJSON_Delete(variables.texts);
    }
}

int boot_field_officially(Field *field, int port, const char *jar_folder) {
    enum { LEADING_WORDS = 4 };
    char *jar = ol_find_jar(jar_folder, "booter");
    const char *arguments[LEADING_WORDS + OL_MAX_BOTS + 1] = {"java", "-jar", jar, "boot"};
    for (int i = 0; i < field->side_count; i++) {
        arguments[LEADING_WORDS + i] = field->sides[i].path;
    }
    int ends[2];
    if (pipe(ends) != 0 || fcntl(ends[1], F_SETFD, FD_CLOEXEC) != 0) {
        ol_die(EXIT_FAILURE, "cannot start the booter: %s", strerror(errno));
    }
    // It mixes all of its bots' errors with its own.
    const char *log = emptied(ol_scratch_path("booter.log"));
    field->announcements = emptied(ol_scratch_path("booted.txt"));
    Variables variables = server_variables(port);
    field->booter = ol_spawn(&(OlSpawn){.arguments = arguments,
                                        .variables = variables.pairs,
                                        .input = ends[0],
                                        .output = field->announcements,
                                        .errors = log});
    for (int i = 0; i < field->bot_count; i++) {
        field->bots[i].log = log;
    }
    close(ends[0]);
    cJSON_Delete(variables.texts);
    free(jar);
    return ends[1];
}

static void note_process(Field *field, pid_t process, const char *directory) {
    for (int i = 0; i < field->bot_count; i++) {
        Contender *bot = &field->bots[i];
        if (bot->process == process || (!bot->process && strcmp(bot->home.path, directory) == 0)) {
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
