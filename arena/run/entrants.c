#include "arena/run/entrants.h"

#include "arena/engine/engine.h"
#include "arena/run/sources.h"
#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "arena/venues/classic/robots.h"
#include "protocol/host/parts.h"
#include "strategy/brains/catalogue.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// With no opponents named, these fill a classic game.
static const char *const SAMPLES[] = {
    "sample.Walls",   "sample.SpinBot",   "sample.Corners",      "sample.Crazy",      "sample.Fire",
    "sample.RamFire", "sample.TrackFire", "sample.MyFirstRobot", "sample.VelociRobot"};

static void append(Entrants *entrants, Entrant entrant) {
    entrants->items = ol_grow(entrants->items, entrants->count, sizeof *entrants->items);
    entrants->items[entrants->count++] = entrant;
}

static void add_brains(Entrants *entrants, const BattleOptions *options, const char *text) {
    OlLineup *lineup = ol_lineup_parse(text, options->game);
    entrants->lineups = ol_grow(entrants->lineups, entrants->lineup_count, sizeof(OlLineup *));
    entrants->lineups[entrants->lineup_count++] = lineup;
    const OlEntrant *bots = lineup->entrants;
    for (int first = 0, next = 1; next <= lineup->count; next++) {
        if (next == lineup->count || bots[next].side != bots[first].side) {
            append(entrants, entrant_of_brains(options, &bots[first], next - first));
            first = next;
        }
    }
}

static void add(Entrants *entrants, const BattleOptions *options, const char *text) {
    if (names_brain(text)) {
        add_brains(entrants, options, text);
    } else {
        append(entrants,
               options->robocode ? entrant_of_robot(text) : entrant_of_directory(options, text));
    }
}

// A word that is no file was probably meant for a brain, and the message then lists them.
static void check_spelling(const BattleOptions *options, const char *argument) {
    if (!options->robocode && !names_brain(argument) && !strchr(argument, '/') &&
        access(argument, F_OK) != 0) {
        ol_require_brain(argument);
    }
}

static void add_tested(Entrants *entrants, const BattleOptions *options, const char *text) {
    check_spelling(options, text);
    const int before = entrants->count;
    add(entrants, options, text);
    if (entrants->count != before + 1) {
        ol_die(OL_EXIT_BAD_USAGE, "%s is more than one side, so it cannot be under test", text);
    }
    entrants->items[before].under_test = true;
    entrants->first_opponent = entrants->count;
}

// Another bot as B plays as it is; the same brain starts from what --set and --weights gave it.
static void add_subjects(Entrants *entrants, const BattleOptions *options) {
    if (!options->subject) {
        return;
    }
    add_tested(entrants, options, options->subject);
    entrant_change(&entrants->items[0], &options->subject_changes);
    if (options->mode == AB_TEST) {
        add_tested(entrants, options, options->challenger ? options->challenger : options->subject);
        if (!options->challenger) {
            entrant_change(&entrants->items[1], &options->subject_changes);
        }
        entrant_change(&entrants->items[1], &options->challenger_changes);
    }
}

// A folder may hold the bots under test, and both teams and lone bots. A rumble keeps the former,
// so that its line-ups are the same for any subject.
static bool is_unwanted(const Entrants *entrants, const BattleOptions *options) {
    const Entrant *entrant = &entrants->items[entrants->count - 1];
    for (int i = 0; options->mode != RUMBLE && i < entrants->first_opponent; i++) {
        if (strcmp(entrants->items[i].path, entrant->path) == 0) {
            return true;
        }
    }
    const bool unfit = !entrant->problem.text[0] && entrant->bot_count != options->game->team_size;
    if (unfit) {
        ol_print_line(stderr, "Passing over %s, which is %s", entrant->path,
                      options->game->team_size == 1 ? "a team" : "not a team of two");
    }
    return unfit;
}

static void add_named_opponents(Entrants *entrants, const BattleOptions *options) {
    Sources sources = {0};
    for (int i = 0; i < options->operand_count; i++) {
        check_spelling(options, options->operands[i]);
        sources_add(&sources, options->operands[i], options->robocode);
    }
    for (int i = 0; i < sources.count; i++) {
        add(entrants, options, sources.items[i].text);
        if (sources.items[i].from_folder && is_unwanted(entrants, options)) {
            entrant_close(&entrants->items[--entrants->count]);
        }
    }
    sources_free(&sources);
}

static int count_brains(const Entrants *entrants, int from, int to) {
    int count = 0;
    for (int i = from; i < to; i++) {
        count += entrants->items[i].brains ? entrants->items[i].bot_count : 0;
    }
    return count;
}

// The default brain unless a brain is under test, then the samples or the other brains in turn. A
// rumble's pool has each once, and is the same for any subject.
static void add_usual_opponents(Entrants *entrants, const BattleOptions *options) {
    const bool once = options->mode == RUMBLE;
    const int full = once ? INT32_MAX : entrants->first_opponent + options->game->sides - 1;
    const Brain *tested = entrants->count > 0 && !once ? entrants->items[0].brains : NULL;
    if (once ? !options->robocode : count_brains(entrants, 0, entrants->count) == 0) {
        add(entrants, options, OL_BRAINS[0]->name);
    }
    for (size_t i = 0; options->robocode && i < sizeof SAMPLES / sizeof *SAMPLES; i++) {
        if (entrants->count < full) {
            add(entrants, options, SAMPLES[i]);
        }
    }
    for (int next = 1; !options->robocode && OL_BRAINS[next] && entrants->count < full;) {
        if (!tested || OL_BRAINS[next] != tested->player.brain) {
            add(entrants, options, OL_BRAINS[next]->name);
        }
        next = OL_BRAINS[next + 1] || once ? next + 1 : 1;
    }
}

