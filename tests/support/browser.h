/* Headless Chromium, driven over its DevTools pipe. $CHROMIUM names another program. */
#pragma once

#include <jansson.h>

typedef struct Browser Browser;

Browser *browser_start(void);
void browser_stop(Browser *browser);

/* A command of the DevTools protocol, whose `params` it releases. The reply lasts until the next.
 */
json_t *browser_command(Browser *browser, const char *method, json_t *params);

/* Returns when the file has loaded. */
void browser_open(Browser *browser, const char *path);

/* The expression's value as a string. The page's security policy does not apply to it. */
const char *browser_eval(Browser *browser, const char *expression);

/* These focus the element and use the keyboard. `browser_follow` waits for the new page. */
void browser_type(Browser *browser, const char *selector, const char *text);
void browser_press(Browser *browser, const char *selector);
void browser_follow(Browser *browser, const char *selector);
