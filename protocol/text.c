#include "protocol/text.h"

#include <stdint.h>
#include <string.h>

size_t ol_character_size(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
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
    return code >= LEAST_OF_SIZE[size] && code <= 0x10FFFF && !surrogate ? size : 0;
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
