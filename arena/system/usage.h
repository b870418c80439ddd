// A command's flags as one table, from which come the parsing, the refusals, --help, the manual
// page and the reference in docs/.
#ifndef OUTLAST_ARENA_SYSTEM_USAGE_H
#define OUTLAST_ARENA_SYSTEM_USAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { OL_MOST_REPEATS = 256 };

// The values of a flag that may be repeated.
typedef struct OlTexts {
    const char *items[OL_MOST_REPEATS];
    int count;
} OlTexts;

typedef struct OlSeed {
    uint64_t value;
    bool given;
} OlSeed;

typedef struct OlArenaSize {
    int width, height;
} OlArenaSize;

typedef enum OlFlagKind {
    OL_FLAG_HEADING, // no flag: its `meaning` stands above the rows that follow
    OL_FLAG_SWITCH,
    OL_FLAG_INT,
    OL_FLAG_NUMBER,
    OL_FLAG_TEXT,
    OL_FLAG_TEXTS,
    OL_FLAG_SEED,
    OL_FLAG_ARENA,
} OlFlagKind;

typedef struct OlFlag {
    const char *name;    // without its dashes
    const char *value;   // as --help shows it, such as "FILE"; NULL for a switch
    const char *meaning; // --help adds the default, unless that is 0, negative or NULL
    size_t offset;       // of its field in the command's options
    double min, max;     // of a number
    const char *needs;   // names of flags, between spaces, of which one must be given too
    const char *clashes; // those that must not be
    OlFlagKind kind;
    char letter;   // its short form, or 0
    bool rare;     // for maintainers: only --help=all shows it
    bool for_bots; // it concerns programs, so a command that plays only brains goes without it
} OlFlag;

// Begins a row. The type of the field says how the flag's value is read.
// clang-format off
#define OL_FLAG(Options, field, flag_name, flag_value, flag_meaning)                               \
    .name = (flag_name), .value = (flag_value), .meaning = (flag_meaning),                         \
    .offset = offsetof(Options, field),                                                            \
    .kind = _Generic(((Options *)0)->field, bool: OL_FLAG_SWITCH, int: OL_FLAG_INT,                \
                     double: OL_FLAG_NUMBER, const char *: OL_FLAG_TEXT, OlTexts: OL_FLAG_TEXTS,   \
                     OlSeed: OL_FLAG_SEED, OlArenaSize: OL_FLAG_ARENA)
// clang-format on

typedef struct OlUsage {
    const char *program;
    const char *summary;  // what it does, as in "fights bots, and prints the standings"
    const char *operands; // as --help shows them, such as "FILE..."; NULL if it takes none
    const char *notes;    // paragraphs, one a line, that end --help; or NULL
    const OlFlag *flags;  // end in a zeroed row
    const char *implied;  // the name of a flag that always counts as given, or NULL
    bool only_brains;
} OlUsage;

#endif
