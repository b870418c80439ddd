#include "arena/venues/tank_royale/tank_royale.h"

#include "arena/system/arguments.h"
#include "arena/system/hub.h"
#include "arena/system/memory.h"
#include "arena/system/processes.h"
#include "arena/system/sockets.h"
#include "arena/venues/tank_royale/booting.h"
#include "arena/venues/tank_royale/health.h"
#include "arena/venues/tank_royale/jars.h"
#include "arena/venues/tank_royale/joining.h"
#include "arena/viewer/watch.h"
#include "protocol/host/observer.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

enum {
    READY_TIMEOUT_US = 30 * 1000 * 1000,
    LONGEST_SILENCE_US = 60 * 1000 * 1000, // of a server, beyond the turn timeout
    LOOK_EVERY_US = 100 * 1000,
    DELIVERY_MS = 100, // for the game's end to reach the bots, before the server is stopped
    SAVING_MS = 3000,  // after that, for them to save what they have learned and to exit
    SAVING_LOOK_MS = 2,
    SECRET_BYTES = 33,
};

typedef enum Stage { CONNECTING, JOINING, PLAYING, OVER } Stage;

typedef struct Game {
    const OlRun *run;
    const OlBattle *battle;
    OlBattleOutcome *outcome;
    Field *field;
    Health health;
    OlRecordSink sink;
    OlObserverReader *reader;
    Stage stage;
    OlEnding ending;     // once it is over
    bool started;        // the server has announced the game
    int64_t deadline_us; // for the bots to join, or for the server's next word
    cJSON *bot_list;     // the newest, until it is matched with the field; or NULL

    int port;
    char secret[SECRET_BYTES];
    pid_t server_process;
    OlLog *server_log;
    OlPeer *server;
    int booter_input; // or -1
} Game;

static void end_game(Game *game, OlEnding ending) {
    game->ending = game->stage == OVER ? game->ending : ending;
    game->stage = OVER;
}

static void restart_silence_clock(Game *game) {
    game->deadline_us = ol_hub_now_us() + LONGEST_SILENCE_US + game->run->options->turn_timeout_us;
}

static void blame(Game *game, const char *program, const char *problem, OlLog *log) {
    if (game->stage != OVER) {
        end_game(game, game->stage == PLAYING ? OL_BROKEN : OL_FAILED);
        ol_print_line(stderr, "error: the %s %s. Its output:", program, problem);
        ol_log_show(log);
    }
}

static void blame_server(Game *game, const char *problem) {
    blame(game, "server", problem, game->server_log);
}

// Without one, a bot or a web page could watch and steer the game as a controller.
static void make_secret(char secret[SECRET_BYTES]) {
    uint64_t bits[2];
    if (getentropy(bits, sizeof bits) != 0) {
        ol_die(EXIT_FAILURE, "cannot make a secret: %s", strerror(errno));
    }
    snprintf(secret, SECRET_BYTES, "%016" PRIx64 "%016" PRIx64, bits[0], bits[1]);
}

static void start_server(Game *game) {
    const OlRunOptions *options = game->run->options;
    const int listener = listen_on_loopback();
    game->port = ol_own_address(listener).port;
    make_secret(game->secret);
    char secret[SECRET_BYTES + 32];
    char seed[32];
    char pace[32];
    snprintf(secret, sizeof secret, "--controller-secrets=%s", game->secret);
    snprintf(seed, sizeof seed, "--seed=%" PRIu64, game->battle->seed);
    snprintf(pace, sizeof pace, "--tps=%d", options->watch ? OL_WATCH_TPS : -1);
    const char *const practice[] = {
        game->run->programs.server, "--port=inherit", pace, seed, secret, NULL};
    const OlSpawn spawn = {.arguments = practice, .input = listener};
    const int log = ol_log_pipe(game->server_log);
    game->server_process = options->official
                               ? ol_spawn_official_server(options->official, secret, spawn,
                                                          (OlPipes){.output = log, .errors = log})
                               : ol_spawn_piped(&spawn, (OlPipes){.errors = log});
    close(listener);
}

static void boot(Game *game) {
    const OlRunOptions *options = game->run->options;
    if (options->official) {
        game->booter_input = boot_field_officially(game->field, game->port, options->official);
    } else {
        boot_field(game->field, game->port, options->log_directory != NULL);
    }
    game->stage = JOINING;
    game->deadline_us = ol_hub_now_us() + options->join_seconds * INT64_C(1000000);
}

