#include "calc.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Euclid's algorithm. The result may be negative. */
static int gcd(int a, int b) {
    return b == 0 ? a : gcd(b, a % b);
}

Fraction fraction_make(int num, int den) {
    int divisor = gcd(num, den);
    num /= divisor;
    den /= divisor;
    return den > 0 ? (Fraction){num, den} : (Fraction){-num, -den};
}

Fraction fraction_add(Fraction a, Fraction b) {
    return fraction_make(a.num * b.den + b.num * a.den, a.den * b.den);
}

Fraction fraction_multiply(Fraction a, Fraction b) {
    return fraction_make(a.num * b.num, a.den * b.den);
}

typedef struct Node {
    Fraction value;
    struct Node *below;
} Node;

struct Stack {
    Node *top;
    int size;
};

static void *allocate(size_t size) {
    void *block = malloc(size);
    if (block == NULL) {
        abort();
    }
    return block;
}

Stack *stack_new(void) {
    Stack *stack = allocate(sizeof *stack);
    *stack = (Stack){NULL, 0};
    return stack;
}

void stack_free(Stack *stack) {
    while (stack->top != NULL) {
        stack_pop(stack);
    }
    free(stack);
}

int stack_size(const Stack *stack) {
    return stack->size;
}

void stack_push(Stack *stack, Fraction value) {
    Node *node = allocate(sizeof *node);
    *node = (Node){value, stack->top};
    stack->top = node;
    stack->size++;
}

Fraction stack_pop(Stack *stack) {
    Node top = *stack->top;
    free(stack->top);
    stack->top = top.below;
    stack->size--;
    return top.value;
}

static void print(Fraction value) {
    if (value.den == 1) {
        printf("%d\n", value.num);
    } else {
        printf("%d/%d\n", value.num, value.den);
    }
}

/* False if the word makes no sense here. */
static bool obey(Stack *stack, const char *word) {
    int num;
    int den = 1;
    if (sscanf(word, "%d/%d", &num, &den) >= 1 && den != 0) {
        stack_push(stack, fraction_make(num, den));
    } else if (strcmp(word, "+") == 0 && stack_size(stack) >= 2) {
        stack_push(stack, fraction_add(stack_pop(stack), stack_pop(stack)));
    } else if (strcmp(word, "*") == 0 && stack_size(stack) >= 2) {
        stack_push(stack, fraction_multiply(stack_pop(stack), stack_pop(stack)));
    } else if (strcmp(word, "=") == 0 && stack_size(stack) >= 1) {
        print(stack_pop(stack));
    } else {
        return false;
    }
    return true;
}

int main(void) {
    Stack *stack = stack_new();
    int status = 0;
    char word[32];
    while (scanf("%31s", word) == 1) {
        if (!obey(stack, word)) {
            fprintf(stderr, "Cannot use '%s' here.\n", word);
            status = 1;
            break;
        }
    }
    stack_free(stack);
    return status;
}
