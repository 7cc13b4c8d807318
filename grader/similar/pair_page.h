/* similar.html: a list of the likeliest pairs, and each of them side by side. */
#pragma once

#include "similar/pairs.h"

enum { MOST_SHOWN_PAIRS = 100 };

/* Every such page holds this text, by which a later run knows it for its own. */
#define PAIR_PAGE_SIGN "<header id=\"cgrade-similar\">"

/* Shows the pairs whose matches were located, until the page has reached its size. */
void pair_page_write(const WorkPool *pool, SimilarPairs pairs, GString *out);
