#include "bot/config.h"
#include "bot/config_file.h"
#include "strategy/brains/catalogue.h"
#include "tests/fuzz/invariants.h"
#include "tests/fuzz/targets.h"

#include <stdlib.h>
#include <string.h>

static void check_handshake(const OlIdentity *identity) {
    char *text = ol_encode_handshake(identity, "session", OL_UNKNOWN_RELEASE);
    cJSON *handshake = parse_reply(text);
    OlJsonReader reader = {0};
    REQUIRE(strcmp(ol_json_string(&reader, handshake, "name"), identity->name) == 0);
    REQUIRE(cJSON_GetArraySize(ol_json_field(handshake, "authors")) > 0);
    cJSON_Delete(handshake);
    free(text);
}

int fuzz_config(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    REQUIRE(text);
    memcpy(text, data, size);
    static const OlOptions NO_FLAGS;
    OlError error = {""};
    OlBrainConfig brain = {0};
    OlConfig config = {0};
    OlConfigFile file = {.path = "bot.json"};
    const bool accepted = ol_parse_config(&file, text, size, &error) &&
                          ol_brain_config_read(&brain, &file, &NO_FLAGS, OL_BRAINS, &error) &&
                          ol_config_read(&config, &file, &NO_FLAGS, &error);
    if (accepted) {
        check_handshake(&config.identity);
        REQUIRE(config.url.port > 0 && config.url.path[0] == '/');
    } else {
        REQUIRE(strstr(error.text, "bot.json"));
    }
    ol_config_free(&config);
    ol_brain_config_free(&brain);
    cJSON_Delete(file.json);
    free(text);
    return accepted;
}
