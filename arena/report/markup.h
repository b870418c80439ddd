// Users' text in SVG and HTML.
#ifndef OUTLAST_ARENA_MARKUP_H
#define OUTLAST_ARENA_MARKUP_H

#include <stdio.h>

enum { OL_WHOLE_TEXT = 0x7FFFFFFF };

// Writes text so that it stays text, with an ellipsis if it has more than `most` characters. What
// XML forbids becomes U+FFFD. LC_CTYPE must be a UTF-8 locale.
void ol_write_text(FILE *out, const char *text, int most);

#endif
