#!/usr/bin/env bash
# The handout as an instructor makes it and as a student uses it, outside the checkout.
. tests/support/tap.sh
export CGRADE
unset MAKEFLAGS MAKELEVEL CFLAGS CMOCKA_MESSAGE_OUTPUT

hand_out() {
    "$CGRADE" handout "$1" --out "$work/out" >"$work/said"
}

student_make() {
    make --no-print-directory -C "$work/out" "$@" >"$work/log" 2>&1
}

# Grades the handout's folder, and applies a jq filter to the result.
graded() {
    (cd "$work/out" && "$CGRADE" grade . . --format json) | jq -c "$1"
}

tests_that() {
    grep -aoE "\[ +$1 +\] [a-z_]+_[0-9]+$" "$work/log" | sort -u | wc -l
}

# Expects exit status 2 and a message.
refused() {
    local status=0
    "$CGRADE" handout "${@:2}" 2>"$work/error" || status=$?
    assert_equal "$status" 2
    grep -F -e "$1" "$work/error"
}

both_labs_go_from_nothing_to_full_marks() {
    for lab in board:14 ai:22; do
        local name=${lab%:*}
        rm -rf "$work/out"
        hand_out "specs/$name"
        cmp "student_template/$name/README.md" "$work/out/README.md"
        assert_equal "$(graded '[.score, .notes]')" '[0,[]]'
        cp "reference/$name/$name.c" "$work/out"
        assert_equal "$(graded .score)" "${lab#*:}"
        student_make grade
        grep 'more cases' "$work/log"
        student_make test CGRADE=false SANITIZE=
        assert_equal "$(tests_that OK)" "$(graded .cases)"
    done
}

