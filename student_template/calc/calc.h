/* A calculator for fractions. Leave this file as it is: your work goes in calc.c. */
#pragma once

/* In lowest terms and with a positive denominator, so that zero is 0/1. */
typedef struct {
    int num, den;
} Fraction;

/* num/den as a Fraction. den is not 0. */
Fraction fraction_make(int num, int den);

Fraction fraction_add(Fraction a, Fraction b);
Fraction fraction_multiply(Fraction a, Fraction b);

/* Any number of fractions, last in and first out. You define the struct in calc.c. */
typedef struct Stack Stack;

/* An empty stack, which the caller releases with stack_free. */
Stack *stack_new(void);

/* Releases the stack and whatever is still on it. */
void stack_free(Stack *stack);

int stack_size(const Stack *stack);
void stack_push(Stack *stack, Fraction value);

/* Removes the top value and returns it. The stack is not empty. */
Fraction stack_pop(Stack *stack);
