// Sides of brains, as a list such as "minrisk,gruwel:3,meteor+meteor" names them.
#ifndef OUTLAST_ARENA_RUN_LINEUP_H
#define OUTLAST_ARENA_RUN_LINEUP_H

#include "battle.h"

// Appends an entrant for each side. Commas separate the sides and "+" joins a team. A bot is BRAIN,
// then any ":KEY=VALUE" and ":weights=FILE"; a side that ends in ":N" plays N times. A lone bot
// stands for a team of `team_size`. False on a bad list.
bool ol_add_brains(OlEntrants *entrants, const char *list, int team_size, OlError *error);

// A battle of all the entrants, with the first under test. It borrows them.
OlBattle ol_battle_of_all(OlEntrants *entrants, int rounds, uint64_t seed);

// Whether the text is such a list and not a path. A brain's name wins over a directory of that
// name, which can be given as ./NAME.
bool ol_names_brain(const char *text);

// Adds a "KEY=VALUE" or a "weights=FILE" to the changes. It replaces one with the same key, among
// those from `first` on. False on a bad one.
bool ol_add_change(OlEntrants *entrants, OlChanges *changes, int first, const char *text,
                   OlError *error);

#endif
