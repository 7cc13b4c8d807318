#!/bin/bash
# `cgrade class` and `cgrade report`, on an assignment that is as small as can be.
. tests/support/tap.sh

fixture=$(mktemp -d)
trap 'rm -rf "$fixture"' EXIT
spec=$fixture/spec.yaml
mkdir "$fixture/template" "$fixture/reference"

RIGHT='int twice(int n) { return 2 * n; } int sign(int n) { return n < 0 ? -1 : 1; }'
HALF='int twice(int n) { return 2 * n; } int sign(int n) { return n ? 1 : 0; }'
LOOP='int twice(int n) { for (;;) {} } int sign(int n) { return n < 0 ? -1 : 1; }'
NONE='int twice(int n) { return 0; } int sign(int n) { return 0; }'

echo 'int twice(int n); int sign(int n);' >"$fixture/template/lab.h"
echo "$NONE" >"$fixture/template/lab.c"
printf '#include "lab.h"\n%s\n' "$RIGHT" >"$fixture/reference/lab.c"
cat >"$spec" <<'END'
format: 1
name: lab
template: template
reference: reference
submit: [lab.c]
limits: { cpu: 0.1 }
steps:
  - id: twice
    points: 6
    groups: [{ name: shown, call: twice, cases: [{ n: 1, returns: 2 }, { n: 2, returns: 4 }] }]
  - id: sign
    points: 4
    groups:
      - { name: secret, feedback: hidden, call: sign, cases: [{ n: -4242, returns: -1 }] }
END

put() {
    mkdir -p "$(dirname "$work/$1")"
    echo "$2" >"$work/$1"
}

damaged_zip() {
    put whole/lab.c "$RIGHT"
    mkdir -p "$(dirname "$work/$1")"
    zip -qj "$work/whole.zip" "$work/whole/lab.c"
    head -c 70 "$work/whole.zip" >"$work/$1"
}

pack() { (cd "$work/in" && zip -qr ../in.zip .); }
class() { "$CGRADE" class "$spec" "$work/${source:-in}" --out "$work/out" "$@" >"$work/said"; }
report() { "$CGRADE" report "$work/out" --out "$work/out" "$@" >"$work/said"; }
marks() { tail -n +2 "$work/out/grades.csv" | cut -d, -f1-3 | paste -sd' '; }
said() { grep -qF -- "$1" "$work/said" || { cat "$work/said" && false; }; }

# fails STATUS WORDS COMMAND...
fails() {
    local status=0
    "${@:3}" 2>"$work/error" || status=$?
    grep -qF -- "$2" "$work/error" "$work/said" || { cat "$work/error" "$work/said" && false; }
    assert_equal "$status" "$1"
}

small_class() {
    put in/s1/lab.c "$RIGHT"
    put in/s2/lab.c "$HALF"
}

mixed_class() {
    local sources=("$RIGHT" "$HALF" "$NONE") i
    for i in 1 2 3 4 5 6 7; do
        put "in/s$i/lab.c" "${sources[i % 3]}"
    done
    put in/s8/lab.c "$LOOP"
    mkdir "$work/in/s9"
}

# After the platform, the starts of the names of: a right answer, a loop, a damaged zip and nothing.
grade_platform() {
    put "in/${2}lab.c" "$RIGHT"
    put "in/${3}lab.c" "$LOOP"
    damaged_zip "in/${4}lab.zip"
    if [[ $5 == */ ]]; then mkdir -p "$work/in/$5"; else put "in/$5" ""; fi
    pack
    source=in.zip class
    assert_equal "$(marks)" "11,graded,10 12,graded,4 13,missing, 14,missing,"
    said "4 submissions$1: 4 run now"
    grep -q '^  13.*damaged' "$work/said"
    grep -q '^  14' "$work/said"
    class
    said "0 run now, 4 unchanged"
}

folders() { grade_platform "" 11/ 12/ 13/ 14/; }

canvas() { grade_platform " from Canvas" ay_11_91_ bee_LATE_12_92_ cee_13_93_ dee_14_text.html; }

moodle() {
    local tail=_assignsubmission_file/
    grade_platform " from Moodle" "A_11$tail" "B_12$tail" "C_13$tail" "D_14$tail"
}

blackboard() {
    local tail=_attempt_2031-03-04-17-15-00
    put in/Lab_11_attempt_2031-03-01-00-00-00_lab.c "$NONE"
    grade_platform " from Blackboard" "Lab_11${tail}_" "Lab_12${tail}_" "Lab_13${tail}_" "Lab_14$tail.txt"
}

