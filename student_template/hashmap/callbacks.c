/* Leave this file as it is: grading uses its own copy. */
#include "callbacks.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

/* FNV-1a */
size_t hash_text(const char *key) {
    unsigned long long hash = 0xcbf29ce484222325;
    for (; *key != '\0'; key++) {
        hash = (hash ^ (unsigned)tolower((unsigned char)*key)) * 0x100000001b3;
    }
    return (size_t)hash;
}

size_t hash_initial(const char *key) {
    return (size_t)(tolower((unsigned char)key[0]) - 'a');
}

bool same_text(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

bool same_letters(const char *a, const char *b) {
    return strcasecmp(a, b) == 0;
}

void print_entry(const char *key, int value, void *context) {
    (void)context;
    printf("%s=%d\n", key, value);
}

void add_value(const char *key, int value, void *context) {
    (void)key;
    *(int *)context += value;
}

bool is_below(const char *key, int value, void *context) {
    (void)key;
    return value < *(int *)context;
}

bool is_among_first(const char *key, int value, void *context) {
    (void)key, (void)value;
    int *left = context;
    if (*left == 0) {
        return false;
    }
    --*left;
    return true;
}

bool has_initial(const char *key, int value, void *context) {
    (void)value;
    return key[0] == *(int *)context;
}
