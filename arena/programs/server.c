// outlast-server: our engine behind Tank Royale's protocol.
#include "arena/server/lobby.h"
#include "arena/system/arguments.h"
#include "arena/system/output.h"
#include "bot/system.h"

#include <errno.h>
#include <getopt.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    USUAL_PORT = 7654,
    INHERITED_PORT = -1,
    USUAL_TPS = 30,
    LONGEST_WAIT_US = 200 * 1000, // a signal can slip in just before a wait
};

static const char USAGE[] =
    "Usage: outlast-server [OPTION]...\n"
    "A practice server for Tank Royale bots. A controller starts its games; for a battle in\n"
    "one command, use arena/battle.\n"
    "\n"
    "  -p, --port N                   default 7654; 0 takes a free port, and \"inherit\" the\n"
    "                                 listening socket that is the standard input\n"
    "      --host ADDRESS             where to listen: loopback by default, 0.0.0.0 for all\n"
    "  -t, --tps N                    turns a second, up to 999 (30); -1 is unlimited, and 0\n"
    "                                 starts games paused\n"
    "  -b, --bot-secrets A,B          admit only bots that know one of these\n"
    "  -c, --controller-secrets A,B   the same for controllers and observers\n"
    "  -i, --enable-initial-position  let bots choose where they start\n"
    "      --seed N                   fixes the bots' ids and starts (default: fresh)\n"
    "      --help, --version\n";

static const struct option FLAGS[] = {
    {"port", 1, NULL, 'p'},
    {"host", 1, NULL, 'H'},
    {"tps", 1, NULL, 't'},
    {"bot-secrets", 1, NULL, 'b'},
    {"controller-secrets", 1, NULL, 'c'},
    {"enable-initial-position", 0, NULL, 'i'},
    {"seed", 1, NULL, 'S'},
    {"help", 0, NULL, 'h'},
    {"version", 0, NULL, 'v'},
    {NULL, 0, NULL, 0},
};

typedef struct Endpoint {
    const char *host; // NULL for loopback
    int port;
} Endpoint;

static volatile sig_atomic_t stopping;

static void on_signal(int number) {
    (void)number;
    stopping = 1;
}

static void take_flag(Lobby *lobby, Endpoint *endpoint, int flag, const char *value) {
    switch (flag) {
    case 'p':
        endpoint->port = strcmp(value, "inherit") == 0
                             ? INHERITED_PORT
                             : ol_argument_int("--port", value, 0, UINT16_MAX);
        break;
    case 'H':
        endpoint->host = strcmp(value, "localhost") == 0 ? NULL : value;
        break;
    case 't':
        lobby->game.tps = ol_argument_int("--tps", value, UNLIMITED_TPS, MOST_TPS);
        break;
    case 'b':
        lobby->bot_secrets = value;
        break;
    case 'c':
        lobby->controller_secrets = value;
        break;
    case 'i':
        lobby->game.initial_positions = true;
        break;
    case 'S':
        lobby->game.random.state = ol_argument_seed("--seed", value);
        break;
    case 'h':
        fputs(USAGE, stdout);
        exit(EXIT_SUCCESS);
    case 'v':
        puts("outlast-server " OUTLAST_VERSION);
        exit(EXIT_SUCCESS);
    default: // getopt has named the cause
        ol_die(OL_EXIT_BAD_USAGE, "see outlast-server --help");
    }
}

static void start_listening(OlHub *hub, Endpoint endpoint) {
    const char *host = endpoint.host ? endpoint.host : OL_LOOPBACK;
    const int listener =
        endpoint.port == INHERITED_PORT ? dup(STDIN_FILENO) : ol_listen(host, endpoint.port);
    if (listener < 0) {
        ol_die(EXIT_FAILURE, "cannot listen on %s port %d: %s", host, endpoint.port,
               strerror(errno));
    }
    const OlAddress address = ol_own_address(listener);
    if (address.port == 0) {
        ol_die(OL_EXIT_BAD_USAGE, "--port inherit needs a listening socket as the standard input");
    }
    ol_hub_serve(hub, listener);
    // To some clients "localhost" means ::1, where the machine has it.
    const int twin =
        endpoint.host || endpoint.port == INHERITED_PORT ? -1 : ol_listen("::1", address.port);
    if (twin >= 0) {
        ol_hub_serve(hub, twin);
    }
    printf(strchr(address.host, ':') ? "Listening on ws://[%s]:%d\n" : "Listening on ws://%s:%d\n",
           address.host, address.port);
    fflush(stdout);
}

int main(int argc, char **argv) {
    ol_check_stdout_at_exit();
    static Lobby lobby = {.bot_secrets = "",
                          .controller_secrets = "",
                          .game = {.clients = &lobby.clients, .tps = USUAL_TPS}};
    lobby.game.random.state = ol_fresh_seed();
    Endpoint endpoint = {.port = USUAL_PORT};
    for (int flag; (flag = getopt_long(argc, argv, "p:t:b:c:ihv", FLAGS, NULL)) != -1;) {
        take_flag(&lobby, &endpoint, flag, optarg);
    }
    if (optind < argc) {
        ol_die(OL_EXIT_BAD_USAGE, "unexpected \"%s\"; see outlast-server --help", argv[optind]);
    }

    ol_on_stop_signal(on_signal);
    OlHub *hub = ol_hub_create(lobby_hub_setup(&lobby));
    start_listening(hub, endpoint);
    while (!stopping) {
        const int64_t due_us = game_advance(&lobby.game);
        const int64_t latest_us = ol_hub_now_us() + LONGEST_WAIT_US;
        ol_hub_wait(hub, due_us < latest_us ? due_us : latest_us);
    }
    ol_hub_destroy(hub); // the last bot to go takes the game with it
    return EXIT_SUCCESS;
}
