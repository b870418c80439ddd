#include "arena/controller/battle.h"

#include "arena/common/arguments.h"
#include "arena/common/memory.h"
#include "arena/controller/booting.h"
#include "arena/controller/jars.h"
#include "arena/controller/joining.h"
#include "arena/controller/processes.h"
#include "arena/net/hub.h"
#include "protocol/host/observer.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    READY_TIMEOUT_US = 30 * 1000 * 1000,
    LONGEST_SILENCE_US = 60 * 1000 * 1000, // of a server, beyond the turn timeout
    LOOK_EVERY_US = 100 * 1000,
};

typedef enum Stage { CONNECTING, JOINING, PLAYING, FINISHED, FAILED } Stage;

typedef struct Battle {
    const BattleOptions *options;
    Field *field;
    OlRecordSink sink;
    OlObserverReader *reader;
    Stage stage;
    bool started;        // the server has announced the game
    int64_t deadline_us; // for the bots to join, or for the server's next word
    int port;
    const char *server_log;
    int booter_input; // or -1
    OlPeer *server;
} Battle;

static void blame_server(Battle *battle, const char *problem) {
    if (battle->stage < FINISHED) {
        battle->stage = FAILED;
        fprintf(stderr, "error: the server %s. Its output:\n", problem);
        ol_show_log(battle->server_log);
    }
}

static void start_server(Battle *battle, uint64_t seed) {
    const int listener = ol_listen(OL_LOOPBACK, 0);
    if (listener < 0) {
        ol_die(EXIT_FAILURE, "cannot listen on " OL_LOOPBACK ": %s", strerror(errno));
    }
    battle->port = ol_own_address(listener).port;
    const char *log = battle->server_log = ol_scratch_path("server.log");
    remove(log);
    if (battle->options->official) {
        ol_start_official_server(battle->options->official, listener, log);
    } else {
        char program[OL_PATH_BYTES + sizeof "/outlast-server"];
        char seed_flag[32];
        snprintf(program, sizeof program, "%s/outlast-server", battle->options->build_directory);
        snprintf(seed_flag, sizeof seed_flag, "--seed=%" PRIu64, seed);
        const char *const arguments[] = {program, "--port=inherit", "--tps=-1", seed_flag, NULL};
        ol_spawn(&(OlSpawn){.arguments = arguments, .input = listener, .errors = log});
    }
    close(listener);
}

static void boot(Battle *battle) {
    const BattleOptions *options = battle->options;
    if (options->official) {
        battle->booter_input =
            boot_field_officially(battle->field, battle->port, options->official);
    } else {
        boot_field(battle->field, battle->port);
    }
    battle->stage = JOINING;
    battle->deadline_us = ol_hub_now_us() + options->join_seconds * INT64_C(1000000);
}

static void start_game(Battle *battle, const OlJoinedBot *bots) {
    const BattleOptions *options = battle->options;
    OlGameRecord game = {.rules = ol_tank_royale_rules(options->game->width, options->game->height),
                         .rounds = options->rounds,
                         .turn_timeout_us = options->turn_timeout_us};
    ol_copy_name(game.game_type, options->game->name);
    // The game starts without a bot that is not ready, which shows us who that is.
    const OlStartTerms terms = {.least_participants = 1, .ready_timeout_us = READY_TIMEOUT_US};
    ol_peer_send_json(battle->server, ol_start_game(&game, terms, bots, battle->field->bot_count));
    battle->stage = PLAYING;
}

static void hear_bot_list(Battle *battle, const cJSON *message, OlJsonReader *json) {
    OlJoinedBot joined[OL_MAX_BOTS];
    OlJoinedBot in_order[OL_MAX_BOTS];
    const int count = ol_read_bot_list(json, message, joined);
    if (battle->stage == CONNECTING) {
        boot(battle);
    } else if (battle->stage == PLAYING) {
        // The official server's lists can overtake each other while bots join.
        if (battle->started) {
            report_leavers(battle->field, joined, count);
        }
    } else if (match_joined(battle->field, joined, count, in_order)) {
        start_game(battle, in_order);
    }
}

static void learn_ids(Battle *battle, const cJSON *game_started) {
    for (int i = 0; i < battle->field->bot_count; i++) {
        Contender *bot = &battle->field->bots[i];
        bot->id = ol_id_of_session(game_started, bot->session);
        if (bot->id == OL_NOBODY) {
            report_bot(battle->field, bot, "error", "joined, but never got ready");
            battle->stage = FAILED;
        }
    }
}

