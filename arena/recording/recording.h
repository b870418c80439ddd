// Tank Royale's recording format (.battle.gz): an observer's messages, one a line, in gzip.
#ifndef OUTLAST_ARENA_RECORDING_H
#define OUTLAST_ARENA_RECORDING_H

#include "protocol/host/record.h"

#include <stddef.h>

// Writes one game to one file.
typedef struct OlRecorder OlRecorder;

// Makes the directory if need be. False, with a sentence in `error`, if it takes no new file.
bool ol_can_record(const char *directory, char *error, size_t error_size);

// Creates DIRECTORY/NAME.battle.gz, and the directory if need be. It overwrites nothing: a name
// that is taken becomes NAME-2 and so on. NULL, with a sentence in `error`, if it cannot.
OlRecorder *ol_recorder_open(const char *directory, const char *name, char *error,
                             size_t error_size);
OlRecordSink ol_recorder_sink(OlRecorder *recorder);

// Frees the recorder; accepts NULL. False, with a sentence in `error`, if any write failed.
bool ol_recorder_close(OlRecorder *recorder, char *error, size_t error_size);

// Feeds a recording, ours or the official recorder's, to a sink, whose calls may be NULL. A game
// that was aborted has no game_ended. False, with a sentence in `error`, if the file is unreadable,
// damaged or no recording; the sink has then had all that came before the damage.
bool ol_recording_read(const char *path, OlRecordSink sink, char *error, size_t error_size);

#endif
