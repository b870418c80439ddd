// Starting programs. A child that allocates before its program runs can hang, though only once in
// thousands of starts, so here any such allocation ends it.
#include "arena/system/confinement.h"
#include "arena/system/logs.h"
#include "arena/system/processes.h"
#include "tests/testing.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ALLOCATED = 99, CANNOT_RUN = 127, PORT = 7654 };

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the sanitizers' name
__attribute__((weak)) int __sanitizer_install_malloc_and_free_hooks(void (*)(const void *, size_t),
                                                                    void (*)(const void *));

static pid_t parent;

static void on_free(const void *memory) {
    if (memory && getpid() != parent) {
        _exit(ALLOCATED);
    }
}

static void on_allocation(const void *memory, size_t size) {
    (void)size;
    on_free(memory);
}

// Returns what it wrote to both streams, until the next call.
static const char *run(OlSpawn spawn, int status) {
    static char text[OL_LOG_TAIL_BYTES + 1];
    OlLog *log = ol_log_create(NULL, NULL, NULL);
    const OlPipes pipes = {.output = ol_log_pipe(log), .errors = ol_log_pipe(log)};
    const int ending = ol_wait_for(ol_spawn_piped(&spawn, pipes));
    ol_log_tail(log, text);
    ol_log_destroy(log);
    assert_true(WIFEXITED(ending));
    assert_int_equal(WEXITSTATUS(ending), status);
    return text;
}

TEST(a_program_gets_our_variables_and_its_own_in_their_place) {
    setenv("MY", "kept", true);
    setenv("MY_NAME", "ours", true);
    setenv("MY_NAME_TOO", "kept", true);
    const OlSpawn spawn = {.arguments = OL_WORDS("printenv", "MY", "MY_NAME", "MY_NAME_TOO"),
                           .variables = OL_WORDS("MY_NAME", "first", "MY_NAME", "a=b")};
    assert_string_equal(run(spawn, 0), "kept\na=b\nkept\n");
    assert_string_equal(getenv("MY_NAME"), "ours");
}

TEST(a_program_that_inherits_nothing_gets_only_its_own) {
    OlSpawn spawn = {.arguments = OL_WORDS("/usr/bin/env"), .inherits_nothing = true};
    assert_string_equal(run(spawn, 0), "");
    spawn.variables = OL_WORDS("EMPTY", "");
    assert_string_equal(run(spawn, 0), "EMPTY=\n");
}

TEST(a_missing_program_is_named) {
    assert_string_equal(run((OlSpawn){.arguments = OL_WORDS("./missing")}, CANNOT_RUN),
                        "cannot run ./missing: No such file or directory\n");
}

TEST(a_confined_client_gets_a_listener) {
    OlError error;
    if (!ol_can_confine(&error)) {
        skip();
    }
    OlConfinement *confinement = ol_confinement_create();
    const OlSpawn spawn = {.arguments = OL_WORDS("true")};
    int listener = -1;
    const pid_t child =
        ol_spawn_confined_client(confinement, &spawn, (OlPipes){0}, PORT, &listener);
    ol_confinement_destroy(confinement);
    assert_int_equal(ol_wait_for(child), 0);
    assert_true(listener >= 0);
    close(listener);
}

int main(void) {
    parent = getpid();
    if (__sanitizer_install_malloc_and_free_hooks) {
        __sanitizer_install_malloc_and_free_hooks(on_allocation, on_free);
    } else {
        print_message("skipped: only a sanitized build sees a child allocate\n");
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_gets_our_variables_and_its_own_in_their_place),
        cmocka_unit_test(a_program_that_inherits_nothing_gets_only_its_own),
        cmocka_unit_test(a_missing_program_is_named),
        cmocka_unit_test(a_confined_client_gets_a_listener),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
