// Turns the host's messages into the record of a game, as every venue yields it.
#ifndef OUTLAST_ARENA_CLASSIC_CHRONICLE_H
#define OUTLAST_ARENA_CLASSIC_CHRONICLE_H

#include "arena/classic/snapshot.h"
#include "protocol/host/record.h"

// Start with zeroes, and fill in the first three.
typedef struct OlChronicle {
    OlRecordSink sink;
    OlGameRecord game;    // without its participants
    const char *our_name; // of the first seat; NULL if no seat is ours

    OlParticipant participants[OL_MAX_BOTS];
    OlScore scores[OL_MAX_BOTS];
    OlResults results; // of the last round decided
    OlSnapshot snapshots[2];
    int snapshot_count; // so far: the two above take turns
    OlClassicEvents events;
    OlBullet bullets[OL_CLASSIC_MAX_BULLETS];
} OlChronicle;

// Takes a name, a snapshot, scores or the battle's end. False if it is none, or malformed.
bool ol_chronicle_add(OlChronicle *chronicle, OlClassicMessage message);

#endif
