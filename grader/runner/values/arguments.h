/* Lays a call's arguments out in memory. Each array, row and node is a heap block of its exact
 * size, so that AddressSanitizer notices any step outside it. */
#pragma once

#include "runner/message.h"
#include "runner/values/memory.h"

/* Builds the arguments of `calls[number]`, which may name what the calls before it left. Returns a
 * bit for each global variable that was given a value. */
uint32_t arguments_build(Cursor *cursor, const LiveSiblings *calls, size_t number);
