#include "arena/venues/tank_royale/tank_royale.h"

#include "arena/system/hub.h"
#include "arena/system/memory.h"
#include "arena/system/paths.h"
#include "arena/system/processes.h"
#include "arena/venues/tank_royale/booting.h"
#include "arena/venues/tank_royale/health.h"
#include "arena/venues/tank_royale/jars.h"
#include "arena/venues/tank_royale/joining.h"
#include "arena/venues/tank_royale/submissions.h"
#include "arena/viewer/watch.h"
#include "protocol/host/observer.h"
#include "protocol/release.h"

#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    READY_TIMEOUT_US = 30 * 1000 * 1000,
    LONGEST_SILENCE_US = 60 * 1000 * 1000, // of a server, beyond the turn timeout
    // A server that refuses to start a game only writes that in its log.
    LONGEST_INVITING_US = 20 * 1000 * 1000,
    INVITING_AFTER_ERROR_US = 2 * 1000 * 1000,
    LOOK_EVERY_US = 100 * 1000,
    DELIVERY_MS = 100, // for the game's end to reach the bots, before the server is stopped
    SAVING_MS = 3000,
    LAST_WORDS_MS = 1000,
    FINISHING_LOOK_MS = 2,
    SLOWEST_TPS = 30,   // the official GUI's default
    GUEST_BOT_MB = 150, // a Java bot that is compiled as it boots
};

typedef enum Stage { CONNECTING, JOINING, PLAYING, OVER } Stage;

typedef struct Game {
    const OlRun *run;
    const OlBattle *battle;
    OlBattleOutcome *outcome;
    OlField *field;
    OlHealth health;
    OlRecordSink sink;
    OlObserverReader *reader;
    Stage stage;
    OlEnding ending;     // once it is over
    bool started;        // the server has announced the game
    int64_t deadline_us; // for the bots to join, or for the server's next word
    int64_t asked_us;    // when the server was asked for the game; 0 once it has invited the bots
    bool debugged;       // a bot may stand at a breakpoint

    int port;
    char secret[OL_SECRET_BYTES]; // which no other person's bot learns
    pid_t server_process;
    OlLog *server_log;
    OlPeer *server;
} Game;

static void end_game(Game *game, OlEnding ending) {
    game->ending = game->stage == OVER ? game->ending : ending;
    game->stage = OVER;
}

static void restart_silence_clock(Game *game) {
    game->deadline_us = ol_hub_now_us() + LONGEST_SILENCE_US + game->run->options->turn_timeout_us;
}

static void blame_server(Game *game, const char *problem) {
    if (game->stage != OVER) {
        char clue[OL_CLUE_BYTES];
        const bool has_error = ol_find_clue(game->server_log, NULL, clue);
        end_game(game, game->stage == PLAYING ? OL_BROKEN : OL_FAILED);
        ol_print_line(stderr, "error: the server %s%s%s", problem, has_error ? ": " : "",
                      has_error ? clue : "");
        fputs("  Its output:\n", stderr);
        ol_log_show(game->server_log);
    }
}

static void start_server(Game *game) {
    const OlRunOptions *options = game->run->options;
    const int listener = ol_listen_on_loopback();
    const int log = ol_log_pipe(game->server_log);
    const int tps = game->run->watch ? OL_WATCH_TPS : -1;
    game->port = ol_own_address(listener).port;
    ol_make_secret(game->secret);
    char flags[OL_PATH_BYTES];
    if (options->official) {
        ol_path(flags, "--tps=%d --games=%s --bot-secrets=%s --controller-secrets=%s", tps,
                options->game->name, game->secret, game->secret);
        game->server_process = ol_spawn_official_server(options->official, flags, listener, log);
    } else {
        char seed[32];
        snprintf(seed, sizeof seed, "--seed=%" PRIu64, game->battle->seed);
        const OlSpawn spawn = {
            .arguments = OL_WORDS(game->run->programs.server, "--port=inherit", seed,
                                  ol_path(flags, "--tps=%d", tps)),
            .variables = OL_WORDS("BOT_SECRETS", game->secret, "CONTROLLER_SECRETS", game->secret),
            .input = listener};
        game->server_process = ol_spawn_piped(&spawn, (OlPipes){.errors = log});
    }
    close(listener);
}

