#include "lineup.h"

#include "arena/common/arguments.h"
#include "arena/common/memory.h"
#include "strategy/brains/catalogue.h"
#include "strategy/core/settings.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const OlBrainType *ol_require_brain(const char *name) {
    const OlBrainType *brain = ol_find_brain(name);
    if (brain) {
        return brain;
    }
    char known[256] = "";
    for (int i = 0; OL_BRAINS[i]; i++) {
        const size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", OL_BRAINS[i]->name);
    }
    ol_die(OL_EXIT_BAD_USAGE, "there is no brain \"%s\"; the brains are %s", name, known);
}

OlSetting ol_require_setting(char *text) {
    OlSetting items[OL_MAX_PARAMS];
    int count = 0;
    char error[512];
    if (!ol_settings_parse(items, &count, text, error, sizeof error)) {
        ol_die(OL_EXIT_BAD_USAGE, "%s", error);
    }
    return items[0];
}

void ol_require_sound(OlPlayer player) {
    char error[512];
    if (!ol_brain_check(player.brain, player.settings, error, sizeof error)) {
        ol_die(OL_EXIT_BAD_USAGE, "%s", error);
    }
}

static OlEntrant *add_entrant(OlLineup *lineup) {
    if (lineup->count == OL_MAX_BOTS) {
        ol_die(OL_EXIT_BAD_USAGE, "a game holds at most %d bots", OL_MAX_BOTS);
    }
    return &lineup->entrants[lineup->count++];
}

static void add_bot(OlLineup *lineup, char *text) {
    OlEntrant *entrant = add_entrant(lineup);
    snprintf(entrant->name, sizeof entrant->name, "%s", text);
    entrant->player.brain = ol_require_brain(strsep(&text, ":"));
    entrant->player.settings.items = lineup->settings + lineup->setting_count;
    while (text) {
        lineup->settings[lineup->setting_count++] = ol_require_setting(strsep(&text, ":"));
        entrant->player.settings.count++;
    }
    ol_require_sound(entrant->player);
}

// Makes a side of the entrants from `first` on, and then more sides like it.
static void close_side(OlLineup *lineup, int first, const char *name, int team_size, int copies) {
    const bool lone = lineup->count - first == 1;
    for (int i = 1; lone && i < team_size; i++) {
        *add_entrant(lineup) = lineup->entrants[first];
    }
    const int size = lineup->count - first;
    for (int i = 0; i < size * copies; i++) {
        OlEntrant *entrant = i < size ? &lineup->entrants[first + i] : add_entrant(lineup);
        *entrant = lineup->entrants[first + i % size];
        entrant->side = lineup->side_count + i / size;
        snprintf(entrant->team_name, sizeof entrant->team_name, "%s", size > 1 ? name : "");
    }
    lineup->side_count += copies;
}

static void add_side(OlLineup *lineup, char *text, const OlGameType *game) {
    text += strspn(text, " ");
    int copies = 1;
    char *colon = strrchr(text, ':');
    if (colon && !strchr(colon, '=') && !isalpha((unsigned char)colon[1])) {
        copies = ol_argument_int("the count after a colon", colon + 1, 1, OL_MAX_BOTS);
        *colon = '\0';
    }
    char name[OL_NAME_BYTES];
    snprintf(name, sizeof name, "%s", text);
    const int first = lineup->count;
    while (text) {
        add_bot(lineup, strsep(&text, "+"));
    }
    close_side(lineup, first, name, game->team_size, copies);
}

// The default brain, and then the others in turn.
static void add_catalogue(OlLineup *lineup, const OlGameType *game) {
    for (int next = 0; OL_BRAINS[next] && lineup->side_count < game->sides;) {
        char name[OL_NAME_BYTES];
        snprintf(name, sizeof name, "%s", OL_BRAINS[next]->name);
        add_side(lineup, name, game);
        next = OL_BRAINS[next + 1] ? next + 1 : 1;
    }
}

static void require_fit(const OlLineup *lineup, const OlGameType *game) {
    if (lineup->side_count < 2) {
        ol_die(OL_EXIT_BAD_USAGE, "--brains needs at least two sides, as in minrisk,gruwel:9");
    }
    bool fits = lineup->side_count == game->sides && lineup->count == game->sides * game->team_size;
    for (int i = 0; i < lineup->count; i++) {
        fits = fits && lineup->entrants[i].side == i / game->team_size;
    }
    if (game->fixed_sides && !fits) {
        ol_die(OL_EXIT_BAD_USAGE, "%s is for %d sides of %d; --brains has %d bots on %d sides",
               game->name, game->sides, game->team_size, lineup->count, lineup->side_count);
    }
}

OlLineup *ol_lineup_parse(const char *list, const OlGameType *game) {
    OlLineup *lineup = ol_array(1, sizeof *lineup);
    lineup->text = ol_must(strdup(list ? list : ""));
    lineup->settings = ol_array((int)strlen(lineup->text), sizeof *lineup->settings);
    if (!list) {
        add_catalogue(lineup, game);
    }
    for (char *rest = list ? lineup->text : NULL; rest;) {
        add_side(lineup, strsep(&rest, ","), game);
    }
    return lineup;
}

OlLineup *ol_lineup_create(const char *list, const OlGameType *game) {
    OlLineup *lineup = ol_lineup_parse(list, game);
    require_fit(lineup, game);
    return lineup;
}

void ol_lineup_destroy(OlLineup *lineup) {
    if (lineup) {
        free(lineup->text);
        free(lineup->settings);
        free(lineup);
    }
}
