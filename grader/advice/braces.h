/* Which brace is the odd one, going by the indentation. */
#pragma once

#include "source/tokens.h"

/* The brace, from `first` to `last`, without which the others pair up and line up. NULL if
 * they pair up already, or if the layout does not single one out. */
const Token *braces_odd_one(const Token *first, const Token *last);
