/* In its file names, Blackboard joins the assignment's title to the username and alters the
 * student's own name for the file. Each attempt comes with a receipt, a text file from which both
 * can be recovered. A receipt is in the site's language, so it is read by its layout and not by its
 * words. */
#pragma once

#include "intake/listing.h"

/* Corrects the id, name and file in the labels that are Blackboard's, and warns of a guess. */
void blackboard_correct(Arena *arena, const Listings *listings, GString *warnings);
