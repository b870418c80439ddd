#include "bot/config.h"

#include "bot/brain_config.h"
#include "bot/system.h"
#include "protocol/json.h"
#include "protocol/text.h"

#include <limits.h>
#include <string.h>

static const char DEFAULT_SERVER[] = "ws://localhost:7654";

// One thing that can be configured. Most limits are those of the protocol's schema.
typedef struct Field {
    const char *key; // in the file; NULL if it has no place there
    const char *variable;
    OlFlag flag;
    unsigned offset; // in OlConfig: of a text, or of an OlTextList if max_items is not 0
    int max_characters;
    int max_items;
    bool required;
    // Optional. Words what is wrong with the value, to follow the name of its source.
    bool (*check)(OlConfig *config, const char *text, OlError *problem);
} Field;

static bool check_server(OlConfig *config, const char *text, OlError *problem) {
    return ol_url_parse(text, &config->url, problem);
}

static bool check_position(OlConfig *config, const char *text, OlError *problem) {
    (void)config;
    return ol_is_initial_position(text) ||
           ol_fail(problem, "is not x, y, degrees, as in \"50, 50, 90\"");
}

static bool check_team_id(OlConfig *config, const char *text, OlError *problem) {
    uint64_t id = 0;
    if (!ol_parse_whole(text, INT_MAX, &id)) {
        return ol_fail(problem, "is not a whole number from 0 up");
    }
    config->identity.team_id = (int)id;
    return true;
}

#define AT(member) offsetof(OlConfig, member)
static const Field FIELDS[] = {
    {"name", "BOT_NAME", OL_FLAG_NAME, AT(identity.name), 30, .required = true},
    {"version", "BOT_VERSION", OL_NO_FLAG, AT(identity.version), 20, .required = true},
    {"authors", "BOT_AUTHORS", OL_NO_FLAG, AT(identity.authors), 50, 20, .required = true},
    {"description", "BOT_DESCRIPTION", OL_NO_FLAG, AT(identity.description), .max_characters = 250},
    {"homepage", "BOT_HOMEPAGE", OL_NO_FLAG, AT(identity.homepage), .max_characters = 150},
    {"countryCodes", "BOT_COUNTRY_CODES", OL_NO_FLAG, AT(identity.country_codes), 2,
     .max_items = 20},
    {"gameTypes", "BOT_GAME_TYPES", OL_NO_FLAG, AT(identity.game_types), 20, .max_items = 10},
    {"platform", "BOT_PLATFORM", OL_NO_FLAG, AT(identity.platform), .max_characters = 30},
    {"programmingLang", "BOT_PROG_LANG", OL_NO_FLAG, AT(identity.language), .max_characters = 30},
    {"initialPosition", "BOT_INITIAL_POS", OL_FLAG_INITIAL_POSITION, AT(identity.initial_position),
     100, .check = check_position},
    {NULL, "TEAM_ID", OL_FLAG_TEAM_ID, AT(team_id), 20, .check = check_team_id},
    {NULL, "TEAM_NAME", OL_FLAG_TEAM_NAME, AT(identity.team_name), .max_characters = 30},
    {NULL, "TEAM_VERSION", OL_NO_FLAG, AT(identity.team_version), .max_characters = 20},
    {"server", "SERVER_URL", OL_FLAG_SERVER, AT(server), 2000, .check = check_server},
    {"secret", "SERVER_SECRET", OL_FLAG_SECRET, AT(identity.secret), .max_characters = 4096},
};
#undef AT

// Moves `echo` past `text`. Java may have turned each character outside ASCII into a '?'.
static bool skip_echo(const char **echo, const char *text) {
    for (size_t size = 0; (size = ol_character_size(text)) > 0; text += size) {
        if (strncmp(*echo, text, size) == 0) {
            *echo += size;
        } else if (size > 1 && **echo == '?') {
            *echo += 1;
        } else {
            return false;
        }
    }
    return true;
}

// Whether a variable is just the booter's copy of the file's value. The file's is then the better
// one: the copy loses accents in some locales, and the commas inside a list's items.
static bool is_echo(const char *variable, const cJSON *in_file) {
    const bool list = in_file && cJSON_IsArray(in_file);
    for (const cJSON *item = list ? in_file->child : in_file; item;
         item = list ? item->next : NULL) {
        if (!cJSON_IsString(item) || !skip_echo(&variable, item->valuestring) ||
            (list && item->next && !skip_echo(&variable, ", "))) {
            return false;
        }
    }
    return !variable[0];
}

