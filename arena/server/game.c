// The course of a game: a controller asks for it, the bots get ready, and turns follow the clock.
#include "arena/common/memory.h"
#include "arena/server/server.h"
#include "protocol/host/observer.h"
#include "protocol/state.h"

#include <stdio.h>
#include <string.h>

static const int64_t SECOND_US = 1000000;

static void clear_game(Server *server) {
    for (Client *client = server->clients; client; client = client->next) {
        client->seat = NO_SEAT;
        client->ready = false;
    }
    ol_hosted_destroy(server->hosted);
    server->hosted = NULL;
    server->phase = NO_GAME;
}

// As on the official server, the bots are not told.
static void abort_game(Server *server) {
    if (server->phase != NO_GAME) {
        clear_game(server);
        lobby_tell_observers(server, ol_json_message("GameAbortedEvent"));
    }
}

static Client *find_bot(const Server *server, const char *host, int port) {
    Client *client = server->clients;
    while (client && (client->role != BOT || client->address.port != port ||
                      strcmp(client->address.host, host) != 0)) {
        client = client->next;
    }
    return client;
}

// Passes over addresses of no bot, and repeated ones. Returns how many it found.
static int find_bots(const Server *server, const cJSON *message, OlJsonReader *json, int room,
                     Client **bots) {
    int count = 0;
    const cJSON *addresses = ol_json_array(json, message, "botAddresses");
    const cJSON *address;
    cJSON_ArrayForEach(address, addresses) {
        const char *host = ol_json_string(json, address, "host");
        Client *bot = find_bot(server, host, ol_json_int(json, address, "port", 0, UINT16_MAX));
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

static void seat_bot(Server *server, Client *bot, int seat, int id) {
    bot->seat = seat;
    server->seated[seat] = bot;
    server->participants[seat] = bot->applicant.participant;
    server->participants[seat].id = id;
}

static void invite(Server *server, const cJSON *message, OlJsonReader *json) {
    OlStartTerms terms;
    OlGameRecord game = ol_read_start_game(json, message, &terms);
    Client *bots[OL_MAX_BOTS];
    const int count = find_bots(server, message, json, ol_engine_capacity(&game.rules), bots);
    if (json->failed) {
        return;
    }
    abort_game(server);
    game.participants = server->participants;
    game.participant_count = count;
    server->game = game;
    server->terms = terms;
    server->phase = GETTING_READY;
    server->waiting_since_us = ol_hub_now_us();
    // Seats are drawn by lot, since an early one wins shared kills.
    for (int seat = 0; seat < count; seat++) {
        const int drawn = seat + ol_random_index(&server->random, count - seat);
        seat_bot(server, bots[drawn], seat, seat + 1);
        bots[drawn] = bots[seat];
    }
    for (int seat = 0; seat < count; seat++) {
        ol_peer_send_json(server->seated[seat]->peer, ol_game_started_for_bot(&game, terms, seat));
    }
}

static void tell(void *context, int seat, cJSON *message) {
    const Server *server = context;
    if (seat == OL_OBSERVERS) {
        lobby_tell_observers(server, message);
    } else if (server->seated[seat]) {
        ol_peer_send_json(server->seated[seat]->peer, message);
    } else {
        cJSON_Delete(message);
    }
}

static void keep_ready_bots(Server *server) {
    int kept = 0;
    for (int seat = 0; seat < server->game.participant_count; seat++) {
        Client *bot = server->seated[seat];
        if (bot && bot->ready) {
            seat_bot(server, bot, kept++, server->participants[seat].id);
        } else if (bot) {
            bot->seat = NO_SEAT;
        }
    }
    server->game.participant_count = kept;
}

static void set_paused(Server *server, bool paused) {
    if (server->phase == PLAYING && server->paused != paused) {
        server->paused = paused;
        server->waiting_since_us = ol_hub_now_us();
        lobby_tell_observers(server, ol_json_message(paused ? "GamePausedEventForObserver"
                                                            : "GameResumedEventForObserver"));
    }
}

static void begin(Server *server) {
    keep_ready_bots(server);
    if (server->game.participant_count < server->terms.least_participants) {
        abort_game(server);
        return;
    }
    const uint64_t seed = ol_random_bits(&server->random);
    OlHostedGame *hosted =
        ol_must(ol_hosted_create(&server->game, seed, (OlAudience){server, tell}));
    cJSON *started = ol_game_started_for_observer(&server->game, server->terms);
    cJSON *participants = cJSON_GetObjectItemCaseSensitive(started, "participants");
    for (int seat = 0; seat < server->game.participant_count; seat++) {
        const Client *bot = server->seated[seat];
        ol_json_add_int(ol_append_profile(participants, &bot->applicant), "id",
                        server->participants[seat].id);
        snprintf(hosted->seats[seat].session, OL_NAME_BYTES, "%s", bot->session);
        if (bot->applicant.droid) {
            ol_engine_make_droid(hosted->engine, seat);
        }
        if (server->initial_positions) {
            ol_engine_set_start(hosted->engine, seat, bot->applicant.start);
        }
    }
    lobby_tell_observers(server, started);
    server->hosted = hosted;
    server->phase = PLAYING;
    server->paused = false;
    set_paused(server, server->tps == 0);
}

static void play_turn(Server *server) {
    const int64_t start_us = ol_hub_now_us();
    server->next_turn_us = server->tps > 0 ? start_us + SECOND_US / server->tps : start_us;
    if (ol_hosted_play_turn(server->hosted) == OL_GAME_ENDED) {
        clear_game(server);
    }
    server->ticks_unsent = true;
}

static bool waits_for_a_bot(const Server *server) {
    for (int seat = 0; seat < server->game.participant_count; seat++) {
        const Client *bot = server->seated[seat];
        if (bot && (server->hosted ? server->hosted->seats[seat].awaited : !bot->ready)) {
            return true;
        }
    }
    return false;
}

static int64_t next_step_us(const Server *server) {
    if (server->phase == GETTING_READY) {
        const int patience_us = waits_for_a_bot(server) ? server->terms.ready_timeout_us : 0;
        return server->waiting_since_us + patience_us;
    }
    if (server->phase == NO_GAME || server->paused) {
        return INT64_MAX;
    }
    // An observer that is catching up gets as long as a bot does.
    const bool waiting = waits_for_a_bot(server) || lobby_observers_lag(server);
    const int64_t due_us = server->waiting_since_us + (waiting ? server->game.turn_timeout_us : 0);
    return due_us > server->next_turn_us ? due_us : server->next_turn_us;
}

int64_t game_advance(Server *server) {
    // The bots' time runs from when their ticks left, or our own delays would count against them.
    if (server->ticks_unsent) {
        server->ticks_unsent = false;
        server->waiting_since_us = ol_hub_now_us();
    }
    if (next_step_us(server) <= ol_hub_now_us()) {
        (server->phase == GETTING_READY ? begin : play_turn)(server);
    }
    return server->ticks_unsent ? 0 : next_step_us(server);
}

void game_hear_bot(Client *bot, const cJSON *message, OlJsonReader *json) {
    const Server *server = bot->server;
    const char *type = ol_json_type(message);
    if (strcmp(type, "BotIntent") == 0) {
        if (bot->seat != NO_SEAT && server->phase == PLAYING) {
            ol_hosted_hear(server->hosted, bot->seat, message, json);
        }
    } else if (strcmp(type, "BotReady") == 0) {
        bot->ready = bot->seat != NO_SEAT;
    } else {
        ol_json_fail(json, "type", "is not one that a bot sends");
    }
}

// Its tank stays in the round, repeating its last intent.
void game_lose_bot(Client *bot) {
    Server *server = bot->server;
    if (bot->seat == NO_SEAT) {
        return;
    }
    server->seated[bot->seat] = NULL;
    for (int seat = 0; seat < server->game.participant_count; seat++) {
        if (server->seated[seat]) {
            return;
        }
    }
    abort_game(server);
}

static void change_tps(Server *server, const cJSON *message, OlJsonReader *json) {
    const int tps = ol_json_int(json, message, "tps", UNLIMITED_TPS, MOST_TPS);
    if (json->failed || tps == server->tps) {
        return;
    }
    cJSON *event = ol_json_message("TpsChangedEvent");
    ol_json_add_int(event, "tps", tps);
    lobby_tell_observers(server, event);
    if (tps == 0 || server->tps == 0) {
        set_paused(server, tps == 0);
    }
    server->tps = tps;
    server->next_turn_us = 0;
}

static void change_policy(const Server *server, const cJSON *message, OlJsonReader *json) {
    const int id = ol_read_id(json, message, "botId");
    for (int seat = 0; server->hosted && seat < server->game.participant_count; seat++) {
        if (server->participants[seat].id == id && ol_json_field(message, "debuggingEnabled")) {
            server->hosted->seats[seat].debugging = ol_json_flag(json, message, "debuggingEnabled");
        }
    }
}

void game_hear_controller(Server *server, const cJSON *message, OlJsonReader *json) {
    const char *type = ol_json_type(message);
    if (strcmp(type, "StartGame") == 0) {
        invite(server, message, json);
    } else if (strcmp(type, "StopGame") == 0) {
        abort_game(server);
    } else if (strcmp(type, "PauseGame") == 0) {
        set_paused(server, true);
    } else if (strcmp(type, "ResumeGame") == 0) {
        set_paused(server, false);
    } else if (strcmp(type, "NextTurn") == 0) {
        if (server->phase == PLAYING && server->paused) {
            play_turn(server);
        }
    } else if (strcmp(type, "ChangeTps") == 0) {
        change_tps(server, message, json);
    } else if (strcmp(type, "BotPolicyUpdate") == 0) {
        change_policy(server, message, json);
    } else {
        ol_json_fail(json, "type", "is not one that this server takes from a controller");
    }
}
