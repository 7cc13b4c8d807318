/* A review server that a test starts, and a browser at its page. */
#pragma once

#include "support/browser.h"

#include <glib.h>

typedef struct {
    GPid pid;
    const char *address;
} ReviewServer;

/* It is killed when the test program ends, if not before. */
ReviewServer review_start(const char *out, const char *reviewer);
void review_kill(ReviewServer *server);

/* Each returns when the page has no more to do. Every character of `keys` is a key; a line feed is
 * Enter. */
void review_settle(Browser *browser);
void review_open(Browser *browser, const ReviewServer *server);
void review_key(Browser *browser, const char *key);
void review_keys(Browser *browser, const char *keys);
