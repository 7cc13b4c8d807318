#!/bin/bash
# What goes wrong around a submission leaves it ungraded, and never costs it a point.
. tests/support/tap.sh

a_runner_that_is_killed_from_outside_gives_no_mark() {
    local grader runner='' status=0 tries
    "$CGRADE" grade specs/ai reference/ai --step has_won >/dev/null
    printf '#include <unistd.h>\nint hasWon(void) { return pause(); }\n' >"$work/ai.c"
    taskset -c "$(first_core)" "$CGRADE" grade specs/ai "$work/ai.c" --step has_won --format json >"$work/out" &
    grader=$!
    for ((tries = 0; tries < 600; tries++)); do
        runner=$(pgrep -P "$grader" -x runner || true)
        [ -n "$runner" ] && pgrep -P "$runner" >/dev/null && break
        sleep 0.05
    done
    kill -KILL "$runner"
    wait "$grader" || status=$?
    assert_equal "$status $(jq -r .status "$work/out")" "3 ungraded"
}

first_core() {
    awk -F'[\t,-]' '/Cpus_allowed_list/ { print $2 }' /proc/self/status
}

run_tests a_runner_that_is_killed_from_outside_gives_no_mark
