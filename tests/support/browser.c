#include "support/engine.h"

#include <sys/socket.h>
#include <sys/wait.h>

const char *string_of(json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? format("%s", text) : NULL;
}

void browser_connect(Browser *browser, int socket) {
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    browser->channel = fdopen(socket, "r");
}

void browser_send(const Browser *browser, const char *bytes, size_t size) {
    assert_int_equal(send(fileno(browser->channel), bytes, size, MSG_NOSIGNAL), size);
}

Browser *browser_start(const Engine *engine) {
    Browser *browser = g_new0(Browser, 1);
    browser->engine = engine;
    engine->start(browser);
    browser_resize(browser, DESK_WIDTH);
    return browser;
}

void browser_stop(Browser *browser) {
    if (browser->engine->quit != NULL) {
        browser->engine->quit(browser);
    }
    fclose(browser->channel);
    waitpid(browser->pid, NULL, 0);
    json_decref(browser->message);
    g_free(browser);
}

static const char *try_eval(Browser *browser, const char *expression) {
    return browser->engine->eval(browser, format("`${%s}`", expression));
}

const char *browser_eval(Browser *browser, const char *expression) {
    const char *value = try_eval(browser, expression);
    if (value == NULL) {
        fail_msg("%s failed: %s", expression, json_dumps(browser->message, 0));
    }
    return value;
}

void browser_await(Browser *browser, const char *condition) {
    for (int i = 0; g_strcmp0(try_eval(browser, condition), "true") != 0; i++) {
        if (i == PATIENCE_SECONDS * (G_USEC_PER_SEC / POLL_MICROSECONDS)) {
            fail_msg("this never held: %s", condition);
        }
        g_usleep(POLL_MICROSECONDS);
    }
}

/* Marks the page with a number of its own, and returns the condition that another has loaded. A
 * page that comes back from the browser's cache still has its older number. Firefox can show an
 * empty page in between. */
static const char *mark_page(Browser *browser) {
    int mark = browser->last_id;
    browser_eval(browser, format("document.documentElement.dataset.left = %d", mark));
    return format("document.documentElement.dataset.left != %d && "
                  "document.body.childElementCount > 0 && document.readyState == 'complete'",
                  mark);
}

void browser_visit(Browser *browser, const char *url) {
    const char *has_loaded = mark_page(browser);
    browser->engine->visit(browser, url);
    browser_await(browser, has_loaded);
}

/* A visit to the current address would only reload it, and so keep the state of the page. */
void browser_open(Browser *browser, const char *path) {
    g_autofree char *url = g_filename_to_uri(path, NULL, NULL);
    browser_visit(browser, format("%s?%d", url, browser->last_id));
}

void browser_go(Browser *browser, const char *expression) {
    const char *has_loaded = mark_page(browser);
    try_eval(browser, expression);
    browser_await(browser, has_loaded);
}

void browser_key(Browser *browser, const char *key) {
    browser->engine->key(browser, key);
}

void browser_type(Browser *browser, const char *selector, const char *ascii) {
    browser_eval(browser,
                 format("(e => [e.focus(), e.select()])(document.querySelector(`%s`))", selector));
    for (; *ascii != '\0'; ascii++) {
        browser_key(browser, format("%c", *ascii));
    }
}

void browser_press(Browser *browser, const char *selector) {
    browser_eval(browser, format("document.querySelector(`%s`).focus()", selector));
    browser_key(browser, "Enter");
}

void browser_follow(Browser *browser, const char *selector) {
    const char *has_loaded = mark_page(browser);
    browser_press(browser, selector);
    browser_await(browser, has_loaded);
}

void browser_resize(Browser *browser, int width) {
    browser->engine->resize(browser, width);
    browser_await(browser, format("innerWidth == %d", width));
}

char **browser_print(Browser *browser) {
    gsize size = 0;
    g_autofree guchar *pdf = g_base64_decode(browser->engine->print(browser), &size);
    const char *path = format("%s/page.pdf", scratch_folder());
    assert_true(g_file_set_contents(path, (const char *)pdf, (gssize)size, NULL));
    Run run = run_in(NULL, LIST("pdftotext", "-raw", path, "-"));
    assert_int_equal(run.status, 0);
    g_autofree char *text = g_strchomp(g_strdup(run.out));
    return g_strsplit(text, "\f", -1);
}
