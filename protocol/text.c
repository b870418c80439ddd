#include "protocol/text.h"

#include <stdint.h>
#include <string.h>

// As ol_character_size, and gives the character's number.
static size_t decode(const char *text, uint32_t *character) {
    const unsigned char *bytes = (const unsigned char *)text;
    *character = bytes[0];
    if (bytes[0] < 0x80) {
        return bytes[0] != 0;
    }
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return 0;
    }
    const size_t size = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    static const uint32_t LEAST_OF_SIZE[] = {0, 0, 0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    *character = code;
    return code >= LEAST_OF_SIZE[size] && code <= 0x10FFFF && !surrogate ? size : 0;
}

size_t ol_character_size(const char *text) {
    uint32_t character = 0;
    return decode(text, &character);
}

size_t ol_utf8_prefix(const char *text) {
    size_t length = 0;
    for (size_t size = 0; (size = ol_character_size(text + length)) > 0;) {
        length += size;
    }
    return length;
}

int ol_count_characters(const char *text) {
    int count = 0;
    for (size_t size = 0; (size = ol_character_size(text)) > 0; text += size) {
        count++;
    }
    return count;
}

bool ol_is_blank(const char *text) { return text[strspn(text, " \t\r\n")] == '\0'; }

static bool is_control(uint32_t character) {
    static const uint32_t RANGES[][2] = {
        {0x00, 0x1F},     // C0, with ESC
        {0x7F, 0x9F},     // DEL and C1, with the one-character CSI
        {0x061C, 0x061C}, // the Arabic letter mark
        {0x200E, 0x200F}, // the left-to-right and right-to-left marks
        {0x2028, 0x202E}, // line and paragraph separators, directional embeddings and overrides
        {0x2066, 0x206F}, // directional isolates and deprecated formatting
    };
    for (size_t i = 0; i < sizeof RANGES / sizeof *RANGES; i++) {
        if (character >= RANGES[i][0] && character <= RANGES[i][1]) {
            return true;
        }
    }
    return false;
}

char *ol_make_printable(char *text) {
    char *to = text;
    for (const char *from = text; *from;) {
        uint32_t character = 0;
        const size_t size = decode(from, &character);
        if (size > 0 && !is_control(character)) {
            memmove(to, from, size);
            to += size;
        } else {
            *to++ = '?';
        }
        from += size > 0 ? size : 1;
    }
    *to = '\0';
    return text;
}
