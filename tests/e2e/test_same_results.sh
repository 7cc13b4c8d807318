#!/bin/bash
# A report does not depend on how many cores cgrade has, or on which other formats it writes.
. tests/support/tap.sh

# The first two cores that this process may use, as "0,1"; or just one.
two_cores() {
    local range
    sed -n 's/^Cpus_allowed_list:\s*//p' /proc/self/status | tr , '\n' | while read -r range; do
        seq "${range%-*}" "${range#*-}"
    done | sed -n 1,2p | paste -sd,
}

# Usage: assert_same_on_one_core_and_two SPEC SUBMISSION. Leaves the result in $work/two.json.
# With two cores, cgrade first runs groups in parallel; with one, it runs each in its turn.
assert_same_on_one_core_and_two() {
    local cores grade=("$CGRADE" grade "$1" "$2" --show-hidden --format json)
    cores=$(two_cores)
    [[ $cores = *,* ]] || skip "this machine has only one core"
    taskset -c "${cores%,*}" "${grade[@]}" >"$work/one.json"
    taskset -c "$cores" "${grade[@]}" >"$work/two.json"
    diff "$work/one.json" "$work/two.json"
}

# Usage: compare_sample ASSIGNMENT SAMPLE
compare_sample() {
    scripts/samples.sh "$work/samples"
    assert_same_on_one_core_and_two "specs/$1" "$work/samples/$1/$2"
}

verdicts() {
    jq -r '[.steps[].groups[].failure.verdict // empty] | unique | join(" ")' "$work/two.json"
}

a_right_submission_on_one_core_and_two() {
    compare_sample board plain
    assert_equal "$(jq -r .status "$work/two.json") $(verdicts)" "graded "
}

a_wrong_answer_on_one_core_and_two() {
    compare_sample ai never_blocks
    assert_equal "$(verdicts)" wrong_result
}

a_memory_error_that_borrows_on_one_core_and_two() {
    compare_sample board diagonal_off_by_one
    assert_equal "$(verdicts)" memory_error
    jq -e 'any(.steps[]; .borrowed == ["select_counter_diag"])' "$work/two.json"
}

# Usage: compare_power STATEMENT. Grades a right power.c with STATEMENT at the start of power().
compare_power() {
    sed -e '1i #include <stdlib.h>\n#include <unistd.h>' -e "/^long power/a $1" \
        tests/assignments/power/reference/power.c >"$work/power.c"
    grep -F "$1" "$work/power.c"
    assert_same_on_one_core_and_two tests/assignments/power "$work/power.c"
}

a_crash_in_a_sweep_on_one_core_and_two() {
    compare_power 'if (base == 3 && exponent == 7) abort();'
    assert_equal "$(verdicts)" crash
}

# The parallel pass allows a call 0.1 s and a group 0.5 s; the assignment allows a call 3 s.
a_slow_call_that_is_right_on_one_core_and_two() {
    compare_power 'if (base == 2 && exponent == 10) usleep(400000);'
    assert_equal "$(jq .score "$work/two.json")" 2
}

# 81 calls of the sweep take 15 ms each.
a_slow_group_that_is_right_on_one_core_and_two() {
    compare_power 'if (exponent == 1) usleep(15000);'
    assert_equal "$(jq .score "$work/two.json")" 2
}

# A result that pointed into the freed assignment would be overwritten while the JSON is written.
text_is_the_same_after_another_format() {
    local grade=("$CGRADE" grade specs/board student_template/board)
    "${grade[@]}" --format text --output "$work/alone.txt"
    "${grade[@]}" --format json --output "$work/result.json" --format text --output "$work/second.txt"
    jq -e 'any(.steps[].groups[].failure.inputs[]?; .label == "array")' "$work/result.json"
    diff "$work/alone.txt" "$work/second.txt"
}

run_tests a_right_submission_on_one_core_and_two a_wrong_answer_on_one_core_and_two \
    a_memory_error_that_borrows_on_one_core_and_two a_crash_in_a_sweep_on_one_core_and_two \
    a_slow_call_that_is_right_on_one_core_and_two a_slow_group_that_is_right_on_one_core_and_two \
    text_is_the_same_after_another_format