brightspace() {
    local tail='-7 - A - Mar 4, 2031 515 PM/'
    grade_platform " from Brightspace" "11$tail" "12$tail" "13$tail" "14$tail"
}

gradescope() {
    put in/x/submission_metadata.yml "$(printf 'submission_%s:\n  :submitters:\n  - :sid: "1%s"\n' 1 1 2 2 3 3 4 4)"
    grade_platform " from Gradescope" x/submission_{1,2,3,4}/
}

any_number_of_workers_or_shards_gives_the_same_marks() {
    mixed_class
    class -j1
    assert_equal "$(head -2 "$work/out/grades.csv")" \
        $'student,status,score,max_score,twice,sign,adjustment,name,submitted,attention\ns1,graded,6,10,6,0,0,,,'
    "$CGRADE" class "$spec" "$work/in" --out "$work/eight" -j8 >/dev/null
    cmp "$work/out/grades.csv" "$work/eight/grades.csv"
    PARALLEL_HOME=$work parallel --will-cite -q "$CGRADE" class "$spec" "$work/in" \
        --shard '{}/3' --out "$work/shard{}" ::: 1 2 3 >"$work/said"
    said "3 submissions in shard 2/3"
    "$CGRADE" report "$work"/shard? --out "$work/merged" >/dev/null
    diff -r -x raw "$work/out" "$work/merged"

    fails 2 "missing shards: 1/3, 3/3" "$CGRADE" report "$work/shard2" --out "$work/part"
    fails 2 "are both shard 1/3" "$CGRADE" report "$work"/shard{1,1,2,3} --out "$work/part"
    fails 2 "but $work/shard1 is shard 1/3" "$CGRADE" report "$work"/{out,shard1} --out "$work/part"
    fails 2 "s1 is there twice" "$CGRADE" report "$work"/{out,eight} --out "$work/part"
    fails 2 "holds shard 1/3" "$CGRADE" report "$work"/shard? --out "$work/shard1"
    fails 2 "holds a whole class" class --shard 1/3
    rm -r "$work/in/s1"
    "$CGRADE" class "$spec" "$work/in" --shard 1/3 --out "$work/shard1" >/dev/null
    fails 2 "different students" "$CGRADE" report "$work"/shard? --out "$work/part"
    test ! -e "$work/part"
}

a_run_that_is_killed_carries_on() {
    mixed_class
    local start=${EPOCHREALTIME/[.,]/} round pid
    "$CGRADE" class "$spec" "$work/in" --out "$work/unbroken" -j2 >/dev/null
    local span=$(((${EPOCHREALTIME/[.,]/} - start) / 2000))
    RANDOM=5
    for round in 1 2 3 4 5 6 7 8; do
        "$CGRADE" class "$spec" "$work/in" --out "$work/out" -j2 >/dev/null &
        pid=$!
        sleep "$((RANDOM % span))e-3"
        kill -"$((round % 2 ? 9 : 15))" "$pid" 2>/dev/null || true
        wait "$pid" || true
        test ! -e "$work/out/grades.csv" || cmp "$work/out/grades.csv" "$work/unbroken/grades.csv"
    done
    class
    diff -r -x raw "$work/out" "$work/unbroken"
}

an_unfinished_run_is_neither_reported_nor_joined() {
    small_class
    cp -r "$fixture" "$work/slow"
    local spec=$work/slow/spec.yaml
    sed -i 's/cpu: 0.1/wall: 60/' "$spec"
    class
    put in/s1/lab.c $'#include <unistd.h>\nint twice(int n) { return sleep(60); }'
    "$CGRADE" class "$spec" "$work/in" --out "$work/out" &
    local pid=$!
    until [ -e "$work/out/raw/unfinished" ]; do
        kill -0 "$pid"
        sleep 0.02
    done
    fails 2 "another run is writing" class
    kill -9 "$pid"
    wait "$pid" || true
    fails 2 "did not finish" report
    assert_equal "$(marks)" "s1,graded,10 s2,graded,6"
}

