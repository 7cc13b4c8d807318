#!/bin/bash
# What a report says of code in several files, of linked data and of released results.
. tests/support/tap.sh

# Grades one step, and keeps the report on one line.
report() {
    "$CGRADE" grade "$1" "$2" --step "$3" | tr -s ' \n' ' ' >"$work/report"
}

# sample NAME STEP
sample() {
    [ -d "$work/samples" ] || scripts/samples.sh "$work/samples"
    report specs/hashmap "$work/samples/hashmap/$1" "$2"
}

# edited STEP SED: the hash map's reference after an edit.
edited() {
    rm -rf "$work/student"
    cp -r reference/hashmap "$work/student"
    sed -i "$2" "$work/student"/*.c
    report specs/hashmap "$work/student" "$1"
}

# lab HEADER REFERENCE FUNCTIONS GROUP: an assignment of one group, in $work/lab.
lab() {
    mkdir -p "$work"/lab/{template,reference}
    printf '#include <stdlib.h>\n#include <string.h>\n%s\n' "$1" >"$work/lab/template/lab.h"
    printf '#include "lab.h"\n%s\n' "$2" >"$work/lab/reference/lab.c"
    echo '#include "lab.h"' >"$work/lab/template/lab.c"
    cat >"$work/lab/spec.yaml" <<EOF
format: 1
name: lab
template: template
reference: reference
submit: lab.c
leaks: fail
$3
steps: [{ id: only, points: 1, groups: [{ name: cases, $4 }] }]
EOF
}

solution() {
    printf '#include "lab.h"\n%s\n' "$1" >"$work/lab.c"
    report "$work/lab" "$work/lab.c" only
}

says() {
    grep -qF -- "$1" "$work/report" || assert_equal "$(<"$work/report")" "$1"
}

omits() {
    refute grep -F -- "$1" "$work/report"
}

a_line_comes_with_its_file() {
    sample filter_after_free callbacks
    says 'freed on line 41 of list.c.'
    sample leaks_on_failure append
    says 'allocated on line 10 of list.c. On line 13 of list.c, your code asked'
    edited chain 's/link != NULL; link = link->next/link != NULL;/'
    says 'The loop on line 16 of chain.c did not end.'
    edited chain 's/Link \*first = \*chain;/Link *first;/'
    says 'first, declared on line 25 of chain.c,'
}

a_caller_with_the_same_line_number_in_another_file_is_shown() {
    lab 'int f(int n); int g(int n);' 'int f(int n) { return n; }' 'limits: { cpu: 0.2 }' 'call: f, cases: [{ n: 3 }]'
    sed -i 's/^submit: .*/submit: ["*.c"]/' "$work/lab/spec.yaml"
    mkdir "$work/student"
    printf '#include "lab.h"\nint f(int n) { return g(n); }\n' >"$work/student/lab.c"
    printf '#include "lab.h"\nint g(int n) { while (n > 0) n |= 1; return n; }\n' >"$work/student/more.c"
    report "$work/lab" "$work/student" only
    says 'more.c:2, in g'
    says 'lab.c:2, in f'
}

a_missing_file_is_named_alone() {
    sample missing_file chain
    says 'chain.c was not handed in.'
    omits list.c
}

an_overrun_is_blamed_on_its_own_block() {
    sample resize_keeps_index resize
    says 'past the end of a block allocated on line 64 of map.c, at index 3.'
    lab 'long f(int i);' 'long f(int i) { return i; }' '' 'call: f, cases: [{ i: 3 }]'
    local two=$'long f(int i) {\nlong *a = calloc(2, 8);\nlong *b = calloc(2, 8);\n'
    solution "$two return a[i] + *b; }"
    says 'past the end of a block allocated on line 3, at index 3.'
    solution "$two return *a + b[2 - i]; }"
    says 'before the start of a block allocated on line 4, at index -1.'
    solution "$two free(b); return a[i + 1]; }"
    says 'past the end of a block allocated on line 3, at index 4.'
}

a_bad_pointer_has_its_whole_path() {
    edited resize 's/^    map->capacity = capacity;/& if (buckets[0]) free(buckets[0]->next);/'
    says 'After the call, map->buckets[0]->next points to memory that was already freed on line'
    edited chain 's/\*chain = first->next;//'
    says 'After the call, (*chain) points to memory that was already freed'
    local list='N *f(int n) { N *a = 0; while (n--) { N *b = calloc(1, sizeof *b); b->next = a; a = b;'
    lab 'typedef struct N { char *s; struct N *next; } N; N *f(int n);' "$list } return a; }" '' \
        'call: f, leaks: ignore, cases: [{ n: 90 }]'
    solution "$list if (!b->next) free(b->s = strdup(\"x\")); } return a; }"
    says 'In what f returned, result->next (89 times) ->s points to memory that was already freed'
}

