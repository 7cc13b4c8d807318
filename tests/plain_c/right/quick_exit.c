#include <stdio.h>
#include <stdlib.h>
void last(void) { puts("ok"), fflush(stdout); }
int main(void) { at_quick_exit(last), quick_exit(0); }
