// The sides of a game, bots or whole teams, each under a name that no other has.
#ifndef OUTLAST_ARENA_ROSTER_H
#define OUTLAST_ARENA_ROSTER_H

#include "protocol/host/record.h"

enum { OL_LABEL_BYTES = OL_NAME_BYTES + 16 };

typedef struct OlSide {
    char name[OL_LABEL_BYTES];
    char version[OL_NAME_BYTES];
    bool ours, is_team;
    char checksum[OL_NAME_BYTES / 2 + 1]; // of its contents, or ""
} OlSide;

typedef struct OlRoster {
    OlSide sides[OL_MAX_BOTS];
    int side_ids[OL_MAX_BOTS]; // the team's id or the bot's, as in an OlScore
    int side_count;
    int bot_ids[OL_MAX_BOTS]; // in the order of the participants
    int bot_sides[OL_MAX_BOTS];
    int bot_count;
    int bot_by_id[OL_MAX_BOTS]; // a shortcut, indexed by the id's low bits
} OlRoster;

void ol_roster_fill(OlRoster *roster, const OlGameRecord *game);

// Each returns an index, or -1 for a stranger.
int ol_roster_find_bot(const OlRoster *roster, int id);
int ol_roster_find_side(const OlRoster *roster, int id, bool is_team);

#endif
