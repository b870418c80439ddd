#include "strategy/brains/catalogue.h"
#include "tests/fuzz/invariants.h"
#include "tests/fuzz/targets.h"

#include <stdlib.h>
#include <string.h>

// From a block of exactly its size, so that reading past the end is caught.
static void receive_copy(OlSession *session, const uint8_t *text, size_t length) {
    char *copy = malloc(length ? length : 1);
    REQUIRE(copy);
    memcpy(copy, text, length);
    ol_session_receive(session, copy, length);
    free(copy);
}

int fuzz_messages(const uint8_t *data, size_t size) {
    size_t brain_count = 1;
    while (OL_BRAINS[brain_count]) {
        brain_count++;
    }
    const OlBrainConfig brain = {.type = OL_BRAINS[size % brain_count]};
    OlSession *session = quiet_session(&brain);
    int intents = 0;
    for (size_t start = 0, end = 0; start < size; start = end + 1) {
        const uint8_t *newline = memchr(data + start, '\n', size - start);
        end = newline ? (size_t)(newline - data) : size;
        if (data[start] == OL_ENTRY_RECEIVED) {
            receive_copy(session, data + start + 1, end - start - 1);
        } else if (data[start] == OL_ENTRY_RESTARTED) {
            ol_session_restart(session);
        } else {
            intents += check_replies(session);
        }
    }
    intents += check_replies(session);
    ol_session_destroy(session);
    return intents;
}
