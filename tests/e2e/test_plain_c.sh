#!/bin/bash
# What works under plain gcc works here, and what cannot be allowed is named (docs/c.md).
. tests/support/tap.sh

SPEC=tests/plain_c

# Grades standard input as lab.c, and leaves the result in $work/out.
grade() {
    cat >"$work/lab.c"
    "$CGRADE" grade "${1:-$SPEC}" "$work/lab.c" --format json >"$work/out"
}

assert_says() {
    grep -qF -- "$1" <(jq -r '.. | strings' "$work/out") || {
        printf 'wanted "%s" in:\n' "$1"
        jq -c '.steps, .notes' "$work/out"
        return 1
    }
}

verdicts() {
    jq -r '[.steps[].groups[] | .failure.verdict // "ok"] | join(" ")' "$work/out"
}

# Writes $work/spec from more lines of its spec, its header and its reference.
assignment() {
    mkdir -p "$work/spec/template" "$work/spec/reference"
    printf 'format: 1\nname: lab\ntemplate: template\nreference: reference\nsubmit: lab.c\n%s\n' \
        "$1" >"$work/spec/spec.yaml"
    echo "$2" >"$work/spec/template/lab.h"
    echo '#include "lab.h"' >"$work/spec/template/lab.c"
    printf '#include "lab.h"\n%s\n' "$3" >"$work/spec/reference/lab.c"
}

right_programs_pass() {
    local file
    for file in "$SPEC"/right/*.c; do
        grade <"$file"
        if [[ $file == */gcc_* && $(verdicts) != ok ]] && "${CGRADE_CC:-gcc}" -v 2>&1 | grep clang; then
            assert_says "only gcc allows"
        else
            assert_equal "$file $(verdicts)" "$file ok"
        fi
        if [[ $file == */windows.c ]]; then
            assert_says "Your code uses getch, clrscr, Sleep, strrev"
            assert_says "only Windows has"
        else
            assert_equal "$file $(jq -c .notes "$work/out")" "$file []"
        fi
    done
}

they_are_right_under_plain_gcc_too() {
    local file
    for file in "$SPEC"/right/*.c; do
        [[ $file != */windows.c && $file != */inline.c ]] || continue
        gcc -w -std=gnu17 -fpermissive "$file" -o "$work/lab" -lm -pthread 2>/dev/null
        assert_equal "$file $(cd "$work" && printf '3 año\nsecond line\n' | LC_ALL=C.UTF-8 ./lab)" \
            "$file ok"
    done
}

clang_agrees_or_names_the_cause() {
    local name
    for name in no_headers old_dialect harmless inline windows; do
        CGRADE_CC=clang grade <"$SPEC/right/$name.c"
        assert_equal "$name $(verdicts)" "$name ok"
    done
    CGRADE_CC=clang grade <"$SPEC/right/gcc_nested_function.c"
    assert_says "only gcc allows"
}

