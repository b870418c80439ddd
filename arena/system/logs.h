// What a child prints. It is read as it comes, so the child never waits, and kept up to a limit.
#ifndef OUTLAST_ARENA_LOGS_H
#define OUTLAST_ARENA_LOGS_H

#include <stddef.h>

enum {
    OL_LOG_FILE_BYTES = 4 << 20, // the start of the text, which a file keeps
    OL_LOG_TAIL_BYTES = 16000,   // its end, which is always kept
    OL_LOG_SHOWN_BYTES = 2000,   // of that end, as it is shown and as a file gets it
};

typedef struct OlLog OlLog;

// With a directory, the text also goes to DIRECTORY/NAME.EXTENSION, which is made when there is
// any. A file that cannot be written gets a warning.
OlLog *ol_log_create(const char *directory, const char *name, const char *extension);

// Call it after the child has ended. Accepts NULL.
void ol_log_destroy(OlLog *log);

// The descriptor for the child to write to. The log owns it, and reads it on a thread.
int ol_log_pipe(OlLog *log);

void ol_log_add(OlLog *log, const char *text, size_t size);

// Adds each line of a bot's console text, after its round and turn.
void ol_log_add_console(OlLog *log, int round, int turn, const char *text, size_t size);

// Copies the end of the text, and returns the copy.
char *ol_log_tail(OlLog *log, char tail[OL_LOG_TAIL_BYTES + 1]);

// Copies the end of the text, indented, to the standard error.
void ol_log_show(OlLog *log);

// The last line that is not blank, cut to fit, or "".
void ol_log_last_line(OlLog *log, char *line, size_t size);

#endif
