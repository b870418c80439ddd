#include "tests/client/bot_process.h"

#include "arena/system/processes.h"
#include "tests/harness/shell.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { TIMEOUT_MS = 60000, LOOK_EVERY_MS = 5 };

Peer server;
pid_t bot;
static const char *log_path;

int open_server(void **state) {
    (void)state;
    return set_command_variables() || !peer_open(&server, "127.0.0.1");
}

int close_server(void **state) {
    (void)state;
    peer_close(&server);
    ol_stop_children();
    return 0;
}

void start(const char *command) {
    char port[16], url[64];
    snprintf(port, sizeof port, "%d", server.port);
    snprintf(url, sizeof url, "ws://127.0.0.1:%s", port);
    log_path = ol_scratch_path("log");
    remove(log_path);
    // SERVER_URL keeps a bot that is given no address from trying the default one.
    const char *const variables[] = {"PORT", port, "URL", url, "SERVER_URL", url, NULL};
    bot = ol_spawn(&(OlSpawn){.arguments = (const char *const[]){"sh", "-ec", command, NULL},
                              .directory = ol_scratch_path("."),
                              .variables = variables,
                              .output = log_path,
                              .errors = log_path});
}

const char *output(void) {
    static char text[16384];
    FILE *log = fopen(log_path, "r");
    text[log ? fread(text, 1, sizeof text - 1, log) : 0] = '\0';
    if (log) {
        fclose(log);
    }
    return text;
}

void await_output(const char *part) {
    for (int waited = 0; waited < TIMEOUT_MS && !strstr(output(), part); waited += LOOK_EVERY_MS) {
        poll(NULL, 0, LOOK_EVERY_MS);
    }
    assert_holds(output(), part);
}

void await_exit(int status) {
    int ending = -1;
    for (int waited = 0; waited < TIMEOUT_MS && !waitpid(bot, &ending, WNOHANG);
         waited += LOOK_EVERY_MS) {
        poll(NULL, 0, LOOK_EVERY_MS);
    }
    if (!WIFEXITED(ending) || WEXITSTATUS(ending) != status) {
        fail_msg("expected exit status %d, not wait status %#x, after: %s", status, ending,
                 output());
    }
}

void assert_ends(const char *command, int status, const char *message) {
    start(command);
    await_exit(status);
    assert_holds(output(), message);
}

void save_config(const char *text) {
    FILE *file = fopen(ol_scratch_path("my.json"), "wb");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

void expect(const char *part) {
    if (peer_receive(&server, TIMEOUT_MS) != TEXT) {
        fail_msg("no message with \"%s\" came, after: %s", part, output());
    }
    assert_holds(server.payload, part);
}

void shake_hands(void) {
    peer_listen(&server);
    if (!peer_accept(&server)) {
        fail_msg("no bot came, after: %s", output());
    }
    peer_send(&server, server_handshake("1.1.0", 1));
    expect("BotHandshake");
}

void enter_game(void) {
    shake_hands();
    peer_send(&server, game_start(1, 800, 0.1));
    expect("BotReady");
    peer_send(&server, tick(1, 1));
    expect("BotIntent");
}

void stop_bot(void) {
    kill(bot, SIGTERM);
    await_exit(0);
}
