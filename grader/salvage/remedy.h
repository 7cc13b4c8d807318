/* What is done about a piece that has an error, and what the student is told of it. */
#pragma once

#include "salvage/blame.h"

/* False if nothing is left to try on that piece. */
bool remedy_apply(Salvage *salvage, Blame blame, const Message *error);
