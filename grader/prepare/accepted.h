/* Asks a sweep's check about the reference's own replies, once. A student who gives the same reply
 * then needs no check. This only saves time, so whatever goes wrong just leaves fewer replies. */
#pragma once

#include "execute/trusted.h"
#include "prepare/artifacts.h"

/* The reference's replies to the first cases, as far as they pass. They are in the arena. */
Records accepted_replies(Arena *arena, TrustedRunner *reference, TrustedRunner *checks,
                         const Case *pattern, const PreparedGroup *cases);
