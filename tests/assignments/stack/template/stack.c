#include "stack.h"

#include <stddef.h>

Stack *stack_new(void) {
    return NULL;
}

void stack_push(Stack *stack, int value) {
    (void)stack, (void)value;
}

bool stack_pop(Stack *stack, int *value) {
    (void)stack, (void)value;
    return false;
}

void stack_free(Stack *stack) {
    (void)stack;
}
