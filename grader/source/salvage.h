/* Takes functions that do not build out of a source, so that the rest can be graded. Every line
 * keeps its number, and a call of such a function reports it as missing. */
#pragma once

#include "base/file.h"
#include "source/messages.h"

typedef struct Salvage Salvage;

/* It lives in the arena. */
Salvage *salvage_new(Arena *arena, const Files *sources);

/* Takes out the function that holds the error: first its body, and if that does not help, its
 * heading too. Sets the error's `function`. False if no function is to blame. */
bool salvage_remove(Salvage *salvage, Message *error);

/* Whether the message is about a function that has been taken out. */
bool salvage_covers(const Salvage *salvage, const Message *message);

/* The sources as they now stand. */
Files salvage_sources(const Salvage *salvage);
