// Each target takes any bytes, and aborts if the client breaks an invariant. libFuzzer searches for
// such bytes; the property tests try seeded ones.
#ifndef OUTLAST_TESTS_FUZZ_TARGETS_H
#define OUTLAST_TESTS_FUZZ_TARGETS_H

#include <stddef.h>
#include <stdint.h>

// The bytes are a conversation in the format of --record. Returns the number of intents.
int fuzz_messages(const uint8_t *data, size_t size);

// The bytes choose a brain, its settings, the rules and well-formed ticks, whose values range from
// plausible to absurd. Returns the number of intents.
int fuzz_games(const uint8_t *data, size_t size);

// The bytes are a bot.json. Returns 1 if it is accepted.
int fuzz_config(const uint8_t *data, size_t size);

#endif
