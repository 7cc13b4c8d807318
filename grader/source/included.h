/* Prepares a student's file to be #included by a cmocka suite, in which it must do what it does on
 * its own. Every line keeps its number, and results are in the arena. */
#pragma once

#include "base/file.h"

/* A set of the words in these files, comments aside. */
GHashTable *included_words(Arena *arena, const Files *files);

/* Keeps the file's macros, functions, variables and tags from the suite, which may use the same
 * names, unless they are among the `shared` words. A `#define static` in the suite applies only
 * outside functions. */
Bytes included_fence(Arena *arena, Bytes source, GHashTable *shared);

/* Gives the function at this line the `body` instead, which is one line. False if there is no
 * function there, or if its body has been replaced before. */
bool included_replace_body(Arena *arena, Bytes *source, size_t line, const char *body);
