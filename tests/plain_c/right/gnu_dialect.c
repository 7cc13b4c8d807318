#include <alloca.h>
#include <stdio.h>
#define LARGER(a, b) ({ typeof(a) x = a, y = b; x > y ? x : y; })
struct text { int size; char bytes[0]; };
int main(void) {
    int table[8] = {[2 ... 5] = 0b11};
    void *next = &&end;
    struct text *text = alloca(sizeof *text + 4);
    text->bytes[3] = 'k';
    switch (LARGER(table[3], 0 ?: 1)) {
    case 1 ... 3:
        goto *next;
    }
    return 1;
end:
    printf("o%c\n", *(char *)((void *)text + 7));
}
