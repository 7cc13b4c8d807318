#include "keys.h"

int two(void) { return TWO; }
