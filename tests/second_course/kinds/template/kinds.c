#include "kinds.h"

int counter;
char label[8];
char *cache;
