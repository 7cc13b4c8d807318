/* Content that is not text: telling it from text, and showing it. */
#pragma once

#include "base/arena.h"

/* True if it has a control character that no text has, or is neither UTF-8 nor likely to be text in
 * an older Western encoding. */
bool bytes_are_binary(Bytes bytes);

/* The offset of the first byte that differs, or else the size of the shorter. */
size_t bytes_first_difference(Bytes a, Bytes b);

/* A few rows of hex on each side of this offset, and the size. It is printable, and in the arena.
 */
const char *bytes_in_hex(Arena *arena, Bytes bytes, size_t around);