// Returns a copy that the config owns, or NULL.
static char *keep(OlConfig *config, const char *text, OlError *problem) {
    const cJSON *copy = cJSON_AddStringToObject(config->storage, "", text);
    if (!copy) {
        ol_fail(problem, "does not fit in memory");
    }
    return copy ? copy->valuestring : NULL;
}

// Sets a text field, or adds an item to a list. Blank text is no value.
static bool add_value(OlConfig *config, const Field *field, const char *text, OlError *problem) {
    if (ol_is_blank(text)) {
        return true;
    }
    if (!ol_is_utf8(text)) {
        return ol_fail(problem, "is not UTF-8");
    }
    if (ol_count_characters(text) > field->max_characters) {
        return ol_fail(problem, "%s over the limit of %d characters",
                       field->max_items ? "has an item" : "is", field->max_characters);
    }
    const char *kept = keep(config, text, problem);
    void *member = (char *)config + field->offset;
    if (!field->max_items) {
        *(const char **)member = kept;
        return kept && (!field->check || field->check(config, kept, problem));
    }
    OlTextList *list = member;
    if (list->count == field->max_items) {
        return ol_fail(problem, "is over the limit of %d items", field->max_items);
    }
    list->items[list->count++] = kept;
    return kept;
}

// Text that stands for a list has commas between the items.
static bool add_text(OlConfig *config, const Field *field, const char *text, OlError *problem) {
    if (!field->max_items) {
        return add_value(config, field, text, problem);
    }
    char *rest = keep(config, text, problem);
    while (rest && rest[0]) {
        char *item = rest + strspn(rest, " ");
        char *end = item + strcspn(item, ",");
        rest = end + (*end == ',');
        while (end > item && end[-1] == ' ') {
            end--;
        }
        *end = '\0';
        if (!add_value(config, field, item, problem)) {
            return false;
        }
    }
    return rest;
}

static bool add_json(OlConfig *config, const Field *field, const cJSON *value, OlError *problem) {
    for (const cJSON *later = value->next; later; later = later->next) {
        if (strcmp(later->string, value->string) == 0) {
            return ol_fail(problem, "appears twice");
        }
    }
    if (cJSON_IsString(value)) {
        return add_text(config, field, value->valuestring, problem);
    }
    if (!field->max_items || !cJSON_IsArray(value)) {
        return ol_fail(problem, "must be %stext in quotes", field->max_items ? "a list of " : "");
    }
    for (const cJSON *item = value->child; item; item = item->next) {
        if (!cJSON_IsString(item)) {
            return ol_fail(problem, "must hold only text in quotes");
        }
        if (!add_value(config, field, item->valuestring, problem)) {
            return false;
        }
    }
    return true;
}

static bool has_value(const OlConfig *config, const Field *field) {
    const void *member = (const char *)config + field->offset;
    return field->max_items ? ((const OlTextList *)member)->count > 0
                            : *(const char *const *)member != NULL;
}

static bool read_field(OlConfig *config, const Field *field, const cJSON *json, const char *path,
                       const OlOptions *options, OlError *error) {
    const char *flag = options->values[field->flag];
    const char *variable = ol_variable(field->variable);
    const cJSON *in_file = field->key ? ol_json_field(json, field->key) : NULL;
    OlError problem = {"is missing or blank"};
    if (flag || (variable && !ol_is_blank(variable) && !is_echo(variable, in_file))) {
        return (add_text(config, field, flag ? flag : variable, &problem) &&
                (!field->required || has_value(config, field))) ||
               ol_fail(error, "%s %s", flag ? ol_flag_name(field->flag) : field->variable,
                       problem.text);
    }
    if ((!in_file || add_json(config, field, in_file, &problem)) &&
        (!field->required || has_value(config, field))) {
        return true;
    }
    return json ? ol_fail(error, "%s: \"%s\" %s", path, field->key, problem.text)
                : ol_fail(error, "found no bot.json here or beside the program; use --config FILE");
}

bool ol_config_read(OlConfig *config, const cJSON *json, const char *path, const OlOptions *options,
                    OlError *error) {
    *config = (OlConfig){.identity.team_id = OL_NOBODY, .storage = cJSON_CreateObject()};
    ol_url_parse(DEFAULT_SERVER, &config->url, error);
    for (size_t i = 0; i < sizeof FIELDS / sizeof *FIELDS; i++) {
        if (!read_field(config, &FIELDS[i], json, path, options, error)) {
            return false;
        }
    }
    OlIdentity *identity = &config->identity;
    identity->team_name = identity->team_name ? identity->team_name : identity->name;
    identity->team_version = identity->team_version ? identity->team_version : identity->version;
    return true;
}

void ol_config_free(OlConfig *config) { cJSON_Delete(config->storage); }
