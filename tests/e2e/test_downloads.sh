#!/bin/bash
# Which attempt counts, the times of git clones, and files that a command must not overwrite.
. tests/support/tap.sh

RIGHT='int twice(int n) { return 2 * n; } int sign(int n) { return n < 0 ? -1 : 1; }'
HALF='int twice(int n) { return 2 * n; } int sign(int n) { return 0; }'
NONE='int twice(int n) { return 0; } int sign(int n) { return 0; }'

put() {
    mkdir -p "$(dirname "$1")"
    echo "$2" >"$1"
}

start() {
    cd "$work"
    put spec/template/lab.h 'int twice(int n); int sign(int n);'
    put spec/template/lab.c "$NONE"
    put spec/reference/lab.c $'#include "lab.h"\n'"$RIGHT"
    put spec/spec.yaml 'format: 1
name: lab
template: template
reference: reference
submit: [lab.c]
steps:
  - { id: twice, points: 6, groups: [{ name: a, call: twice, cases: [{ n: 1, returns: 2 }] }] }
  - { id: sign, points: 4, groups: [{ name: b, call: sign, cases: [{ n: -4, returns: -1 }] }] }'
}

class() { "$CGRADE" class spec in --out out --no-fixes "$@" >said; }
report() { "$CGRADE" report out --out out >said; }
marks() { tail -n +2 out/grades.csv | cut -d, -f1,3 | paste -sd' '; }
said() { grep -qF -- "$1" said || { cat said && false; }; }

# refused WORDS COMMAND...
refused() {
    local status=0
    "${@:2}" 2>error || status=$?
    grep -qF -- "$1" error || { cat error && false; }
    assert_equal "$status" 2
}

# policy ATTEMPTS PENALTY [MORE]
policy() {
    put out/policy.yaml "{ due: 2031-03-04, timezone: UTC, attempts: $1,
        late: { penalty: $2, per: day }, ${3:-} }"
}

the_policy_chooses_the_attempt() {
    start
    put in/Lab_s1_attempt_2031-03-04-10-00-00_lab.c "$HALF"
    put in/Lab_s1_attempt_2031-03-05-10-00-00_lab.c "$RIGHT"
    put in/Lab_s1_attempt_2031-03-06-10-00-00_lab.c "$NONE"
    put in/Lab_s2_attempt_2031-03-05-10-00-00_lab.c "$HALF"
    put in/Lab_s2_attempt_2031-03-06-10-00-00_lab.c "$RIGHT"
    policy latest 1
    class
    assert_equal "$(marks)" "s1,0 s2,8"
    grep -q "latest of 3 attempts (handed in 2031-03-06 10:00" out/students/s1.html

    policy latest_on_time 1
    refused "may count for s1, so nothing was written; run 'cgrade class' again" report
    class
    said "1 run now"
    assert_equal "$(marks)" "s1,6 s2,8"
    grep -q "attempt 1 of 3 (handed in 2031-03-04 10:00" out/students/s1.html
    policy latest_on_time 1 'extensions: { s1: 1 day }'
    refused "run 'cgrade class' again" report

    policy best 1
    refused "for s1 and 1 more" report
    class
    assert_equal "$(marks)" "s1,9 s2,8"
    policy best 2 'overrides: { s2: { score: 3, reason: Copied. } }'
    report
    assert_equal "$(marks)" "s1,8 s2,3"
    policy best 5
    refused "run 'cgrade class' again" report
    class
    assert_equal "$(marks)" "s1,6 s2,1"
}

canvas_has_an_attempt_in_each_download() {
    start
    put in/ay_11_900_lab.c "$HALF"
    put later/ay_LATE_11_950_lab-1.c "$RIGHT"
    policy latest 1
    class later
    assert_equal "$(marks)" "11,9"
    policy latest_on_time 1
    class later
    assert_equal "$(marks)" "11,6"
    said "chooses among the downloads given"
    assert_equal "$(jq -c '.students[0].handed_in' out/raw/class.json)" '["ay_LATE_11_950_lab-1.c"]'
}

shards_of_autolab_keep_the_best_version() {
    start
    put in/kim@x.example_2_lab.c "$RIGHT"
    put in/kim@x.example_3_lab.c "$HALF"
    put policy.yaml 'attempts: best'
    local shard
    for shard in 1 2; do
        class --policy policy.yaml --shard "$shard/2"
        mv out "shard$shard"
    done
    said "from Autolab"
    "$CGRADE" report shard1 shard2 --out out >said
    assert_equal "$(marks)" "kim@x.example,10"
    grep -qF "(version 2)" out/students/kim@x.example.html
}

