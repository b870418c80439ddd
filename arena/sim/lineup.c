#include "lineup.h"

#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "bot/weights_file.h"
#include "protocol/host/parts.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static OlEntrant *add_entrant(OlLineup *lineup) {
    if (lineup->count == OL_MAX_BOTS) {
        ol_die(OL_EXIT_BAD_USAGE, "a game holds at most %d bots", OL_MAX_BOTS);
    }
    return &lineup->entrants[lineup->count++];
}

static void add_bot(OlLineup *lineup, char *text) {
    OlEntrant *entrant = add_entrant(lineup);
    ol_copy_name(entrant->name, text);
    OlPlayer *player = &entrant->player;
    OlSetting *settings = lineup->settings + lineup->setting_count;
    *player = (OlPlayer){.brain = ol_require_brain(strsep(&text, ":")), .settings.items = settings};
    while (text) {
        char *part = strsep(&text, ":");
        if (ol_weights_path_in(part)) {
            player->weights_path = ol_weights_path_in(part);
        } else {
            ol_require_setting(settings, &player->settings.count, part);
        }
    }
    lineup->setting_count += player->settings.count;
    if (player->weights_path) {
        player->weights = lineup->weights[lineup->weights_count++] =
            ol_require_weights(player->weights_path);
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
    ol_copy_name(name, text);
    const int first = lineup->count;
    while (text) {
        add_bot(lineup, strsep(&text, "+"));
    }
    close_side(lineup, first, name, game->team_size, copies);
}

// The default brain, and then the others in turn.
static void add_known_brains(OlLineup *lineup, const OlGameType *game) {
    for (int next = 0; ol_known_brain(next) && lineup->side_count < game->sides;) {
        char name[OL_NAME_BYTES];
        snprintf(name, sizeof name, "%s", ol_known_brain(next)->name);
        add_side(lineup, name, game);
        next = ol_known_brain(next + 1) ? next + 1 : 1;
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
        add_known_brains(lineup, game);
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
        for (int i = 0; i < lineup->weights_count; i++) {
            ol_weights_free(lineup->weights[i]);
        }
        free(lineup->text);
        free(lineup->settings);
        free(lineup);
    }
}