a_lab_of_several_files_goes_from_nothing_to_full_marks() {
    hand_out specs/hashmap
    refute student_make test
    cp reference/hashmap/*.c "$work/out"
    assert_equal "$(graded .score)" 25
    student_make test
    test "$(tests_that OK)" -gt 40
}

every_kind_of_case_is_judged_alike_by_spec_and_suite() {
    hand_out tests/handout
    test -x "$work/out/notes/tool"
    cp tests/handout/reference/kinds.c "$work/out"
    assert_equal "$(graded '[.score, .cases]')" '[3,22]'
    student_make test
    assert_equal "$(tests_that OK)" 20
    grep 'the 2 other example' "$work/log"
    sed -i '1i #define SLIP 1' "$work/out/kinds.c"
    assert_equal "$(graded .score)" 0
    refute student_make test
    assert_equal "$(tests_that FAILED)" 20
    grep -F 'must not change grid, but grid[0][0] is 2; it should be 1.' "$work/log"
    grep -F 'That is no factor.' "$work/log"
    refute grep 'crashed' "$work/log"
}

nothing_private_is_handed_out() {
    hand_out tests/handout
    refute grep -r -e SECRET -e 7777 -e is_least_factor -e SLIP -e "$PWD" "$work/out" \
        --exclude=handout.sums
    for lab in board ai; do
        "$CGRADE" handout "specs/$lab" --out "$work/$lab"
        # No private function's name, and no line of any length that only the private files have.
        sed -n 's/^[a-z].*[ *]\([a-z]*_[a-z_]*\)(.*{$/\1/p' "specs/$lab/checks.c" >"$work/private"
        grep -hE '.{60}' "reference/$lab/$lab.c" "specs/$lab/checks.c" >>"$work/private"
        grep -rhowFf "$work/private" "student_template/$lab" specs/board/dialogue.c \
            >"$work/public" || true
        grep -vxFf "$work/public" "$work/private" >"$work/secret"
        test "$(wc -l <"$work/secret")" -gt 10
        refute grep -rwFf "$work/secret" "$work/$lab"
    done
}

a_mark_out_of_fewer_points_says_so() {
    hand_out tests/handout
    grep '22 visible cases; 14 more' "$work/said"
    grep 'Step unseen has no visible case' "$work/said"
    student_make grade
    grep 'examples for 3 of the 5 points' "$work/log"
    grep 'final grading only: unseen' "$work/log"
}

an_assignment_with_no_visible_case_still_has_a_handout() {
    hand_out tests/assignments/suite
    assert_equal "$(graded '[.status, .max_score, .withheld]')" '["graded",0,4]'
}

handles_and_programs_have_handouts() {
    for name in stack words; do
        rm -rf "$work/out"
        hand_out "tests/assignments/$name"
        cp "tests/assignments/$name"/reference/* "$work/out"
        assert_equal "$(graded '.score == .max_score')" true
    done
    student_make run SANITIZE= </dev/null
}

a_students_own_names_and_accidents_stay_apart() {
    hand_out specs/ai
    cat >"$work/out/ai.c" <<'C'
#include "ai.h"
void exit(int);
int fork, signal;
int main(void) { int unused; }
bool hasWon(Board b, char p) {
    if (b[0][0] == ' ') exit(0);
    return b[p == 'o' ? 3 : 0][0];
}
C
    refute student_make test
    grep 'no function nextBoard' "$work/log"
    grep 'crashed or called exit' "$work/log"
    grep 'ai.c:7' "$work/log"
    test "$(tests_that OK)" -gt 0
    refute "$work/out/build/test" has_won_1 2>"$work/log"
    grep 'called exit()' "$work/log"
    refute student_make test TEST=nothing
    grep 'No test or step is called nothing' "$work/log"
}

a_test_can_be_stepped_through() {
    hand_out specs/ai
    student_make build/test SANITIZE=
    gdb -nx -batch -iex 'set debuginfod enabled off' -ex 'break hasWon' -ex 'run has_won_2' \
        -ex 'print p' -ex backtrace "$work/out/build/test" >"$work/log" 2>&1 || true
    if grep -q ptrace "$work/log"; then
        skip "ptrace is denied here"
    fi
    grep "= 120 'x'" "$work/log"
    grep 'example_of_has_won_2 ()' "$work/log"
}

an_edited_header_or_extra_file_changes_nothing() {
    hand_out specs/ai
    cp reference/ai/ai.c "$work/out"
    echo 'not C' | tee "$work/out/checks.c" >>"$work/out/ai.h"
    assert_equal "$(graded .score)" 22
    refute student_make grade CGRADE="$work/none"
    grep 'cgrade is not installed' "$work/log"
}

changed_files_are_never_overwritten() {
    cp -r tests/handout "$work/spec"
    hand_out "$work/spec"
    echo '/* new */' >>"$work/spec/template/kinds.c"
    rm "$work/spec/template/notes/tool"
    echo mine >"$work/out/mine.txt"
    hand_out "$work/spec"
    grep new "$work/out/kinds.c"
    refute test -e "$work/out/notes/tool"
    test -e "$work/out/mine.txt"
    for file in kinds.c Makefile; do
        cp -r "$work/out" "$work/$file"
        echo '# my work' >>"$work/$file/$file"
        refused "$file is already there" "$work/spec" --out "$work/$file"
        grep 'my work' "$work/$file/$file"
    done
    refused 'spec.yaml is already there' "$work/spec" --out "$work/spec"
    refute test -e "$work/spec/Makefile"
}

what_would_leak_or_not_work_is_refused() {
    cp -r tests/handout "$work/spec"
    refused '--out DIR' "$work/spec"
    refused 'is in the template folder' "$work/spec" --out "$work/spec/template/out"
    ln -s ../reference "$work/spec/template/link"
    refused 'link/kinds.c: students get the whole' "$work/spec" --out "$work/out"
    rm "$work/spec/template/link"
    touch "$work/spec/template/Makefile"
    refused 'has its own Makefile' "$work/spec" --out "$work/out"
    refute test -e "$work/out"
    rm "$work/spec/template/Makefile"
    hand_out "$work/spec"
    refused 'already a handout' "$work/out" --out "$work/again"
    echo 'const char *is_least_factor(int, int); void *use = is_least_factor;' >>"$work/spec/public.c"
    refused 'does not work without the private files' "$work/spec" --out "$work/out"
}

