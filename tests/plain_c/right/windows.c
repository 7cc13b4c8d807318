#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
    char word[9], line[20], digits[40];
    int number = 0;
    FILE *file;
    clrscr();
    system("cls");
    assert(scanf_s("%d %s%*c", &number, word, 9) == 2 && number == 3 && !strcmp(word, "año"));
    assert(!strcmp(strupr(gets_s(line, sizeof line)), "SECOND LINE"));
    assert(sscanf_s("a,b 4", "%[^,],%c %d", word, 9, line, 1, &number) == 3 && number == 4);
    assert(!strcmp(itoa(-12, digits, 10), "-12") && !strcmp(itoa(-1, digits, 16), "ffffffff"));
    assert(!strcmp(itoa(0, digits, 2), "0") && stricmp("Ab", "aB") == 0);
    assert(strcpy_s(word, sizeof word, "K") == 0 && strcat_s(word, 9, "O") == 0);
    assert(fopen_s(&file, "absent", "r") != 0 && file == NULL);
    printf_s("%s\n", strlwr(strrev(word)));
    Sleep(1);
    system("pause");
    getch();
}
