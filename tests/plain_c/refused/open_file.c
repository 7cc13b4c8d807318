// 1 file was never closed with fclose. It was opened on line 4.
#include <stdio.h>
int main(void) {
    fputs("x", fopen("out.txt", "w"));
    puts("ok");
}
