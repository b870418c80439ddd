// What must hold of everything that the client sends, whatever it was told.
#ifndef OUTLAST_TESTS_FUZZ_INVARIANTS_H
#define OUTLAST_TESTS_FUZZ_INVARIANTS_H

#include "bot/session.h"

#define REQUIRE(condition) ((condition) ? (void)0 : broken_invariant(#condition))
_Noreturn void broken_invariant(const char *condition);

OlSession *quiet_session(const OlBrainConfig *brain);

// Requires one JSON object in UTF-8. The caller deletes it.
cJSON *parse_reply(const char *text);

// Takes and checks all of the session's replies. Returns how many were intents.
int check_replies(OlSession *session);

#endif