a_released_folder_does_not_know_its_attempts() {
    cp -r tests/released/format-1/class "$work/out"
    cd "$work"
    report
    echo 'attempts: best' >>out/policy.yaml
    refused "run 'cgrade class' again" report
}

doubt_is_settled_by_a_roster_or_from() {
    start
    put in/owls_3_7_904_lab.c "$RIGHT"
    refused "user 3 or user 7" class
    refused "--from takes" class --from canvass
    test ! -e out
    put roster.csv $'Student,ID,Section\nA,7,3'
    class --roster roster.csv
    assert_equal "$(marks)" "7,10"
    rm -r out
    class --from folder
    assert_equal "$(marks)" "owls_3_7_904_lab,10"
}

# commit FOLDER TIME
commit() {
    git -C "$1" add .
    GIT_COMMITTER_DATE=$2 git -C "$1" -c user.name=S -c user.email=s@example.org \
        commit -q --allow-empty -m Work
}

a_clone_is_as_late_as_its_last_commit_and_runs_nothing() {
    start
    export GIT_CONFIG_GLOBAL=/dev/null
    local name
    for name in s1 s2 s4 s5; do
        put "in/$name/lab.c" "$RIGHT"
        git init -q "in/$name"
    done
    commit in/s1 2031-03-05T01:00:00+0200
    commit in/s2 2031-03-01T10:00:00+0000
    commit in/s2 2031-03-06T10:00:00+0000
    git clone -q --depth 1 "file://$work/in/s2" in/s3
    git -C in/s2 gc -q

    # Git would fetch this missing commit with the program that the student's config names.
    put trap.sh $'#!/bin/sh\ntouch '"$work/ran"
    chmod +x trap.sh
    printf '%040d\n' 1 >in/s5/.git/HEAD
    git -C in/s5 config extensions.partialClone origin
    git -C in/s5 config remote.origin.url "$work/in/s1"
    git -C in/s5 config remote.origin.promisor true
    for name in remote.origin.uploadpack core.fsmonitor core.pager; do
        git -C in/s5 config "$name" "$work/trap.sh"
    done
    cp trap.sh in/s5/.git/hooks/reference-transaction

    policy latest 1
    class
    test ! -e ran
    assert_equal "$(marks)" "s1,10 s2,8 s3,8 s4,10 s5,10"
    said "can be read: s4 (git finds no commit there), s5"
    report
    said "a student can set"
}

the_instructors_files_are_not_overwritten() {
    start
    put in/s1/lab.c "$RIGHT"
    local name
    for name in grades.csv gradebook.csv index.html feedback.zip students/s1.html staff/s1.html; do
        put "out/$name" mine
        refused "out/${name%/*} is not from cgrade" class
        assert_equal "$(find out -type f -exec cat {} +)" mine
        rm -r out
    done
    put out/notes.txt mine
    class
    put own/grades.csv mine
    refused "own/grades.csv is not from cgrade" "$CGRADE" report out --out own

    ln -s in/s1/lab.c link.txt
    refused "overwrite the submission" "$CGRADE" grade spec in/s1/lab.c --output link.txt
    refused "overwrite the submission" "$CGRADE" grade spec in/s1 --output in/s1/lab.c
    for name in spec.yaml reference/lab.c template/lab.c template/lab.h; do
        refused "a file of the assignment" "$CGRADE" grade spec in/s1 --output "spec/$name"
    done
    refused "another format's" "$CGRADE" grade spec in/s1 -f json -o a -f html -o ./a
    assert_equal "$(cat in/s1/lab.c)" "$RIGHT"
    put in/s1/report.txt old
    "$CGRADE" grade spec in/s1 --output in/s1/report.txt
    grep -q "10 of 10" in/s1/report.txt

    mv out first
    sed -i 's/name: lab/name: other/' spec/spec.yaml
    class
    refused "different assignments, 'lab' and 'other'" "$CGRADE" report first out --out both
}

run_tests the_policy_chooses_the_attempt canvas_has_an_attempt_in_each_download \
    shards_of_autolab_keep_the_best_version a_released_folder_does_not_know_its_attempts \
    doubt_is_settled_by_a_roster_or_from a_clone_is_as_late_as_its_last_commit_and_runs_nothing \
    the_instructors_files_are_not_overwritten
