#include "arena/server/game.h"

#include "arena/system/memory.h"
#include "protocol/host/observer.h"
#include "protocol/state.h"

#include <stdio.h>
#include <string.h>

static const int64_t SECOND_US = 1000000;

static void clear_game(Game *game) {
    for (Client *client = game->clients->first; client; client = client->next) {
        client->seat = NO_SEAT;
        client->ready = false;
    }
    ol_hosted_destroy(game->hosted);
    game->hosted = NULL;
    game->phase = NO_GAME;
}

// As on the official server, the bots are not told.
static void abort_game(Game *game) {
    if (game->phase != NO_GAME) {
        clear_game(game);
        clients_tell_observers(game->clients, ol_json_message("GameAbortedEvent"));
    }
}

// Passes over addresses of no bot, and repeated ones. Returns how many it found.
static int find_bots(const Game *game, const cJSON *message, OlJsonReader *json, int room,
                     Client **bots) {
    int count = 0;
    const cJSON *addresses = ol_json_array(json, message, "botAddresses");
    const cJSON *address;
    cJSON_ArrayForEach(address, addresses) {
        const char *host = ol_json_string(json, address, "host");
        Client *bot = clients_find_bot(game->clients, host,
                                       ol_json_int(json, address, "port", 0, UINT16_MAX));
        if (!bot && !json->failed) {
            fputs("Passed over one of a StartGame's botAddresses, where there is no bot\n", stderr);
        }
        for (int i = 0; i < count; i++) {
            bot = bots[i] == bot ? NULL : bot;
        }
        if (bot && count == room) {
            ol_json_fail(json, "botAddresses", "names more bots than the arena has room for");
        } else if (bot) {
            bots[count++] = bot;
        }
    }
    if (count == 0) {
        ol_json_fail(json, "botAddresses", "names no bot that has joined");
    }
    return count;
}

static void seat_bot(Game *game, Client *bot, int seat, int id) {
    bot->seat = seat;
    game->seated[seat] = bot;
    game->participants[seat] = bot->handshake.participant;
    game->participants[seat].id = id;
}

static void invite(Game *game, const cJSON *message, OlJsonReader *json) {
    OlStartTerms terms;
    OlGameRecord record = ol_read_start_game(json, message, &terms);
    Client *bots[OL_MAX_BOTS];
    const int count = find_bots(game, message, json, ol_engine_capacity(&record.rules), bots);
    const bool debug_mode = ol_json_flag(json, message, "debugMode");
    if (json->failed) {
        return;
    }
    abort_game(game);
    game->debug_mode = debug_mode;
    record.participants = game->participants;
    record.participant_count = count;
    game->record = record;
    game->terms = terms;
    game->phase = GETTING_READY;
    game->waiting_since_us = ol_hub_now_us();
    // Seats are drawn by lot, since an early one wins shared kills.
    for (int seat = 0; seat < count; seat++) {
        const int drawn = seat + ol_random_index(&game->random, count - seat);
        seat_bot(game, bots[drawn], seat, seat + 1);
        bots[drawn] = bots[seat];
    }
    const OlBotHandshake *handshakes[OL_MAX_BOTS];
    for (int seat = 0; seat < count; seat++) {
        handshakes[seat] = &game->seated[seat]->handshake;
    }
    for (int seat = 0; seat < count; seat++) {
        ol_peer_send_json(game->seated[seat]->peer,
                          ol_game_started_for_bot(&record, terms, handshakes, seat));
    }
}

static void tell(void *context, int seat, cJSON *message) {
    const Game *game = context;
    if (seat == OL_OBSERVERS) {
        clients_tell_observers(game->clients, message);
    } else if (game->seated[seat]) {
        ol_peer_send_json(game->seated[seat]->peer, message);
    } else {
        cJSON_Delete(message);
    }
}

static void keep_ready_bots(Game *game) {
    int kept = 0;
    for (int seat = 0; seat < game->record.participant_count; seat++) {
        Client *bot = game->seated[seat];
        if (bot && bot->ready) {
            seat_bot(game, bot, kept++, game->participants[seat].id);
        } else if (bot) {
            bot->seat = NO_SEAT;
            client_log_problem(bot, "No BotReady in time", "it is left out of the game");
        }
    }
    game->record.participant_count = kept;
}

