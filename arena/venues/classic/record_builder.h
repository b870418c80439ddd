// Turns the host's messages into the record of a game, as every venue yields it.
#ifndef OUTLAST_ARENA_CLASSIC_RECORD_BUILDER_H
#define OUTLAST_ARENA_CLASSIC_RECORD_BUILDER_H

#include "arena/venues/classic/snapshot.h"
#include "protocol/host/record.h"

// Start with zeroes, and fill in the first three.
typedef struct OlRecordBuilder {
    OlRecordSink sink;
    OlGameRecord game;
    OlParticipant participants[OL_MAX_BOTS]; // the game's, without their names

    int named; // participants so far
    OlScore scores[OL_MAX_BOTS];
    OlResults results; // of the last round decided
    OlSnapshot snapshots[2];
    int snapshot_count; // so far: the two above take turns
    OlClassicEvents events;
    OlBullet bullets[OL_CLASSIC_MAX_BULLETS];
} OlRecordBuilder;

// Takes a name, a snapshot, scores or the battle's end. False if it is none, or malformed.
bool ol_record_builder_add(OlRecordBuilder *builder, OlClassicMessage message);

// The newest snapshot.
const OlSnapshot *ol_record_builder_last(const OlRecordBuilder *builder);

#endif
