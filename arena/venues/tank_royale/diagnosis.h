// What a program's output and exit status say about why it failed.
#ifndef OUTLAST_ARENA_DIAGNOSIS_H
#define OUTLAST_ARENA_DIAGNOSIS_H

#include "arena/system/logs.h"

#include <stdbool.h>

enum { OL_CLUE_BYTES = 240 };

// The line that an author needs most: a compiler's first error, else the last exception, else the
// last words, else "". True for the first two. `output` may be NULL, and counts after `errors`.
bool ol_find_clue(OlLog *errors, OlLog *output, char clue[OL_CLUE_BYTES]);

// The same for a text of Python, Java, .NET or Node.js. False unless it holds a stack trace.
bool ol_find_exception(const char *text, char clue[OL_CLUE_BYTES]);

// Such as "exit status 1" or "signal 11 (Segmentation fault)", for a status as a shell gives it.
const char *ol_word_exit(int status, char text[OL_CLUE_BYTES]);

#endif
