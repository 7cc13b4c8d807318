/* One side of a pair as HTML: its files with their line numbers, and the matches marked. */
#pragma once

#include "render/page.h"
#include "similar/pairs.h"

/* `work` is either of the pair's two. A very long source is cut short, and says so. */
void listing_put(const Page *page, const SimilarPair *pair, const Work *work);
