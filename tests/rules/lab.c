/* For tests/e2e/test_rules.sh. Every function returns its argument. */
#include "lab.h"
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern int far_total;
int far_loop(int n), far_bounce(int n);

// keeps_loops_in_words loops: forbidden
int keeps_loops_in_words(int n) {
    /* for (;;) while (1) */
    const char *format = "while (n) { for (;;) goto x; }";
#if 0
    while (n) {}
#endif
    return format[0] == '}' ? 0 : n;
}

#define ONCE(x) do { x; } while (0)
// keeps_loops_once loops: forbidden
int keeps_loops_once(int n) {
    ONCE(assert(n >= 0));
    do { n++; } while (false);
    return n - 1;
}

// keeps_loops_of_the_compiler loops: forbidden, must_not_call: [memcpy, memset]
int keeps_loops_of_the_compiler(int n) {
    struct { int cells[5000]; } a = {{n}}, b = a;
    int flexible[n + 1];
    flexible[0] = b.cells[0];
    return flexible[0];
}

// keeps_loops_with_exits loops: forbidden
int keeps_loops_with_exits(int n) {
    if (n < 0) {
    fail:
        errno = EINVAL;
        return -1;
    }
    if (n > 9) goto fail;
    if (n == 0) goto done;
    n += 0;
done:
    return n;
}

// keeps_loops_of_the_instructor loops: forbidden
int keeps_loops_of_the_instructor(int n) { return given_loop(n); }

static int twin(int n) { return n; }
// keeps_loops_of_a_namesake loops: forbidden, globals: forbidden
int keeps_loops_of_a_namesake(int n) { return twin(n); } int on_the_same_line(int n) { while (n) n--; return n; }

#define REPEAT(i, n) for (i = 0; i < (n); i++)
// breaks_loops_in_a_macro loops: forbidden
int breaks_loops_in_a_macro(int n) {
    int i;
    REPEAT(i, n) {} /* here */
    return i;
}

// breaks_loops_by_goto loops: forbidden
int breaks_loops_by_goto(int n) {
    int i = -1;
again:
    if (++i < n) goto again; /* here */
    return i;
}

// breaks_loops_in_another_file loops: forbidden
int breaks_loops_in_another_file(int n) { return far_loop(n); }

static inline __attribute__((always_inline)) int inlined(int n) {
    int i = -1;
    do i++; while (i < n); /* here */
    return i;
}
// breaks_loops_inlined loops: forbidden
int breaks_loops_inlined(int n) { return inlined(n); }

static int zählen(n) int n; <% int i = 0; while (i < n) i++; return i; %> /* here */
// breaks_loops_in_strange_spelling loops: forbidden
int breaks_loops_in_strange_spelling(int n) { return zählen(n); }

static int in_table(int n) { int i = 0; while (i < n) i++; return i; } /* here */
static int (*const TABLE[])(int) = {in_table};
// breaks_loops_through_a_table loops: forbidden
int breaks_loops_through_a_table(int n) { return TABLE[n > 9](n); }

static int stored(int n) { int i = 0; while (i < n) i++; return i; } /* here */
static int (*chosen)(int);
__attribute__((constructor)) static void choose(void) { chosen = stored; }
// breaks_loops_through_a_variable loops: forbidden
int breaks_loops_through_a_variable(int n) { return chosen(n); }

// keeps_loops_required loops: required, recursion: forbidden
int keeps_loops_required(int n) { int i = 0; while (i < n) i++; return i; }

static int climb(int n, int total) { return n == 0 ? total : climb(n - 1, total + 1); }
// keeps_recursion_in_a_helper recursion: required
int keeps_recursion_in_a_helper(int n) { return climb(n, 0); }

// keeps_recursion_across_files recursion: required
int keeps_recursion_across_files(int n) { return n == 0 ? 0 : 1 + far_bounce(n - 1); }

static int apply(int (*function)(int), int n) { return function(n); }
// keeps_recursion_by_pointer recursion: required
int keeps_recursion_by_pointer(int n) { return n == 0 ? 0 : 1 + apply(keeps_recursion_by_pointer, n - 1); }

