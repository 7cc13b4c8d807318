#include "support/reviewer.h"

#include "support/test.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>

static void end_with_parent(void *unused G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

ReviewServer review_start(const char *out, const char *reviewer) {
    ReviewServer server = {0};
    int output = -1;
    assert_true(g_spawn_async_with_pipes(
        NULL, (char **)LIST(cgrade_path(), "review", out, "--port", "0", "--reviewer", reviewer),
        NULL, G_SPAWN_DO_NOT_REAP_CHILD, end_with_parent, NULL, &server.pid, NULL, &output, NULL,
        NULL));
    FILE *stream = fdopen(output, "r");
    char line[200] = "";
    assert_non_null(fgets(line, sizeof line, stream));
    fclose(stream);
    server.address = format("%s", g_strchomp(line));
    return server;
}

void review_kill(ReviewServer *server) {
    if (server->pid > 0) {
        kill(server->pid, SIGKILL);
        waitpid(server->pid, NULL, 0);
    }
    server->pid = 0;
}

void review_settle(Browser *browser) {
    browser_await(browser, "document.body.getAttribute('aria-busy') == 'false'");
}

void review_open(Browser *browser, const ReviewServer *server) {
    browser_visit(browser, server->address);
    review_settle(browser);
}

void review_key(Browser *browser, const char *key) {
    browser_key(browser, key);
    review_settle(browser);
}

void review_keys(Browser *browser, const char *keys) {
    for (; *keys != '\0'; keys++) {
        review_key(browser, *keys == '\n' ? "Enter" : format("%c", *keys));
    }
}
