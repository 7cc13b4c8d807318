/* Usage: bench-review DIR COUNT
 * Marks every student of a class that has one criterion, in Chromium, and prints rows for bench.sh.
 * The page itself times each key, until the frame that shows its outcome has been drawn. */
#include "support/reviewer.h"
#include "support/test.h"

#include <stdio.h>

static const char STOPWATCH[] =
    "(window.times = {}, window.pressed = null, "
    "addEventListener('keydown', event => { pressed = event; }, true), "
    "new MutationObserver(() => document.body.getAttribute('aria-busy') == 'false' && pressed && "
    "  requestAnimationFrame(() => setTimeout(() => pressed && ["
    "    (times[pressed.key] ||= []).push(performance.now() - pressed.timeStamp), pressed = null]))"
    ").observe(document.body, {attributes: true}))";

static void time_key(Browser *browser, const char *key) {
    browser_key(browser, key);
    browser_await(browser, "pressed == null");
}

static void print_row(Browser *browser, const char *title, const char *key) {
    printf(
        "| %s | 100 ms | %s |\n", title,
        browser_eval(browser,
                     format("(all => all.length + ' times: median ' + [0.5, 0.99, 1]"
                            ".map(share => all[Math.ceil(share * all.length) - 1].toFixed(0))"
                            ".map((time, i) => ['', '99%% within ', 'slowest '][i] + time + ' ms')"
                            ".join(', '))(times.%s.sort((a, b) => a - b))",
                            key)));
}

/* The dialog is for the largest of the common mistakes. */
static void mark_a_mistake(Browser *browser) {
    browser_eval(browser, "(queues.selectedIndex = 2, queues.dispatchEvent(new Event('change')))");
    review_key(browser, "Escape");
    for (int comment = 'A'; comment <= 'E'; comment++) {
        time_key(browser, "a");
        browser_key(browser, format("%c", comment));
        time_key(browser, "Enter");
    }
    print_row(browser,
              format("A comment for %s, saved", browser_eval(browser, "save.textContent.slice(8)")),
              "Enter");
}

int main(int argc, char **argv) {
    if (argc != 3) {
        return 2;
    }
    ReviewServer server = review_start(argv[1], "bench");
    Browser *browser = browser_start(&CHROMIUM);
    review_open(browser, &server);
    browser_eval(browser, STOPWATCH);
    gint64 count = g_ascii_strtoll(argv[2], NULL, 10);
    for (gint64 i = 0; i < count; i++) {
        time_key(browser, "f");
        time_key(browser, "d");
    }
    assert_string_equal(browser_eval(browser, "left.textContent"), format("All %s done", argv[2]));
    review_key(browser, "Escape"); /* keys are dropped at the end of a queue */
    for (gint64 i = 0; i < count; i++) {
        time_key(browser, "ArrowRight");
    }
    print_row(browser, "Review: the next student appears", "ArrowRight");
    print_row(browser, "A mark is saved", "f");
    print_row(browser, "Both: one is saved as done, and the next appears", "d");
    mark_a_mistake(browser);
    browser_stop(browser);
    review_kill(&server);
    return 0;
}
