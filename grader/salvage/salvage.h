/* Takes what does not build out of a submission, so that the rest can be graded (docs/slips.md).
 * Every line keeps its number, and a call of a function that was taken out reports it as missing.
 */
#pragma once

#include "salvage/types.h"

/* It lives in the arena, and reads nothing until it is needed. `graded` names the functions that
 * the assignment asks for, and ends with NULL. The errors that it acts on are added to `errors`. */
Salvage *salvage_new(Arena *arena, const Files *sources, const Files *provided,
                     const char *const *graded, Messages *errors);

/* Looks for comments that were left open and hide code that is needed, which can happen even in
 * sources that have built. Only the first call does anything. True if it changed the sources, which
 * it does only if it `may_change` them. */
bool salvage_end_comments(Salvage *salvage, bool has_built, bool may_change);

/* Acts on the errors of one build of salvage_sources(). If those `have_compiled`, each error stands
 * alone; otherwise later ones may only follow from the first. False if nothing is to blame. */
bool salvage_errors(Salvage *salvage, const Messages *errors, bool have_compiled);

/* Whether the error could come from a name of the student's that a system header uses too. */
bool salvage_may_be_clash(Salvage *salvage, const Message *error);

/* Whether a warning about salvage_sources() is about what salvage changed. */
bool salvage_covers(const Salvage *salvage, const Message *warning);

/* The sources as they now stand. */
Files salvage_sources(Salvage *salvage);

/* What has been done, and whether that may have cost more than the slips' own functions. */
SalvageNotes salvage_notes(const Salvage *salvage);
