#include "entering.h"

#include "arena/engine/engine.h"
#include "arena/results/rumble.h"
#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "brains.h"
#include "lineup.h"
#include "protocol/host/parts.h"
#include "sources.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static OlError error; // every step here ends the command if it fails

static void require(bool sound) {
    if (!sound) {
        ol_die(OL_EXIT_BAD_USAGE, "%s", error.text);
    }
}

static void add(OlRun *run, const char *text, int team_size) {
    if (ol_names_brain(text)) {
        require(ol_add_brains(&run->entrants, text, team_size, &error));
        return;
    }
    char *absolute = realpath(text, NULL);
    OlEntrant *entrant = ol_entrants_add(&run->entrants, absolute ? absolute : text);
    const char *slash = strrchr(entrant->path, '/');
    ol_copy_name(entrant->name, slash && slash[1] ? slash + 1 : text);
    entrant->bot_count = 1;
    free(absolute);
}

static OlEntrant *add_source(OlRun *run, const OlSource *source, int team_size) {
    add(run, source->text, team_size);
    OlEntrant *entrant = &run->entrants.items[run->entrants.count - 1];
    entrant->location = source->location;
    entrant->submission = source->submission;
    return entrant;
}

// A word that is no file was probably meant for a brain, and the message then lists them.
static void check_spelling(const OlRun *run, const char *argument) {
    if (!run->venue->samples && !ol_names_brain(argument) && !strchr(argument, '/') &&
        access(argument, F_OK) != 0) {
        require(ol_brain_named(argument, &error));
    }
}

// Adds the sides of one --brains, or all but the first if that is the subject.
static void add_field(OlRun *run, int field, bool has_subject) {
    OlEntrants *entrants = &run->entrants;
    const int first = entrants->count;
    require(ol_add_brains(entrants, run->options->fields.items[field],
                          run->options->game->team_size, &error));
    if (has_subject) {
        if (strcmp(entrants->items[first].name, entrants->items[0].name) != 0) {
            ol_die(OL_EXIT_BAD_USAGE, "every --brains must begin with the same brain under test");
        }
        ol_entrant_free(&entrants->items[first]);
        memmove(&entrants->items[first], &entrants->items[first + 1],
                (size_t)(--entrants->count - first) * sizeof(OlEntrant));
    }
    for (int i = first; i < entrants->count; i++) {
        entrants->items[i].field = field;
    }
}

// With a NULL text, it is the first side of --brains, or else the first brain.
static void add_tested(OlRun *run, const char *text, int team_size, const OlChanges *changes) {
    OlEntrants *entrants = &run->entrants;
    const int first = entrants->count;
    if (text) {
        check_spelling(run, text);
        OlSources sources = {.owner = entrants};
        if (!ol_sources_add_folder(&sources, text, run->venue)) {
            add(run, text, team_size);
        }
        for (int i = 0; i < sources.count; i++) {
            if (!sources.items[i].reason) {
                add_source(run, &sources.items[i], team_size);
            }
        }
        free(sources.items);
    } else {
        const OlTexts *fields = &run->options->fields;
        require(ol_add_brains(entrants, fields->count ? fields->items[0] : ol_known_brain(0)->name,
                              team_size, &error));
    }
    while (entrants->count > first + 1) {
        require(!text ||
                ol_fail(&error, "%s is more than one side, so it cannot be under test", text));
        ol_entrant_free(&entrants->items[--entrants->count]);
    }
    entrants->items[first].under_test = true;
    entrants->first_opponent = entrants->count;
    require(ol_entrant_change(&entrants->items[first], changes, &error));
}

// A directory may have "=" in its path, and so may a brain with its parameters.
static bool is_change(const char *text) {
    return text[strcspn(text, "=:/")] == '=' && access(text, F_OK) != 0;
}

// Another bot as B plays as it is; the same one starts from what --set and --weights gave it.
static void add_challenger(OlRun *run, const char *subject) {
    static OlChanges changes;
    const OlTexts *ab = &run->options->ab;
    const char *other = NULL;
    for (int i = 0; i < ab->count; i++) {
        if (!is_change(ab->items[i])) {
            require(!other || ol_fail(&error, "--ab takes one bot; --rumble ranks several"));
            other = ab->items[i];
        }
    }
    const OlEntrant *a = &run->entrants.items[0];
    changes = other ? (OlChanges){0} : *a->changes;
    for (int i = 0, first = changes.setting_count; i < ab->count; i++) {
        require(!is_change(ab->items[i]) ||
                ol_add_change(&run->entrants, &changes, first, ab->items[i], &error));
    }
    add_tested(run, other ? other : subject,
               a->brains ? a->bot_count : run->options->game->team_size, &changes);
}