static void start_game(Game *game, const OlJoinedBot *bots) {
    const OlRunOptions *options = game->run->options;
    OlGameRecord setup = {.rules =
                              ol_tank_royale_rules(options->arena.width, options->arena.height),
                          .rounds = game->battle->rounds,
                          .turn_timeout_us = options->turn_timeout_us};
    ol_copy_name(setup.game_type, options->game->name);
    // The game starts without a bot that is not ready, which shows us who that is.
    const OlStartTerms terms = {.least_participants = 1, .ready_timeout_us = READY_TIMEOUT_US};
    ol_peer_send_json(game->server, ol_start_game(&setup, terms, bots, game->field->bot_count));
    game->stage = PLAYING;
    restart_silence_clock(game);
}

static void hear_bot_list(Game *game, const cJSON *message, OlJsonReader *json) {
    OlJoinedBot joined[OL_MAX_BOTS];
    const int count = ol_read_bot_list(json, message, joined);
    if (game->stage == CONNECTING) {
        boot(game);
    } else if (game->stage == JOINING) {
        cJSON_Delete(game->bot_list);
        game->bot_list = ol_must(cJSON_Duplicate(message, true));
    } else if (game->started) { // the official server's lists can overtake each other before
        check_bot_list(&game->health, joined, count);
    }
}

static void learn_ids(Game *game, const cJSON *game_started) {
    static const char PROBLEM[] = "joined, but never got ready";
    for (int i = 0; i < game->field->bot_count; i++) {
        Contender *bot = &game->field->bots[i];
        bot->id = ol_id_of_session(game_started, bot->session);
        if (bot->id == OL_NOBODY) {
            report_bot(game->field, bot, "error", PROBLEM);
            describe_problem(bot, PROBLEM, game->outcome->causes[bot->side]);
            end_game(game, OL_REFUSED);
        }
    }
}

// Puts the participants in the field's order, by which namesakes are known from battle to battle.
static void game_started(void *context, const OlGameRecord *record) {
    const Game *game = context;
    OlParticipant participants[OL_MAX_BOTS];
    OlGameRecord sorted = *record;
    sorted.participants = participants;
    sorted.participant_count = 0;
    for (int i = 0; i < game->field->bot_count; i++) {
        const Contender *bot = &game->field->bots[i];
        int index = 0;
        while (record->participants[index].id != bot->id) {
            index++;
        }
        OlParticipant *participant = &participants[sorted.participant_count++];
        *participant = record->participants[index];
        participant->skips_visible = !game->run->options->official;
        ol_label_participant(bot->entrant, participant);
    }
    game->sink.game_started(game->sink.context, &sorted);
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    Game *game = context;
    game->sink.turn_played(game->sink.context, turn);
    if (!check_turn(&game->health, turn)) {
        end_game(game, OL_REFUSED);
    }
}

static void round_ended(void *context, const OlResults *results) {
    const Game *game = context;
    game->sink.round_ended(game->sink.context, results);
}

static void game_ended(void *context, const OlResults *results) {
    Game *game = context;
    mark_leavers(&game->health);
    game->sink.game_ended(game->sink.context, results);
    end_game(game, OL_FINISHED);
}

static void hear(Game *game, const cJSON *message, OlJsonReader *json) {
    const char *type = ol_json_type(message);
    if (strcmp(type, "TickEventForObserver") == 0) {
        check_tick(&game->health, message);
    } else if (strcmp(type, "ServerHandshake") == 0) {
        cJSON *handshake = ol_controller_handshake(message);
        cJSON_AddStringToObject(handshake, "secret", game->secret);
        ol_peer_send_json(game->server, handshake);
    } else if (strcmp(type, "BotListUpdate") == 0) {
        hear_bot_list(game, message, json);
    } else if (strcmp(type, "GameAbortedEvent") == 0) {
        blame_server(game, "called the game off");
    } else if (strcmp(type, "GameStartedEventForObserver") == 0 && game->stage == PLAYING) {
        game->started = true;
        learn_ids(game, message);
    }
    if (game->stage == PLAYING && !json->failed) {
        ol_observer_read(game->reader, message, json);
        restart_silence_clock(game);
    }
}

static void received(void *party, const char *text, size_t length) {
    Game *game = party;
    if (game->stage == OVER) {
        return;
    }
    OlJsonReader json = {0};
    cJSON *message = ol_json_parse(text, length, NULL);
    hear(game, message, &json);
    cJSON_Delete(message);
    if (json.failed) {
        char problem[sizeof json.problem + 32];
        snprintf(problem, sizeof problem, "sent a message in which %s", json.problem);
        blame_server(game, problem);
    }
}

static void closed(void *party, int code) {
    (void)code;
    Game *game = party;
    blame_server(game, game->stage == CONNECTING ? "did not start" : "went away");
}

