#include "help.h"

#include "arguments.h"

#include <stdio.h>
#include <string.h>

enum { LINE_WIDTH = 90, MEANING_COLUMN = 22, TEXT_BYTES = 1024 };

typedef enum Form { SHORT, ALL, MAN } Form;

bool ol_offers_flag(const OlUsage *usage, const OlFlag *flag) {
    return !flag->for_bots || !usage->only_brains;
}

bool ol_lists_name(const char *list, const char *name) {
    const size_t length = strlen(name);
    for (const char *at = list; (at = strstr(at, name)); at++) {
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length])) {
            return true;
        }
    }
    return false;
}

const char *ol_word_needs(const char *list, char text[OL_NEEDS_BYTES]) {
    char *end = stpcpy(text, "--");
    for (const char *at = list; *at; at++) {
        const char *joint = at == strrchr(list, ' ') ? " or --" : ", --";
        end = *at == ' ' ? stpcpy(end, joint) : end + sprintf(end, "%c", *at);
    }
    return text;
}

// Breaks lines between words. The first line is indented already.
static void print_wrapped(const char *text, int indent) {
    for (int column = indent; *text;) {
        const int word = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + word > LINE_WIDTH) {
            column = printf("\n%*s", indent, "") - 1;
        }
        column += printf("%s%.*s", column > indent ? " " : "", word, text);
        column = text[word] == '\n' ? printf("\n%*s", indent, "") - 1 : column;
        text += word + (text[word] != '\0');
    }
    putchar('\n');
}

static void print_roff(const char *text) {
    for (; *text; text++) {
        printf(*text == '\n' ? "%c.PP\n" : *text == '-' ? "\\%c" : "%c", *text);
    }
    putchar('\n');
}

static void word_meaning(const OlUsage *usage, const OlFlag *flag, const void *field, char *text) {
    char *end = stpcpy(text, flag->meaning), needs[OL_NEEDS_BYTES];
    if (flag->needs && !(usage->implied && ol_lists_name(flag->needs, usage->implied))) {
        end += sprintf(end, "; with %s", ol_word_needs(flag->needs, needs));
    }
    const double number = flag->kind == OL_FLAG_INT      ? *(const int *)field
                          : flag->kind == OL_FLAG_NUMBER ? *(const double *)field
                                                         : 0;
    if (number > 0) {
        sprintf(end, " (%g)", number);
    } else if (flag->kind == OL_FLAG_TEXT && *(const char *const *)field) {
        sprintf(end, " (%.100s)", *(const char *const *)field);
    }
}

static void print_flag(const OlUsage *usage, const OlFlag *flag, const void *options, Form form) {
    char meaning[TEXT_BYTES], call[TEXT_BYTES];
    word_meaning(usage, flag, (const char *)options + flag->offset, meaning);
    const int letter = flag->letter ? sprintf(call, "-%c, ", flag->letter) : 0;
    sprintf(call + letter, "--%s%s%s", flag->name, flag->value ? " " : "",
            flag->value ? flag->value : "");
    if (form == MAN) {
        fputs(".TP\n.B ", stdout);
        print_roff(call);
        print_roff(meaning);
    } else {
        printf("  %-*s ", MEANING_COLUMN - 3, call);
        print_wrapped(meaning, MEANING_COLUMN);
    }
}

static void print_head(const OlUsage *usage, Form form) {
    const char *name = usage->program, *operands = usage->operands ? usage->operands : "";
    const char *gap = usage->operands ? " " : "";
    if (form == MAN) {
        printf(".TH %s 1 \"\" \"Outlast " OUTLAST_VERSION "\"\n.SH NAME\n%s \\- %s\n"
               ".SH SYNOPSIS\n.B %s\n[OPTION]...%s%s\n.SH OPTIONS\n",
               name, name, usage->summary, name, gap, operands);
    } else {
        printf("Usage: %s [OPTION]...%s%s\nIt %s.\n", name, gap, operands, usage->summary);
    }
}

static Form form_named(const char *name) {
    if (name && strcmp(name, "all") != 0 && strcmp(name, "man") != 0) {
        ol_die(OL_EXIT_BAD_USAGE, "--help takes all or man, not \"%s\"", name);
    }
    return !name ? SHORT : strcmp(name, "all") == 0 ? ALL : MAN;
}

void ol_print_help(const OlUsage *usage, const void *options, const char *form_name) {
    const Form form = form_named(form_name);
    print_head(usage, form);
    bool has_more = false;
    for (const OlFlag *flag = usage->flags; flag->meaning; flag++) {
        if (form == SHORT && flag->rare) {
            has_more = true;
        } else if (ol_offers_flag(usage, flag) && flag->name) {
            print_flag(usage, flag, options, form);
        } else if (ol_offers_flag(usage, flag)) {
            printf(form == MAN ? ".SS %s\n" : "\n%s\n", flag->meaning);
        }
    }
    if (form != MAN) {
        printf("  --help, --version%s\n",
               has_more ? "   --help=all adds the maintainers' flags" : "");
    }
    if (usage->notes && form == MAN) {
        puts(".SH NOTES");
        print_roff(usage->notes);
    } else if (usage->notes) {
        putchar('\n');
        print_wrapped(usage->notes, 0);
    }
}