what_is_refused_is_named() {
    local file
    for file in "$SPEC"/refused/*.c; do
        grade <"$file"
        assert_equal "$file $(jq .score "$work/out")" "$file 0"
        assert_says "$(sed -n '1s|^// ||p' "$file")"
    done
}

forbid_sees_the_calls_that_were_written_and_no_others() {
    assignment 'build: {forbid: [pow, abs, puts, strlen, strcpy]}
steps:
- {id: all, points: 3, groups: [{name: a, call: a, every: {n: 1..2}},
    {name: b, call: b, every: {n: 1..2}}, {name: c, call: c, every: {n: 1..2}}]}' \
        'int a(int n); int b(int n); int c(int n);' \
        'int a(int n) { return n; } int b(int n) { return 9; } int c(int n) { return n; }'
    grade "$work/spec" <<'END'
#include <stdio.h>
#include <string.h>
int a(int n) { char s[9]; sprintf(s, "x"); strcat(s, "y"); printf("%s\n", s); return n; }
int b(int n) { return pow(3, 2); }
int c(int n) { return abs(n); }
END
    assert_equal "$(verdicts)" "ok build_error build_error"
    assert_says "does not allow 'pow'"
}

a_suite_calls_the_students_own_version_of_a_library_function() {
    assignment 'steps: [{id: all, points: 1, groups: [{name: a, cmocka: tests.c}]}]' \
        'int abs(int n);' 'int abs(int n) { return n < 0 ? -n : n; }'
    printf '#include <%s.h>\n' setjmp stdarg stddef stdint cmocka >"$work/spec/tests.c"
    cat >>"$work/spec/tests.c" <<'END'
#include "lab.h"
static void negative(void **state) { assert_int_equal(abs(-3), 3); }
int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(negative)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
END
    grade "$work/spec" <<<'int abs(int n) { return n; }'
    assert_equal "$(verdicts)" wrong_result
}

a_sweep_does_not_run_out_of_files_that_are_left_open() {
    assignment 'leaks: ignore
steps: [{id: all, points: 1, groups: [{name: a, call: a, every: {n: 1..600}}]}]' \
        'int a(int n);' 'int a(int n) { return n; }'
    grade "$work/spec" <<<$'#include <stdio.h>\nint a(int n) { return fopen("x", "w") ? n : 0; }'
    assert_equal "$(verdicts)" ok
}

a_named_result_that_is_taken_as_const_must_not_change() {
    local makers='#include <stdlib.h>
struct box { int *count; int size; };
Node *list(void) { Node *n = calloc(1, sizeof *n); n->next = calloc(1, sizeof *n); return n; }
Box *box(void) { Box *b = calloc(1, sizeof *b); b->count = calloc(1, sizeof(int)); return b; }
int copy(const Node *from, Node *to) { to->next->value = from->value + 1; return 0; }'
    assignment 'leaks: ignore
steps:
- id: all
  points: 3
  groups:
  - {name: a, cases: [{calls: [{call: list, as: l}, {call: last, head: l, returns: 0}]}]}
  - {name: b, cases: [{calls: [{call: box, as: b}, {call: size, b: b, returns: 0}]}]}
  - {name: c, cases: [{calls: [{call: list, as: l}, {call: copy, from: l, to: l, returns: 0}]}]}' \
        'typedef struct node { int value; struct node *next; } Node; typedef struct box Box;
Node *list(void); Box *box(void); int copy(const Node *from, Node *to);
int last(const Node *head); int size(const Box *b);' \
        "$makers"'
int last(const Node *head) { return head->next->value; }
int size(const Box *b) { ++*b->count; return b->size; }'
    grade "$work/spec" <"$work/spec/reference/lab.c"
    assert_equal "$(verdicts)" "ok ok ok"
    grade "$work/spec" <<END
#include "lab.h"
$makers
int last(const Node *head) { return head->next->value++; }
int size(const Box *b) { return ((Box *)b)->size++; }
END
    assert_equal "$(verdicts)" "changed_input changed_input ok"
    assert_says "last changed head, which it is only given to read."
}

a_helper_may_have_the_name_of_one_in_the_reference() {
    mkdir -p "$work"/{template,reference,mine}
    cd "$work" || return
    cat >spec.yaml <<'END'
{format: 1, name: lab, template: template, reference: reference, submit: [lab.c, util.c],
  steps: [{id: all, points: 2, groups: [{name: a, program: true, cases: [{stdout: "9"}]},
    {name: b, call: twice, every: {n: 1..2}}]}]}
END
    local start=$'#include <stdio.h>\nint twice(int n) { return 2 * n; }'
    echo "$start"' int calc(int); int main(void) { printf("%d", calc(3)); }' >reference/lab.c
    echo 'int calc(int n) { return n * n; }' >reference/util.c
    cp reference/* template
    echo "$start"' int calc(int, int); int main(void) { printf("%d", calc(3, 3)); }' >mine/lab.c
    echo 'int calc(int a, int b) { return a * b; }' >mine/util.c
    "$CGRADE" grade . mine --format json >out
    assert_equal "$(verdicts) $(jq -c .diagnostics out)" "ok ok []"
    # With no header, a function that the spec calls must still have the reference's heading.
    sed -i 's/int twice(int n)/double twice(double n)/' mine/lab.c
    "$CGRADE" grade . mine --format json >out
    assert_equal "$(verdicts)" "ok build_error"
    assert_says "this heading must be 'int twice(int n)'"
}

run_tests right_programs_pass they_are_right_under_plain_gcc_too clang_agrees_or_names_the_cause \
    what_is_refused_is_named forbid_sees_the_calls_that_were_written_and_no_others \
    a_suite_calls_the_students_own_version_of_a_library_function \
    a_sweep_does_not_run_out_of_files_that_are_left_open \
    a_named_result_that_is_taken_as_const_must_not_change \
    a_helper_may_have_the_name_of_one_in_the_reference
