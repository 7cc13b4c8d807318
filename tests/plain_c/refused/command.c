// On line 3, your code tried to run the command "echo ok"
#include <stdlib.h>
int main(void) { system("echo ok"); }
