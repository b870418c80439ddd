// Text on the wire is UTF-8, and a server hangs up on anything else.
#ifndef OUTLAST_PROTOCOL_TEXT_H
#define OUTLAST_PROTOCOL_TEXT_H

#include <stdbool.h>
#include <stddef.h>

// The bytes in the character at `text`; 0 at the terminator, or if it is not UTF-8.
size_t ol_character_size(const char *text);

// How many bytes from the start are UTF-8.
size_t ol_utf8_prefix(const char *text);

static inline bool ol_is_utf8(const char *text) { return text[ol_utf8_prefix(text)] == '\0'; }

int ol_count_characters(const char *text);

bool ol_is_blank(const char *text);

// Makes someone else's text safe for a terminal, in place, and returns it. A '?' replaces each
// control character (line ends and tabs too), each character that changes the direction of writing,
// and each byte that is not UTF-8.
char *ol_make_printable(char *text);

#endif