static void announce_pause(Game *game, const char *cause) {
    cJSON *message = ol_json_message("GamePausedEventForObserver");
    cJSON_AddStringToObject(message, "pauseCause", cause);
    clients_tell_observers(game->clients, message);
    game->paused = true;
}

static void set_paused(Game *game, bool paused) {
    if (game->phase != PLAYING || game->paused == paused) {
        return;
    }
    if (paused) {
        announce_pause(game, "pause");
    } else {
        game->paused = game->debug_mode = false;
        game->waiting_since_us = ol_hub_now_us();
        clients_tell_observers(game->clients, ol_json_message("GameResumedEventForObserver"));
    }
}

static void begin(Game *game) {
    keep_ready_bots(game);
    if (game->record.participant_count < game->terms.least_participants) {
        abort_game(game);
        return;
    }
    const uint64_t seed = ol_random_bits(&game->random);
    OlHostedGame *hosted = ol_must(ol_hosted_create(&game->record, seed, (OlAudience){game, tell}));
    cJSON *started = ol_game_started_for_observer(&game->record, game->terms);
    cJSON *participants = cJSON_GetObjectItemCaseSensitive(started, "participants");
    for (int seat = 0; seat < game->record.participant_count; seat++) {
        const Client *bot = game->seated[seat];
        ol_json_add_int(ol_append_profile(participants, &bot->handshake), "id",
                        game->participants[seat].id);
        snprintf(hosted->seats[seat].session, OL_NAME_BYTES, "%s", bot->session);
        hosted->seats[seat].debugging = bot->debugging;
        hosted->seats[seat].refuses_batches = !bot->handshake.takes_batches;
        if (game->initial_positions) {
            ol_engine_set_start(hosted->engine, seat, bot->handshake.start);
        }
    }
    clients_tell_observers(game->clients, started);
    game->hosted = hosted;
    game->phase = PLAYING;
    game->paused = false;
    set_paused(game, game->tps == 0);
}

static void log_dropped(const Game *game, int seat) {
    OlJsonReader *dropped = &game->hosted->seats[seat].dropped;
    if (dropped->failed && game->seated[seat]) {
        client_log_problem(game->seated[seat], "Dropped a part of an intent", dropped->problem);
        *dropped = (OlJsonReader){0};
    }
}

static void play_turn(Game *game) {
    const int64_t start_us = ol_hub_now_us();
    game->next_turn_us = game->tps > 0 ? start_us + SECOND_US / game->tps : start_us;
    const OlProgress progress = ol_hosted_play_turn(game->hosted);
    for (int seat = 0; seat < game->record.participant_count; seat++) {
        log_dropped(game, seat);
    }
    if (progress == OL_GAME_ENDED) {
        clear_game(game);
    } else if (game->debug_mode) {
        announce_pause(game, "debug_step");
    }
    game->ticks_unsent = true;
}

// How long the turn, or the start, may still wait for a bot: 0 if all have answered. As on the
// official server, one in a debugger gets as long as it takes.
static int64_t patience_us(const Game *game) {
    int64_t longest_us = 0;
    for (int seat = 0; seat < game->record.participant_count; seat++) {
        const Client *bot = game->seated[seat];
        if (bot && (game->hosted ? game->hosted->seats[seat].awaited : !bot->ready)) {
            if (cJSON_IsTrue(ol_json_field(bot->handshake.profile, "debuggerAttached"))) {
                return INT64_MAX - game->waiting_since_us;
            }
            longest_us = game->hosted ? game->record.turn_timeout_us : game->terms.ready_timeout_us;
        }
    }
    return longest_us;
}

static int64_t next_step_us(const Game *game) {
    if (game->phase == GETTING_READY) {
        return game->waiting_since_us + patience_us(game);
    }
    if (game->phase == NO_GAME || game->paused) {
        return INT64_MAX;
    }
    // An observer that is catching up gets as long as a bot does.
    int64_t wait_us = patience_us(game);
    if (wait_us == 0 && clients_observers_lag(game->clients)) {
        wait_us = game->record.turn_timeout_us;
    }
    const int64_t due_us = game->waiting_since_us + wait_us;
    return due_us > game->next_turn_us ? due_us : game->next_turn_us;
}

