#include "arena/system/processes.h"
#include "bot/url.h"
#include "tests/client/bot_process.h"

#include <outlast/client.h>
#include <sys/socket.h>
#include <unistd.h>

TEST(addresses_are_checked) {
    OlUrl url;
    OlError error;
    assert_true(ol_url_parse("WSS://Example.org?token#part", &url, &error));
    assert_true(url.secure && url.port == 443);
    assert_string_equal(url.path, "/?token");
    assert_string_equal(url.shown, "wss://Example.org:443");
    const char *const bad[] = {"localhost:7654", "http://a",     "ws://",      "ws://a:abc",
                               "ws://a:",        "ws://a:99999", "ws://a:0",   "ws://::1",
                               "ws://[::1",      "ws://a:1x",    "ws://u:p@a", "ws://a/\r",
                               "ws://[::1]x"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_false(ol_url_parse(bad[i], &url, &error));
    }
}

TEST(localhost_with_a_path_bypasses_a_proxy) {
    // Through this proxy, which is the server itself, the request would be a CONNECT.
    start("export http_proxy=127.0.0.1:$PORT https_proxy=127.0.0.1:$PORT;"
          "exec probe_bot --server \"ws://localhost:$PORT/a/b?key=k3y\"");
    enter_game();
    assert_holds(server.request, "GET /a/b?key=k3y HTTP/1.1");
    stop_bot();
    assert_int_equal(occurrences(output(), "k3y"), 0);
}

TEST(ipv6) {
    peer_close(&server);
    if (!peer_open(&server, "::1")) {
        skip();
    }
    start("exec probe_bot --server \"ws://[::1]:$PORT\"");
    enter_game();
    assert_holds(server.request, "Host: [::1]:");
    stop_bot();
}

static void serve_tls_as_localhost(void) {
    start("exec openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
          "-subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout tls.pem -out tls.pem");
    await_exit(0);
    assert_true(peer_use_tls(&server, ol_scratch_path("tls.pem")));
    peer_listen(&server);
}

TEST(a_trusted_certificate_is_accepted) {
    serve_tls_as_localhost();
    start("SSL_CERT_FILE=tls.pem exec probe_bot --server wss://localhost:$PORT");
    enter_game();
    peer_send(&server, crowded_tick(2, 100, 400)); // several TLS records
    expect("at=1:2");
    stop_bot();
}

TEST(an_unknown_or_misnamed_certificate_is_refused) {
    serve_tls_as_localhost();
    const char *const commands[] = {
        "exec probe_bot --server wss://localhost:$PORT",
        "SSL_CERT_FILE=tls.pem exec probe_bot --server wss://127.0.0.1:$PORT"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        start(commands[i]);
        assert_false(peer_accept(&server));
        await_exit(OL_EXIT_UNREACHABLE);
        assert_holds(output(), "certificate");
    }
}

// The official server waits in silence for a request that it can read. Others hang up.
TEST(wss_to_a_plain_server_is_explained) {
    start("exec probe_bot --server wss://127.0.0.1:$PORT --wait 0");
    await_exit(OL_EXIT_UNREACHABLE);
    assert_int_equal(occurrences(output(), "TLS"), 0); // nothing listens yet
    peer_listen(&server);
    start("exec probe_bot --server wss://127.0.0.1:$PORT");
    close(accept(server.listener, NULL, NULL));
    await_output("starts with ws://");
    stop_bot();
    start("exec probe_bot --server wss://127.0.0.1:$PORT --wait 0");
    await_exit(OL_EXIT_UNREACHABLE);
    assert_holds(output(), "starts with ws://");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(addresses_are_checked),
        WITH_SERVER(localhost_with_a_path_bypasses_a_proxy),
        WITH_SERVER(ipv6),
        WITH_SERVER(a_trusted_certificate_is_accepted),
        WITH_SERVER(an_unknown_or_misnamed_certificate_is_refused),
        WITH_SERVER(wss_to_a_plain_server_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
