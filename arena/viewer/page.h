// Gathers a recording's replay and writes it as an HTML page, or one round as an SVG picture.
#ifndef OUTLAST_ARENA_PAGE_H
#define OUTLAST_ARENA_PAGE_H

#include "final_standings.h"

typedef struct OlPage OlPage;

typedef struct OlPageSetup {
    int only_round;  // if above 0, the first round that has this number
    bool svg;        // one picture and nothing else, which needs an `only_round`
    long most_bytes; // once it has so many, later turns are left out
} OlPageSetup;

OlPage *ol_page_create(OlPageSetup setup);
void ol_page_destroy(OlPage *page);

OlRecordSink ol_page_sink(OlPage *page);

// Ends a round that the recording broke off in, and returns the number of rounds on the page.
int ol_page_finish(OlPage *page);

// The number of the last round that the recording had, drawn or not.
int ol_page_last_round(const OlPage *page);

// A sentence on what was left out for size, or "".
const char *ol_page_left_out(const OlPage *page);

// Comes after ol_page_finish. `damaged` says that the recording could not be read to its end.
void ol_page_write(const OlPage *page, const char *title, bool damaged,
                   const OlRecordedGames *games, FILE *out);

#endif
