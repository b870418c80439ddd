// The hub as a plain TCP client meets it.
#include "arena/system/hub.h"
#include "requests.h"
#include "tests/testing.h"

#include <errno.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { PAGE_BYTES = 400 << 10, STEP_US = 10 * 1000, MOST_STEPS = 6000, NOBODY = 65534 };

static OlHub *hub;
static int port;
static char html[PAGE_BYTES + 1], path[1 + OL_TOKEN_BYTES];
static OlHttpPage page = {.html = html};

static void *accepted(void *context, OlPeer *peer) {
    ol_peer_close(peer, OL_CLOSE_NORMAL, "");
    return context;
}

static void closed(void *party, int code) { (void)party, (void)code; }

static int open_hub(void **state) {
    (void)state;
    assert_true(ol_http_make_token(&page));
    snprintf(path, sizeof path, "/%s", page.token);
    memset(html, 'x', PAGE_BYTES);
    const int listener = ol_listen(OL_LOOPBACK, 0);
    port = ol_own_address(listener).port;
    hub = ol_hub_create((OlHubSetup){.accepted = accepted, .closed = closed});
    ol_hub_set_page(hub, &page);
    ol_hub_serve(hub, listener);
    return 0;
}

static int close_hub(void **state) {
    (void)state;
    ol_hub_destroy(hub);
    return 0;
}

// All that comes until the hub hangs up, or agrees to a WebSocket.
static const char *read_answer(int client) {
    static char answer[2 * PAGE_BYTES];
    size_t length = 0;
    answer[0] = '\0';
    for (int step = 0; !strstr(answer, " 101 "); step++) {
        assert_true(step < MOST_STEPS);
        ol_hub_wait(hub, ol_hub_now_us() + STEP_US);
        const ssize_t got = recv(client, answer + length, sizeof answer - 1 - length, MSG_DONTWAIT);
        if (got == 0 || (got < 0 && errno != EAGAIN)) {
            break;
        }
        length += got > 0 ? got : 0;
        answer[length] = '\0';
    }
    close(client);
    return answer;
}

static bool may_connect(const char *host, const char *origin) {
    return strstr(read_answer(ask_for_websocket(port, path, host, origin)), " 101 ") != NULL;
}

TEST(the_page_is_served_whole_and_only_under_a_loopback_name) {
    const char *answer = read_answer(send_request(port, path, "Host: localhost:9"));
    assert_non_null(strstr(answer, "frame-ancestors 'none'"));
    assert_string_equal(strstr(answer, "\r\n\r\n") + 4, html);
    assert_non_null(strstr(read_answer(send_request(port, path, "Host: localhost.test")), " 403 "));
}

TEST(only_the_page_itself_may_connect) {
    assert_true(may_connect("127.0.0.1:9", "http://127.0.0.1:9"));
    assert_true(may_connect("localhost:9", "http://localhost:9"));
    assert_false(may_connect("127.0.0.1:9", "http://127.0.0.1:90"));
    assert_false(may_connect("127.0.0.1:9", "http://other.test"));
    assert_false(may_connect("127.0.0.1:9", "null"));
    assert_false(may_connect("127.0.0.1:9", NULL));
    assert_false(may_connect("other.test:9", "http://other.test:9"));
}

TEST(the_page_and_its_socket_need_the_whole_token) {
    char wrong[4][2 * OL_TOKEN_BYTES] = {"/"};
    snprintf(wrong[1], sizeof *wrong, "%.32s", path);
    snprintf(wrong[2], sizeof *wrong, "%.32sx", path);
    snprintf(wrong[3], sizeof *wrong, "%s0", path);
    for (int i = 0; i < 4; i++) {
        assert_non_null(strstr(read_answer(send_request(port, wrong[i], "Host: [::1]")), " 403 "));
        const int client = ask_for_websocket(port, wrong[i], "localhost", "http://localhost");
        assert_null(strstr(read_answer(client), " 101 "));
    }
}

TEST(an_invitation_tells_the_token_only_to_our_own_user) {
    page.invites_owner = true;
    assert_non_null(strstr(read_answer(send_request(port, "/", "Host: localhost")), path));
    assert_null(strstr(read_answer(send_request(port, "/", "Host: other.test")), path));
    if (seteuid(NOBODY) == 0) { // only root can be another user
        const int client = send_request(port, "/", "Host: localhost");
        assert_int_equal(seteuid(getuid()), 0);
        assert_true(getuid() == NOBODY || strstr(read_answer(client), " 403 "));
    }
    page.invites_owner = false;
}

TEST(at_the_limit_of_open_files_it_waits_and_then_serves) {
    const int client = send_request(port, path, "Host: localhost");
    struct rlimit usual;
    getrlimit(RLIMIT_NOFILE, &usual);
    const int next = dup(client);
    close(next);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){next, usual.rlim_max}), 0);
    const clock_t start = clock();
    for (const int64_t end_us = ol_hub_now_us() + 300000; ol_hub_now_us() < end_us;) {
        ol_hub_wait(hub, end_us);
    }
    setrlimit(RLIMIT_NOFILE, &usual);
    assert_true(clock() - start < CLOCKS_PER_SEC / 20); // of processor time, in 0.3 s
    assert_non_null(strstr(read_answer(client), " 200 "));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_is_served_whole_and_only_under_a_loopback_name),
        cmocka_unit_test(only_the_page_itself_may_connect),
        cmocka_unit_test(the_page_and_its_socket_need_the_whole_token),
        cmocka_unit_test(an_invitation_tells_the_token_only_to_our_own_user),
        cmocka_unit_test(at_the_limit_of_open_files_it_waits_and_then_serves),
    };
    return cmocka_run_group_tests(tests, open_hub, close_hub);
}
