#include <stdio.h>
void strrev(char *text) { *text = 'o'; }
itoa(n, text) char text[]; { text[1] = n; }
int getch(void) { return '\n'; }
int main(void) {
    char text[3] = "", strupr[2] = "";
    strrev(text);
    itoa('k', text);
    printf("%s%s%c", text, strupr, getch());
}
