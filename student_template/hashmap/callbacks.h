/* The functions that the tests pass to yours. They are written for you, in callbacks.c. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Hashes. Both ignore case, so either goes with either kind of equality. */
size_t hash_text(const char *key);    /* spreads keys well, over all of size_t */
size_t hash_initial(const char *key); /* by the first letter alone: 0 for a, 1 for b and so on */

/* Equality. */
bool same_text(const char *a, const char *b);
bool same_letters(const char *a, const char *b); /* ignores case */

/* Visitors. */
void print_entry(const char *key, int value, void *context); /* prints "key=value" on a line */
void add_value(const char *key, int value, void *context);   /* adds to the int at context */

/* Predicates. */
bool is_below(const char *key, int value, void *context);       /* value < the int at context */
bool is_among_first(const char *key, int value, void *context); /* counts that int down to 0 */
bool has_initial(const char *key, int value, void *context);    /* key[0] is the int at context */