a_rerun_grades_only_what_changed() {
    small_class
    put in/s3/lab.c "$NONE"
    class
    local page
    page=$(stat -c '%i %y' "$work/out/students/s1.html")
    put in/s2/lab.c "$RIGHT"
    rm -r "$work/in/s3" "$work/out/students/s1.json"
    class
    said "1 run now, 1 unchanged"
    said "s2: 6 -> 10"
    said "s3: 0 -> no longer in the class"
    assert_equal "$(cd "$work/out/students" && echo *)" "s1.html s1.json s2.html s2.json"
    assert_equal "$(cd "$work/out/staff" && echo *)" "s1.html s2.html"
    assert_equal "$(stat -c '%i %y' "$work/out/students/s1.html")" "$page"

    truncate -s 100 "$work/out/raw/results/s1.json"
    fails 3 "damaged" report
    assert_equal "$(marks)" "s1,ungraded, s2,graded,10"
    class
    said "s1: ungraded -> 10"

    cp -r "$work/out" "$work/before"
    cp -r "$fixture" "$work/fixed"
    local spec=$work/fixed/spec.yaml
    sed -i 's/points: 4/points: 5/' "$spec"
    class
    said "2 run now"
    said "s1: 10 -> 11"
    fails 2 "different specs" "$CGRADE" report "$work"/{before,out} --out "$work/both"
    sed -i 's/name: lab/name: other/' "$spec"
    fails 2 "holds the marks for 'lab'" class
}

a_fault_destroys_nothing_and_passes_no_old_mark_off_as_new() {
    small_class
    cp -r "$fixture" "$work/checked"
    local spec=$work/checked/spec.yaml
    put checked/checks.c 'const char *odd(int result) { return result == 77 ? *(char *volatile *)0 : result == 2 ? 0 : "No."; }'
    sed -i 's/{ n: 1, returns: 2 }/{ n: 1, check: odd }/' "$spec"
    put policy.yaml 'overrides: { s2: { score: 9, reason: Seen by hand. } }'
    class --policy "$work/policy.yaml"
    CGRADE_CC=$work/no-compiler fails 3 "still has the marks of the run before" class
    assert_equal "$(marks)" "s1,graded,10 s2,graded,9"

    put in/s1/lab.c 'int twice(int n) { return 77; }'
    fails 3 "An earlier run gave 10" class
    assert_equal "$(marks)" "s1,ungraded, s2,graded,9"
    fails 3 "1 run now" class
    put in/s1/lab.c "$RIGHT"
    class
    said "0 run now"
    assert_equal "$(marks)" "s1,graded,10 s2,graded,9"
}

policy_is_applied_without_grading_and_remembered() {
    local name
    for name in s1 s2 s3; do
        put "in/Lab_${name}_attempt_2031-03-06-10-00-00_lab.c" "$RIGHT"
    done
    put roster.csv $'\xef\xbb\xbfUsername;Name\r\ns1;A\r\ns2;B\r\ns4;D\r\ns5;E'
    class --roster "$work/roster.csv"
    assert_equal "$(marks)" "s1,graded,10 s2,graded,10 s3,graded,10 s4,missing, s5,missing,"
    said "s3 (10): Not on the roster."
    said "handed in nothing: s4, s5"
    mv "$work/in" "$work/away"
    rm "$work/roster.csv"
    cat >>"$work/out/policy.yaml" <<'END'
due: 2031-03-04
late: { penalty: 10%, per: day }
extensions: { s2: 1 day, s9: waived }
overrides: { s5: { score: 5, reason: Handed in on paper. } }
END
    report
    local wanted="s1,graded,8 s2,graded,9 s3,graded,8 s4,missing, s5,graded,5"
    assert_equal "$(marks)" "$wanted"
    said "no student has the id 's9'"
    grep -q "Late: handed in 2031-03-06 10:00" "$work/out/students/s1.html"
    grep -q "Handed in on paper" "$work/out/students/s5.html"
    assert_equal "$(jq .result.score "$work/out/raw/results/s1.json")" 10

    put other.yaml 'due: 2031-01-01'
    fails 2 "has changes of its own" report --policy "$work/other.yaml"
    source=away class
    assert_equal "$(marks)" "$wanted"
    "$CGRADE" report "$work/out" --out "$work/copy" >/dev/null
    cmp "$work"/{out,copy}/grades.csv
    echo 'dew: 1' >>"$work/out/policy.yaml"
    fails 2 "unknown key 'dew'" report
    assert_equal "$(marks)" "$wanted"
}