int64_t game_advance(Game *game) {
    // The bots' time runs from when their ticks left, or our own delays would count against them.
    if (game->ticks_unsent) {
        game->ticks_unsent = false;
        game->waiting_since_us = ol_hub_now_us();
    }
    if (next_step_us(game) <= ol_hub_now_us()) {
        (game->phase == GETTING_READY ? begin : play_turn)(game);
    }
    return game->ticks_unsent ? 0 : next_step_us(game);
}

void game_hear_bot(Game *game, Client *bot, const cJSON *message, OlJsonReader *json) {
    const bool playing = bot->seat != NO_SEAT && game->phase == PLAYING;
    const char *type = ol_json_type(message);
    if (strcmp(type, "BotIntent") == 0) {
        if (playing) {
            ol_hosted_hear(game->hosted, bot->seat, message, json);
            log_dropped(game, bot->seat);
        }
    } else if (strcmp(type, "BotReady") == 0) {
        bot->ready = bot->seat != NO_SEAT;
    } else {
        ol_json_fail(json, "type", "is not one that a bot sends");
    }
    if (playing && json->failed) {
        ol_hosted_reject(game->hosted, bot->seat, json);
    }
}

// Its tank stays in the round, repeating its last intent.
void game_lose_bot(Game *game, const Client *bot) {
    if (bot->seat == NO_SEAT) {
        return;
    }
    game->seated[bot->seat] = NULL;
    if (game->hosted) {
        game->hosted->seats[bot->seat].refuses_batches = false;
    }
    for (int seat = 0; seat < game->record.participant_count; seat++) {
        if (game->seated[seat]) {
            return;
        }
    }
    abort_game(game);
}

static void change_tps(Game *game, const cJSON *message, OlJsonReader *json) {
    const int tps = ol_json_int(json, message, "tps", UNLIMITED_TPS, MOST_TPS);
    if (json->failed || tps == game->tps) {
        return;
    }
    cJSON *event = ol_json_message("TpsChangedEvent");
    ol_json_add_int(event, "tps", tps);
    clients_tell_observers(game->clients, event);
    if (tps == 0 || game->tps == 0) {
        set_paused(game, tps == 0);
    }
    game->tps = tps;
    game->next_turn_us = 0;
}

static void change_policy(const Game *game, const cJSON *message, OlJsonReader *json) {
    const int id = ol_read_id(json, message, "botId");
    const bool debugging = ol_json_flag(json, message, "debuggingEnabled");
    const bool changes = !json->failed && ol_json_field(message, "debuggingEnabled");
    for (Client *bot = game->clients->first; bot && changes; bot = bot->next) {
        if (bot->seat != NO_SEAT && game->participants[bot->seat].id == id) {
            bot->debugging = debugging;
            if (game->hosted) {
                game->hosted->seats[bot->seat].debugging = debugging;
            }
        }
    }
    if (ol_json_flag(json, message, "breakpointEnabled")) {
        ol_json_fail(json, "breakpointEnabled", "asks for a mode that this server does not have");
    }
}

void game_hear_controller(Game *game, const cJSON *message, OlJsonReader *json) {
    const char *type = ol_json_type(message);
    if (strcmp(type, "StartGame") == 0) {
        invite(game, message, json);
    } else if (strcmp(type, "StopGame") == 0) {
        abort_game(game);
    } else if (strcmp(type, "PauseGame") == 0) {
        set_paused(game, true);
    } else if (strcmp(type, "ResumeGame") == 0) {
        set_paused(game, false);
    } else if (strcmp(type, "NextTurn") == 0) {
        if (game->phase == PLAYING && game->paused) {
            play_turn(game);
        }
    } else if (strcmp(type, "EnableDebugMode") == 0) {
        game->debug_mode = true;
    } else if (strcmp(type, "DisableDebugMode") == 0) {
        game->debug_mode = false;
    } else if (strcmp(type, "ChangeTps") == 0) {
        change_tps(game, message, json);
    } else if (strcmp(type, "BotPolicyUpdate") == 0) {
        change_policy(game, message, json);
    } else {
        ol_json_fail(json, "type", "is not one that this server takes from a controller");
    }
}
