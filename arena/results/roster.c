#include "roster.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

int ol_roster_find_bot(const OlRoster *roster, int id) {
    const int likely = roster->bot_by_id[(unsigned)id % OL_MAX_BOTS];
    if (likely < roster->bot_count && roster->bot_ids[likely] == id) {
        return likely;
    }
    for (int i = 0; i < roster->bot_count; i++) {
        if (roster->bot_ids[i] == id) {
            return i;
        }
    }
    return -1;
}

int ol_roster_find_side(const OlRoster *roster, int id, bool is_team) {
    for (int i = 0; i < roster->side_count; i++) {
        if (roster->side_ids[i] == id && roster->sides[i].is_team == is_team) {
            return i;
        }
    }
    return -1;
}

static bool name_taken(const OlRoster *roster, const char *name) {
    for (int i = 0; i < roster->side_count; i++) {
        if (strcmp(roster->sides[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static int side_of(OlRoster *roster, const OlParticipant *bot) {
    const bool is_team = bot->team_id != OL_NO_TEAM;
    const int id = is_team ? bot->team_id : bot->id;
    const int known = ol_roster_find_side(roster, id, is_team);
    if (known >= 0) {
        return known;
    }
    OlSide side = {.ours = bot->ours, .is_team = is_team};
    const char *name = is_team && bot->team_name[0] ? bot->team_name : bot->name;
    snprintf(side.name, sizeof side.name, "%s", name);
    for (int number = 2; name_taken(roster, side.name); number++) {
        snprintf(side.name, sizeof side.name, "%s (%d)", name, number);
    }
    const char *version = is_team && bot->team_version[0] ? bot->team_version : bot->version;
    snprintf(side.version, sizeof side.version, "%s", version);
    assert(roster->side_count < OL_MAX_BOTS);
    roster->sides[roster->side_count] = side;
    roster->side_ids[roster->side_count] = id;
    return roster->side_count++;
}

void ol_roster_fill(OlRoster *roster, const OlGameRecord *game) {
    memset(roster, 0, sizeof *roster);
    roster->bot_count =
        game->participant_count < OL_MAX_BOTS ? game->participant_count : OL_MAX_BOTS;
    // Ours come first, so that among namesakes they keep the plain name.
    for (int i = 0; i < roster->bot_count; i++) {
        if (game->participants[i].ours) {
            side_of(roster, &game->participants[i]);
        }
    }
    for (int i = 0; i < roster->bot_count; i++) {
        roster->bot_ids[i] = game->participants[i].id;
        roster->bot_by_id[(unsigned)game->participants[i].id % OL_MAX_BOTS] = i;
        roster->bot_sides[i] = side_of(roster, &game->participants[i]);
    }
}
