// Your code uses chmod, which cannot be allowed
#include <sys/stat.h>
int main(void) { return chmod(".", 0700); }
