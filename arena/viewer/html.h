// The parts that all of our pages share, with the files of web/ built in.
#ifndef OUTLAST_ARENA_HTML_H
#define OUTLAST_ARENA_HTML_H

#include <stdbool.h>
#include <stdio.h>

enum { OL_WHOLE_TEXT = 0x7FFFFFFF };

// Writes text so that it stays text in HTML and SVG, with an ellipsis if it has more than `most`
// characters. What XML forbids becomes U+FFFD.
void ol_write_text(FILE *out, const char *text, int most);

// Whether the file is a page that began with ol_html_open.
bool ol_is_page(const char *path);

// Everything up to and including the page's heading.
void ol_html_open(FILE *out, const char *title);

// The player, for the messages of an OlReplay; with NULL, for those of the server of the page.
void ol_html_player(FILE *out, const char *messages);

// Makes each table of the class "sortable" so, and ends the page.
void ol_html_close(FILE *out);

#endif