// Puts the participants in the field's order, by which namesakes are known from battle to battle.
static void game_started(void *context, const OlGameRecord *game) {
    const Battle *battle = context;
    OlParticipant participants[OL_MAX_BOTS];
    OlGameRecord sorted = *game;
    sorted.participants = participants;
    sorted.participant_count = 0;
    for (int i = 0; i < battle->field->bot_count; i++) {
        const Contender *bot = &battle->field->bots[i];
        int seat = 0;
        while (game->participants[seat].id != bot->id) {
            seat++;
        }
        OlParticipant *participant = &participants[sorted.participant_count++];
        *participant = game->participants[seat];
        participant->ours = bot->side == 0;
        participant->skips_visible = !battle->options->official;
    }
    battle->sink.game_started(battle->sink.context, &sorted);
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    const Battle *battle = context;
    battle->sink.turn_played(battle->sink.context, turn);
}

static void round_ended(void *context, const OlResults *results) {
    const Battle *battle = context;
    battle->sink.round_ended(battle->sink.context, results);
}

static void game_ended(void *context, const OlResults *results) {
    Battle *battle = context;
    battle->sink.game_ended(battle->sink.context, results);
    battle->stage = FINISHED;
}

static void hear(Battle *battle, const cJSON *message, OlJsonReader *json) {
    const char *type = ol_json_type(message);
    if (strcmp(type, "ServerHandshake") == 0) {
        ol_peer_send_json(battle->server, ol_controller_handshake(message));
    } else if (strcmp(type, "BotListUpdate") == 0) {
        hear_bot_list(battle, message, json);
    } else if (strcmp(type, "GameAbortedEvent") == 0) {
        blame_server(battle, "called the game off");
    } else if (strcmp(type, "GameStartedEventForObserver") == 0) {
        battle->started = true;
        learn_ids(battle, message);
    }
    if (battle->stage == PLAYING && !json->failed) {
        ol_observer_read(battle->reader, message, json);
        battle->deadline_us =
            ol_hub_now_us() + LONGEST_SILENCE_US + battle->options->turn_timeout_us;
    }
}

static void received(void *party, const char *text, size_t length) {
    Battle *battle = party;
    if (battle->stage >= FINISHED) {
        return;
    }
    OlJsonReader json = {0};
    cJSON *message = ol_json_parse(text, length, NULL);
    hear(battle, message, &json);
    cJSON_Delete(message);
    if (json.failed) {
        char problem[sizeof json.problem + 32];
        snprintf(problem, sizeof problem, "sent a message in which %s", json.problem);
        blame_server(battle, problem);
    }
}

static void closed(void *party, int code) {
    (void)code;
    Battle *battle = party;
    blame_server(battle, battle->stage == CONNECTING ? "did not start" : "went away");
}

static void check_progress(Battle *battle) {
    const bool overdue = ol_hub_now_us() > battle->deadline_us;
    if (battle->stage == JOINING) {
        battle->stage = report_absent(battle->field, overdue) ? FAILED : JOINING;
    } else if (overdue) {
        blame_server(battle, "has gone silent");
    }
}

bool fight_battle(const BattleOptions *options, Field *field, uint64_t seed, OlRecordSink sink,
                  bool (*interrupted)(void)) {
    Battle battle = {.options = options, .field = field, .sink = sink, .booter_input = -1};
    battle.reader = ol_must(ol_observer_reader_create(
        (OlRecordSink){&battle, game_started, turn_played, round_ended, game_ended}));
    battle.deadline_us = ol_hub_now_us() + LONGEST_SILENCE_US;
    start_server(&battle, seed);
    OlHub *hub = ol_hub_create((OlHubSetup){
        .received = received, .closed = closed, .longest_message = OL_LONGEST_BACKLOG});
    battle.server = ol_hub_dial(hub, battle.port, &battle);
    if (!battle.server) {
        closed(&battle, 0);
    }
    while (battle.stage < FINISHED && !interrupted()) {
        check_progress(&battle);
        ol_hub_wait(hub, ol_hub_now_us() + LOOK_EVERY_US);
    }
    const bool finished = battle.stage == FINISHED;
    battle.stage = FAILED; // from here on, nothing that the server does is news
    ol_hub_destroy(hub);
    if (battle.booter_input >= 0) {
        close(battle.booter_input);
    }
    ol_stop_children();
    ol_observer_reader_destroy(battle.reader);
    return finished;
}
