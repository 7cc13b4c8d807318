/* Reads the `rules` of a step and of its groups. */
#pragma once

#include "spec/loader.h"

/* Gives each of the step's `groups`, which have been read, its own rules and the step's. */
bool rules_read(const Loader *loader, const Step *step, Group *groups);
