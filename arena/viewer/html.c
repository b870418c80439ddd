#include "html.h"

#include "arena/system/output.h"
#include "protocol/text.h"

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
        const size_t size = ol_character_size(text);
        long code = (unsigned char)*text & (size > 1 ? 0x7F >> size : 0x7F);
        for (size_t i = 1; i < size; i++) {
            code = code << 6 | (text[i] & 0x3F);
        }
        text += size ? size : 1;
        code = size && allowed(code) ? code : REPLACEMENT;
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

// Released pages have it too, so it tells a page of ours.
#define POLICY                                                                                     \
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "                  \
    "script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "                       \
    "connect-src ws:\">\n<link rel=\"icon\" href=\"data:,\">\n"

bool ol_is_page(const char *path) { return ol_file_opens_with(path, POLICY); }

void ol_html_open(FILE *out, const char *title) {
    fprintf(out,
            "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n" POLICY
            "<style>\n%s</style>\n<title>",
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
