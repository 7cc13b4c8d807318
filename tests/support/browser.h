/* A headless browser with a fresh profile, used by keyboard on local files and servers. $CHROMIUM
 * and $FIREFOX name other programs. */
#pragma once

typedef struct Browser Browser;
typedef struct Engine Engine;

extern const Engine CHROMIUM, FIREFOX;

enum { DESK_WIDTH = 1100, WINDOW_HEIGHT = 700 };

Browser *browser_start(const Engine *engine);
void browser_stop(Browser *browser);

/* Returns when the file has loaded, as a new entry of the history. */
void browser_open(Browser *browser, const char *path);

/* The same for an address, which must differ from the present one in more than its fragment. */
void browser_visit(Browser *browser, const char *url);

/* Returns when the expression is true. */
void browser_await(Browser *browser, const char *condition);

/* The expression's value as a string. The page's security policy does not apply to it. */
const char *browser_eval(Browser *browser, const char *expression);

/* Evaluates an expression that loads a page, such as history.back(), and waits for that page. */
void browser_go(Browser *browser, const char *expression);

/* `key` is a character, "Enter", "Escape", or an arrow such as "ArrowUp". */
void browser_key(Browser *browser, const char *key);

/* These focus the element and use the keyboard. `browser_follow` waits for the new page. */
void browser_type(Browser *browser, const char *selector, const char *ascii);
void browser_press(Browser *browser, const char *selector);
void browser_follow(Browser *browser, const char *selector);

/* Sets the width of the page, in CSS pixels. */
void browser_resize(Browser *browser, int width);

/* Prints the page on A4, and returns the text of each sheet in a list that ends with NULL. The
 * caller frees it with g_strfreev(). */
char **browser_print(Browser *browser);
