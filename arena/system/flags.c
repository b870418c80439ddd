#include "flags.h"

#include "arguments.h"
#include "help.h"

#include <assert.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What getopt returns: a letter, or one of these.
enum { MOST_FLAGS = 64, FIRST_ROW = 256, HELP = FIRST_ROW + MOST_FLAGS, VERSION };
enum { LEAST_ARENA = 400, GREATEST_ARENA = 5000, NAME_BYTES = 32 };

typedef struct Given {
    const char *names[MOST_FLAGS + 1]; // by row, and then the implied flag; NULL if not given
} Given;

static OlArenaSize read_arena(const char *flag, const char *text) {
    const char *cross = strchr(text, 'x');
    if (!cross) {
        ol_die(OL_EXIT_BAD_USAGE, "%s takes a size such as 1200x800, not \"%s\"", flag, text);
    }
    char width[NAME_BYTES];
    snprintf(width, sizeof width, "%.*s", (int)(cross - text), text);
    return (OlArenaSize){ol_argument_int(flag, width, LEAST_ARENA, GREATEST_ARENA),
                         ol_argument_int(flag, cross + 1, LEAST_ARENA, GREATEST_ARENA)};
}

static void add_text(OlTexts *texts, const char *flag, const char *text) {
    if (texts->count == OL_MOST_REPEATS) {
        ol_die(OL_EXIT_BAD_USAGE, "%s can be given at most %d times", flag, OL_MOST_REPEATS);
    }
    texts->items[texts->count++] = text;
}

static void store(const OlFlag *flag, void *field, const char *text) {
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "--%s", flag->name);
    switch (flag->kind) {
    case OL_FLAG_INT:
        *(int *)field = ol_argument_int(name, text, (int)flag->min, (int)flag->max);
        break;
    case OL_FLAG_NUMBER:
        *(double *)field = ol_argument_number(name, text, flag->min, flag->max);
        break;
    case OL_FLAG_TEXT:
        *(const char **)field = text;
        break;
    case OL_FLAG_TEXTS:
        add_text(field, name, text);
        break;
    case OL_FLAG_SEED:
        *(OlSeed *)field = (OlSeed){ol_argument_seed(name, text), true};
        break;
    case OL_FLAG_ARENA:
        *(OlArenaSize *)field = read_arena(name, text);
        break;
    default:
        *(bool *)field = true;
    }
}

// One of the names in the list that was given, other than `own`; or NULL.
static const char *find_given(const Given *given, const char *list, const char *own) {
    for (int i = 0; list && i <= MOST_FLAGS; i++) {
        const char *name = given->names[i];
        if (name && name != own && ol_lists_name(list, name)) {
            return name;
        }
    }
    return NULL;
}

static void check_company(const OlUsage *usage, const Given *given) {
    for (const OlFlag *flag = usage->flags; flag->meaning; flag++) {
        if (!given->names[flag - usage->flags]) {
            continue;
        }
        const char *clash = find_given(given, flag->clashes, flag->name);
        if (clash) {
            ol_die(OL_EXIT_BAD_USAGE, "choose one of --%s and --%s", flag->name, clash);
        }
        if (flag->needs && !find_given(given, flag->needs, NULL)) {
            char needs[OL_NEEDS_BYTES];
            ol_die(OL_EXIT_BAD_USAGE, "--%s goes with %s", flag->name,
                   ol_word_needs(flag->needs, needs));
        }
    }
}

// Both lists come zeroed.
static void list_for_getopt(const OlUsage *usage, struct option *known, char *letters) {
    *known++ = (struct option){"help", optional_argument, NULL, HELP};
    *known++ = (struct option){"version", no_argument, NULL, VERSION};
    *letters++ = 'h';
    for (int row = 0; usage->flags[row].meaning; row++) {
        const OlFlag *flag = &usage->flags[row];
        assert(row < MOST_FLAGS);
        if (flag->name && ol_offers_flag(usage, flag)) {
            *known++ = (struct option){flag->name, flag->value != NULL, NULL, FIRST_ROW + row};
        }
        if (flag->letter) {
            letters += sprintf(letters, flag->value ? "%c:" : "%c", flag->letter);
        }
    }
}

static int row_of(const OlUsage *usage, int code) {
    for (int row = 0; usage->flags[row].meaning; row++) {
        if (code == FIRST_ROW + row || code == usage->flags[row].letter) {
            return row;
        }
    }
    ol_die(OL_EXIT_BAD_USAGE, "see %s --help", usage->program); // getopt has named the cause
}

int ol_read_flags(const OlUsage *usage, void *options, int argc, char **argv) {
    struct option known[MOST_FLAGS + 3] = {0};
    char letters[2 * MOST_FLAGS + 2] = "";
    list_for_getopt(usage, known, letters);
    Given given = {.names[MOST_FLAGS] = usage->implied};
    for (int code; (code = getopt_long(argc, argv, letters, known, NULL)) != -1;) {
        if (code == VERSION) {
            printf("%s " OUTLAST_VERSION "\n", usage->program);
            exit(EXIT_SUCCESS);
        }
        if (code == HELP || code == 'h') {
            ol_print_help(usage, options, code == HELP ? optarg : NULL);
            exit(EXIT_SUCCESS);
        }
        const OlFlag *flag = &usage->flags[row_of(usage, code)];
        given.names[flag - usage->flags] = flag->name;
        store(flag, (char *)options + flag->offset, optarg);
    }
    check_company(usage, &given);
    if (optind < argc && !usage->operands) {
        ol_die(OL_EXIT_BAD_USAGE, "unexpected \"%s\"; see %s --help", argv[optind], usage->program);
    }
    return optind;
}
