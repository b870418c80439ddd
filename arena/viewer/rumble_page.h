// The page of a rumble: its ranking, its pairwise table and its battles, with links to replays.
#ifndef OUTLAST_ARENA_RUMBLE_PAGE_H
#define OUTLAST_ARENA_RUMBLE_PAGE_H

#include "report.h"

// The report's input is the rumble's JSON. False, after saying why on the standard error, if there
// is no page.
bool ol_report_rumble(const OlReport *report);

#endif