a_string_that_was_freed_long_ago_is_not_called_too_small() {
    lab 'char *f(void);' 'char *f(void) { return "ab"; }' '' 'call: f, cases: [{ returns: ab }]'
    solution 'char *f(void) { char *s = strdup("ab"), *t = strdup("cd"); free(s);
        for (int i = 0; i < 99; i++) { char *volatile p = malloc(99999); free(p); } return t ? s : 0; }'
    says 'already freed'
    omits 'needs'
}

chains_are_lists_and_empty_buckets_are_folded() {
    sample filter_after_free callbacks
    says '|- [0] {.entry = #3} -> {.entry = #2} -> NULL |- [1] NULL'
    sample short_read load
    says '|- [0] to [5] NULL |- [6] {.entry = #1} -> NULL `- [7] to [15] NULL'
    omits '(none)'
}

a_release_is_told_only_if_it_may_matter() {
    edited load 's/^    fclose(file);//'
    says 'never closed'
    omits 'In the end'
    lab 'char *f(int n); void drop(char *s);' \
        'char *f(int n) { return n ? strdup("a") : 0; } void drop(char *s) { free(s); }' \
        'functions: { f: { free: drop }, drop: { s: taken } }' \
        'cases: [{ call: f, n: 0 }, { calls: [{ call: f, n: 1, as: s }, { call: drop, s: s }] }, { call: f, n: 2 }]'
    local n
    for n in 0 1 2; do
        solution "char *f(int n) { if (n == $n) strdup(\"b\")[0]++; return n ? strdup(\"a\") : 0; }
            void drop(char *s) { free(s); }"
        says 'never freed'
        if [ $n = 2 ]; then says 'the result of f was given to drop.'; else omits 'In the end'; fi
    done
}

null_is_not_called_a_copy() {
    lab 'char *f(char *s);' 'char *f(char *s) { return s; }' '' \
        'call: f, cases: [{ s: a, returns: { same_as: s } }]'
    solution 'char *f(char *s) { return 0; }'
    says 'f must return s itself, not NULL.'
}

a_flexible_member_has_its_own_indexes() {
    lab 'typedef struct { int count; int cells[]; } Row; int f(const Row *row);' \
        'int f(const Row *row) { return row->count; }' 'structs: { Row: { cells: "[count]" } }' \
        'call: f, cases: [{ row: { cells: [7, 8] } }]'
    solution 'int f(const Row *row) { return row->cells[row->count]; }'
    says 'past the end of cells in row, at index 2. It has 2 elements'
    says 'row = &{count = 2, cells = {7, 8}}'
    solution $'int f(const Row *row) { Row *r = malloc(sizeof *r + 4);\nreturn r->cells[1] = 0; }'
    says 'past the end of cells in a block allocated on line 2, at index 1. It has only 1 element'
    solution $'struct Own { long n; int more[]; };
        int f(const Row *row) { struct Own *r = malloc(12);\nreturn r->more[1] = 0; }'
    says 'at byte 12. It has 12 bytes.'
}

# advises WANTED GROUP: whether `check` says that a constant passes.
advises() {
    lab 'int f(void *p); int g(int n); void drop(char *s);' \
        'int f(void *p) { return *(char *)p; } int g(int n) { return n; } void drop(char *s) { free(s); }' \
        "functions: { f: { p: of int }, drop: { s: taken } }" "$2"
    "$CGRADE" check "$work/lab" >"$work/report" || true
    says 'the reference scores 1 of 1'
    assert_equal "$(grep -c 'same answer' "$work/report")" "$1"
}

only_a_group_that_a_constant_passes_gets_that_advice() {
    advises 1 'call: f, cases: [{ p: 97 }, { p: a, shapes: { p: of char } }]'
    advises 0 'call: f, cases: [{ p: 1 }, { p: a, shapes: { p: of char } }]'
    advises 0 'cases: [{ call: f, p: 1 }, { call: g, n: 2 }]'
    advises 0 'call: drop, cases: [{ s: a }, { s: b }]'
    advises 1 'call: drop, leaks: advice, cases: [{ s: a }, { s: b }]'
}

run_tests a_line_comes_with_its_file a_missing_file_is_named_alone \
    a_caller_with_the_same_line_number_in_another_file_is_shown \
    an_overrun_is_blamed_on_its_own_block a_bad_pointer_has_its_whole_path \
    a_string_that_was_freed_long_ago_is_not_called_too_small \
    chains_are_lists_and_empty_buckets_are_folded a_release_is_told_only_if_it_may_matter \
    null_is_not_called_a_copy a_flexible_member_has_its_own_indexes \
    only_a_group_that_a_constant_passes_gets_that_advice
