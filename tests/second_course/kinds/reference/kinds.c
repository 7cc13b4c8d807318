#include "kinds.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int counter;
char label[8];
char *cache;

Row *row_doubled(const Row *row) {
    Row *twice = malloc(sizeof *twice + 2 * row->count * sizeof(int));
    twice->count = 2 * row->count;
    for (size_t i = 0; i < twice->count; i++) {
        twice->cells[i] = row->cells[i / 2];
    }
    return twice;
}

Token token_next(Token token) {
    if (token.kind == NUMBER) {
        token.value.number += 0.5;
    } else if (token.kind != END) {
        token = (Token){NUMBER, .value.number = (double)strlen(token.value.text)};
    }
    return token;
}

int count_words(const char **words) {
    int count = 0;
    while (words[count] != NULL) {
        count++;
    }
    return count;
}

int *primes_below(int n) {
    int count = (n > 2) + (n > 3) + (n > 5);
    int *primes = memcpy(malloc((count + 1) * sizeof(int)), (int[]){2, 3, 5}, count * sizeof(int));
    primes[count] = -1;
    return primes;
}

int code_of(const Option *options, const char *name) {
    while (options->name != NULL && strcmp(options->name, name) != 0) {
        options++;
    }
    return options->code;
}

int *pairs_of(const char *text, int extra) {
    return calloc(strlen(text) / 2 + extra + 1, sizeof(int));
}

void sort(void *base, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    qsort(base, count, size, compare);
}

void each(const int *list, int n, void (*visit)(void *context, int value), void *context) {
    for (int i = 0; i < n; i++) {
        visit(context, list[i]);
    }
}

int next_id(void) {
    return counter += (int)strlen(label);
}

int remember(int n) {
    char *kept = malloc(4);
    free(kept);
    return n;
}

int halve(int n) {
    if (n % 2 != 0) {
        errno = EDOM;
        return -1;
    }
    return n / 2;
}

char *join(const char *a, const char *b) {
    char *copy = strdup(a);
    if (copy == NULL) {
        return NULL;
    }
    char *whole = realloc(copy, strlen(a) + strlen(b) + 1);
    if (whole == NULL) {
        free(copy);
        return NULL;
    }
    return strcat(whole, b);
}

void fill_some(int *cells, int n) {
    for (int i = 0; i < n; i++) {
        cells[i] += i + 1;
    }
}

void vector_init(Vector *vector) {
    *vector = (Vector){NULL, 0, 0};
}

bool vector_push(Vector *vector, int value) {
    if (vector->count == vector->capacity) {
        int capacity = 2 * vector->capacity + 1;
        int *items = realloc(vector->items, capacity * sizeof *items);
        if (items == NULL) {
            return false;
        }
        vector->items = items;
        vector->capacity = capacity;
    }
    vector->items[vector->count++] = value;
    return true;
}

void vector_destroy(Vector *vector) {
    free(vector->items);
}

struct Stack {
    Vector values;
};

Stack *stack_new(void) {
    return calloc(1, sizeof(Stack));
}

void stack_free(Stack *stack) {
    free(stack->values.items);
    free(stack);
}

bool stack_push(Stack *stack, int value) {
    return vector_push(&stack->values, value);
}

int stack_pop(Stack *stack) {
    return stack->values.items[--stack->values.count];
}

bool is_empty(const Stack *stack) {
    return stack->values.count == 0;
}

int main(int argc, char **argv) {
    int n = 0;
    int sum = argc > 1 ? atoi(argv[1]) : 0;
    int *numbers = scanf("%d", &n) == 1 ? calloc(n + 1, sizeof *numbers) : NULL;
    if (numbers == NULL) {
        return 1;
    }
    for (int i = 0; i < n && scanf("%d", &numbers[i]) == 1; i++) {
        sum += numbers[i];
    }
    printf("%d\n", sum);
    free(numbers);
    return 0;
}

Reading reading_of(Kind kind) {
    Reading reading = {.kind = (int)kind < 0 ? END : kind};
    if (kind == WORD) {
        reading = (Reading){WORD, "word", "cm"};
    }
    return reading;
}

size_t digits_of(int n, int **digits) {
    size_t length = 0;
    *digits = malloc(10 * sizeof **digits);
    for (; n > 0; n /= 10) {
        (*digits)[length++] = n % 10;
    }
    return length;
}

void name_of(int n, char **name) {
    *name = strdup(n == 1 ? "one" : "many");
}

void shelf_set(Shelf *shelf, const char *title, int (*compare)(const void *, const void *)) {
    *shelf = (Shelf){strdup(title), compare};
}