// Returns whether the subject is the first of --brains.
static bool add_subjects(OlRun *run) {
    static OlChanges changes;
    const OlRunOptions *options = run->options;
    require(!options->brain || ol_brain_named(options->brain, &error));
    const char *subject = options->brain ? options->brain : options->subject;
    for (int i = 0; i < options->settings.count; i++) {
        require(ol_add_change(&run->entrants, &changes, 0, options->settings.items[i], &error));
    }
    if (options->weights) {
        changes.weights_path = options->weights;
        changes.weights = ol_entrants_load_weights(&run->entrants, options->weights, &error);
        require(changes.weights);
    }
    if (options->rumble && !subject && !changes.setting_count && !changes.weights) {
        return false;
    }
    add_tested(run, subject, options->game->team_size, &changes);
    if (options->ab.count > 0) {
        add_challenger(run, subject);
    }
    return !subject;
}

static bool is_tested(const OlEntrants *entrants, const char *path) {
    bool found = false;
    for (int i = 0; i < entrants->first_opponent; i++) {
        found |= strcmp(entrants->items[i].path, path) == 0;
    }
    return found;
}

// A folder may hold the bots under test. A rumble keeps them, so that its line-ups are the same for
// any subject.
static void add_named_opponents(OlRun *run) {
    const OlRunOptions *options = run->options;
    OlEntrants *entrants = &run->entrants;
    OlSources sources = {.owner = entrants};
    for (int i = 0; i < options->operand_count; i++) {
        check_spelling(run, options->operands[i]);
        ol_sources_add(&sources, options->operands[i], run->venue);
    }
    for (const OlSource *source = sources.items; source < sources.items + sources.count; source++) {
        OlEntrant *entrant = add_source(run, source, options->game->team_size);
        entrant->from_folder = source->from_folder;
        if (source->from_folder && !options->rumble && is_tested(entrants, entrant->path)) {
            ol_entrant_free(&entrants->items[--entrants->count]);
        } else if (source->reason) {
            entrant->passed_over = true;
            ol_fail(&entrant->problem, "%s", source->reason);
        }
    }
    free(sources.items);
}

// The first brain unless a brain is under test, then the samples or the other brains in turn. A
// rumble's pool has each once, and is the same for any subject.
static void add_usual_opponents(OlRun *run) {
    const OlEntrants *entrants = &run->entrants;
    const OlGameType *game = run->options->game;
    const char *const *samples = game->team_size == 1 ? run->venue->samples : NULL;
    const bool once = run->options->rumble;
    const int full = once ? INT32_MAX : entrants->first_opponent + game->sides - 1;
    const OlPlayer *tested = entrants->count > 0 && !once ? entrants->items[0].brains : NULL;
    if (once ? !samples : !tested && !entrants->items[entrants->count - 1].brains) {
        add(run, ol_known_brain(0)->name, game->team_size);
    }
    for (int i = 0; samples && samples[i] && entrants->count < full; i++) {
        add(run, samples[i], game->team_size);
    }
    for (int next = 1; !samples && ol_known_brain(next) && entrants->count < full;) {
        if (!tested || ol_known_brain(next) != tested->brain) {
            add(run, ol_known_brain(next)->name, game->team_size);
        }
        next = ol_known_brain(next + 1) || once ? next + 1 : 1;
    }
}

// Each of the paths is an entrant's, or that of a folder above it.
static void mark_entrants(OlEntrants *entrants, const char *flag, const OlTexts *paths,
                          size_t mark) {
    for (int i = 0; i < paths->count; i++) {
        char *path = realpath(paths->items[i], NULL);
        const size_t length = path ? strlen(path) : 0;
        bool found = false;
        for (OlEntrant *it = entrants->items; path && it < entrants->items + entrants->count;
             it++) {
            if (strncmp(it->path, path, length) == 0 && strchr("/", it->path[length])) {
                found = *(bool *)((char *)it + mark) = true;
            }
        }
        free(path);
        require(found ||
                ol_fail(&error, "%s %s: that is none of the run's bots", flag, paths->items[i]));
    }
}

// Before the venue reads any of them.
static void require_few(const OlEntrants *entrants) {
    int count = 0;
    for (int i = 0; i < entrants->count; i++) {
        count += !entrants->items[i].passed_over;
    }
    require(count <= OL_MAX_POOL ||
            ol_fail(&error, "a rumble takes from 2 to %d bots, not %d", OL_MAX_POOL, count));
}

// A folder may hold both teams and lone bots.
static void check_fit(const OlRun *run, OlEntrant *entrant) {
    const OlGameType *game = run->options->game;
    if (!entrant->problem.text[0] && entrant->bot_count != game->team_size &&
        (game->fixed_sides || entrant->from_folder)) {
        entrant->passed_over = entrant->from_folder;
        ol_fail(&entrant->problem,
                game->team_size == 1 ? "%s takes single bots, which %s is not"
                                     : "%s takes teams, which %s is not: a team here has %d bots",
                game->name, entrant->name, game->team_size);
    }
    if (entrant->passed_over) {
        ol_print_line(stderr, "Passing over %s: %s", entrant->path, entrant->problem.text);
    } else if (entrant->problem.text[0] && (!run->options->rumble || entrant->under_test)) {
        ol_die(run->options->robocode ? EXIT_FAILURE : OL_EXIT_BAD_USAGE, "%s",
               entrant->problem.text);
    }
}

