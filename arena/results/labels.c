#include "labels.h"

#include "arena/system/memory.h"
#include "protocol/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A label has room for this much of a name, a version or path, and a number.
enum { NAME_BYTES = 64, DETAIL_BYTES = OL_NAME_BYTES - NAME_BYTES - 16 };

static bool is_namesake(const OlEntry *entry, const OlEntry *other) {
    return strcmp(entry->name, other->name) == 0 && strcmp(entry->path, other->path) != 0;
}

static bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

// How much of the text fits in `room` bytes without cutting a character.
static int fitting(const char *text, int room) {
    int length = (int)strnlen(text, (size_t)room);
    while (length > 0 && continues_character(text[length])) {
        length--;
    }
    return length;
}

// The shortest end of the path, in whole components, that the other path does not end in.
static const char *distinct_end(const char *path, const char *other) {
    size_t at = strlen(path), other_at = strlen(other);
    while (at > 0 && other_at > 0 && path[at - 1] == other[other_at - 1]) {
        at--;
        other_at--;
    }
    while (at > 0 && path[at - 1] != '/') {
        at--;
    }
    return path + at;
}

// What tells the entry from its namesakes; "" if it has none.
static const char *detail_of(const OlEntry *entry, const OlEntry *entries, int count) {
    const char *end = entry->path + strlen(entry->path);
    bool same_version = !entry->version[0];
    for (const OlEntry *other = entries; other < entries + count; other++) {
        if (is_namesake(entry, other)) {
            const char *distinct = distinct_end(entry->path, other->path);
            end = distinct < end ? distinct : end;
            same_version |= strcmp(entry->version, other->version) == 0;
        }
    }
    return same_version || !end[0] ? end : entry->version;
}

// The first of `count` entries that has the label, or -1.
static int holder(const char *label, const OlEntry *entries, int count) {
    for (int i = 0; i < count; i++) {
        if (strcmp(entries[i].label, label) == 0) {
            return i;
        }
    }
    return -1;
}

void ol_label_entries(OlEntry *entries, int count) {
    int *copies = ol_array(count, sizeof *copies); // the numbers tried so far on each one's label
    for (int i = 0; i < count; i++) {
        OlEntry *entry = &entries[i];
        const char *detail = detail_of(entry, entries, count);
        const int name_room = detail[0] ? NAME_BYTES : NAME_BYTES + DETAIL_BYTES;
        const char *format = !detail[0]                 ? "%.*s%.*s"
                             : detail == entry->version ? "%.*s %.*s"
                                                        : "%.*s (%.*s)";
        snprintf(entry->label, sizeof entry->label, format, fitting(entry->name, name_room),
                 entry->name, fitting(detail, DETAIL_BYTES), detail);
        if (!ol_is_utf8(entry->label)) {
            ol_make_printable(entry->label); // a path can be any bytes, and JSON cannot
        }
        const size_t length = strlen(entry->label);
        const int first = holder(entry->label, entries, i);
        while (first >= 0 && holder(entry->label, entries, i) >= 0) {
            snprintf(entry->label + length, sizeof entry->label - length, " (%d)",
                     2 + copies[first]++);
        }
    }
    free(copies);
}
