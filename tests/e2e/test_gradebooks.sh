#!/bin/bash
# Groups, Moodle's worksheet, scaling and comments, on an assignment that is as small as can be.
. tests/support/tap.sh

fixture=$(mktemp -d)
trap 'rm -rf "$fixture"' EXIT
mkdir "$fixture/template" "$fixture/reference"

RIGHT='int twice(int n) { return 2 * n; }'
HALF='int twice(int n) { return n > 0 ? 2 * n : 0; }'

echo 'int twice(int n);' >"$fixture/template/lab.h"
echo 'int twice(int n) { return 0; }' >"$fixture/template/lab.c"
printf '#include "lab.h"\n%s\n' "$RIGHT" >"$fixture/reference/lab.c"
cat >"$fixture/spec.yaml" <<'END'
format: 1
name: lab
template: template
reference: reference
submit: [lab.c]
steps:
  - id: up
    points: 6
    groups: [{ name: shown, call: twice, cases: [{ n: 1, returns: 2 }] }]
  - id: down
    points: 4
    groups: [{ name: secret, feedback: hidden, call: twice, cases: [{ n: -4242, returns: -8484 }] }]
END

# put FILE LINE...
put() {
    mkdir -p "$(dirname "$work/$1")"
    printf '%s\n' "${@:2}" >"$work/$1"
}

class() { "$CGRADE" class "$fixture/spec.yaml" "$work/in" --out "$work/${out:-out}" --no-fixes "$@" >"$work/said"; }
report() { "$CGRADE" report "$work/out" --out "$work/out" "$@" >"$work/said"; }
marks() { tail -n +2 "$work/out/grades.csv" | cut -d, -f1,3 | paste -sd' '; }
entered() { tail -n +2 "$work/out/gradebook.csv" | cut -d, -f"$1" | paste -sd' '; }
said() { grep -qF -- "$1" "$work/said" || { cat "$work/said" && false; }; }

# refused WORDS COMMAND...
refused() {
    local status=0
    "${@:2}" 2>"$work/error" || status=$?
    grep -qF -- "$1" "$work/error" || { cat "$work/error" && false; }
    assert_equal "$status" 2
}

a_folder_counts_for_its_whole_group() {
    put in/team_1/lab.c "$RIGHT"
    put in/c/lab.c "$HALF"
    put in/d/notes.txt "c has it"
    put in/f/lab.c "$RIGHT"
    put in/g/lab.c "$HALF"
    put roster.csv '```' student,group 'a,Team 1' 'b,Team 1' c,2 d,2 e,2 f,3 g,3 h,3 i, j,- '```'
    class --roster "$work/roster.csv"
    local wanted="a,10 b,10 c,6 d,6 e,6 f,10 g,6 h, i, j,"
    assert_equal "$(marks)" "$wanted"
    said "skipped 2 lines"
    said "counts for 4 students"
    said "g (6): f and g are in one group, and handed in different work."
    said "d (6): What they handed in had nothing to grade"
    refute grep -q '^  [abce] ' "$work/said"
    test ! -e "$work/out/students/team_1.html"
    grep -q "your group handed in" "$work/out/students/e.html"
    refute grep -q "different work" "$work"/out/students/*

    put in/c/lab.c "$HALF /* again */"
    class
    grep -q again "$work/out/students/e.html"

    out=one class --roster "$work/roster.csv" --shard 1/2
    out=two class --roster "$work/roster.csv" --shard 2/2
    rm -r "$work/out"
    "$CGRADE" report "$work"/{one,two} --out "$work/out" >"$work/said"
    assert_equal "$(marks)" "$wanted"
}

canvas_has_one_file_for_a_group() {
    put in/red_LATE_11_91_lab.c "$RIGHT"
    put in/blue_13_92_lab.c "$HALF"
    put roster.csv name,canvas_user_id,user_id,group_name A,11,13,Red B,12,11,Red C,13,7,Blue D,14,8,Blue
    put export.csv 'Student,ID,lab (5)' 'Points Possible,,20' A,11, B,12, C,13,3 D,14,
    put policy.yaml 'late: { penalty: 1 }' 'extensions: { 12: waived }'
    local files=(--roster "$work/roster.csv" --gradebook "$work/export.csv" --policy "$work/policy.yaml")
    refused "is out of 20, but the assignment is out of 10" class "${files[@]}"
    test ! -e "$work/out"
    class "${files[@]}" --scale
    assert_equal "$(entered 3)" "20 18 20 12 12"
    said "13 had 3 in the gradebook, and now has 12"
    said "12 B (10): 11 and 12 share their work but not their late penalty"
    refute grep -qi extension "$work"/out/students/11.*
    report --gradebook "$work/export.csv"
    assert_equal "$(entered 3)" "20 18 20 12 12"
    report --no-scale
    report
    assert_equal "$(entered 3)" "20 9 10 6 6"
    refused "not both" report --scale --no-scale
    refused "cannot carry comments" report --comments
}

