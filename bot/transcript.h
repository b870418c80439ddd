// The file of --record and --replay: a JSON header, then one line for each thing that happened.
#ifndef OUTLAST_BOT_TRANSCRIPT_H
#define OUTLAST_BOT_TRANSCRIPT_H

#include "bot/brain_config.h"

#define OL_TRANSCRIPT_FORMAT "outlast-conversation"
enum { OL_TRANSCRIPT_VERSION = 1 };

// A line's first character.
typedef enum OlEntryType {
    OL_ENTRY_RESTARTED = '+', // the connection ended, and what follows is another
    OL_ENTRY_RECEIVED = '<',  // then the message
    OL_ENTRY_SENT = '>',      // then the message
    OL_ENTRY_OVERSIZED = '!',
} OlEntryType;

typedef struct OlTranscript {
    FILE *file;
    char path[OL_PATH_BYTES];
} OlTranscript;

// If that file exists, it says so and takes a numbered name: game-2.txt for game.txt.
bool ol_transcript_open(OlTranscript *transcript, const char *path, const OlBrainConfig *brain,
                        OlError *error);

// Both accept NULL. An entry is written out at once, since the brain may crash on it and the booter
// kills without warning. When the disk is full they warn once and stop recording: the game goes on.
void ol_transcript_add(OlTranscript *transcript, OlEntryType type, const char *text, size_t length);
void ol_transcript_close(OlTranscript *transcript);

#endif
