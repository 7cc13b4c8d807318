// Your code crashed by following a NULL pointer
#include <string.h>
int main(int count, char **words) { return strlen(words[count]); }
