// On line 3, your code could not open "/etc/passwd"
#include <stdio.h>
int main(void) { return fopen("/etc/passwd", "r") == NULL; }