static void start_game(Game *game) {
    const OlRunOptions *options = game->run->options;
    OlGameRecord setup = {.rules =
                              ol_tank_royale_rules(options->arena.width, options->arena.height),
                          .rounds = game->battle->rounds,
                          .turn_timeout_us = options->turn_timeout_us};
    ol_copy_name(setup.game_type, options->game->name);
    OlJoinedBot bots[OL_MAX_BOTS];
    for (int i = 0; i < game->field->bot_count; i++) {
        bots[i] = game->field->bots[i].joined;
        game->debugged |= game->field->bots[i].entrant->awaited;
    }
    // The game starts without a bot that is not ready, which shows us who that is.
    const OlStartTerms terms = {.least_participants = 1,
                                .ready_timeout_us = game->debugged ? INT32_MAX : READY_TIMEOUT_US};
    ol_peer_send_json(game->server, ol_start_game(&setup, terms, bots, game->field->bot_count));
    game->stage = PLAYING;
    game->asked_us = ol_hub_now_us();
    restart_silence_clock(game);
}

static void hear_bot_list(Game *game, const cJSON *message, OlJsonReader *json) {
    OlJoinedBot joined[OL_MAX_BOTS];
    const int count = ol_read_bot_list(json, message, joined);
    if (game->stage == CONNECTING) {
        ol_boot_field(game->field, game->run, game->battle, game->port, game->secret);
        game->stage = JOINING;
        game->deadline_us = ol_hub_now_us() + game->run->options->join_seconds * INT64_C(1000000);
    } else if (game->stage == JOINING) {
        ol_note_joined(game->field, joined, count);
    } else if (game->started) {
        ol_check_bot_list(&game->health, joined, count);
    }
}

