// Right, with an array that grows, and it exits at an error without freeing.
// Scores: full
#include "calc.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Fraction fraction_make(int num, int den) {
    if (den < 0) { num = -num; den = -den; }
    int a = abs(num), b = den;
    while (b) { int r = a % b; a = b; b = r; }
    Fraction f = {num / a, den / a};
    return f;
}

Fraction fraction_add(Fraction a, Fraction b) {
    return fraction_make(a.num * b.den + a.den * b.num, a.den * b.den);
}

Fraction fraction_multiply(Fraction a, Fraction b) {
    return fraction_make(a.num * b.num, a.den * b.den);
}

struct Stack {
    int size, capacity;
    Fraction *values;
};

Stack *stack_new(void) {
    Stack *s = malloc(sizeof(Stack));
    s->size = 0;
    s->capacity = 16;
    s->values = malloc(s->capacity * sizeof(Fraction));
    return s;
}

void stack_free(Stack *s) {
    free(s->values);
    free(s);
}

int stack_size(const Stack *s) { return s->size; }

void stack_push(Stack *s, Fraction value) {
    if (s->size == s->capacity) {
        s->capacity *= 2;
        s->values = realloc(s->values, s->capacity * sizeof(Fraction));
    }
    s->values[s->size++] = value;
}

Fraction stack_pop(Stack *s) { return s->values[--s->size]; }

void fail(const char *why) {
    fprintf(stderr, "error: %s\n", why);
    exit(1);
}

Fraction take(Stack *s) {
    if (stack_size(s) == 0) fail("too few values");
    return stack_pop(s);
}

int main(void) {
    Stack *s = stack_new();
    char word[40];
    while (scanf("%39s", word) != EOF) {
        int num, den = 1;
        if (!strcmp(word, "+") || !strcmp(word, "*")) {
            Fraction b = take(s), a = take(s);
            stack_push(s, word[0] == '+' ? fraction_add(a, b) : fraction_multiply(a, b));
        } else if (!strcmp(word, "=")) {
            Fraction f = take(s);
            printf(f.den == 1 ? "%d\n" : "%d/%d\n", f.num, f.den);
        } else if (sscanf(word, "%d/%d", &num, &den) > 0 && den != 0) {
            stack_push(s, fraction_make(num, den));
        } else {
            fail("not a number");
        }
    }
    stack_free(s);
    return 0;
}
