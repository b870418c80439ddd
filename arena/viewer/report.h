// Makes the page or the picture of one recording.
#ifndef OUTLAST_ARENA_REPORT_H
#define OUTLAST_ARENA_REPORT_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct OlReport {
    const char *input;
    char output[PATH_MAX];
    const char *json_path; // or NULL
    bool svg;
    int round;   // or 0 for all
    FILE *table; // gets the standings; or NULL
} OlReport;

// Names the output like the input, with .html in place of `ending`.
void ol_report_beside_input(OlReport *report, const char *ending);

// The input's name without its directory.
const char *ol_report_title(const OlReport *report);

// False, after saying why on the standard error, unless all went well. A damaged recording is still
// drawn as far as it goes.
bool ol_report_recording(const OlReport *report);

// Without regard to case.
bool ol_ends_in(const char *path, const char *ending);

#endif
