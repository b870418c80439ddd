#include "arena/venues/tank_royale/command.h"

#include "arena/system/processes.h"

#include <ctype.h>
#include <dirent.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { SCRIPT_START_BYTES = 4096 };

// Runs the script $0 without its carriage returns and byte order mark: in this shell if it is a
// shell script, and else with the interpreter that its first line names.
static const char RUN_WINDOWS_TEXT[] =
    "text=$(tr -d '\\r' <\"$0\"); text=${text#" BYTE_ORDER_MARK "}; first=${text%%$'\\n'*}; "
    "case $first in '#!'*sh | '#!'*sh' '*) ;; '#!'*) exec ${first#??} \"$0\" ;; esac; "
    "eval \"$text\"";

typedef struct Search {
    const char *directory, *name;
    const cJSON *json;
    OlBootCommand *command;
} Search;

static const char *json_text(const Search *search, const char *key) {
    const char *text = cJSON_GetStringValue(ol_json_field(search->json, key));
    return text ? text : "";
}

static bool has_file(const Search *search, const char *name, const char *extension) {
    char *file = search->command->file;
    snprintf(file, OL_PATH_BYTES, "%s/%s%s", search->directory, name, extension);
    struct stat status;
    return stat(file, &status) == 0 && S_ISREG(status.st_mode);
}

static bool run_with(OlBootCommand *command, const char *const arguments[4]) {
    memcpy(command->arguments, arguments, 4 * sizeof *arguments);
    command->arguments[4] = NULL;
    return true;
}

// Returns whether the file starts with #!, and notes whether it was saved on Windows.
static bool read_script_start(OlBootCommand *command) {
    char start[SCRIPT_START_BYTES] = "";
    FILE *file = fopen(command->file, "r");
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    const bool marked = strncmp(start, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0;
    command->has_windows_text = marked || strstr(start, "\r\n");
    return strncmp(start + (marked ? strlen(BYTE_ORDER_MARK) : 0), "#!", 2) == 0;
}

static bool run_script(OlBootCommand *command) {
    if (command->has_windows_text) {
        return run_with(command, (const char *[4]){"bash", "-c", RUN_WINDOWS_TEXT, command->file});
    }
    return run_with(command, (const char *[4]){"bash", "-c", "\"$0\"", command->file});
}

// NAME in any case, or NAME.ANYTHING if it starts with #!.
static bool find_executable(const Search *search) {
    OlBootCommand *command = search->command;
    const size_t length = strlen(search->name);
    bool found = false;
    bool is_script = false;
    DIR *listing = opendir(search->directory);
    for (const struct dirent *entry; listing && !found && (entry = readdir(listing));) {
        const char *name = entry->d_name;
        if (strncasecmp(name, search->name, length) == 0 && has_file(search, name, "")) {
            is_script = read_script_start(command);
            found = name[length] == '\0' || (name[length] == '.' && is_script);
        }
    }
    if (listing) {
        closedir(listing);
    }
    command->has_windows_text &= found && is_script;
    return found &&
           (command->has_windows_text ? run_script(command)
                                      : run_with(command, (const char *[4]){command->file}));
}

static bool find_script(const Search *search) {
    OlBootCommand *command = search->command;
    if (has_file(search, search->name, ".sh")) {
        read_script_start(command);
        // An unpacked archive has often lost its permissions.
        return command->has_windows_text || access(command->file, X_OK) == 0
                   ? run_script(command)
                   : run_with(command, (const char *[4]){"bash", command->file});
    }
    if (has_file(search, search->name, ".py")) {
        return run_with(command, (const char *[4]){"python3", command->file});
    }
    return find_executable(search);
}

// By the JSON's "platform" if it has one, and otherwise by the files that are there.
static bool is_on_platform(const Search *search, const char *const *words,
                           const char *const *extensions) {
    char platform[128];
    snprintf(platform, sizeof platform, "%s", json_text(search, "platform"));
    for (char *letter = platform; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    for (const char *const *clue = platform[0] ? words : extensions; *clue; clue++) {
        if (platform[0] ? strstr(platform, *clue) != NULL : has_file(search, search->name, *clue)) {
            return true;
        }
    }
    return false;
}

bool ol_find_boot_command(const char *directory, const cJSON *json, OlBootCommand *command) {
    *command = (OlBootCommand){0};
    const Search search = {directory, strrchr(directory, '/') + 1, json, command};
    const char *base = json_text(&search, "base")[0] ? json_text(&search, "base") : search.name;
    if (find_script(&search)) {
        return true;
    }
    if (is_on_platform(&search, OL_WORDS("jvm", "java", "kotlin"), OL_WORDS(".java"))) {
        return has_file(&search, base, ".java") &&
               run_with(command, (const char *[4]){"java", "-cp", "../lib/*", command->file});
    }
    if (is_on_platform(&search, OL_WORDS("dotnet", ".net", "csharp", "c#"),
                       OL_WORDS(".cs", ".csproj", ".dll"))) {
        return run_with(command, (const char *[4]){"dotnet", "run", "-c", "Release"});
    }
    return has_file(&search, base, ".py") &&
           run_with(command, (const char *[4]){"python3", command->file});
}
