#include "bot/config_file.h"

#include "protocol/json.h"
#include "protocol/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Whether DIRECTORY/NAME.json exists. Leaves that in `path`.
static bool try_path(char path[OL_PATH_BYTES], const char *directory, const char *name) {
    if (snprintf(path, OL_PATH_BYTES, "%s/%s.json", directory, name) >= OL_PATH_BYTES) {
        return false;
    }
    FILE *file = ol_open_file(path, "rb");
    if (!file) {
        return false;
    }
    fclose(file);
    return true;
}

// Cuts the executable's path down to its directory, and returns its name without ".exe".
static const char *split_executable(char *path) {
    char *name = strrchr(path, '/');
    *name++ = '\0';
    char *extension = strrchr(name, '.');
    if (extension && strcmp(extension, ".exe") == 0) {
        *extension = '\0';
    }
    return name;
}

bool ol_find_config_file(bool booted, char path[OL_PATH_BYTES]) {
    char here[OL_PATH_BYTES];
    if (booted && ol_working_directory(here) && try_path(path, here, strrchr(here, '/') + 1)) {
        return true; // the file that the booter read
    }
    char home[OL_PATH_BYTES];
    if (!ol_executable_path(home)) {
        return try_path(path, ".", "bot");
    }
    const char *name = split_executable(home);
    return try_path(path, home, name) || try_path(path, ".", "bot") ||
           try_path(path, home, "bot") || try_path(path, home, OUTLAST_DATA_FROM_BIN "/bot");
}

static int line_at(const char *text, size_t offset) {
    int line = 1;
    for (size_t i = 0; i < offset; i++) {
        line += text[i] == '\n';
    }
    return line;
}

// Guesses at the mistake from where parsing stopped, which is on it or just after.
static const char *syntax_hint(const char *text, size_t offset) {
    for (size_t at = offset > 0 ? offset - 1 : 0; at <= offset && text[at]; at++) {
        if (text[at] == '/' || text[at] == '#') {
            return "JSON has no comments";
        }
        if (text[at] == '\\') {
            return "a backslash is written \\\\";
        }
        if (text[at] == '\'' || (unsigned char)text[at] >= 0x80) {
            return "text goes between straight double quotes";
        }
    }
    return "look for a missing or extra comma, quote or bracket here or just before";
}

cJSON *ol_parse_config(const char *path, const char *text, size_t length, OlError *error) {
    size_t offset = ol_utf8_prefix(text);
    if (offset < length) {
        ol_fail(error, "%s, line %d: not UTF-8; save the file in that encoding", path,
                line_at(text, offset));
        return NULL;
    }
    cJSON *json = ol_json_parse(text, length, &offset);
    if (cJSON_IsObject(json)) {
        return json;
    }
    if (json || ol_is_blank(text)) {
        ol_fail(error, "%s, line 1: expected a JSON object, as in {\"name\": ...}", path);
    } else {
        ol_fail(error, "%s, line %d: not valid JSON; %s", path, line_at(text, offset),
                syntax_hint(text, offset));
    }
    cJSON_Delete(json);
    return NULL;
}

cJSON *ol_read_config_file(const char *path, OlError *error) {
    FILE *file = ol_open_file(path, "rb");
    if (!file) {
        ol_fail(error, "cannot open %s: %s", path, strerror(errno));
        return NULL;
    }
    cJSON *json = NULL;
    char *text = malloc(OL_MAX_CONFIG_BYTES + 1);
    const size_t length = text ? fread(text, 1, OL_MAX_CONFIG_BYTES + 1, file) : 0;
    if (!text || ferror(file)) {
        ol_fail(error, "cannot read %s: %s", path, strerror(errno));
    } else if (length > OL_MAX_CONFIG_BYTES) {
        ol_fail(error, "%s is over the limit of %d bytes", path, OL_MAX_CONFIG_BYTES);
    } else {
        text[length] = '\0';
        json = ol_parse_config(path, text, length, error);
    }
    free(text);
    fclose(file);
    return json;
}
