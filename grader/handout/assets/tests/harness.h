/* What the examples are written in. Expectations describe one right answer, and after the first
 * that fails the rest do nothing. OR_ELSE() starts another, and VERDICT() needs one to have held.
 */
#pragma once

#include <errno.h>
#include <stddef.h>

typedef struct {
    const char *name;
    void (*run)(void);
    const char *title, *hint; /* or NULL */
} HarnessTest;

extern const HarnessTest harness_tests[]; /* ends with one that has no name */
extern const int harness_left_out;
extern const double harness_cpu_seconds;
extern const char harness_marks[];

/* Ends the running test as a failure. */
void harness_fail(const char *pattern, ...) __attribute__((noreturn, format(printf, 1, 2)));

#define NEEDS(function)                                                                            \
    ((function) != NULL ? (void)0 : harness_fail("Your code has no function %s.", #function))

/* Each array is a block of its own, of just its size, so that an overrun is caught. */
void *harness_block(size_t size, const void *content, size_t content_size);
#define ROOM_FOR(count, ...) harness_block((count) * sizeof(__VA_ARGS__), NULL, 0)
#define NEW_STRING(text) harness_block(sizeof(text), text, sizeof(text))
#define NEW_STRING_IN(room, text) harness_block(room, text, sizeof(text))
#define NEW_ARRAY(type, ...)                                                                       \
    ({                                                                                             \
        __typeof__(type) harness_items[] = {__VA_ARGS__};                                          \
        harness_block(sizeof harness_items, harness_items, sizeof harness_items);                  \
    })

#define NEW_ARRAY_IN(room, type, ...)                                                              \
    ({                                                                                             \
        __typeof__(type) harness_items[] = {__VA_ARGS__};                                          \
        harness_block((room) * sizeof(type), harness_items, sizeof harness_items);                 \
    })
#define ZEROS_FOR(count, ...) __builtin_calloc(count, sizeof(__VA_ARGS__))

/* A struct with a flexible array member, which has at least this much room. */
#define NEW_FLEXIBLE(start, member, room, ...)                                                     \
    ({                                                                                             \
        __typeof__(start) harness_start = start;                                                   \
        __typeof__(*harness_start.member) harness_rest[] = __VA_ARGS__;                            \
        char *harness_whole = harness_block(sizeof harness_start + sizeof harness_rest +           \
                                                (room) * sizeof *harness_rest,                     \
                                            &harness_start, sizeof harness_start);                 \
        __builtin_memcpy(harness_whole + offsetof(__typeof__(start), member), harness_rest,        \
                         sizeof harness_rest);                                                     \
        (void *)harness_whole;                                                                     \
    })
#define STORE(address, ...) __builtin_memcpy((void *)(address), &(__VA_ARGS__), sizeof(__VA_ARGS__))

/* The function of this name, whether or not a header declares it, as any kind of pointer. */
#define HARNESS_TEXT(words) #words
#define HARNESS_SYMBOL(prefix, name) HARNESS_TEXT(prefix) #name
#define FUNCTION(name)                                                                             \
    ({                                                                                             \
        extern void harness_function_##name(void) __asm__(                                         \
            HARNESS_SYMBOL(__USER_LABEL_PREFIX__, name));                                          \
        (void *)harness_function_##name;                                                           \
    })

enum { HARNESS_stdout = 1, HARNESS_stderr = 2 };
void harness_give(const char *file, const char *text, size_t size);
void harness_capture(int descriptor);
void harness_end_capture(void);
const char *harness_printed(int descriptor);
const char *harness_file_text(const char *name);
#define GIVE_INPUT(text) harness_give(NULL, text, sizeof(text) - 1)
#define GIVE_FILE(name, text) harness_give(name, text, sizeof(text) - 1)
#define START_CAPTURE(stream) harness_capture(HARNESS_##stream)
#define END_CAPTURE() harness_end_capture()
#define PRINTED harness_printed(HARNESS_stdout)
#define PRINTED_ERRORS harness_printed(HARNESS_stderr)
#define FILE_TEXT(name) harness_file_text(name)

enum {
    HARNESS_EXACTLY,
    HARNESS_BY_LINES,
    HARNESS_TRIMMED,
    HARNESS_BY_WORDS,
    IN_ANY_CASE = 4,
};

extern int harness_holds;
void harness_expect(int holds, const char *pattern, ...) __attribute__((format(printf, 2, 3)));
void harness_integer(const char *place, long index, long double actual, long double wanted,
                     const char *spelling, size_t size);
void harness_real(const char *place, double actual, double wanted, double tolerance);
void harness_text(const char *place, const char *actual, const char *wanted, int mode);

#define WHILE_IT_HOLDS(call) (harness_holds ? (call) : (void)0)
#define EXPECT_INTEGER(place, wanted)                                                              \
    WHILE_IT_HOLDS(harness_integer(#place, -1, place, wanted, #wanted, sizeof(place)))
#define EXPECT_INTEGERS(place, ...)                                                                \
    for (long harness_i = 0; harness_holds; harness_i++) {                                         \
        const long double harness_wanted[] = {__VA_ARGS__};                                        \
        if (harness_i == sizeof harness_wanted / sizeof *harness_wanted) {                         \
            break;                                                                                 \
        }                                                                                          \
        harness_integer(#place, harness_i, (place)[harness_i], harness_wanted[harness_i], NULL,    \
                        sizeof *(place));                                                          \
    }
#define EXPECT_REAL(place, wanted, tolerance)                                                      \
    WHILE_IT_HOLDS(harness_real(#place, place, wanted, tolerance))
#define EXPECT_TEXT(place, wanted, mode)                                                           \
    WHILE_IT_HOLDS(harness_text(#place, place, wanted, HARNESS_##mode))
#define EXPECT_NULL(place)                                                                         \
    WHILE_IT_HOLDS(harness_expect((place) == NULL, "%s should be NULL.", #place))
#define EXPECT_NOT_NULL(place)                                                                     \
    WHILE_IT_HOLDS(harness_expect((place) != NULL, "%s should not be NULL.", #place))
#define EXPECT_SAME(place, wanted)                                                                 \
    WHILE_IT_HOLDS(harness_expect((const void *)(place) == (const void *)(wanted),                 \
                                  "%s should be %s itself.", #place, #wanted))

/* The node that is `count` links on, or NULL. */
const void *harness_node(const void *list, size_t link_offset, size_t count);
#define NODE_AT(list, link, count)                                                                 \
    ((__typeof__(list))harness_node(list, offsetof(__typeof__(*(list)), link), count))
#define EXPECT_NODES(list, link, count)                                                            \
    WHILE_IT_HOLDS(harness_expect(NODE_AT(list, link, (count)-1) && !NODE_AT(list, link, count),   \
                                  "%s should have %d node(s).", #list, count))

/* Looks for an element that fits the block, and that no earlier one of the `count` has taken. */
int harness_try(long *index, long number, long count);
#define FOR_SOME_ELEMENT(number, count) for (long some = -1; harness_try(&some, number, count);)

void harness_or_else(void);
void harness_verdict(const char *preface);
void harness_check(const char *refusal);
#define OR_ELSE() harness_or_else()
#define VERDICT() harness_verdict("")
#define VERDICT_UNCHANGED(name) harness_verdict("The function must not change " #name ", but ")
#define VERDICT_OF(check) harness_check(check)
