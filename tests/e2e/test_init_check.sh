#!/bin/bash
# An instructor's first ten minutes: `init`, a mistake, `check`.
# shellcheck source=tests/support/tap.sh
. tests/support/tap.sh

start() {
    cd "$work" || return
    "$CGRADE" init lab >/dev/null
}

# checks STATUS TEXT...
checks() {
    local status=0 text
    "$CGRADE" check lab >report 2>&1 || status=$?
    cat report
    assert_equal "$status" "$1"
    for text in "${@:2}"; do
        grep -qF -- "$text" report
    done
}

line_of() { grep -nF -m1 -- "$1" lab/spec.yaml | cut -d: -f1; }

a_new_assignment_passes_check() {
    local schema=$PWD/docs/spec.schema.json
    start
    checks 0 "ok: 4 groups in 2 steps" "the reference scores 5 of 5" "the template builds and scores 0"
    refute grep advice report
    cmp "$schema" lab/spec.schema.json
}

init_overwrites_nothing() {
    mkdir -p "$work/a/template" "$work/b" "$work/c"
    echo mine | tee "$work/a/template/lists.h" >"$work/b/reference"
    ln -s absent "$work/c/spec.yaml"
    for folder in a b c; do
        "$CGRADE" init "$work/$folder" 2>"$work/error" || assert_equal $? 2
        grep -q "already exists" "$work/error"
    done
    assert_equal "$(find "$work"/? -type f -exec cat {} +)" $'mine\nmine'
}

a_misspelt_key_is_a_spec_error() {
    start
    sed -i 's/returns: 6/retruns: 6/' lab/spec.yaml
    checks 2 "lab/spec.yaml:$(line_of retruns):32: unknown key 'retruns'; did you mean 'returns'?"
}

mistakes_are_traced_to_their_lines() {
    start
    sed -i 's/returns: 0,/returns: 1,/; /list: \[4, 5\]/d; s/list: \[[0-9], 2, [0-9]\]\(, after\| }\)/list: [1]\1/g' \
        lab/spec.yaml
    checks 1 "spec.yaml:$(line_of 'returns: 1,'):13: problem: the reference disagrees with this case" \
        "problem: the untouched template earns 1 for 'examples'" \
        "spec.yaml:$(($(line_of 'call: reverse') - 1)):9: advice: every case of this group has the same" \
        "2 problems"
}

the_template_must_be_there_and_build() {
    start
    sed -i 's/return 0;/return 0/' lab/template/lists.c
    checks 1 "problem: the template does not build" "lists.c:7"
    rm lab/template/lists.c
    checks 1 "problem: lab/template/lists.c: No such file"
}

# The reference waits for half of the limit on a case that has a literal.
the_reference_must_be_well_inside_the_limits() {
    start
    echo 'limits: { wall: 0.9 }' >>lab/spec.yaml
    sed -i '1a #include <unistd.h>' lab/reference/lists.c
    sed -i 's/int total = 0;/& if (length == 3 \&\& list[2] == 3) usleep(450000);/' lab/reference/lists.c
    checks 1 "spec.yaml:$(line_of 'returns: 6'):13: problem: the reference needs over a third"
}

an_empty_group_is_refused() {
    start
    echo 'int never(int length) { return length < 0; }' >lab/checks.c
    echo '        where: never' >>lab/spec.yaml
    checks 2 "spec.yaml:$(line_of 'name: other lists'):9: this group is empty"
}

# expecting INPUT OUTPUT: a program that asks for two numbers, and prints as many lines as the second says.
expecting() {
    mkdir -p lab/template lab/reference
    echo 'int main(void) { return 0; }' >lab/template/ask.c
    cat >lab/reference/ask.c <<'END'
#include <stdio.h>
int main(void) {
    int a = 0, b = 0;
    printf("First? ");
    if (scanf("%d", &a) != 1) return 1;
    printf("Second? ");
    if (scanf("%d", &b) != 1) return 1;
    for (int i = 0; i < b; i++) printf("%d\n", a + i);
    return 0;
}
END
    cat >lab/spec.yaml <<END
{ format: 1, name: ask, template: template, reference: reference, submit: ask.c, steps: [
  { id: all, points: 1, groups: [{ name: all, program: true, cases: [{ stdin: "$1", stdout: "$2" }] }] }] }
END
}

an_expected_echo_of_the_input_is_named() {
    cd "$work" || return
    expecting '2\n2\n' 'First? 2\nSecond? 2\n2\n3\n'
    checks 1 "problem: the expected output includes what is typed, but input is not echoed"
    expecting '1 99' "First? 1\nSecond? 99\n$(printf '%d\\n' {1..99})"
    checks 1 "input is not echoed"
    expecting '2\n2\n' 'First? 2\nSecond? 2\n2\n4\n'
    checks 1 "the reference disagrees with this case"
}

run_tests an_expected_echo_of_the_input_is_named \
    a_new_assignment_passes_check init_overwrites_nothing a_misspelt_key_is_a_spec_error \
    mistakes_are_traced_to_their_lines the_template_must_be_there_and_build \
    the_reference_must_be_well_inside_the_limits an_empty_group_is_refused
