#include "markup.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { REPLACEMENT = 0xFFFD, ELLIPSIS = 0x2026, LAST_CODE = 0x10FFFF };

static bool allowed(long code) {
    return code == '\n' || (code >= ' ' && code <= LAST_CODE && code != 0xFFFE && code != 0xFFFF);
}

void ol_write_text(FILE *out, const char *text, int most) {
    for (int written = 0; *text && written < most; written++) {
        wchar_t wide = 0;
        const int length = mbtowc(&wide, text, strnlen(text, MB_CUR_MAX));
        text += length > 0 ? length : 1;
        long code = length > 0 && allowed(wide) ? wide : REPLACEMENT;
        if (*text && written == most - 1) {
            code = ELLIPSIS;
        }
        if (code > '~' || strchr("<>&\"'", (int)code)) {
            fprintf(out, "&#%ld;", code);
        } else {
            fputc((int)code, out);
        }
    }
}
