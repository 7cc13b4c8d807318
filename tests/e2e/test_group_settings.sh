#!/bin/bash
# `credit` and `limits` on a group or a step.
# shellcheck source=tests/support/tap.sh
. tests/support/tap.sh

grade() { "$CGRADE" grade "$work/lab" "$@" --format json >"$work/result.json"; }
query() { jq -r "$1" "$work/result.json"; }
verdicts() { query '[.steps[].groups[] | .failure.verdict // "ok"] | join(" ")'; }

# The assignment `sort`, with a merge sort for its reference and standard input for its steps.
lab() {
    cp -r tests/assignments/sort "$work/lab"
    sed -i '/^steps:/,$d' "$work/lab/spec.yaml"
    cat >>"$work/lab/spec.yaml"
    cat >"$work/lab/reference/sort.c" <<'END'
#include "sort.h"
#include <stdlib.h>
#include <string.h>
void sort(int *values, size_t count) {
    if (count < 2) return;
    size_t half = count / 2, left = 0, right = half;
    sort(values, half);
    sort(values + half, count - half);
    int *merged = malloc(count * sizeof *merged);
    for (size_t i = 0; i < count; i++) {
        if (right == count || (left < half && values[left] <= values[right]))
            merged[i] = values[left++];
        else
            merged[i] = values[right++];
    }
    memcpy(values, merged, count * sizeof *merged);
    free(merged);
}
END
}

# An insertion sort in $work/sort.c, which starts with this statement.
insertion_sort() {
    cat >"$work/sort.c" <<END
#include "sort.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
void sort(int *values, size_t count) {
    ${1:-}
    for (size_t i = 1; i < count; i++)
        for (size_t j = i; j > 0 && values[j - 1] > values[j]; j--) {
            int kept = values[j];
            values[j] = values[j - 1];
            values[j - 1] = kept;
        }
}
END
}

# fifty_cases [KEY]: case N is the list N + 100, N.
fifty_cases() {
    {
        printf '%s\n' 'limits: { cpu: 0.3 }' 'steps:' '- id: sort' '  points: 5' '  groups:' \
            '  - name: pairs' '    credit: each' '    call: sort' "    ${1:-}" '    cases:'
        for n in {1..50}; do echo "    - { title: pair-$n, values: [$((n + 100)), $n] }"; done
    } | lab
    insertion_sort 'if (values[1] % 2 == 0) return; if (values[1] == 7) abort(); while (values[1] == 9) {}'
}

each_case_earns_its_share() {
    fifty_cases
    grade "$work/sort.c"
    assert_equal "$(query '.score, .cases, .steps[0].groups[0].failure.case_number' | xargs)" "2.3 50 2"
    assert_equal "$(query '.steps[0].groups[0].failed_cases | length, (.[2:6][] | .case_number, .verdict)' | xargs)" \
        "27 6 wrong_result 7 crash 8 wrong_result 9 cpu_limit"
    grade "$work/lab/reference"
    assert_equal "$(query '.score, .cases, (.steps[0].groups[0].failed_cases | length)' | xargs)" "5 50 0"
}

FORMATS=(text html json markdown tap junit github gradescope prairielearn autolab)

write_every_format() {
    local format options=()
    for format in "${FORMATS[@]}"; do options+=(--format "$format" --output "$work/report.$format"); done
    "$CGRADE" grade "$work/lab" "$work/sort.c" "${options[@]}" || true
}

every_report_sums_up_many_failures() {
    fifty_cases
    write_every_format
    for format in "${FORMATS[@]}"; do
        [ "$format" = json ] || grep -q '23 of 50 cases pass, which earns 2.3 of 5' "$work/report.$format"
        [ "$format" = json ] || refute grep -q pair-50 "$work/report.$format"
    done
    [ "$(wc -l <"$work/report.text")" -lt 30 ]
}

no_report_tells_which_hidden_cases_failed() {
    fifty_cases 'feedback: hidden'
    write_every_format
    refute grep -E 'pair-|pairs|crash|23 of' "$work"/report.{text,json,markdown,tap,junit,github,gradescope,prairielearn,autolab}
    refute grep -E 'pair-|pairs|23 of' "$work/report.html"
    assert_equal "$(jq -c '[.score, .steps[0].groups[0].failed_cases]' "$work/report.json")" "[2.3,[]]"
}

a_handout_keeps_credit_and_limits() {
    fifty_cases 'limits: { cpu: 0.2 }'
    "$CGRADE" handout "$work/lab" --out "$work/handout"
    "$CGRADE" grade "$work/handout" "$work/sort.c" --format json >"$work/result.json"
    assert_equal "$(query .score)" 2.3
    grep -q 'cpu: 0.2' "$work/handout/spec.yaml"
}

a_passing_case_still_pays_for_its_leak() {
    fifty_cases 'leaks: 1'
    insertion_sort 'if (values[1] == 1) return; if (values[1] == 3) strdup("lost");'
    grade "$work/sort.c"
    assert_equal "$(query '.score, (.steps[0].groups[0].advice != null)' | xargs)" "3.9 true"
}

each_case_of_a_folder_earns_its_share() {
    lab <<<'steps: [{ id: s, points: 3, groups: [{ name: g, folder: cases, program: true, credit: each }] }]'
    mkdir "$work/lab/cases"
    for n in 1 2 3; do echo "$n" | tee "$work/lab/cases/$n.in" >"$work/lab/cases/$n.out"; done
    printf '#include <stdio.h>\nint main(void) { putchar(getchar()); }\n' >>"$work/lab/reference/sort.c"
    printf '#include <stdio.h>\nint main(void) { puts("2"); }\n' >"$work/sort.c"
    grade "$work/sort.c"
    assert_equal "$(query '.score, .steps[0].groups[0].failed_cases[].verdict' | xargs)" "1 wrong_output wrong_output"
}

