#pragma once

#include <stdbool.h>

typedef struct Stack Stack;

Stack *stack_new(void);
void stack_push(Stack *stack, int value);

/* False if it is empty. */
bool stack_pop(Stack *stack, int *value);
void stack_free(Stack *stack);