// breaks_recursion_in_name_only recursion: required
int breaks_recursion_in_name_only(int n) { /* here */
    int (*unused)(int) = breaks_recursion_in_name_only;
    if (0) breaks_recursion_in_name_only(n);
    (void)sizeof breaks_recursion_in_name_only(n);
    { int breaks_recursion_in_name_only = n; return breaks_recursion_in_name_only; }
}

static const struct Command { int (*run)(int); const struct Command *next; } COMMANDS[] = {
    {keeps_recursion_away, COMMANDS}};
// keeps_recursion_away recursion: forbidden
int keeps_recursion_away(int n) { return COMMANDS[n > 9].next != NULL ? n : 0; }

static int pong(int n) { return breaks_recursion_mutually(n); }
// breaks_recursion_mutually recursion: forbidden
int breaks_recursion_mutually(int n) { return n == 0 ? 0 : 1 + pong(n - 1); } /* here */

int total, allowed;
static const int DIGITS[] = {0, 1, 2, 3};
const char *NAMES[] = {"zero", "one", "two", "three"};
// keeps_globals_constant globals: forbidden, may_use: allowed
int keeps_globals_constant(int n) {
    static const char *const WORDS[] = {"a", "b"};
    const char *local[] = {"c", "d", "e", "f", "g"};
    int total = DIGITS[n] + allowed;
    errno = 0;
    fprintf(stderr, "%s%s%s%s", NAMES[n], WORDS[0], local[n], __func__);
    switch (n) { case 0: return 0; case 1: return 1; case 2: return 2; case 4: return 4; case 5: return 5; }
    return stdin != stdout ? total : 0;
}

// breaks_globals_plainly globals: forbidden
int breaks_globals_plainly(int n) {
    return total = n; /* here */
}

// breaks_globals_of_another_file globals: forbidden
int breaks_globals_of_another_file(int n) { return far_total = n; } /* here */

// breaks_globals_by_a_static globals: forbidden
int breaks_globals_by_a_static(int n) {
    static int kept;
    return kept = n; /* here */
}

static _Thread_local int of_thread = 1;
// breaks_globals_of_a_thread globals: forbidden
int breaks_globals_of_a_thread(int n) { return of_thread = n; } /* here */

static int *const POINTER = &total;
// breaks_globals_by_a_pointer globals: forbidden
int breaks_globals_by_a_pointer(int n) { return *POINTER = n; } /* here */

static const char *cursor = "abc";
// breaks_globals_by_a_cursor globals: forbidden
int breaks_globals_by_a_cursor(int n) { cursor++; return n; } /* here */

// keeps_calls_as_written must_call: [printf, strlen, sscanf, isdigit, abs], must_not_call: [puts, putchar]
int keeps_calls_as_written(int n) {
    int puts = 0;
    printf("text\n");
    printf("\n");
    sscanf("0", "%d", &puts);
    return abs(n) + puts + (int)strlen("") + (isdigit('a') ? 1 : 0);
}

// breaks_calls_by_leaving_out must_call: printf
int breaks_calls_by_leaving_out(int n) { /* here */
    puts("printf(\"\")");
    return n;
}

static int index_of(int n) { return n; }
// keeps_calls_through_a_helper must_call: twin, must_not_call: index_of
int keeps_calls_through_a_helper(int n) { return index_of(apply(twin, n)); }

#define LENGTH strlen
// breaks_calls_in_a_macro must_not_call: strlen
int breaks_calls_in_a_macro(int n) { return n + (int)LENGTH(""); } /* here */

// breaks_calls_by_pointer must_not_call: abs
int breaks_calls_by_pointer(int n) { return apply(abs, n); } /* here */

// breaks_calls_of_memcpy must_not_call: memcpy
int breaks_calls_of_memcpy(int n) { int copy; memcpy(&copy, &n, sizeof n); return copy; } /* here */

// breaks_calls_of_the_assignment must_not_call: keeps_loops_once
int breaks_calls_of_the_assignment(int n) { return keeps_loops_once(n); } /* here */
