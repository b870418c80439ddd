#include "arena/venues/tank_royale/bot_directory.h"

#include "arena/system/memory.h"
#include "arena/venues/tank_royale/command.h"
#include "bot/config_file.h"

#include <errno.h>
#include <outlast/observation.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *bot_directory_text(const BotDirectory *directory, const char *key) {
    const char *text = cJSON_GetStringValue(ol_json_field(directory->json, key));
    return text ? text : "";
}

// The last part of the path, after which the booter expects the files to be named.
static const char *name_of(const char *path) { return strrchr(path, '/') + 1; }

static bool find_json(const char *path, char file[OL_PATH_BYTES]) {
    snprintf(file, OL_PATH_BYTES, "%s/%s.json", path, name_of(path));
    return access(file, F_OK) == 0;
}

bool is_bot_directory(const char *path) {
    char file[OL_PATH_BYTES];
    BootCommand command;
    return find_json(path, file) || find_boot_command(path, NULL, &command);
}

static bool read_json(BotDirectory *directory, const char *path, OlError *error) {
    directory->path = realpath(path, NULL);
    if (!directory->path) {
        return ol_fail(error, "there is no bot in %s: %s", path, strerror(errno));
    }
    char file[OL_PATH_BYTES];
    if (!find_json(directory->path, file)) {
        cJSON *json = directory->json = ol_must(cJSON_CreateObject());
        cJSON_AddStringToObject(json, "name", name_of(directory->path));
        cJSON_AddStringToObject(json, "version", "0.0.1");
        cJSON_AddItemToArray(cJSON_AddArrayToObject(json, "authors"),
                             cJSON_CreateString("unknown"));
        return true;
    }
    directory->json = ol_read_config_file(file, error);
    if (!directory->json) {
        return false;
    }
    OlJsonReader reader = {0};
    ol_json_string(&reader, directory->json, "name");
    ol_json_string(&reader, directory->json, "version");
    ol_json_optional_array(&reader, directory->json, "teamMembers");
    return !reader.failed || ol_fail(error, "%s: %s", file, reader.problem);
}

static bool check_command(const BotDirectory *bot, OlError *error) {
    BootCommand command;
    const char *name = name_of(bot->path);
    return find_boot_command(bot->path, bot->json, &command) ||
           ol_fail(error,
                   "%s holds no bot: it has no %s.sh, %s.py, %s.java, .NET project or program %s",
                   bot->path, name, name, name, name);
}

// A member's directory lies beside the team's. It is listed as NAME, or as NAME VERSION.
static bool open_member(const BotDirectory *team, const char *listed, BotDirectory *member,
                        OlError *error) {
    char path[OL_PATH_BYTES];
    const int parent_length = (int)(name_of(team->path) - team->path);
    snprintf(path, sizeof path, "%.*s%s", parent_length, team->path, listed);
    char *space = access(path, F_OK) == 0 ? NULL : strrchr(path + parent_length, ' ');
    if (space) {
        *space = '\0';
    }
    if (!read_json(member, path, error) || !check_command(member, error)) {
        return false;
    }
    const char *version = bot_directory_text(member, "version");
    if (space && strcmp(space + 1, version) != 0) {
        ol_print_line(stderr, "warning: the team %s lists %s, and gets version %s", team->path,
                      listed, version);
    }
    return true;
}

bool bot_directory_open(BotDirectory *directory, const char *path, OlError *error) {
    *directory = (BotDirectory){0};
    if (!read_json(directory, path, error)) {
        return false;
    }
    const cJSON *members = ol_json_field(directory->json, "teamMembers");
    const int count = cJSON_GetArraySize(members);
    if (count == 0) {
        return check_command(directory, error);
    }
    if (count >= OL_MAX_BOTS) {
        return ol_fail(error, "%s: a battle takes at most %d bots", path, OL_MAX_BOTS);
    }
    directory->members = ol_array(count, sizeof *directory->members);
    for (const cJSON *listed = members->child; listed; listed = listed->next) {
        if (!cJSON_IsString(listed)) {
            return ol_fail(error, "%s: \"teamMembers\" must list names", path);
        }
        BotDirectory *member = &directory->members[directory->member_count++];
        if (!open_member(directory, listed->valuestring, member, error)) {
            return false;
        }
    }
    return true;
}

void bot_directory_close(BotDirectory *directory) {
    for (int i = 0; i < directory->member_count; i++) {
        free(directory->members[i].path);
        cJSON_Delete(directory->members[i].json);
    }
    free(directory->members);
    free(directory->path);
    cJSON_Delete(directory->json);
    *directory = (BotDirectory){0};
}

uint64_t file_stamp(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? ((uint64_t)status.st_mtime << 24) + (uint64_t)status.st_size
                                    : 0;
}

static uint64_t bot_stamp(const BotDirectory *bot) {
    static const char *const SOURCES[] = {"py", "java", "cs"};
    BootCommand command;
    uint64_t stamp =
        find_boot_command(bot->path, bot->json, &command) ? file_stamp(command.file) : 0;
    for (size_t i = 0; i < sizeof SOURCES / sizeof *SOURCES; i++) {
        char path[OL_PATH_BYTES];
        snprintf(path, sizeof path, "%s/%s.%s", bot->path, name_of(bot->path), SOURCES[i]);
        stamp += file_stamp(path);
    }
    return stamp;
}

uint64_t bot_directory_stamp(const BotDirectory *directory) {
    uint64_t stamp = bot_stamp(directory);
    for (int i = 0; i < directory->member_count; i++) {
        stamp += bot_stamp(&directory->members[i]);
    }
    return stamp;
}
