/* What browser.c needs of each browser. */
#pragma once

#include "support/browser.h"
#include "support/test.h"

#include <stdio.h>

enum { PATIENCE_SECONDS = 120, POLL_MICROSECONDS = 20 * 1000 };

struct Browser {
    const Engine *engine;
    GPid pid;
    FILE *channel;
    const char *session;
    int last_id;
    json_t *message; /* the latest from the browser */
};

struct Engine {
    void (*start)(Browser *browser);
    void (*quit)(Browser *browser); /* NULL if closing the channel ends it */
    void (*visit)(Browser *browser, const char *url);
    /* The expression gives a string. NULL if it threw, or the page went away meanwhile. */
    const char *(*eval)(Browser *browser, const char *expression);
    void (*key)(Browser *browser, const char *key);
    void (*resize)(Browser *browser, int width);
    const char *(*print)(Browser *browser); /* a PDF, in base64 */
};

/* Makes the socket the browser's channel. */
void browser_connect(Browser *browser, int socket);
void browser_send(const Browser *browser, const char *bytes, size_t size);

/* A lasting copy of the object's string, or NULL if it has none. */
const char *string_of(json_t *object, const char *key);
