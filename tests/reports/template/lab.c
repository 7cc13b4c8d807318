#include "lab.h"

/* Write the functions that lab.h declares. */