a_gradescope_pair_with_one_extension_is_flagged() {
    put in/submission_1/lab.c "$RIGHT"
    put in/submission_metadata.yml submission_1: '  :created_at: 2031-03-05 10:00:00 Z' \
        '  :submitters:' '  - :sid: a' '  - :sid: b'
    put policy.yaml 'due: 2031-03-04' 'timezone: UTC' 'late: { penalty: 1 }' 'extensions: { a: 1 day }'
    class --policy "$work/policy.yaml"
    assert_equal "$(marks)" "a,10 b,9"
    said "b (9): a and b share their work"
}

# The groups' numbers are also those of participants in the other group.
moodle_groups_and_times_come_from_the_worksheet() {
    put in/Red_13_assignsubmission_file/lab.c "$RIGHT"
    put in/Blue_11_assignsubmission_file/lab.c "$HALF"
    local early='Ja,"Dienstag, 4. März 2031, 23:59",-,' late='Ja,"Donnerstag, 6. März 2031, 00:01",-,'
    put sheet.csv 'ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet,Feedback' \
        "Teilnehmer/in11,A Ay,x,Red,,10,$early" "Teilnehmer/in12,B Bee,x,Red,,10,$early" \
        "Teilnehmer/in13,C Cee,x,Blue,,10,$late" 'Teilnehmer/in14,D Dee,x,Green,,10,Ja,-,-,'
    put policy.yaml 'due: 2031-03-04' 'late: { penalty: 1, per: day }' \
        'overrides: { 12: { adjust: -1, reason: Uses <conio.h>. } }'
    class --policy "$work/policy.yaml"
    said "Moodle's times are in its grading worksheet"
    report --gradebook "$work/sheet.csv" --comments
    assert_equal "$(marks)" "11,10 12,9 13,4 14,"
    class
    assert_equal "$(entered 1,5)" "Teilnehmer/in11,10 Teilnehmer/in12,9 Teilnehmer/in13,4 Teilnehmer/in14,"
    grep -q 'in12,.*Mark: 9 of 10.*Uses &lt;conio.h&gt;' "$work/out/gradebook.csv"
    grep -q 'in13,.*Mark: 4 of 10. up: 6 of 6. down: 0 of 4. Penalty of 2: Late' "$work/out/gradebook.csv"
    assert_equal "$(grep -c 'conio\|4242\|secret' "$work/out/gradebook.csv")" 1
    report --no-comments
    refute grep -q Mark: "$work/out/gradebook.csv"

    sed -i 's|Donnerstag, 6. März 2031,|06/03/2031|' "$work/sheet.csv"
    refused "sheet.csv:4: the time '06/03/2031 00:01' is ambiguous" report --gradebook "$work/sheet.csv"
}

moodle_can_have_a_folder_for_each_member() {
    put "in/Red-A Ay_11_assignsubmission_file_/lab.c" "$RIGHT"
    put "in/Red-B Bee_12_assignsubmission_file_/lab.c" "$RIGHT"
    local tail='Red,,10.00,"Wednesday, 5 March 2031, 12:10 AM"'
    put sheet.csv 'Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (submission)' \
        "Participant 11,A Ay,Submitted,$tail" "Participant 12,B Bee,Submitted - Extension granted until: x,$tail"
    put policy.yaml 'due: 2031-03-04' 'late: { penalty: 1 }'
    class --roster "$work/sheet.csv" --policy "$work/policy.yaml"
    assert_equal "$(marks)" "11,9 12,9"
    said "12 is late by the policy, but has an extension in Moodle"
    refute grep -q "human look" "$work/said"
}

run_tests a_folder_counts_for_its_whole_group canvas_has_one_file_for_a_group \
    a_gradescope_pair_with_one_extension_is_flagged moodle_groups_and_times_come_from_the_worksheet \
    moodle_can_have_a_folder_for_each_member