static void put_passed_over_last(OlEntrants *entrants) {
    OlEntrant *sorted = ol_array(entrants->count, sizeof *sorted), *next = sorted;
    for (int last = 0; last < 2; last++) {
        for (int i = 0; i < entrants->count; i++) {
            if (entrants->items[i].passed_over == last) {
                *next++ = entrants->items[i];
            }
        }
    }
    memcpy(entrants->items, sorted, (size_t)entrants->count * sizeof *sorted);
    free(sorted);
}

static void require_one_battle(const OlRun *run, const OlEntrant *tested, int field) {
    const OlGameType *game = run->options->game;
    const OlEntrants *entrants = &run->entrants;
    int opponents = 0, bots = tested->bot_count;
    for (int i = entrants->first_opponent; i < entrants->count; i++) {
        const bool plays = entrants->items[i].field == field && !entrants->items[i].passed_over;
        opponents += plays;
        bots += plays ? entrants->items[i].bot_count : 0;
    }
    const int room = ol_engine_capacity(&run->options->rules);
    if (opponents == 0) {
        ol_die(OL_EXIT_BAD_USAGE, "there is no opponent that can play %s", game->name);
    } else if (game->fixed_sides && opponents > 1) {
        ol_die(OL_EXIT_BAD_USAGE, "%s takes one opponent, not %d; --rumble plays them in turn",
               game->name, opponents);
    } else if (bots > room) {
        ol_die(OL_EXIT_BAD_USAGE,
               "a battle in this arena takes at most %d bots, not %d; --rumble takes more", room,
               bots);
    }
}

OlEntry *ol_list_entries(const OlEntrants *entrants) {
    OlEntry *entries = ol_array(entrants->count, sizeof *entries);
    for (int i = 0; i < entrants->count; i++) {
        const OlEntrant *entrant = &entrants->items[i];
        // By its path, so that it changes no player's label.
        entries[i] = (OlEntry){.name = entrant->passed_over ? entrant->path : entrant->name,
                               .version = entrant->version,
                               .path = entrant->path,
                               .authors = entrant->authors,
                               .checksum = entrant->checksum,
                               .passed_over = entrant->passed_over};
    }
    ol_label_entries(entries, entrants->count);
    return entries;
}

// Namesakes of different versions need none within a battle, since the statistics number them.
static bool needs_label(const OlEntrants *entrants, const OlEntrant *entrant) {
    for (const OlEntrant *other = entrants->items; other < entrants->items + entrants->count;
         other++) {
        if (strcmp(other->name, entrant->name) == 0 && strcmp(other->path, entrant->path) != 0 &&
            (strcmp(other->version, entrant->version) == 0 ||
             (other->under_test && entrant->under_test))) {
            return true;
        }
    }
    return false;
}

static void give_labels(OlEntrants *entrants, bool to_all) {
    OlEntry *entries = ol_list_entries(entrants);
    for (int i = 0; i < entrants->count; i++) {
        OlEntrant *entrant = &entrants->items[i];
        if (to_all || (!entrant->brains && needs_label(entrants, entrant))) {
            ol_copy_name(entrant->label, entries[i].label);
        } else if (entrant->brains) {
            ol_copy_name(entrant->label, entrant->name);
        }
    }
    free(entries);
}

void ol_enter(OlRun *run) {
    const OlRunOptions *options = run->options;
    OlEntrants *entrants = &run->entrants;
    const bool subject_is_listed = add_subjects(run);
    if (options->parameters) {
        return;
    }
    entrants->field_count = options->fields.count ? options->fields.count : 1;
    for (int field = 0; field < options->fields.count; field++) {
        add_field(run, field, subject_is_listed);
    }
    if (options->operand_count > 0) {
        add_named_opponents(run);
    } else if (options->fields.count == 0) {
        add_usual_opponents(run);
    }
    require_few(entrants);
    mark_entrants(entrants, "--trust", &options->trusted, offsetof(OlEntrant, trusted));
    mark_entrants(entrants, "--wait-for", &options->awaited, offsetof(OlEntrant, awaited));
    run->venue->admit(run);
    for (int i = 0; i < entrants->count; i++) {
        check_fit(run, &entrants->items[i]);
    }
    put_passed_over_last(entrants);
    for (int i = 0; !options->rumble && i < entrants->first_opponent * entrants->field_count; i++) {
        require_one_battle(run, &entrants->items[i / entrants->field_count],
                           i % entrants->field_count);
    }
    give_labels(entrants, options->rumble);
}

void ol_dismiss(OlRun *run) {
    for (int i = 0; run->venue->dismiss && i < run->entrants.count; i++) {
        run->venue->dismiss(&run->entrants.items[i]);
    }
    ol_entrants_free(&run->entrants);
}
