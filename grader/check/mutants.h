/* Tests an assignment's cases. A mutant is the reference with one small change, and should lose
 * points. */
#pragma once

#include "prepare/prepare.h"

/* Grades each mutant of the reference, on `jobs` workers (0 for one on each core). Prints a diff
 * for each survivor that the spec does not excuse, and counts those in `survivors`. False only if
 * the mutants could not be tried. */
bool check_mutants(const Prepared *prepared, bool trust, size_t jobs, size_t *survivors,
                   GError **error);
