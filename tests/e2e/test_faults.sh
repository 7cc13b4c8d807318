#!/bin/bash
# What goes wrong around a submission leaves it ungraded, and never costs it a point.
. tests/support/tap.sh

SPEC=tests/plain_c

first_core() {
    awk -F'[\t,-]' '/Cpus_allowed_list/ { print $2 }' /proc/self/status
}

# Grades code that waits, and kills its "runner" or its "job".
assert_ungraded_after_killing() {
    local grader runner='' job='' status=0 tries
    "$CGRADE" grade specs/ai reference/ai --step has_won >/dev/null
    printf '#include <unistd.h>\nint hasWon(void) { return pause(); }\n' >"$work/ai.c"
    taskset -c "$(first_core)" "$CGRADE" grade specs/ai "$work/ai.c" --step has_won --format json >"$work/out" &
    grader=$!
    for ((tries = 0; tries < 600; tries++)); do
        runner=$(pgrep -P "$grader" -x runner || true)
        [ -n "$runner" ] && job=$(pgrep -P "$runner") && break
        sleep 0.05
    done
    sleep 0.2
    if [ "$1" = job ]; then kill -KILL "$job"; else kill -KILL "$runner"; fi
    wait "$grader" || status=$?
    assert_equal "$status $(jq -r .status "$work/out")" "3 ungraded"
    grep -q "ended from outside" "$work/out"
}

a_runner_that_is_killed_from_outside_gives_no_mark() { assert_ungraded_after_killing runner; }
code_that_is_killed_from_outside_gives_no_mark() { assert_ungraded_after_killing job; }

# Grades a program after `ulimit $1`, with no right to raise a hard limit. Prints the mark or cause.
grade_under() {
    local drop=()
    [ "$(id -u)" != 0 ] || drop=(setpriv --bounding-set -sys_resource)
    cp "${2:-$SPEC/reference/lab.c}" "$work/lab.c"
    # shellcheck disable=SC2086 # it is several words
    (ulimit $1 && "${drop[@]}" "$CGRADE" grade "$SPEC" "$work/lab.c" --format json 2>/dev/null) |
        jq -r '.cause // .score' || true
}

write_busy_program() {
    printf '%s\n' '#include <stdio.h>' '#include <sys/times.h>' 'int main(void) {' \
        '    for (struct tms t = {0}; t.tms_utime + t.tms_stime < 130;) times(&t);' \
        '    puts("ok");' '}' >"$work/busy.c"
}

soft_limits_are_raised() {
    write_busy_program
    assert_equal "$(grade_under '-S -t 1 -f 1 -v 1000000 -d 500000 -n 20' "$work/busy.c")" 1
    assert_equal "$(grade_under '-S -s 1024' "$SPEC/right/large.c")" 1
}

a_hard_limit_that_gets_in_the_way_is_named() {
    local limit
    write_busy_program
    for limit in 'f 1000' 'v 1000000' 'd 500000' 'n 20'; do
        grade_under "-$limit" | grep -F "ulimit -H${limit% *}"
    done
    grade_under '-t 1' "$work/busy.c" | grep -F 'ulimit -Ht'
    grade_under '-s 8192' "$SPEC/right/large.c" | grep -F 'ulimit -Hs'
}

a_low_limit_on_processes_is_named() {
    [ "$(id -u)" = 0 ] || skip "an ordinary user's other processes would count"
    printf '%s\n' '#include <pthread.h>' '#include <unistd.h>' 'void *rest(void *p) { pause(); }' \
        'int main(void) {' '    pthread_t t;' \
        '    for (int i = 0; i < 40; i++) pthread_create(&t, 0, rest, 0);' '}' >"$work/threads.c"
    grade_under '-u 20' "$work/threads.c" | grep -F 'ulimit -Hu'
}

a_hard_limit_that_is_not_met_changes_nothing() {
    assert_equal "$(grade_under '-t 2 -s 8192 -f 100000 -n 256')" 1
}

# Makes $work/cc, which runs these lines and then gcc.
write_compiler() {
    printf '#!/bin/sh\n%s\nexec gcc "$@"\n' "$1" >"$work/cc"
    chmod 755 "$work" "$work/cc"
}

# Grades with a sanitized runner that crashes at its first $1 starts. It counts them in its folder.
grade_with_failing_starts() {
    write_compiler "case \"\$*\" in *'-o sanitized'*)
echo '__attribute__((constructor)) static void fail(void) {
    for (char name[] = \"A\"; *name < 65 + $1; ++*name) if (mkdir(name, 0700) == 0) raise(11);
}' >flaky.c; set -- \"\$@\" -w -fpermissive flaky.c ;; esac"
    CGRADE_CC=$work/cc "$CGRADE" grade "$SPEC" "$SPEC/reference" --format json 2>/dev/null |
        jq -r '.cause // .score' || true
}

a_sanitizer_that_fails_to_start_is_started_again() {
    assert_equal "$(grade_with_failing_starts 5)" 1
    grade_with_failing_starts 26 | grep 'cannot start'
}

a_compiler_from_before_c17_is_given_c11() {
    write_compiler 'case "$*" in *-std=gnu17*) exit 1 ;; *"-E -P"*) echo 7; exit ;; esac'
    CGRADE_CC=$work/cc "$CGRADE" grade "$SPEC" "$SPEC/reference" --fail-under 1
}

run_tests a_runner_that_is_killed_from_outside_gives_no_mark \
    code_that_is_killed_from_outside_gives_no_mark soft_limits_are_raised \
    a_hard_limit_that_gets_in_the_way_is_named a_low_limit_on_processes_is_named \
    a_hard_limit_that_is_not_met_changes_nothing a_sanitizer_that_fails_to_start_is_started_again \
    a_compiler_from_before_c17_is_given_c11
