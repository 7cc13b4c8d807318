/* Works out a length from the values around it. The runner reads those from memory and cgrade from
 * Values, so this file may use only libc. */
#pragma once

#include "value/type.h"

/* Gives the value of a TERM_SIBLING or TERM_STRLEN. False if it has none. */
typedef bool OperandReader(const Term *term, const void *siblings, int64_t *number);

/* A result that is too large, or a division by 0, gives INT64_MAX. */
static inline int64_t formula_combine(TermKind kind, int64_t a, int64_t b) {
    int64_t result = 0;
    if (kind == TERM_MIN || kind == TERM_MAX) {
        return (a < b) == (kind == TERM_MIN) ? a : b;
    }
    if (kind == TERM_DIVIDE || kind == TERM_REMAINDER) {
        return b == 0 || a == INT64_MIN ? INT64_MAX : kind == TERM_DIVIDE ? a / b : a % b;
    }
    bool overflows = kind == TERM_ADD        ? __builtin_add_overflow(a, b, &result)
                     : kind == TERM_SUBTRACT ? __builtin_sub_overflow(a, b, &result)
                                             : __builtin_mul_overflow(a, b, &result);
    return overflows ? INT64_MAX : result;
}

/* For a length without a sentinel. A negative one, such as a returned -1, is 0. */
static inline bool formula_length(const Extent *extent, OperandReader *read, const void *siblings,
                                  int64_t *length) {
    int64_t total = extent->factor_count > 0 ? 1 : 0;
    for (size_t i = 0; i < extent->factor_count; i++) {
        int64_t factor = 0;
        if (!read(&(Term){TERM_SIBLING, extent->factors[i], NO_FIELD, 0}, siblings, &factor)) {
            return false;
        }
        total = formula_combine(TERM_MULTIPLY, total, factor);
    }
    int64_t stack[MAX_TERMS + 1];
    size_t top = 0;
    stack[0] = formula_combine(TERM_ADD, total, extent->constant);
    for (size_t i = 0; i < extent->term_count; i++) {
        const Term *term = &extent->terms[i];
        if (term->kind >= TERM_ADD && top > 0) {
            top--;
            stack[top] = formula_combine(term->kind, stack[top], stack[top + 1]);
            continue;
        }
        stack[++top] = term->number;
        if (term->kind != TERM_NUMBER && !read(term, siblings, &stack[top])) {
            return false;
        }
    }
    *length = stack[top] > 0 ? stack[top] : 0;
    return true;
}
