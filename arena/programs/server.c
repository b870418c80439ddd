// outlast-server: our engine behind Tank Royale's protocol.
#include "arena/server/lobby.h"
#include "arena/system/arguments.h"
#include "arena/system/flags.h"
#include "arena/system/output.h"
#include "bot/system.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    USUAL_TPS = 30,
    LONGEST_WAIT_US = 200 * 1000, // a signal can slip in just before a wait
};

typedef struct Options {
    const char *port, *host, *bot_secrets, *controller_secrets;
    int tps;
    bool initial_positions;
    OlSeed seed;
} Options;

static const OlFlag FLAGS[] = {
    {OL_FLAG(Options, port, "port", "N",
             "0 takes a free one, and \"inherit\" the socket that is the standard input"),
     .letter = 'p'},
    {OL_FLAG(Options, host, "host", "ADDRESS", "where to listen; 0.0.0.0 is everywhere")},
    {OL_FLAG(Options, tps, "tps", "N", "turns a second; -1 is unlimited, and 0 starts paused"),
     .min = UNLIMITED_TPS, .max = MOST_TPS, .letter = 't'},
    {OL_FLAG(Options, bot_secrets, "bot-secrets", "A,B",
             "admits only bots that know one of these; or set BOT_SECRETS"),
     .letter = 'b'},
    {OL_FLAG(Options, controller_secrets, "controller-secrets", "A,B",
             "the same for controllers and observers; or set CONTROLLER_SECRETS"),
     .letter = 'c'},
    {OL_FLAG(Options, initial_positions, "enable-initial-position", NULL,
             "lets bots choose where they start"),
     .letter = 'i'},
    {OL_FLAG(Options, seed, "seed", "N", "fixes the bots' ids and starts (default: fresh)")},
    {0},
};

static const OlUsage USAGE = {
    .program = "outlast-server",
    .summary = "hosts practice games for Tank Royale bots",
    .notes = "A controller starts its games. For a battle in one command, use arena/battle.\n"
             "Other users of this machine can read a command line, but not its variables.",
    .flags = FLAGS};

static volatile sig_atomic_t stopping;

static void on_signal(int number) {
    (void)number;
    stopping = 1;
}

static const char *secrets_of(const char *given, const char *variable) {
    const char *secrets = given ? given : getenv(variable);
    return secrets ? secrets : "";
}

static void start_listening(OlHub *hub, const Options *options) {
    const bool inherits = strcmp(options->port, "inherit") == 0;
    const bool is_local = strcmp(options->host, "localhost") == 0;
    const char *host = is_local ? OL_LOOPBACK : options->host;
    const int listener =
        inherits ? dup(STDIN_FILENO)
                 : ol_listen(host, ol_argument_int("--port", options->port, 0, UINT16_MAX));
    if (listener < 0) {
        ol_die(EXIT_FAILURE, "cannot listen on %s port %s: %s", host, options->port,
               strerror(errno));
    }
    const OlAddress address = ol_own_address(listener);
    if (address.port == 0) {
        ol_die(OL_EXIT_BAD_USAGE, "--port inherit needs a listening socket as the standard input");
    }
    ol_hub_serve(hub, listener);
    // To some clients "localhost" means ::1, where the machine has it.
    const int twin = is_local && !inherits ? ol_listen("::1", address.port) : -1;
    if (twin >= 0) {
        ol_hub_serve(hub, twin);
    }
    printf(strchr(address.host, ':') ? "Listening on ws://[%s]:%d\n" : "Listening on ws://%s:%d\n",
           address.host, address.port);
    fflush(stdout);
}

int main(int argc, char **argv) {
    ol_check_stdout_at_exit();
    Options options = {.port = "7654", .host = "localhost", .tps = USUAL_TPS};
    ol_read_flags(&USAGE, &options, argc, argv);
    static Lobby lobby = {.game.clients = &lobby.clients};
    lobby.bot_secrets = secrets_of(options.bot_secrets, "BOT_SECRETS");
    lobby.controller_secrets = secrets_of(options.controller_secrets, "CONTROLLER_SECRETS");
    lobby.game.tps = options.tps;
    lobby.game.initial_positions = options.initial_positions;
    lobby.game.random.state = options.seed.given ? options.seed.value : ol_fresh_seed();

    ol_on_stop_signal(on_signal);
    OlHub *hub = ol_hub_create(lobby_hub_setup(&lobby));
    start_listening(hub, &options);
    while (!stopping) {
        const int64_t due_us = game_advance(&lobby.game);
        const int64_t latest_us = ol_hub_now_us() + LONGEST_WAIT_US;
        ol_hub_wait(hub, due_us < latest_us ? due_us : latest_us);
    }
    ol_hub_destroy(hub); // the last bot to go takes the game with it
    return EXIT_SUCCESS;
}
