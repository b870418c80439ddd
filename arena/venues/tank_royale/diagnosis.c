#include "arena/venues/tank_royale/diagnosis.h"

#include "arena/system/paths.h"
#include "arena/system/processes.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

typedef enum Weight { NOTHING, WORDS, EXCEPTION, COMPILER_ERROR } Weight;

// A shell adds one when its program is killed, after the program's own last words.
static bool is_signal_name(const char *line) {
    bool found = false;
    for (int number = 1; number <= SIGSYS; number++) {
        const char *name = strsignal(number);
        const size_t length = strlen(name);
        found |= strncmp(line, name, length) == 0 &&
                 (!line[length] || strcmp(line + length, " (core dumped)") == 0);
    }
    return found;
}

// Stack frames and quoted source are indented.
static Weight weight_of(const char *line) {
    if (ol_matches(line, OL_WORDS("*: error*", "*: fatal error*", "error?E0*", "SUMMARY: *"))) {
        return COMPILER_ERROR;
    }
    if (!strchr(" \t", line[0]) &&
        ol_matches(line, OL_WORDS("*Error*", "*Exception*", "error:*", "*ERROR*", "*panic*"))) {
        return EXCEPTION;
    }
    return line[strspn(line, " \t")] && !is_signal_name(line) ? WORDS : NOTHING;
}

// A compiler may begin with a path that is longer than its message.
static const char *without_folders(const char *line) {
    const char *start = line;
    for (const char *at = line; line[0] == '/' && *at && *at != ':'; at++) {
        start = *at == '/' ? at + 1 : start;
    }
    return start;
}

static Weight weigh(const char *text, char clue[OL_CLUE_BYTES]) {
    Weight most = NOTHING;
    clue[0] = '\0';
    while (*text) {
        const size_t length = strcspn(text, "\r\n");
        char line[OL_LOG_SHOWN_BYTES];
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        const Weight weight = weight_of(line);
        if (weight > most || (weight == most && (most == WORDS || most == EXCEPTION))) {
            most = weight;
            snprintf(clue, OL_CLUE_BYTES, "%.*s", OL_CLUE_BYTES - 1,
                     weight == COMPILER_ERROR ? without_folders(line) : line + strspn(line, " \t"));
        }
        text += length + (text[length] != '\0');
    }
    return most;
}

bool ol_find_clue(OlLog *errors, OlLog *output, char clue[OL_CLUE_BYTES]) {
    char text[OL_LOG_TAIL_BYTES + 1];
    char other[OL_CLUE_BYTES];
    const Weight weight = weigh(ol_log_tail(errors, text), clue);
    const Weight other_weight = output ? weigh(ol_log_tail(output, text), other) : NOTHING;
    if (other_weight > weight) {
        memcpy(clue, other, sizeof other);
    }
    return weight > WORDS || other_weight > WORDS;
}

bool ol_find_exception(const char *text, char clue[OL_CLUE_BYTES]) {
    return ol_matches(text, OL_WORDS("*Traceback (most recent call last)*", "*\n\tat *",
                                     "*\n   at *", "*\n    at *")) &&
           weigh(text, clue) != NOTHING;
}

const char *ol_word_exit(int status, char text[OL_CLUE_BYTES]) {
    const int number = status - OL_EXIT_BY_SIGNAL;
    if (number > 0 && number <= SIGSYS) {
        snprintf(text, OL_CLUE_BYTES, "signal %d (%s)", number, strsignal(number));
    } else {
        snprintf(text, OL_CLUE_BYTES, "exit status %d", status);
    }
    return text;
}
