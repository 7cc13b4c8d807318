/* Drives Chromium over its DevTools pipe. */
#include "support/engine.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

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
}

/* Releases `params`. The reply lasts until the next, and is NULL for an error. */
static json_t *ask(Browser *browser, const char *method, json_t *params) {
    json_auto_t *request = json_pack("{si ss so* ss*}", "id", ++browser->last_id, "method", method,
                                     "params", params, "sessionId", browser->session);
    g_autofree char *text = json_dumps(request, JSON_COMPACT);
    browser_send(browser, text, strlen(text) + 1);
    do {
        receive(browser);
    } while (json_integer_value(json_object_get(browser->message, "id")) != browser->last_id);
    return json_object_get(browser->message, "result");
}

static json_t *command(Browser *browser, const char *method, json_t *params) {
    json_t *result = ask(browser, method, params);
    if (result == NULL) {
        fail_msg("%s failed: %s", method, json_dumps(browser->message, 0));
    }
    return result;
}

/* Chromium reads descriptor 3 and writes 4, and ends when they are closed. */
static void spawn(Browser *browser) {
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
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
    browser_connect(browser, ends[0]);
}

static void start(Browser *browser) {
    spawn(browser);
    json_t *reply =
        command(browser, "Target.createTarget", json_pack("{ss}", "url", "about:blank"));
    reply =
        command(browser, "Target.attachToTarget",
                json_pack("{ss sb}", "targetId", string_of(reply, "targetId"), "flatten", true));
    browser->session = string_of(reply, "sessionId");
}

static void visit(Browser *browser, const char *url) {
    command(browser, "Page.navigate", json_pack("{ss}", "url", url));
}

static const char *eval(Browser *browser, const char *expression) {
    json_t *reply = ask(browser, "Runtime.evaluate", json_pack("{ss}", "expression", expression));
    return string_of(json_object_get(reply, "result"), "value");
}

static void press(Browser *browser, const char *key) {
    bool is_enter = strcmp(key, "Enter") == 0;
    const char *text = strlen(key) == 1 ? key : "";
    command(browser, "Input.dispatchKeyEvent",
            json_pack("{ss ss ss si}", "type", "keyDown", "key", key, "text",
                      is_enter ? "\r" : text, "windowsVirtualKeyCode", is_enter ? '\r' : 0));
}

static void resize(Browser *browser, int width) {
    command(browser, "Emulation.setDeviceMetricsOverride",
            json_pack("{si si si sb}", "width", width, "height", WINDOW_HEIGHT, "deviceScaleFactor",
                      1, "mobile", false));
}

static const char *print(Browser *browser) {
    json_t *a4_in_inches = json_pack("{sf sf}", "paperWidth", 8.27, "paperHeight", 11.69);
    return string_of(command(browser, "Page.printToPDF", a4_in_inches), "data");
}

const Engine CHROMIUM = {start, NULL, visit, eval, press, resize, print};
