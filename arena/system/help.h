// Words a command's table of flags: for a terminal, or as a manual page.
#ifndef OUTLAST_ARENA_SYSTEM_HELP_H
#define OUTLAST_ARENA_SYSTEM_HELP_H

#include "usage.h"

enum { OL_NEEDS_BYTES = 256 };

// `form` is NULL for the short help, or "all" or "man". `options` hold the defaults.
void ol_print_help(const OlUsage *usage, const void *options, const char *form);

// Whether the command has that row.
bool ol_offers_flag(const OlUsage *usage, const OlFlag *flag);

// Both take a list of names between spaces. The second words it as "--a, --b or --c".
bool ol_lists_name(const char *list, const char *name);
const char *ol_word_needs(const char *list, char text[OL_NEEDS_BYTES]);

#endif
