/* The student's tokens around a message. Everything points into an outline, or is in the arena. */
#pragma once

#include "source/messages.h"
#include "source/outline.h"

typedef struct {
    Arena *arena;
    const Message *message;
    const Outline *outline;
    const Token *at;            /* at or after the message's place; NULL if there is no source */
    const Token *first, *last;  /* of the whole lines that hold its statement */
    const Definition *function; /* around it, or NULL */
} Site;

Site site_find(Arena *arena, const Outline *outline, const Message *message);

/* The token so far from this one, or an empty one if that is outside the file. */
const Token *site_step(const Site *site, const Token *token, ptrdiff_t distance);

/* The bracket that `close` closes, or NULL. */
const Token *site_opener(const Site *site, const Token *close);

/* The statement as one printable text for a pattern to match, with a space around each token.
 * A string is "", or "%" if it has a %, and a character is ''; one that is never closed is only its
 * first quote. If `is_marked`, an @ comes before `at`, after a line feed if that starts a line. */
const char *site_spell(const Site *site, bool is_marked);

/* Its text, made printable. */
const char *site_word(const Site *site, const Token *token);
