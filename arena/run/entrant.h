// One side of a battle: our brains, a bot's or a team's directory, or a classic robot.
#ifndef OUTLAST_ARENA_ENTRANT_H
#define OUTLAST_ARENA_ENTRANT_H

#include "arena/run/options.h"
#include "arena/venues/tank_royale/bot_directory.h"

typedef struct Brain {
    OlPlayer player;                   // its weights' path is that of the run's own copy
    OlSetting settings[OL_MAX_PARAMS]; // which the player points to
    OlWeights *weights;                // likewise, unless they are a line-up's; or NULL
} Brain;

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

// The side of those bots of a line-up, which must outlive it.
Entrant entrant_of_brains(const BattleOptions *options, const OlEntrant *bots, int count);

// A robot is named after its file until Java has read it.
Entrant entrant_of_robot(const char *path);

Entrant entrant_of_directory(const BattleOptions *options, const char *path);
void entrant_close(Entrant *entrant);

// Changes a side of ours. Ends the process, with the reason, on any other side or a bad change.
void entrant_change(Entrant *entrant, const Changes *changes);

// What is set on a side of ours; nothing for any other.
OlSettings entrant_settings(const Entrant *entrant);

// Whether its program has been edited or rebuilt since the run began.
bool entrant_has_changed(const Entrant *entrant);

// Gives one of its bots the entrant's label, and says whether it is under test.
void label_participant(const Entrant *entrant, OlParticipant *participant);

#endif
