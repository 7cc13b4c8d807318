#include "support/browser.h"

#include "support/test.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 120 };

struct Browser {
    GPid pid;
    FILE *channel;
    const char *session;
    int last_id;
    bool has_loaded;
    json_t *message;
};

static void receive(Browser *browser) {
    char *text = NULL;
    size_t size = 0;
    bool has_answered = getdelim(&text, &size, '\0', browser->channel) > 0;
    json_decref(browser->message);
    browser->message = has_answered ? json_loads(text, 0, NULL) : NULL;
    free(text);
    if (browser->message == NULL) {
        fail_msg("Chromium does not answer");
    }
    const char *event = json_string_value(json_object_get(browser->message, "method"));
    browser->has_loaded = browser->has_loaded || g_strcmp0(event, "Page.loadEventFired") == 0;
}

json_t *browser_command(Browser *browser, const char *method, json_t *params) {
    json_auto_t *request = json_pack("{si ss so* ss*}", "id", ++browser->last_id, "method", method,
                                     "params", params, "sessionId", browser->session);
    char *text = json_dumps(request, JSON_COMPACT);
    size_t size = strlen(text) + 1;
    assert_int_equal(send(fileno(browser->channel), text, size, MSG_NOSIGNAL), size);
    free(text);
    do {
        receive(browser);
    } while (json_integer_value(json_object_get(browser->message, "id")) != browser->last_id);
    json_t *result = json_object_get(browser->message, "result");
    if (result == NULL || json_object_get(result, "exceptionDetails") != NULL) {
        fail_msg("%s failed: %s", method, json_dumps(browser->message, 0));
    }
    return result;
}

static const char *string_of(json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    assert_non_null(text);
    return format("%s", text);
}

/* Chromium reads descriptor 3 and writes 4, and ends when they are closed. */
static void spawn(Browser *browser) {
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    const char *program = g_getenv("CHROMIUM") != NULL ? g_getenv("CHROMIUM") : "chromium";
    const char *const *argv =
        LIST(program, "--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic",
             "--no-first-run", "--disable-background-networking", "--disable-component-update",
             "--disable-sync", format("--user-data-dir=%s", scratch_folder()),
             geteuid() == 0 ? "--no-sandbox" : NULL);
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                        G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    int copy = fcntl(ends[1], F_DUPFD_CLOEXEC, 0);
    assert_true(g_spawn_async_with_pipes_and_fds(NULL, argv, NULL, flags, NULL, NULL, -1, -1, -1,
                                                 (int[]){ends[1], copy}, (int[]){3, 4}, 2,
                                                 &browser->pid, NULL, NULL, NULL, NULL));
    close(copy);
    close(ends[1]);
    browser->channel = fdopen(ends[0], "r");
}

Browser *browser_start(void) {
    Browser *browser = g_new0(Browser, 1);
    spawn(browser);
    json_t *reply =
        browser_command(browser, "Target.createTarget", json_pack("{ss}", "url", "about:blank"));
    reply = browser_command(
        browser, "Target.attachToTarget",
        json_pack("{ss sb}", "targetId", string_of(reply, "targetId"), "flatten", true));
    browser->session = string_of(reply, "sessionId");
    browser_command(browser, "Page.enable", NULL);
    return browser;
}

void browser_stop(Browser *browser) {
    fclose(browser->channel);
    waitpid(browser->pid, NULL, 0);
    json_decref(browser->message);
    g_free(browser);
}

static void await_load(Browser *browser) {
    while (!browser->has_loaded) {
        receive(browser);
    }
}

void browser_open(Browser *browser, const char *path) {
    g_autofree char *url = g_filename_to_uri(path, NULL, NULL);
    browser_command(browser, "Page.navigate", json_pack("{ss}", "url", url));
    browser->has_loaded = false;
    await_load(browser);
}

const char *browser_eval(Browser *browser, const char *expression) {
    json_t *reply = browser_command(browser, "Runtime.evaluate",
                                    json_pack("{ss}", "expression", format("`${%s}`", expression)));
    return string_of(json_object_get(reply, "result"), "value");
}

void browser_type(Browser *browser, const char *selector, const char *text) {
    browser_eval(browser,
                 format("(e => [e.focus(), e.select()])(document.querySelector(`%s`))", selector));
    browser_command(browser, "Input.insertText", json_pack("{ss}", "text", text));
}

void browser_press(Browser *browser, const char *selector) {
    browser_eval(browser, format("document.querySelector(`%s`).focus()", selector));
    browser_command(browser, "Input.dispatchKeyEvent",
                    json_pack("{ss ss ss si}", "type", "keyDown", "key", "Enter", "text", "\r",
                              "windowsVirtualKeyCode", 13));
}

void browser_follow(Browser *browser, const char *selector) {
    browser->has_loaded = false;
    browser_press(browser, selector);
    await_load(browser);
}
