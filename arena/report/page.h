// Gathers the pictures of a recording's rounds, and writes them as an SVG file or an HTML page.
#ifndef OUTLAST_ARENA_PAGE_H
#define OUTLAST_ARENA_PAGE_H

#include "arena/stats/stats.h"

typedef struct OlPage OlPage;

// Draws every round, or with an `only_round` above 0 the first that has that number.
OlPage *ol_page_create(int only_round);
void ol_page_destroy(OlPage *page);

OlRecordSink ol_page_sink(OlPage *page);

// Draws a round that the recording broke off in, and returns the number of pictures.
int ol_page_finish(OlPage *page);

// The number of the last round that the recording had, drawn or not.
int ol_page_last_round(const OlPage *page);

// Both come after ol_page_finish. An SVG file holds one picture.
void ol_page_write_svg(const OlPage *page, FILE *out);
void ol_page_write_html(const OlPage *page, const char *title, const OlStats *stats, FILE *out);

#endif