static void name_robots(Entrants *entrants, const char *adapter_jar) {
#ifdef __linux__
    const char **paths = ol_array(entrants->count, sizeof *paths);
    for (int i = 0; i < entrants->count; i++) {
        paths[i] = entrants->items[i].path;
    }
    OlRobotName *robots = ol_classic_names(adapter_jar, paths, entrants->count);
    for (int i = 0; i < entrants->count; i++) {
        Entrant *entrant = &entrants->items[i];
        if (robots[i].name[0]) {
            ol_copy_name(entrant->name, robots[i].name);
            ol_copy_name(entrant->version, robots[i].version);
        } else if (!entrant->brains) {
            ol_fail(&entrant->problem, "%s: %s", entrant->path, robots[i].refusal.text);
        }
    }
    free(robots);
    free(paths);
#else
    (void)entrants, (void)adapter_jar;
#endif
}

static void require_usable(Entrants *entrants, const BattleOptions *options) {
    const OlGameType *game = options->game;
    for (int i = 0; i < entrants->count; i++) {
        Entrant *entrant = &entrants->items[i];
        if (!entrant->problem.text[0] && game->fixed_sides &&
            entrant->bot_count != game->team_size) {
            ol_fail(&entrant->problem, "%s takes %s, which %s is not", game->name,
                    game->team_size == 1 ? "single bots" : "teams of two", entrant->name);
        }
        if (entrant->problem.text[0] && (options->mode != RUMBLE || entrant->under_test)) {
            ol_die(options->robocode ? EXIT_FAILURE : OL_EXIT_BAD_USAGE, "%s",
                   entrant->problem.text);
        }
    }
    const int opposing = count_brains(entrants, entrants->first_opponent, entrants->count);
    for (int i = 0; options->robocode && i < entrants->count; i++) {
        if (opposing + (i < entrants->first_opponent ? count_brains(entrants, i, i + 1) : 0) > 1) {
            ol_die(OL_EXIT_BAD_USAGE, "classic Robocode takes only one of our brains at a time");
        }
    }
}

static void require_one_battle(const Entrants *entrants, const BattleOptions *options) {
    const int opponents = entrants->count - entrants->first_opponent;
    if (opponents == 0) {
        ol_die(OL_EXIT_BAD_USAGE, "there is no opponent that can play %s", options->game->name);
    }
    if (options->game->fixed_sides && opponents > 1) {
        ol_die(OL_EXIT_BAD_USAGE, "%s takes one opponent, not %d; --rumble plays them in turn",
               options->game->name, opponents);
    }
    const OlRules rules = ol_tank_royale_rules(options->width, options->height);
    const int room = ol_engine_capacity(&rules);
    for (int tested = 0; tested < entrants->first_opponent; tested++) {
        int bots = entrants->items[tested].bot_count;
        for (int i = entrants->first_opponent; i < entrants->count; i++) {
            bots += entrants->items[i].bot_count;
        }
        if (bots > room) {
            ol_die(OL_EXIT_BAD_USAGE,
                   "a battle in this arena takes at most %d bots, not %d; --rumble takes more",
                   room, bots);
        }
    }
}

// Namesakes of different versions need none within a battle, since the statistics number them.
static bool needs_label(const Entrants *entrants, const Entrant *entrant) {
    for (const Entrant *other = entrants->items; other < entrants->items + entrants->count;
         other++) {
        if (strcmp(other->name, entrant->name) == 0 && strcmp(other->path, entrant->path) != 0 &&
            (strcmp(other->version, entrant->version) == 0 ||
             (other->under_test && entrant->under_test))) {
            return true;
        }
    }
    return false;
}

static void give_labels(Entrants *entrants, const BattleOptions *options) {
    entrants->entries = ol_array(entrants->count, sizeof *entrants->entries);
    for (int i = 0; i < entrants->count; i++) {
        const Entrant *entrant = &entrants->items[i];
        entrants->entries[i] =
            (OlEntry){.name = entrant->name, .version = entrant->version, .path = entrant->path};
    }
    ol_label_entries(entrants->entries, entrants->count);
    for (int i = 0; i < entrants->count; i++) {
        Entrant *entrant = &entrants->items[i];
        if (options->mode == RUMBLE || (!entrant->brains && needs_label(entrants, entrant))) {
            ol_copy_name(entrant->label, entrants->entries[i].label);
        } else if (entrant->brains) {
            ol_copy_name(entrant->label, entrant->name);
        }
    }
}

Entrants *entrants_create(const BattleOptions *options, const Programs *programs) {
    Entrants *entrants = ol_array(1, sizeof *entrants);
    add_subjects(entrants, options);
    if (options->operand_count > 0) {
        add_named_opponents(entrants, options);
    } else {
        add_usual_opponents(entrants, options);
    }
    if (options->robocode) {
        name_robots(entrants, programs->adapter_jar);
    }
    require_usable(entrants, options);
    if (options->mode != RUMBLE) {
        require_one_battle(entrants, options);
    }
    give_labels(entrants, options);
    return entrants;
}

void entrants_destroy(Entrants *entrants) {
    while (entrants->count > 0) {
        entrant_close(&entrants->items[--entrants->count]);
    }
    for (int i = 0; i < entrants->lineup_count; i++) {
        ol_lineup_destroy(entrants->lineups[i]);
    }
    free(entrants->lineups);
    free(entrants->entries);
    free(entrants->items);
    free(entrants);
}
