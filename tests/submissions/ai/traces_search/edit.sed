# Prints a line on every call of its search: more than a megabyte for the empty board.
# Scores: full
# From: kept_table
/#include <stdlib.h>/a\#include <stdio.h>
/^static int value/a\    printf("value: looking at a position in which we hold squares %9u and they hold squares %9u\\n", us, them);
