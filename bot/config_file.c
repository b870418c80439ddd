#include "bot/config_file.h"

#include "bot/whole_file.h"
#include "protocol/json.h"
#include "protocol/text.h"

#include <assert.h>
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

bool ol_find_config_file(bool booted, char path[OL_PATH_BYTES]) {
    char here[OL_PATH_BYTES];
    if (booted && ol_working_directory(here) && try_path(path, here, strrchr(here, '/') + 1)) {
        return true; // the file that the booter read
    }
    char home[OL_PATH_BYTES];
    if (!ol_executable_path(home)) {
        return try_path(path, ".", "bot");
    }
    const char *name = ol_cut_program_name(home);
    return try_path(path, home, name) || try_path(path, ".", "bot") ||
           ol_find_own_file("bot.json", path);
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
            return "a comment starts with //, or lies between /* and */";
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

static const char SPACE[] = " \t\r\n";

// The bytes of the string that starts at `text`, with its quotes.
static size_t string_size(const char *text) {
    size_t size = 1;
    while (text[size] && text[size] != '"') {
        size += text[size] == '\\' && text[size + 1] ? 2 : 1;
    }
    return size + (text[size] == '"');
}

// The bytes of the comment that starts at `text`, or 0.
static size_t comment_size(const char *text) {
    const char *end = strncmp(text, "/*", 2) == 0 ? strstr(text + 2, "*/") : NULL;
    return end ? (size_t)(end + 2 - text) : strncmp(text, "//", 2) == 0 ? strcspn(text, "\r\n") : 0;
}

// Overwrites comments, trailing commas and stray marks after the last brace with spaces, so that
// line numbers hold. Returns where the value of the object's last "version" starts, or NULL.
static const char *reduce_to_json(char *text) {
    static const char VERSION[] = "\"version\"";
    const char *version = NULL;
    char *last = NULL, *before_last = NULL; // the two latest tokens
    int depth = 0;
    for (char *at = text; *(at += strspn(at, SPACE));) {
        const bool stray = depth == 0 && last && *last == '}' && *at != '"';
        size_t blank = comment_size(at);
        if (blank > 0 || stray) {
            for (blank += blank == 0; blank > 0; blank--, at++) {
                *at = *at == '\n' ? '\n' : ' ';
            }
            continue;
        }
        const bool closes = *at == '}' || *at == ']';
        if (before_last && closes && *last == ',' && !strchr("{[", *before_last)) {
            *last = ' ';
        }
        if (before_last && depth == 1 && *last == ':' &&
            strncmp(before_last, VERSION, strlen(VERSION)) == 0) {
            version = at;
        }
        depth += (*at == '{' || *at == '[') - closes;
        before_last = last;
        last = at;
        at += *at == '"' ? string_size(at) : 1;
    }
    return version;
}

// Whether a key decides how or where the bot plays, so that two values for it are an error.
static bool must_be_unambiguous(const char *key) {
    static const char *const KEYS[] = {"brain", "set", "seed", "server", "secret"};
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
        if (strcmp(key, KEYS[i]) == 0) {
            return true;
        }
    }
    return false;
}

// Keeps the last of each key, as the official APIs do.
static bool drop_repeated_keys(const OlConfigFile *file, cJSON *object, OlError *error) {
    for (cJSON *item = object && cJSON_IsObject(object) ? object->child : NULL; item;
         item = item->next) {
        cJSON *first = cJSON_GetObjectItemCaseSensitive(object, item->string);
        if (first == item) {
            continue;
        }
        if (!cJSON_Compare(first, item, true)) {
            if (must_be_unambiguous(item->string)) {
                return ol_fail(error, "%s: \"%s\" appears twice; keep one", file->path,
                               item->string);
            }
            ol_warn(file->warnings, "%s: \"%s\" appears twice; using the last", file->path,
                    item->string);
        }
        cJSON_Delete(cJSON_DetachItemViaPointer(object, first));
    }
    return true;
}

// As a number, 1.10 would become 1.1.
static void keep_version_as_typed(cJSON *json, const char *typed) {
    if (typed && cJSON_IsNumber(ol_json_field(json, "version"))) {
        char text[64];
        snprintf(text, sizeof text, "%.*s", (int)strspn(typed, "0123456789.eE+-"), typed);
        cJSON_ReplaceItemInObjectCaseSensitive(json, "version", cJSON_CreateString(text));
    }
}

bool ol_parse_config(OlConfigFile *file, char *text, size_t length, OlError *error) {
    assert(text[length] == '\0');
    size_t offset = ol_utf8_prefix(text);
    if (offset < length) {
        return ol_fail(error, "%s, line %d: not UTF-8; save the file in that encoding", file->path,
                       line_at(text, offset));
    }
    const char *version = reduce_to_json(text);
    file->json = ol_json_parse(text, length, &offset);
    if (!file->json && !ol_is_blank(text)) {
        return ol_fail(error, "%s, line %d: not valid JSON; %s", file->path, line_at(text, offset),
                       syntax_hint(text, offset));
    }
    if (!cJSON_IsObject(file->json)) {
        return ol_fail(error, "%s, line 1: expected a JSON object, as in {\"name\": ...}",
                       file->path);
    }
    if (!drop_repeated_keys(file, file->json, error)) {
        return false;
    }
    keep_version_as_typed(file->json, version);
    return drop_repeated_keys(file, cJSON_GetObjectItemCaseSensitive(file->json, "colors"), error);
}

bool ol_load_config_file(OlConfigFile *file, OlError *error) {
    size_t length = 0;
    char *text = ol_read_whole_file(file->path, OL_MAX_CONFIG_BYTES, &length, error);
    const bool sound = text && ol_parse_config(file, text, length, error);
    free(text);
    return sound;
}

cJSON *ol_read_config_file(const char *path, OlError *error) {
    OlConfigFile file = {0};
    snprintf(file.path, sizeof file.path, "%s", path);
    if (ol_load_config_file(&file, error)) {
        return file.json;
    }
    cJSON_Delete(file.json);
    return NULL;
}
