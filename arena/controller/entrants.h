// Who may play in a run: our brains, bots' and teams' directories, and classic robots.
#ifndef OUTLAST_ARENA_ENTRANTS_H
#define OUTLAST_ARENA_ENTRANTS_H

#include "arena/controller/bot_directory.h"
#include "arena/controller/programs.h"
#include "arena/stats/labels.h"

typedef struct Brain {
    OlPlayer player;
    OlSetting settings[OL_MAX_PARAMS]; // which the player points to
} Brain;

// One side of a battle.
typedef struct Entrant {
    char *path; // of its directory or jar, absolute if it exists, or sample.NAME; "" for a brain
    char name[OL_NAME_BYTES], version[OL_NAME_BYTES];
    char label[OL_NAME_BYTES]; // its name in the results; empty for the one that it gives itself
    bool under_test;
    OlError problem; // why it cannot play, or empty; only a rumble starts with such an entrant

    int bot_count;
    Brain *brains;          // one for each bot on a side of ours, or NULL
    BotDirectory directory; // of any other side on Tank Royale
    uint64_t stamp;         // of its files, when the run began
} Entrant;

typedef struct Entrants {
    Entrant *items; // the subject if there is one, then B in an A/B test, then the opponents
    int count, first_opponent;
    OlEntry *entries;   // the same again, with labels that no other has
    OlLineup **lineups; // they own the brains' texts
    int lineup_count;
} Entrants;

// Ends the process, with the reason, if they do not suit the game.
Entrants *entrants_create(const BattleOptions *options, const Programs *programs);
void entrants_destroy(Entrants *entrants);

// Whether its program has been edited or rebuilt since the run began.
bool entrant_has_changed(const Entrant *entrant);

// What is set on a side of ours; nothing for any other.
OlSettings entrant_settings(const Entrant *entrant);

// Gives one of its bots the entrant's label, and says whether it is under test.
void label_participant(const Entrant *entrant, OlParticipant *participant);

#endif
