#include "arena/venues/tank_royale/bot_directory.h"

#include "arena/system/memory.h"
#include "arena/system/paths.h"
#include "bot/config_file.h"

#include <errno.h>
#include <outlast/observation.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *ol_bot_text(const OlBotDirectory *directory, const char *key) {
    const char *text = cJSON_GetStringValue(ol_json_field(directory->json, key));
    return text ? text : "";
}

char *ol_bot_list(const OlBotDirectory *directory, const char *key, char *text, size_t size) {
    const cJSON *list = ol_json_field(directory->json, key);
    snprintf(text, size, "%s", ol_bot_text(directory, key));
    for (const cJSON *item = cJSON_IsArray(list) ? list->child : NULL; item && cJSON_IsString(item);
         item = item->next) {
        const size_t length = strlen(text);
        snprintf(text + length, size - length, "%s%s", length ? ", " : "", item->valuestring);
    }
    return text;
}

// The booter expects the files to be named after their directory.
static bool find_json(const char *path, char file[OL_PATH_BYTES]) {
    struct stat status;
    return stat(ol_path(file, "%s/%s.json", path, ol_file_name(path)), &status) == 0 &&
           S_ISREG(status.st_mode);
}

bool ol_is_bot_directory(const char *path, bool needs_json) {
    char file[OL_PATH_BYTES];
    OlBootCommand command;
    return find_json(path, file) || (!needs_json && ol_find_boot_command(path, NULL, &command));
}

static bool read_json(OlBotDirectory *directory, const char *path, OlError *error) {
    directory->path = realpath(path, NULL);
    if (!directory->path) {
        return ol_fail(error, "there is no bot in %s: %s", path, strerror(errno));
    }
    char file[OL_PATH_BYTES];
    if (!find_json(directory->path, file)) {
        cJSON *json = directory->json = ol_must(cJSON_CreateObject());
        cJSON_AddStringToObject(json, "name", ol_file_name(directory->path));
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

// A member's directory lies beside the team's. It is listed as NAME, or as NAME VERSION.
static bool open_member(const OlBotDirectory *team, const char *listed, OlBotDirectory *member,
                        OlError *error) {
    char path[OL_PATH_BYTES];
    const int parent_length = (int)(ol_file_name(team->path) - team->path);
    snprintf(path, sizeof path, "%.*s%s", parent_length, team->path, listed);
    char *space = access(path, F_OK) == 0 ? NULL : strrchr(path + parent_length, ' ');
    if (space) {
        *space = '\0';
    }
    if (!read_json(member, path, error)) {
        return false;
    }
    ol_find_boot_command(member->path, member->json, &member->command);
    const char *version = ol_bot_text(member, "version");
    if (space && strcmp(space + 1, version) != 0) {
        ol_print_line(stderr, "warning: the team %s lists %s, and gets version %s", team->path,
                      listed, version);
    }
    return true;
}

bool ol_bot_directory_open(OlBotDirectory *directory, const char *path, OlError *error) {
    *directory = (OlBotDirectory){0};
    if (!read_json(directory, path, error)) {
        return false;
    }
    const cJSON *members = ol_json_field(directory->json, "teamMembers");
    const int count = cJSON_GetArraySize(members);
    if (count == 0) {
        ol_find_boot_command(directory->path, directory->json, &directory->command);
        return true;
    }
    if (count >= OL_MAX_BOTS) {
        return ol_fail(error, "%s: a battle takes at most %d bots", path, OL_MAX_BOTS);
    }
    directory->members = ol_array(count, sizeof *directory->members);
    for (const cJSON *listed = members->child; listed; listed = listed->next) {
        if (!cJSON_IsString(listed)) {
            return ol_fail(error, "%s: \"teamMembers\" must list names", path);
        }
        OlBotDirectory *member = &directory->members[directory->member_count++];
        if (!open_member(directory, listed->valuestring, member, error)) {
            return false;
        }
    }
    return true;
}

void ol_bot_directory_close(OlBotDirectory *directory) {
    for (int i = 0; i < directory->member_count; i++) {
        free(directory->members[i].path);
        cJSON_Delete(directory->members[i].json);
    }
    free(directory->members);
    free(directory->path);
    cJSON_Delete(directory->json);
    *directory = (OlBotDirectory){0};
}