a_gradebook_is_filled_in_and_kept_current() {
    put in/ay_11_91_lab.c "$RIGHT"
    put in/bee_LATE_12_92_lab.c "$HALF"
    put export.csv $'Student,ID,Quiz (1),Week 4 (2)\n"Ay, A",11,3.50,\nB,12,,\nC,13,,'
    fails 2 "--column" class --gradebook "$work/export.csv"
    class --gradebook "$work/export.csv" --column "Week 4"
    said "13 C in the gradebook matches no submission"
    echo 'late: { penalty: 0.5, per: day }' >>"$work/out/policy.yaml"
    report
    said "charged once"
    assert_equal "$(tail -n +2 "$work/out/gradebook.csv")" $'"Ay, A",11,3.50,10\nB,12,,5.5\nC,13,,'
}

students_get_only_what_is_theirs_to_see() {
    small_class
    put in/s3/lab.c "$HALF"
    class
    refute grep -q -- '-4242\|secret\|\bs1\b' "$work"/out/students/s2.*
    grep -q -- -4242 "$work/out/index.html"
    grep -q -- -4242 "$work/out/staff/s2.html"
    refute grep -rqi staff "$work/out/students"
    assert_equal "$(jq .format "$work/out/raw/results/s2.json")" 1
    report --show-hidden
    grep -q -- -4242 "$work/out/students/s2.html"
    refute grep -q "The student is told only" "$work/out/staff/s2.html"
    report
    refute grep -q -- -4242 "$work"/out/students/s2.*
}

work_that_gives_nothing_to_run_needs_a_look() {
    put in/blank/lab.c ""
    put in/broken/lab.c 'int helper(void) { return 1; } int twice(int n) { return m; }'
    put in/comment/lab.c '/* To do. */'
    put in/wrong/lab.c "$NONE"
    put in/x/lab.c 'int twice(int n) { return 2 * n; }'
    class --no-fixes
    said "blank (0): lab.c is empty."
    said "broken (0): No case could be run"
    said "comment (0): No case could be run"
    assert_equal "$(grep -c 'data-tags="look' "$work/out/index.html")" 3
    grep -q "Needs a look:</b> lab.c is empty." "$work/out/staff/blank.html"
}

the_pages_agree_with_the_terminal_and_the_roster() {
    small_class
    put in/s3/lab.c "$RIGHT"
    class --no-fixes
    said "Mean 8.67 of 10."
    grep -qF "Mean</dt><dd><b>8.67</b>" "$work/out/index.html"
    put roster.csv $'student,name\ns1,First Name\ns2,Second Name'
    report --roster "$work/roster.csv"
    grep -qF "First Name (s1)" "$work/out/students/s1.html"
    grep -qF "Not on the roster." "$work/out/staff/s3.html"
}

odd_names_stay_names() {
    put "in/d'é 1/lab.c" "$RIGHT"
    put "in/=1+1/lab.c" "$HALF"
    mkdir "$work/in/"$'\e[31m\n\xff'
    put roster.csv $'student\n=1+1\n../../up'
    class --roster "$work/roster.csv"
    assert_equal "$(marks)" "../../up,missing, '=1+1,graded,6 \\x1b[31m\\n\\xff,missing, d'é 1,graded,10"
    assert_equal "$(jq .score "$work/out/students/d'é 1.json")" 10
    assert_equal "$(find "$work/out/students" -type f | wc -l)" 8
    refute grep -q $'\e' "$work/said"
}

wrong_usage_is_named() {
    small_class
    touch "$work/said"
    fails 2 "--out DIR is needed" "$CGRADE" class "$spec" "$work/in"
    fails 2 "choose another --out" "$CGRADE" class "$spec" "$work/in" --out "$work/in/"
    fails 2 "--shard takes K/N" class --shard 4/3
    fails 2 "-j takes" class -j -1
    fails 2 "--column needs --gradebook" class --column x
    fails 2 "not a folder that 'cgrade class' wrote" report
    test ! -e "$work/out"
}

run_tests folders canvas moodle blackboard brightspace gradescope \
    any_number_of_workers_or_shards_gives_the_same_marks a_run_that_is_killed_carries_on \
    an_unfinished_run_is_neither_reported_nor_joined a_rerun_grades_only_what_changed \
    a_fault_destroys_nothing_and_passes_no_old_mark_off_as_new \
    policy_is_applied_without_grading_and_remembered a_gradebook_is_filled_in_and_kept_current \
    work_that_gives_nothing_to_run_needs_a_look the_pages_agree_with_the_terminal_and_the_roster \
    students_get_only_what_is_theirs_to_see odd_names_stay_names wrong_usage_is_named
