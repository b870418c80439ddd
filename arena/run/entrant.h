// One side of a battle, at any venue: our brains, a bot's or a team's directory, or a jar.
#ifndef OUTLAST_ARENA_RUN_ENTRANT_H
#define OUTLAST_ARENA_RUN_ENTRANT_H

#include "bot/error.h"
#include "protocol/host/record.h"

#include <outlast/brain.h>

// One bot that is a brain. It borrows its texts and its weights.
typedef struct OlPlayer {
    char name[OL_NAME_BYTES]; // the brain, and what its list sets on it
    const OlBrainType *brain;
    OlSetting settings[OL_MAX_PARAMS];
    int setting_count;
    const OlWeights *weights; // NULL for the built-in ones
    const char *weights_path;
} OlPlayer;

// To a side of brains. It borrows all.
typedef struct OlChanges {
    OlSetting settings[2 * OL_MAX_PARAMS]; // a later one wins
    int setting_count;
    const OlWeights *weights; // or NULL
    const char *weights_path;
} OlChanges;

typedef struct OlEntrant {
    char *path; // of its directory or jar, absolute if it exists, or sample.NAME; "" for brains
    char label[OL_NAME_BYTES]; // its name in the results; empty for the one that it gives itself
    bool under_test;
    bool trusted, awaited;             // by --trust and --wait-for
    const char *location, *submission; // as its OlSource has them
    bool from_folder;
    bool passed_over; // it is from a folder, and not for this run
    int field;        // the --brains list that it is in, from 0

    // For a side that is not brains, the venue fills these in when it admits it.
    char name[OL_NAME_BYTES], version[OL_NAME_BYTES];
    char checksum[OL_NAME_BYTES / 2 + 1]; // of its contents, or empty
    char authors[OL_CAUSE_BYTES];
    int bot_count;
    OlError problem; // why it cannot play, or empty; only a rumble starts with such an entrant
    void *admitted;  // the venue's own

    OlPlayer *brains;         // one for each bot on a side of brains, or NULL
    const OlChanges *changes; // what has been changed on them, or NULL
    uint64_t seed_offset;     // in the simulator, another gives the same brains other luck
} OlEntrant;

// Start from zeroes.
typedef struct OlEntrants {
    OlEntrant *items; // the subject if any, B of an A/B test, the opponents, those passed over
    int count, first_opponent;
    int field_count;
    // What the players borrow.
    void **texts;
    OlWeights **weights;
    int text_count, weights_count;
} OlEntrants;

// Appends a zeroed entrant with a copy of the path. The pointer lasts until the next is added.
OlEntrant *ol_entrants_add(OlEntrants *entrants, const char *path);
void ol_entrants_free(OlEntrants *entrants);

// Both results last as long as the entrants. The weights are NULL if they cannot be loaded.
char *ol_entrants_keep_text(OlEntrants *entrants, const char *text);
const OlWeights *ol_entrants_load_weights(OlEntrants *entrants, const char *path, OlError *error);

// A copy of a side of brains, for ol_entrant_free.
OlEntrant ol_entrant_copy(const OlEntrant *entrant);
void ol_entrant_free(OlEntrant *entrant);

// Changes every bot of a side, and gives it its version. `changes` must outlive it, or be NULL for
// none. False if the side cannot play with them.
bool ol_entrant_change(OlEntrant *entrant, const OlChanges *changes, OlError *error);

static inline OlSettings ol_player_settings(const OlPlayer *player) {
    return (OlSettings){player->settings, player->setting_count};
}

// Gives one of its bots the entrant's label, and says whether it is under test.
void ol_label_participant(const OlEntrant *entrant, OlParticipant *participant);

#endif
