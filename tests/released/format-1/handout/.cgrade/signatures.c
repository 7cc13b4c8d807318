/* Empty functions, from which cgrade reads names and types. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "lab.h"

__attribute__((weak)) int sum(const int *list, int length) {
    __builtin_trap();
}

__attribute__((weak)) int mean(const int *list, int length) {
    __builtin_trap();
}

__attribute__((weak)) void greet(int n) {
    __builtin_trap();
}

__attribute__((weak)) int factor(int n) {
    __builtin_trap();
}

__attribute__((weak)) int half(int n) {
    __builtin_trap();
}
