#pragma once

#include <stddef.h>

/* Smallest first. */
void sort(int *values, size_t count);
