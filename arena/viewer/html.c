#include "html.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// embed.cmake makes them from web/.
extern const unsigned char OL_WEB_STYLE[], OL_WEB_PLAYER[], OL_WEB_PLAYER_SCRIPT[],
    OL_WEB_TABLE_SCRIPT[];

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

void ol_html_open(FILE *out, const char *title) {
    fprintf(out,
            "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
            "connect-src ws:\">\n"
            "<link rel=\"icon\" href=\"data:,\">\n<style>\n%s</style>\n<title>",
            OL_WEB_STYLE);
    ol_write_text(out, title, OL_WHOLE_TEXT);
    fputs("</title></head><body>\n<header><b>Outlast</b><h1>", out);
    ol_write_text(out, title, OL_WHOLE_TEXT);
    fputs("</h1></header>\n", out);
}

void ol_html_player(FILE *out, const char *messages) {
    fprintf(out, "%s", OL_WEB_PLAYER);
    if (messages) {
        fprintf(out, "<script id=\"messages\" type=\"text/plain\">%s</script>\n", messages);
    }
    fprintf(out, "<script>\n%s</script>\n", OL_WEB_PLAYER_SCRIPT);
}

void ol_html_close(FILE *out) {
    fprintf(out, "<script>\n%s</script>\n</body></html>\n", OL_WEB_TABLE_SCRIPT);
}
