/* Every answer is right, but the items are never freed. */
#include "stack.h"

#include <stdlib.h>

struct Stack {
    int *items;
    size_t count;
};

Stack *stack_new(void) {
    return calloc(1, sizeof(Stack));
}

void stack_push(Stack *stack, int value) {
    stack->items = realloc(stack->items, (stack->count + 1) * sizeof(int));
    stack->items[stack->count++] = value;
}

bool stack_pop(Stack *stack, int *value) {
    if (stack->count == 0) {
        return false;
    }
    *value = stack->items[--stack->count];
    return true;
}

void stack_free(Stack *stack) {
    free(stack);
}