a_struct_is_released_through_its_address_and_check_tries_the_tests() {
    mkdir -p "$work"/lab/{template,reference}
    printf '%s\n' 'typedef struct { int *items, count; } Vec;' 'Vec vec(int n);' \
        'void vec_free(Vec *v);' >"$work/lab/template/lab.h"
    printf '%s\n' '#include <stdlib.h>' '#include "lab.h"' 'void vec_free(Vec *v) { free(v->items); }' \
        'Vec vec(int n) { return (Vec){calloc(n, sizeof n), n}; }' >"$work/lab/reference/lab.c"
    sed 's/, n}/, 0}/' "$work/lab/reference/lab.c" >"$work/lab/template/lab.c"
    cat >"$work/lab/spec.yaml" <<'YAML'
{ format: 1, name: lab, template: template, reference: reference, submit: lab.c,
  functions: { vec: { free: vec_free } }, structs: { Vec: { items: "[count]" } },
  steps: [{ id: vec, points: 1, groups: [{ name: a, call: vec, cases: [{ n: 1 }, { n: 2 }] }] }] }
YAML
    "$CGRADE" check "$work/lab" | grep "^ok: the handout's tests build"
    hand_out "$work/lab"
    cp "$work/lab/reference/lab.c" "$work/out"
    student_make test SANITIZE=
    echo 'typedef int HarnessTest;' >>"$work/lab/template/lab.h"
    refute "$CGRADE" check "$work/lab" >"$work/report"
    grep "problem: the handout's tests do not build" "$work/report"
    grep HarnessTest "$work/report"
}

make_test_takes_the_graders_dialect_from_old_and_new_compilers() {
    hand_out tests/assignments/sort
    cat tests/assignments/sort/reference/sort.c - >"$work/out/sort.c" <<'C'
#include <stdio.h>
inline int bare(int n) { return n; }
int getline(char *text) { return text == 0; }
implicit_int(n) { int address = &n; if (n) return; return bare(address) + later() + pow(n, 2); }
int later(void) { return 0; }
C
    assert_equal "$(graded '.score == .max_score')" true
    printf '#!/bin/sh\ncase "$*" in *-std=*1[78]*) exit 1 ;; esac\nexec gcc "$@"\n' >"$work/gcc-7"
    chmod +x "$work/gcc-7"
    for compiler in "$work/gcc-7" "${CGRADE_CC:-clang}"; do
        student_make clean
        student_make test CC="$compiler" SANITIZE= || refute cat "$work/log"
    done
}

only_the_students_own_unused_source_is_flagged() {
    hand_out specs/board
    echo 'int helper;' >"$work/out/helper.c"
    assert_equal "$(graded '[.notes[] | select(.needs_human).text]')" \
        '["Handed in, but not used: helper.c. The assignment asks only for board.c."]'
}

run_tests both_labs_go_from_nothing_to_full_marks \
    a_lab_of_several_files_goes_from_nothing_to_full_marks \
    every_kind_of_case_is_judged_alike_by_spec_and_suite nothing_private_is_handed_out \
    a_mark_out_of_fewer_points_says_so an_assignment_with_no_visible_case_still_has_a_handout \
    handles_and_programs_have_handouts a_students_own_names_and_accidents_stay_apart \
    a_test_can_be_stepped_through an_edited_header_or_extra_file_changes_nothing \
    changed_files_are_never_overwritten what_would_leak_or_not_work_is_refused \
    a_struct_is_released_through_its_address_and_check_tries_the_tests \
    make_test_takes_the_graders_dialect_from_old_and_new_compilers \
    only_the_students_own_unused_source_is_flagged
