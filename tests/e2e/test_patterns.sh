#!/bin/bash
# `submit: ["*.c"]` takes whatever sources the student made.
# shellcheck source=tests/support/tap.sh disable=SC2016
. tests/support/tap.sh

put() { mkdir -p "$(dirname "$1")" && cat >"$1"; }

start() {
    cd "$work" || return
    put lab/spec.yaml <<'YAML'
format: 1
name: lab
template: template
reference: reference
submit: ["*.c"]
provided: lib/given.c
steps:
  - { id: sum, points: 1, groups: [{ name: a, cases: [{ call: sum, n: 3 }, { call: sum, n: 0 }] }] }
  - { id: half, points: 1, groups: [{ name: a, cases: [{ call: half, n: 9 }] }] }
  - { id: main, points: 1, borrow: earlier, groups: [{ name: a, program: true, cases: [{ stdout: "3" }] }] }
YAML
    put lab/template/include/lab.h <<<'int sum(int n);
int half(int n);
int divisor(void);'
    put lab/template/lib/given.c <<<'#include "../include/lab.h"
int divisor(void) { return 2; }'
    put lab/template/start.c <<<'#include "lab.h"
int half(int n) { return 0; }'
    put lab/reference/a/own.h <<<'#define FIRST 1'
    put lab/reference/a/sum.c <<<'#include "lab.h"
#include "a/own.h"
int sum(int n) { return n * (n + FIRST) / 2; }'
    put lab/reference/rest.c <<<'#include <lab.h>
#include <stdio.h>
int half(int n) { return n / divisor(); }
int main(void) { printf("%d\n", half(sum(3))); }'

    put mine/top/src/main.c <<<'#include "../headers/lab.h"
#include <stdio.h>
#include <string.h>
#include "util/x.h"
int main(void) { printf("%d\n", half(sum(THREE + strlen("")))); }'
    put mine/top/headers/lab.h <lab/template/include/lab.h
    put mine/top/src/util/x.h <<<'#define THREE 3'
    put mine/top/string.h <<<'#error This is not the one in angle brackets.'
    put mine/top/src/util/x.c <<<'#include "x.h"
static int at(int i) { return i; }
int sum(int n) {
    int all[THREE + 1] = {0};
    for (int i = 1; i <= n; i++) {
        all[i] = all[i - 1] + at(i);
    }
    return all[n];
}'
    put mine/top/other/x.c <<<'#include "lab.h"
#include "part.c"
int half(int n) { return at(n) / divisor(); }'
    put mine/top/other/part.c <<<'static int at(number n) { return n; }'
    sed -i '1a typedef int number;' mine/top/other/x.c
}

query() { jq -r "$1" result.json; }

earns() {
    "$CGRADE" grade lab "${2:-mine}" --format json "${@:3}" >result.json
    assert_equal "$(query '[.steps[].score] | join(" ")')" "$1"
}

flagged() { query '.notes[] | select(.needs_human).text'; }

any_layout_is_graded_and_explained_by_path() {
    start
    "$CGRADE" check lab
    earns "1 1 1"
    assert_equal "$(query '[.did_not_compile // false, (.notes | length)] | join(" ")')" "false 0"
    sed -i 's/i <= n/i <= n + 1/' mine/top/src/util/x.c
    earns "0 1 1" mine --fixes
    assert_equal "$(query '.steps[0].groups[0].failure.trace[0] | "\(.file):\(.line)"')" src/util/x.c:6
    assert_equal "$(query '.steps[0].fix[0] | "\(.file):\(.line)"')" src/util/x.c:5
    sed -i 's/i <= n + 1/i <= n/' mine/top/src/util/x.c
    sed -i 's/divisor();/divisor()/' mine/top/other/x.c
    earns "1 0 1"
    assert_equal "$(query '.diagnostics[0].where.file')" other/x.c
}

duplicates_are_flagged_and_copies_left_out() {
    start
    cp lab/template/start.c mine/top
    put mine/top/a_test.c <<<'int main(void) { return 1; }'
    put mine/top/given.c <<<'int divisor(void) { return 2; }
int edited;'
    put "mine/top/-odd: name.c" <<<'int odd;'
    put mine/top/build/CMakeFiles/id.c <<<'int main(void) { return 1; }'
    put mine/top/checks.c <<<'#include <cmocka.h>
int main(void) { return cmocka_run_group_tests(0, 0, 0); }'
    earns "1 1 1"
    assert_equal "$(flagged)" "Both src/main.c and a_test.c define main. The version in src/main.c was graded.
Both other/x.c and start.c define half. The version in other/x.c was graded."
    query '.notes[].text' | grep -x 'Left out, as tests: top/checks.c.'
    query '.notes[].text' | grep 'Your lib/given.c differs'
    put none/only.h <<<'int a;'
    "$CGRADE" grade lab none --format json >result.json || true
    assert_equal "$(query .status)" missing
}