# refused GROUP-KEYS MESSAGE
refused() {
    rm -rf "$work/lab"
    lab <<<"steps: [{ id: s, points: 1, groups: [{ name: g, call: sort, $1 }] }]"
    refute "$CGRADE" check "$work/lab" 2>"$work/said"
    grep -E "spec.yaml:[0-9]+:[0-9]+: $2" "$work/said"
}

mistakes_name_their_place() {
    refused 'credit: each, every: { values: { of: 0..1, length: 1 } }' "'credit: each' needs 'cases' or 'folder'"
    refused 'limits: { deadline: 5 }, cases: [{ values: [1] }]' "'deadline' is for a whole submission"
    refused 'limits: { cpu: 100 }, cases: [{ values: [1] }]' "this is over half of the deadline"
}

# The last group takes an insertion sort longer than a function that is stuck would be given.
a_slow_sort_loses_only_the_group_with_its_own_limit() {
    lab <<'END'
steps:
  - id: sort
    points: 3
    groups:
      - { name: examples, call: sort, cases: [{ values: [3, 1, 2] }, { values: [2, 1] }] }
      - { name: large, call: sort, limits: { cpu: 1 }, size: 1,
          sample: { values: { of: -1000000..1000000, length: 200000 } } }
      - { name: medium, call: sort, size: 1, sample: { values: { of: -9999..9999, length: 9000 } } }
END
    grade "$work/lab/reference"
    assert_equal "$(verdicts)" "ok ok ok"
    insertion_sort
    grade "$work/sort.c"
    assert_equal "$(verdicts)" "ok cpu_limit ok"
    query '.steps[0].groups[1].failure.summary' | grep 'after 1 s, which is the limit for these cases. Its answer may be right'
}

a_group_for_speed_does_not_hide_a_fix() {
    lab <<'END'
steps:
  - id: sort
    points: 2
    groups:
      - { name: examples, call: sort, cases: [{ values: [3, 1, 2] }, { values: [2, 1] }] }
      - { name: slow, call: sort, limits: { cpu: 5 }, size: 1, sample: { values: { of: 0..9999, length: 6000 } } }
END
    insertion_sort
    sed -i 's/i = 1; i < count/i = 1; i < count - 1/' "$work/sort.c"
    grade "$work/sort.c" --fixes
    assert_equal "$(query '.steps[0].fix[0].line')" 9
}

# The list's one number says what the code does.
limits_are_inherited_and_may_be_lower_or_higher() {
    lab <<'END'
limits: { output: 1 KB, file_size: 1 MB, cpu: 0.05 }
steps:
  - id: own
    points: 1
    limits: { cpu: 2, output: 1 MB }
    groups:
      - { name: more output, call: sort, cases: [{ values: [1] }] }
      - { name: less output, call: sort, limits: { output: 2 KB }, cases: [{ values: [1] }] }
      - { name: a process, call: sort, limits: { processes: 1 }, cases: [{ values: [2] }] }
      - { name: no process, call: sort, cases: [{ values: [2] }] }
      - { name: larger files, call: sort, limits: { file_size: 8 MB }, cases: [{ values: [3] }] }
      - { name: usual files, call: sort, cases: [{ values: [3] }] }
      - { name: less memory, call: sort, limits: { memory: 64 MB }, cases: [{ values: [4] }] }
  - id: usual
    points: 1
    groups:
      - { name: usual output, call: sort, cases: [{ values: [1] }] }
      - { name: usual time, call: sort, cases: [{ values: [5] }] }
      - { name: more time, call: sort, limits: { cpu: 20 }, cases: [{ values: [5] }] }
END
    insertion_sort 'if (*values == 1) printf("%5000d", 1);
        if (*values == 2) { if (fork() == 0) _exit(0); wait(NULL); }
        if (*values == 3) { FILE *f = fopen("f", "w"); fprintf(f, "%4000000d", 1); fclose(f); }
        while (*values == 4) memset(malloc(1 << 20), 1, 1 << 20);
        for (volatile long i = 0; *values == 5 && i < 200000000; i++) {}'
    grade "$work/sort.c"
    assert_equal "$(verdicts)" "ok output_limit ok process_limit ok file_limit memory_limit output_limit cpu_limit ok"
    query '.steps[0].groups[6].failure.summary' | grep 'more than 64 MB, which is the limit for these cases'
}

check_holds_the_reference_to_a_third_of_the_limit() {
    lab <<'END'
steps:
  - id: sort
    points: 1
    groups:
      - { name: large, call: sort, limits: { cpu: 0.03 }, size: 1,
          sample: { values: { of: -1000000..1000000, length: 200000 } } }
END
    refute "$CGRADE" check "$work/lab" >"$work/said"
    grep 'problem: the reference needs over a third of the time limit' "$work/said"
}

run_tests each_case_earns_its_share every_report_sums_up_many_failures \
    no_report_tells_which_hidden_cases_failed a_handout_keeps_credit_and_limits \
    a_passing_case_still_pays_for_its_leak each_case_of_a_folder_earns_its_share mistakes_name_their_place \
    a_slow_sort_loses_only_the_group_with_its_own_limit \
    a_group_for_speed_does_not_hide_a_fix \
    limits_are_inherited_and_may_be_lower_or_higher check_holds_the_reference_to_a_third_of_the_limit
