// Tank Royale's recording format (.battle.gz): an observer's messages, one a line, in gzip.
#ifndef OUTLAST_ARENA_RECORDING_H
#define OUTLAST_ARENA_RECORDING_H

#include "bot/error.h"
#include "protocol/host/record.h"

// Writes one game to one file.
typedef struct OlRecorder OlRecorder;

// Makes the directory if need be. False, with a sentence in `error`, if it takes no new file.
bool ol_can_record(const char *directory, OlError *error);

// Creates DIRECTORY/NAME.battle.gz, and the directory if need be. It overwrites nothing: a name
// that is taken becomes NAME-2 and so on. NULL, with a sentence in `error`, if it cannot.
OlRecorder *ol_recorder_open(const char *directory, const char *name, OlError *error);
OlRecordSink ol_recorder_sink(OlRecorder *recorder);
const char *ol_recorder_path(const OlRecorder *recorder); // lasts until it is closed

// Frees the recorder; accepts NULL. False, with a sentence in `error`, if any write failed.
bool ol_recorder_close(OlRecorder *recorder, OlError *error);

// Whether the path has a recording's name, or is a regular file that begins as one does.
bool ol_is_recording(const char *path);

// Feeds every game in a recording, ours or the official recorder's, to a sink, whose calls may be
// NULL. Each game has its own game_started, ids and rules. One that was aborted or cut off has no
// game_ended, and one whose start is missing has a `joined_round`. False, with a sentence in
// `error`, if the file is unreadable, damaged or no recording; the sink has then had all that came
// before the damage.
bool ol_recording_read_games(const char *path, OlRecordSink sink, OlError *error);

// The same, much faster, without the turns.
bool ol_recording_read_results(const char *path, OlRecordSink sink, OlError *error);

// The same for a sink that takes one game from its start: a second game, or a missing start, is an
// error.
bool ol_recording_read(const char *path, OlRecordSink sink, OlError *error);

#endif
