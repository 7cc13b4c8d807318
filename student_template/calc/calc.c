/* A calculator for fractions. README.md has the steps; `make grade` checks your work.
 *
 * A line such as `(void)b;` only keeps the compiler quiet about a parameter that is not used yet.
 * Delete it when you write the function. Add any helper functions that you like. */
#include "calc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Step 1. Divide both numbers by their greatest common divisor, and keep any minus sign on top. */
Fraction fraction_make(int num, int den) {
    return (Fraction){num, den}; // TODO
}

/* Step 2. Work out a numerator and a denominator, and let fraction_make reduce them. */
Fraction fraction_add(Fraction a, Fraction b) {
    (void)b;
    return a; // TODO
}

Fraction fraction_multiply(Fraction a, Fraction b) {
    (void)b;
    return a; // TODO
}

/* Step 3. A linked list will do, and so will an array that grows. */
struct Stack {
    int size; // TODO Add somewhere to keep the values.
};

Stack *stack_new(void) {
    return NULL; // TODO
}

void stack_free(Stack *stack) {
    (void)stack; // TODO
}

int stack_size(const Stack *stack) {
    (void)stack;
    return 0; // TODO
}

void stack_push(Stack *stack, Fraction value) {
    (void)stack, (void)value; // TODO
}

Fraction stack_pop(Stack *stack) {
    (void)stack;
    return (Fraction){0, 1}; // TODO
}

/* Step 4. scanf("%31s", word) reads the next word, and sscanf(word, "%d/%d", &num, &den) tells how
 * many numbers it found in it. */
int main(void) {
    return 0; // TODO
}
