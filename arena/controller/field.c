#include "arena/controller/field.h"

#include "arena/common/arguments.h"
#include "arena/common/memory.h"
#include "arena/controller/booting.h"
#include "arena/controller/stand_ins.h"
#include "arena/sim/series.h"
#include "bot/config_file.h"
#include "strategy/brains/catalogue.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *home_text(const Home *home, const char *key) {
    const char *text = cJSON_GetStringValue(ol_json_field(home->json, key));
    return text ? text : "";
}

const char *home_name(const Home *home) { return strrchr(home->path, '/') + 1; }

static cJSON *read_json(const char *path) {
    OlError error;
    cJSON *json = ol_read_config_file(path, &error);
    if (!json) {
        ol_die(OL_EXIT_BAD_USAGE, "%s", error.text);
    }
    OlJsonReader reader = {0};
    ol_json_string(&reader, json, "name");
    ol_json_string(&reader, json, "version");
    ol_json_optional_array(&reader, json, "teamMembers");
    if (reader.failed) {
        ol_die(OL_EXIT_BAD_USAGE, "%s: %s", path, reader.problem);
    }
    return json;
}

static cJSON *assumed_json(const char *name) {
    cJSON *json = ol_must(cJSON_CreateObject());
    cJSON_AddStringToObject(json, "name", name);
    cJSON_AddStringToObject(json, "version", "0.0.1");
    cJSON_AddItemToArray(cJSON_AddArrayToObject(json, "authors"), cJSON_CreateString("unknown"));
    return json;
}

static Home open_home(const char *directory) {
    struct stat status;
    Home home = {.path = realpath(directory, NULL)};
    if (!home.path || stat(home.path, &status) != 0) {
        ol_die(OL_EXIT_BAD_USAGE, "there is no bot in %s: %s", directory, strerror(errno));
    }
    if (!S_ISDIR(status.st_mode)) {
        ol_die(OL_EXIT_BAD_USAGE, "%s is not a bot's directory%s", directory,
               strstr(directory, ".jar") ? "; a classic robot needs --robocode" : "");
    }
    char path[OL_PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s.json", home.path, home_name(&home));
    home.json = access(path, F_OK) == 0 ? read_json(path) : assumed_json(home_name(&home));
    return home;
}

static void require_room(const Field *field) {
    if (field->bot_count == OL_MAX_BOTS) {
        ol_die(OL_EXIT_BAD_USAGE, "a battle takes at most %d bots", OL_MAX_BOTS);
    }
}

static void add_bot(Field *field, const char *directory, const Home *team) {
    require_room(field);
    Contender *bot = &field->bots[field->bot_count++];
    *bot = (Contender){.home = open_home(directory), .side = field->side_count, .team = team};
    require_bootable(&bot->home);
}

// A team's JSON names its members' directories, which lie beside its own.
static void add_side(Field *field, const char *directory) {
    require_room(field);
    Home *side = &field->sides[field->side_count];
    *side = open_home(directory);
    const cJSON *members = ol_json_field(side->json, "teamMembers");
    const cJSON *member;
    cJSON_ArrayForEach(member, members) {
        if (!cJSON_IsString(member)) {
            ol_die(OL_EXIT_BAD_USAGE, "%s: \"teamMembers\" must list names", directory);
        }
        char path[OL_PATH_BYTES];
        snprintf(path, sizeof path, "%.*s%s", (int)(home_name(side) - side->path), side->path,
                 member->valuestring);
        add_bot(field, path, side);
    }
    if (cJSON_GetArraySize(members) == 0) {
        add_bot(field, directory, NULL);
    }
    field->side_count++;
}

static void add_brain(Field *field, const BattleOptions *options, OlPlayer player, uint64_t seed) {
    const int side = field->side_count;
    add_side(field, make_stand_in(options, player, side, ol_series_seed(seed, side)));
}

// A brain's name wins over a directory of that name, which can be given as ./NAME.
static void add_opponent(Field *field, const BattleOptions *options, const char *name,
                         uint64_t seed) {
    if (ol_find_brain(name) || (!strchr(name, '/') && access(name, F_OK) != 0)) {
        add_brain(field, options, (OlPlayer){.brain = ol_require_brain(name)}, seed);
    } else {
        add_side(field, name);
    }
}

// The catalogue's other brains, in turn.
static void add_usual_opponents(Field *field, const BattleOptions *options, uint64_t seed) {
    for (int next = 0; field->side_count < options->game->sides; next++) {
        next = OL_BRAINS[next] ? next : 0;
        if (next > 0 && OL_BRAINS[next] != options->ours.brain) {
            add_brain(field, options, (OlPlayer){.brain = OL_BRAINS[next]}, seed);
        }
    }
}

static void require_fit(const Field *field, const OlGameType *game) {
    const bool fits =
        field->side_count == game->sides && field->bot_count == game->sides * game->team_size;
    if (game->fixed_sides && !fits) {
        ol_die(OL_EXIT_BAD_USAGE, "%s takes one opponent: a brain, or %s", game->name,
               game->team_size == 1 ? "one bot's directory" : "the directory of a team of two");
    }
}

Field *field_create(const BattleOptions *options, uint64_t seed) {
    Field *field = ol_array(1, sizeof *field);
    add_brain(field, options, options->ours, seed);
    for (int i = 0; i < options->opponent_count; i++) {
        add_opponent(field, options, options->opponents[i], seed);
    }
    if (options->opponent_count == 0) {
        add_usual_opponents(field, options, seed);
    }
    require_fit(field, options->game);
    return field;
}

static void close_home(Home *home) {
    free(home->path);
    cJSON_Delete(home->json);
}

void field_destroy(Field *field) {
    for (int i = 0; i < field->side_count; i++) {
        close_home(&field->sides[i]);
    }
    for (int i = 0; i < field->bot_count; i++) {
        close_home(&field->bots[i].home);
    }
    free(field);
}
