// Tells the reports that Outlast's world models exchange from any other team message.
#ifndef OUTLAST_CORE_REPORTS_H
#define OUTLAST_CORE_REPORTS_H

#include <stdbool.h>
#include <string.h>

// A report starts with this, and then the number of its layout.
#define OL_REPORT_TAG "outlast"

static inline bool ol_is_report(const char *text) {
    const size_t length = strlen(OL_REPORT_TAG);
    return strncmp(text, OL_REPORT_TAG, length) == 0 && text[length] >= '1' && text[length] <= '9';
}

#endif
