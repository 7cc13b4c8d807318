#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>
int main(int count, char **words) {
    wchar_t word[9];
    setlocale(LC_ALL, "");
    if (wscanf(L"%*d %8ls", word) == 1 && wcslen(word) == 3 && towupper(word[1]) == L'Ñ' &&
        strcmp(words[0], "./lab") == 0) {
        wprintf(L"ok\n");
    }
}
