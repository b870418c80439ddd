#include "bot/config.h"

#include "bot/brain_config.h"
#include "bot/hash.h"
#include "bot/system.h"
#include "protocol/json.h"
#include "protocol/text.h"

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <string.h>

static const char DEFAULT_SERVER[] = "ws://localhost:7654";

// Booters number their teams from 1, so --team picks a number from 1,000 to 999,999,999.
enum { FIRST_SAFE_TEAM_ID = 1000, TEAM_ID_COUNT = 999999000 };

// One thing that can be configured. Most limits are those of the protocol's schema.
typedef struct Field {
    const char *key;      // in the file; NULL if it has no place there
    const char *variable; // or NULL
    OlFlag flag;
    unsigned offset; // in OlConfig: of a text, or of an OlTextList if max_items is not 0
    int max_characters;
    int max_items;
    bool required;
    bool for_show; // a fault in the file or the variable is only a warning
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

static bool check_country(OlConfig *config, const char *text, OlError *problem) {
    (void)config;
    return (isalpha((unsigned char)text[0]) && isalpha((unsigned char)text[1]) && !text[2]) ||
           ol_fail(problem, "has \"%.40s\", which is not a code of two letters", text);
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
    {"authors", "BOT_AUTHORS", OL_NO_FLAG, AT(identity.authors), 50, 20, .required = true,
     .for_show = true},
    {"description", "BOT_DESCRIPTION", OL_NO_FLAG, AT(identity.description), 250, .for_show = true},
    {"homepage", "BOT_HOMEPAGE", OL_NO_FLAG, AT(identity.homepage), 150, .for_show = true},
    {"countryCodes", "BOT_COUNTRY_CODES", OL_NO_FLAG, AT(identity.country_codes), 2, 20,
     .for_show = true, .check = check_country},
    {"gameTypes", "BOT_GAME_TYPES", OL_NO_FLAG, AT(identity.game_types), 20, 10, .for_show = true},
    {"platform", "BOT_PLATFORM", OL_NO_FLAG, AT(identity.platform), 30, .for_show = true},
    {"programmingLang", "BOT_PROG_LANG", OL_NO_FLAG, AT(identity.language), 30, .for_show = true},
    {"initialPosition", "BOT_INITIAL_POS", OL_FLAG_INITIAL_POSITION, AT(identity.initial_position),
     100, .for_show = true, .check = check_position},
    {NULL, NULL, OL_FLAG_TEAM, AT(team), .max_characters = 30},
    {NULL, "TEAM_ID", OL_FLAG_TEAM_ID, AT(team_id), 20, .check = check_team_id},
    {NULL, "TEAM_NAME", OL_FLAG_TEAM_NAME, AT(identity.team_name), 30, .for_show = true},
    {NULL, "TEAM_VERSION", OL_NO_FLAG, AT(identity.team_version), 20, .for_show = true},
    {"ownTeams", NULL, OL_NO_FLAG, AT(own_teams), 30, 20, .required = false},
    {"license", NULL, OL_NO_FLAG, AT(licence), 250, .for_show = true},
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

static bool is_copy_of(const char *echo, const char *text) {
    return skip_echo(&echo, text) && !echo[0];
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

// One field, as it is read from a flag, a variable or the file.
typedef struct Source {
    OlConfig *config;
    const Field *field;
    char name[OL_PATH_BYTES + 32]; // such as: bot.json: "authors"
    bool lenient;                  // faults are warnings
    FILE *warnings;
    OlError *error;
} Source;

// False if the fault is an error. Else it warns, and says what we do about it.
static bool report(const Source *source, const char *problem, const char *remedy) {
    if (source->lenient) {
        ol_warn(source->warnings, "%s %s; %s", source->name, problem, remedy);
    }
    return source->lenient || ol_fail(source->error, "%s %s", source->name, problem);
}

static const char LEFT_OUT[] = "leaving that out";

// Returns a copy that the config owns, or NULL.
static char *keep(const Source *source, const char *text) {
    const cJSON *copy = cJSON_AddStringToObject(source->config->storage, "", text);
    if (!copy) {
        ol_fail(source->error, "out of memory");
    }
    return copy ? copy->valuestring : NULL;
}

static char *trim(char *text) {
    size_t length = strlen(text);
    while (length > 0 && ol_is_blank(text + length - 1)) {
        text[--length] = '\0';
    }
    return text + strspn(text, " \t\r\n");
}

static void cut_to(char *text, int characters) {
    for (; characters > 0; characters--) {
        text += ol_character_size(text);
    }
    *text = '\0';
}

// Sets a text field, or adds an item to a list. Blank text is no value.
static bool add_value(const Source *source, const char *typed) {
    const Field *field = source->field;
    char *text = keep(source, typed);
    if (!text || ol_is_blank(text)) {
        return text;
    }
    text = field->flag == OL_FLAG_SECRET ? text : trim(text);
    OlError problem = {"is not UTF-8"};
    if (!ol_is_utf8(text) || (field->check && !field->check(source->config, text, &problem))) {
        return report(source, problem.text, LEFT_OUT);
    }
    if (ol_count_characters(text) > field->max_characters) {
        ol_fail(&problem, "%s over the limit of %d characters",
                field->max_items ? "has an item" : "is", field->max_characters);
        if (!report(source, problem.text, "cutting it short")) {
            return false;
        }
        cut_to(text, field->max_characters);
    }
    void *member = (char *)source->config + field->offset;
    if (!field->max_items) {
        *(const char **)member = text;
        return true;
    }
    OlTextList *list = member;
    assert(field->max_items <= OL_MAX_LIST_ITEMS);
    if (list->count == field->max_items) {
        ol_fail(&problem, "has \"%s\" over the limit of %d items", text, field->max_items);
        return report(source, problem.text, LEFT_OUT);
    }
    list->items[list->count++] = text;
    return true;
}

// Text that stands for a list has commas between the items.
static bool add_text(const Source *source, const char *text) {
    if (!source->field->max_items) {
        return add_value(source, text);
    }
    char *rest = keep(source, text);
    while (rest && rest[0]) {
        char *item = rest;
        char *end = item + strcspn(item, ",");
        rest = end + (*end == ',');
        *end = '\0';
        if (!add_value(source, item)) {
            return false;
        }
    }
    return rest;
}

// `add` takes the value as text. The official APIs read a number as text too, and pass over null.
static bool add_scalar(const Source *source, const cJSON *value,
                       bool (*add)(const Source *, const char *)) {
    char buffer[OL_NUMBER_TEXT_BYTES];
    const char *text = ol_json_as_text(value, buffer);
    return text ? add(source, text)
                : cJSON_IsNull(value) || report(source, "must hold text in quotes", LEFT_OUT);
}

static bool add_json(const Source *source, const cJSON *value) {
    if (!source->field->max_items || !cJSON_IsArray(value)) {
        return add_scalar(source, value, add_text);
    }
    for (const cJSON *item = value->child; item; item = item->next) {
        if (!add_scalar(source, item, add_value)) {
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

// The .NET API ignores the case of a key.
static const cJSON *find_in_file(const cJSON *json, const Field *field) {
    const cJSON *exact = field->key ? cJSON_GetObjectItemCaseSensitive(json, field->key) : NULL;
    const bool official = field->key && (field->required || field->for_show);
    return exact || !official ? exact : cJSON_GetObjectItem(json, field->key);
}

// Without `options`, it reads neither flags nor variables.
static bool read_field(OlConfig *config, const Field *field, const OlConfigFile *file,
                       const OlOptions *options, OlError *error) {
    const char *flag = options ? options->values[field->flag] : NULL;
    const char *variable = options && field->variable ? ol_variable(field->variable) : NULL;
    const cJSON *in_file = find_in_file(file->json, field);
    Source source = {config, field, "", field->for_show && !flag, file->warnings, error};
    bool sound = true;
    if (flag || (variable && !ol_is_blank(variable) && !is_echo(variable, in_file))) {
        snprintf(source.name, sizeof source.name, "%s",
                 flag ? ol_flag_name(field->flag) : field->variable);
        sound = add_text(&source, flag ? flag : variable);
    } else if (file->json && field->key) {
        snprintf(source.name, sizeof source.name, "%s: \"%s\"", file->path, field->key);
        sound = !in_file || add_json(&source, in_file);
    } else if (field->required) {
        return ol_fail(error, "found no bot.json here or beside the program; use --config FILE");
    }
    return sound && (!field->required || has_value(config, field) ||
                     ol_fail(error, "%s is missing or blank", source.name));
}

static bool choose_team(OlConfig *config, const OlOptions *options, FILE *warnings,
                        OlError *error) {
    OlIdentity *identity = &config->identity;
    const bool by_number = options->values[OL_FLAG_TEAM_ID] && config->team_id;
    if (by_number && config->team) {
        return ol_fail(error, "--team and --team-id cannot be used together");
    }
    if (by_number && identity->team_id < FIRST_SAFE_TEAM_ID) {
        ol_warn(warnings,
                "any booter on this server may also have a team %d; --team NAME avoids that",
                identity->team_id);
    }
    if (config->team) {
        identity->team_id = FIRST_SAFE_TEAM_ID + (int)(ol_hash_text(config->team) % TEAM_ID_COUNT);
    }
    const char *name = config->team ? config->team : identity->name;
    identity->team_name = identity->team_name ? identity->team_name : name;
    identity->team_version = identity->team_version ? identity->team_version : identity->version;
    // No other client derives a team's number from its name.
    config->own_team = config->team || options->values[OL_FLAG_OWN_TEAM];
    for (int i = 0; i < config->own_teams.count; i++) {
        config->own_team |= is_copy_of(identity->team_name, config->own_teams.items[i]);
    }
    return true;
}

static bool read_fields(OlConfig *config, const OlConfigFile *file, const OlOptions *options,
                        OlError *error) {
    *config = (OlConfig){.identity.team_id = OL_NOBODY, .storage = cJSON_CreateObject()};
    ol_url_parse(DEFAULT_SERVER, &config->url, error);
    for (size_t i = 0; i < sizeof FIELDS / sizeof *FIELDS; i++) {
        if (!read_field(config, &FIELDS[i], file, options, error)) {
            return false;
        }
    }
    return true;
}

bool ol_config_read(OlConfig *config, const OlConfigFile *file, const OlOptions *options,
                    OlError *error) {
    return read_fields(config, file, options, error) &&
           choose_team(config, options, file->warnings, error);
}

static void rewrite_field(const OlConfig *config, const Field *field, cJSON *json) {
    while (cJSON_HasObjectItem(json, field->key)) { // in any case
        cJSON_DeleteItemFromObject(json, field->key);
    }
    if (!has_value(config, field) || field->flag == OL_FLAG_SECRET) {
        return;
    }
    const void *member = (const char *)config + field->offset;
    const OlTextList *list = member;
    cJSON_AddItemToObject(json, field->key,
                          field->max_items ? cJSON_CreateStringArray(list->items, list->count)
                                           : cJSON_CreateString(*(const char *const *)member));
}

bool ol_config_rewrite(OlConfigFile *file, OlError *error) {
    OlConfig config;
    const bool sound = read_fields(&config, file, NULL, error);
    for (size_t i = 0; sound && i < sizeof FIELDS / sizeof *FIELDS; i++) {
        if (FIELDS[i].key) {
            rewrite_field(&config, &FIELDS[i], file->json);
        }
    }
    ol_config_free(&config);
    return sound;
}

void ol_config_free(OlConfig *config) { cJSON_Delete(config->storage); }