// Matching asks the system who owns each connection, so it waits until it can decide something.
static bool start_if_all_joined(Game *game, bool overdue) {
    OlJoinedBot joined[OL_MAX_BOTS];
    OlJoinedBot in_order[OL_MAX_BOTS];
    OlJsonReader json = {0};
    const int count = game->bot_list ? ol_read_bot_list(&json, game->bot_list, joined) : 0;
    if ((count < game->field->bot_count && !overdue) ||
        !match_joined(game->field, game->port, joined, count, in_order)) {
        return false;
    }
    start_game(game, in_order);
    return true;
}

// When most of the bots are late, the machine is the likelier cause.
static bool is_too_slow(const Field *field) {
    int late = 0;
    for (int i = 0; i < field->bot_count; i++) {
        late += !field->bots[i].session[0];
    }
    const bool too_slow = late > 2 && 2 * late > field->bot_count;
    if (too_slow) {
        fputs("error: most of the bots are late; raise --join-timeout\n", stderr);
    }
    return too_slow;
}

static void check_joining(Game *game, bool overdue) {
    Field *field = game->field;
    if (field->booter && !ol_is_running(field->booter)) {
        blame(game, "booter", "ended", field->booter_errors);
        return;
    }
    if (field->booter) {
        learn_official_processes(field);
    }
    if (!start_if_all_joined(game, overdue) && report_absent(field, overdue, game->outcome)) {
        end_game(game, overdue && is_too_slow(field) ? OL_FAILED : OL_REFUSED);
    }
}

static void serve_watchers(Game *game) {
    for (cJSON *message; (message = ol_watch_poll(game->run->watch));) {
        if (game->stage == OVER) {
            cJSON_Delete(message); // the connection may be gone
        } else {
            ol_peer_send_json(game->server, message);
        }
    }
    if (game->stage == PLAYING && ol_watch_paused(game->run->watch)) {
        restart_silence_clock(game);
    }
}

static void check_progress(Game *game) {
    if (game->run->watch) {
        serve_watchers(game);
    }
    const bool overdue = ol_hub_now_us() > game->deadline_us;
    if (ol_stop_signal()) {
        end_game(game, OL_STOPPED);
    } else if (game->stage == JOINING) {
        check_joining(game, overdue);
    } else if (overdue) {
        blame_server(game, "has gone silent");
    }
}

static bool has_running_guest(const Field *field) {
    for (int i = 0; i < field->bot_count; i++) {
        const Contender *bot = &field->bots[i];
        if (!bot->entrant->brains && bot->process && ol_is_running(bot->process)) {
            return true;
        }
    }
    return false;
}

// Most bots exit by themselves when the server closes. Our brains have nothing to save.
static void let_bots_save(const Game *game) {
    if (has_running_guest(game->field)) {
        poll(NULL, 0, DELIVERY_MS);
    }
    kill(game->server_process, SIGTERM);
    const double deadline = ol_seconds() + SAVING_MS / 1000.0;
    while (has_running_guest(game->field) && ol_seconds() < deadline && !ol_stop_signal()) {
        poll(NULL, 0, SAVING_LOOK_MS);
    }
}

static void play(Game *game) {
    start_server(game);
    restart_silence_clock(game);
    OlHub *hub = ol_hub_create((OlHubSetup){
        .received = received, .closed = closed, .longest_message = OL_LONGEST_BACKLOG});
    game->server = ol_hub_dial(hub, game->port, game);
    if (!game->server) {
        closed(game, 0);
    }
    while (game->stage != OVER) {
        ol_hub_wait(hub, ol_hub_now_us() + (game->run->watch ? OL_WATCH_POLL_US : LOOK_EVERY_US));
        check_progress(game);
    }
    ol_hub_destroy(hub);
    if (game->ending == OL_FINISHED) {
        let_bots_save(game);
    }
    if (game->booter_input >= 0) {
        close(game->booter_input);
    }
    ol_stop_children();
}

OlEnding fight_in_tank_royale(const OlRun *run, const OlBattle *battle, OlScorer *scorer,
                              OlBattleOutcome *outcome) {
    Game game = {.run = run,
                 .battle = battle,
                 .outcome = outcome,
                 .field = field_create(run, battle, scorer),
                 .sink = ol_scorer_sink(scorer),
                 .ending = OL_STOPPED,
                 .server_log = ol_scorer_log(scorer, 0, "server", "log"),
                 .booter_input = -1};
    game.health = (Health){
        .options = run->options, .field = game.field, .scorer = scorer, .outcome = outcome};
    game.reader = ol_must(ol_observer_reader_create(
        (OlRecordSink){&game, game_started, turn_played, round_ended, game_ended}));
    if (!ol_stop_signal()) {
        play(&game);
    }
    cJSON_Delete(game.bot_list);
    ol_observer_reader_destroy(game.reader);
    ol_log_destroy(game.server_log);
    field_destroy(game.field);
    return game.ending;
}