names_mix_with_patterns_and_a_suite_finds_its_file() {
    start
    sed -i 's/^submit: .*/submit: [sum.c, "*.c"]/' lab/spec.yaml
    cat >>lab/spec.yaml <<<'  - { id: suite, points: 1, groups: [{ name: a, cmocka: tests.c }] }'
    printf '#include <%s.h>\n' setjmp stdarg stddef stdint cmocka >lab/tests.c
    cat >>lab/tests.c <<'C'
#include "../src/sum.c"
static void sums(void **state) { assert_int_equal(sum(2), 3); }
int main(void) { return cmocka_run_group_tests((struct CMUnitTest[]){cmocka_unit_test(sums)}, 0, 0); }
C
    mv mine/top/src/util/x.c mine/top/src/util/sum-1.c
    mv mine/top/src/util/x.h mine/top/src/util/x-1.h
    earns "1 1 1 1"
    assert_equal "$(flagged)" ""
    sed -i 's/+ at(i)/+ 1/' mine/top/src/util/sum-1.c
    earns "0 1 1 0"
}

a_class_a_handout_and_a_package_take_them_too() {
    start
    mkdir -p all/lab1
    cp -r mine/top all/lab1/ann
    cp -r lab/reference all/lab1/bob
    tar czf all.tgz -C all lab1
    "$CGRADE" class lab all.tgz --out marked
    assert_equal "$(grep -c '^\(ann\|bob\),.*\b3\b' marked/grades.csv)" 2
    "$CGRADE" handout lab --out handout
    cp -r mine/top/* handout
    rm handout/start.c
    put handout/a_test.c <<<'int main(void) { return 1; }'
    make -C handout test run SANITIZE= | tail -2 | grep -x 3
    make -C handout grade CGRADE="$CGRADE" | grep 'Mark: 3 of 3'
    "$CGRADE" package prairielearn lab --out question
    grep -F 'optional-file-patterns="*.c,*.h,*.zip"' question/question.html
    tar xf question/tests/*.tar* -C all
    "$CGRADE" grade "$(find all -name spec.yaml)" mine | grep 'Mark: 3 of 3'
}

headers_can_be_the_students_or_lie_in_the_templates_folders() {
    start
    sed -i 's/^submit: .*/submit: ["*.c", "*.h"]/' lab/spec.yaml
    put lab/template/a/own.h <<<'/* Yours to write. */'
    "$CGRADE" handout lab --out handout
    cp -r lab/reference/* handout
    rm handout/start.c
    make -C handout grade CGRADE="$CGRADE" | grep 'Mark: 3 of 3'

    sed -i 's/^submit: .*/submit: rest.c/' lab/spec.yaml
    rm -r lab/template/a handout
    sed 's/FIRST/1/; /own.h/d; s|lab.h|include/lab.h|' lab/reference/a/sum.c >>lab/reference/rest.c
    "$CGRADE" handout lab --out handout
    cp lab/reference/rest.c handout
    make -C handout test grade SANITIZE= CGRADE="$CGRADE" | grep 'Mark: 3 of 3'
}

a_handout_takes_headers_that_count_on_earlier_ones() {
    start
    put lab/template/text/base.h <<<'typedef size_t Count;'
    put lab/template/text/string.h <<<'Count count(const char *restrict const *words, FILE *log);'
    put lab/reference/words.c <<<'#include <stdio.h>
#include <string.h>
#include "base.h"
#include "string.h"
Count count(const char *restrict const *words, FILE *log) { return strlen(*words); }'
    "$CGRADE" handout lab --out handout
    cp -r lab/reference/* handout
    rm handout/start.c
    make -C handout test grade SANITIZE= CGRADE="$CGRADE" | grep 'Mark: 3 of 3'
}

a_gradescope_package_keeps_folders_rules_limits_and_credit() {
    start
    sed -i '/id: sum/s/groups: \[{/rules: { recursion: forbidden }, & credit: each,/
        /id: half/s/groups: \[{/& limits: { output: 1 KB },/' lab/spec.yaml
    "$CGRADE" package gradescope lab --out lab.zip
    unzip -q lab.zip -d source
    cp source/run_autograder .
    mkdir results
    mv lab gone
    marks() {
        rm -rf submission && cp -r mine/top submission
        sed -i "$2" submission/src/util/x.c submission/other/x.c
        env -i PATH="$PATH" ./run_autograder
        assert_equal "$(jq .score results/results.json)" "$1"
    }
    marks 3 ''
    marks 2.5 's/return all\[n]/return n ? all[n] : 1/'
    marks 2 's/return all\[n]/return n ? n + sum(n - 1) : 0/'
    marks 2 's/return at(n)/int printf(const char *, ...); printf(n == 9 ? "%2000d" : "", 0); &/'
}

mutants_are_made_in_every_folder() {
    start
    sed -i 's/return n \*/return n > 50 ? 0 : n */' lab/reference/a/sum.c
    refute "$CGRADE" check lab --mutants >report
    grep 'a/sum.c:3' report
    refute grep 'rest.c:3' report
}

run_tests a_gradescope_package_keeps_folders_rules_limits_and_credit \
    mutants_are_made_in_every_folder a_handout_takes_headers_that_count_on_earlier_ones \
    headers_can_be_the_students_or_lie_in_the_templates_folders \
    any_layout_is_graded_and_explained_by_path duplicates_are_flagged_and_copies_left_out \
    names_mix_with_patterns_and_a_suite_finds_its_file a_class_a_handout_and_a_package_take_them_too