static void learn_ids(Game *game, const cJSON *game_started) {
    static const char PROBLEM[] = "joined, but never got ready";
    for (int i = 0; i < game->field->bot_count; i++) {
        OlContender *bot = &game->field->bots[i];
        bot->id = ol_id_of_session(game_started, bot->joined.session);
        if (bot->id == OL_NOBODY) {
            ol_report_contender(bot, "error", PROBLEM);
            ol_describe_problem(bot, PROBLEM, game->outcome->causes[bot->side]);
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
        const OlContender *bot = &game->field->bots[i];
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
    if (!ol_check_turn(&game->health, turn)) {
        end_game(game, OL_REFUSED);
    }
}

static void round_ended(void *context, const OlResults *results) {
    const Game *game = context;
    game->sink.round_ended(game->sink.context, results);
}

static void game_ended(void *context, const OlResults *results) {
    Game *game = context;
    game->sink.game_ended(game->sink.context, results);
    end_game(game, OL_FINISHED);
}

// Releases 0.27.0 to 0.35.4 do not wait for the other bots once one has answered, so only their
// speed limit gives each its time.
static void limit_speed(Game *game, const cJSON *server_handshake) {
    OlJsonReader json = {0};
    const int release = ol_release_number(ol_json_string(&json, server_handshake, "version"));
    if (release < OL_RELEASE(0, 27, 0) || release > OL_RELEASE(0, 35, 4) || game->run->watch) {
        return;
    }
    const int tps = (int)ol_max(1e6 / game->run->options->turn_timeout_us, SLOWEST_TPS);
    cJSON *message = ol_json_message("ChangeTps");
    cJSON_AddNumberToObject(message, "tps", tps);
    ol_peer_send_json(game->server, message);
    game->health.paced = true;
    if (game->battle->index == 0) {
        fprintf(stderr,
                "This server waits for no bot, so it plays %d turns a second. A shorter --timeout "
                "is faster.\n",
                tps);
    }
}

static void hear(Game *game, const cJSON *message, OlJsonReader *json) {
    const char *type = ol_json_type(message);
    if (strcmp(type, "TickEventForObserver") == 0) {
        ol_check_tick(&game->health, message);
    } else if (strcmp(type, "ServerHandshake") == 0) {
        cJSON *handshake = ol_controller_handshake(message);
        cJSON_AddStringToObject(handshake, "secret", game->secret);
        ol_peer_send_json(game->server, handshake);
        limit_speed(game, message);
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

static void check_joining(Game *game, bool overdue) {
    const OlField *field = game->field;
    int late = 0;
    for (int i = 0; i < field->bot_count; i++) {
        late += !ol_has_joined(&field->bots[i]);
    }
    if (late == 0) {
        start_game(game);
    } else if (ol_report_absent(field, overdue, game->outcome)) {
        // When most of the bots are late, the machine is the likelier cause.
        const bool too_slow = overdue && late > 2 && 2 * late > field->bot_count;
        if (too_slow) {
            fputs("error: most of the bots are late; raise --join-timeout\n", stderr);
        }
        end_game(game, too_slow ? OL_FAILED : OL_REFUSED);
    }
}

static void check_inviting(Game *game) {
    const int64_t waited_us = ol_hub_now_us() - game->asked_us;
    for (int i = 0; i < game->field->bot_count; i++) {
        const OlSeat *seat = game->field->bots[i].seat;
        game->asked_us = game->started || (seat && ol_seat_is_invited(seat)) ? 0 : game->asked_us;
    }
    char clue[OL_CLUE_BYTES];
    if (game->asked_us &&
        waited_us > (ol_find_clue(game->server_log, NULL, clue) ? INVITING_AFTER_ERROR_US
                                                                : LONGEST_INVITING_US)) {
        blame_server(game, "refused to start the game");
        game->ending = OL_FAILED; // another try would fare no better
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
    } else if (game->stage == PLAYING && game->asked_us) {
        check_inviting(game);
    } else if (overdue && !game->debugged) {
        blame_server(game, "has gone silent");
    }
}

// A trusted bot may save what it has learned, and any may have last words for its log.
static bool is_finishing(const Game *game, double seconds) {
    for (int i = 0; i < game->field->bot_count; i++) {
        const OlContender *bot = &game->field->bots[i];
        const int allowed_ms = bot->entrant->trusted               ? SAVING_MS
                               : game->run->options->log_directory ? LAST_WORDS_MS
                                                                   : 0;
        char how[OL_CLUE_BYTES];
        if (bot->directory && bot->process && 1000 * seconds < allowed_ms &&
            !ol_contender_has_ended(bot, how)) {
            return true;
        }
    }
    return false;
}

// Most bots exit by themselves when the server closes.
static void let_bots_finish(const Game *game) {
    if (game->debugged || is_finishing(game, 0)) {
        poll(NULL, 0, DELIVERY_MS);
    }
    kill(game->server_process, SIGTERM);
    const double start = ol_seconds();
    while (is_finishing(game, ol_seconds() - start) && !ol_stop_signal()) {
        poll(NULL, 0, FINISHING_LOOK_MS);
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
        let_bots_finish(game);
    }
    ol_stop_children();
}

static OlEnding fight(const OlRun *run, const OlBattle *battle, OlScorer *scorer,
                      OlBattleOutcome *outcome) {
    for (int i = 0; i < battle->side_count; i++) {
        if (ol_has_changed(battle->sides[i])) {
            ol_print_line(stderr, "error: %s was changed during the run", battle->sides[i]->path);
            return OL_FAILED;
        }
    }
    Game game = {.run = run,
                 .battle = battle,
                 .outcome = outcome,
                 .field = ol_field_create(battle, scorer),
                 .sink = ol_scorer_sink(scorer),
                 .ending = OL_STOPPED,
                 .server_log = ol_scorer_log(scorer, 0, "server", "log")};
    game.health = (OlHealth){
        .options = run->options, .field = game.field, .scorer = scorer, .outcome = outcome};
    game.reader = ol_must(ol_observer_reader_create(
        (OlRecordSink){&game, game_started, turn_played, round_ended, game_ended}));
    if (!ol_stop_signal()) {
        play(&game);
    }
    ol_observer_reader_destroy(game.reader);
    ol_log_destroy(game.server_log);
    ol_field_destroy(game.field);
    return game.ending;
}

// A turn has a deadline, so another person's bot must find a core free when it wants one. All our
// brains in a battle need only a fraction of one.
static OlNeeds needs(const OlRun *run, int guests) {
    const int programs = guests + (run->options->official ? 1 : 0);
    const int cores = programs > 0 ? programs : 1;
    return (OlNeeds){cores, cores * GUEST_BOT_MB};
}

#define SERVER(which)                                                                              \
    {                                                                                              \
        .name = which " server", .place = "on the " which " server", .battle_name = "battle-%d",   \
        .rounds_per_report = 1, .steered = true, .add_folder = ol_add_submissions,                 \
        .admit = ol_admit_to_tank_royale, .dismiss = ol_dismiss_from_tank_royale, .needs = needs,  \
        .word_settings = ol_word_usual_settings, .fight = fight                                    \
    }

const OlVenue OL_PRACTICE_SERVER = SERVER("practice"), OL_OFFICIAL_SERVER = SERVER("official");
