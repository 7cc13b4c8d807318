// Your code crashed (Killed)
#include <signal.h>
int main(void) { raise(SIGKILL); }
