#!/bin/bash
# The review server's guards, and the way from a decision to each report.
. tests/support/tap.sh

lab=$PWD/tests/review
RUBRIC='rubric:
  criteria: { style: { points: 2, title: Style } }
  items: { global: { points: -1, title: Uses a global }, near: { points: +0.5, title: Nearly right } }'
FULL='{"kind": "criterion", "entry": "style", "points": "2"}'
GLOBAL='{"kind": "comment", "entry": "global", "text": "by_staff <&>", "file": "lab.c", "line": 4}'

# put PATH [SED]: the reference, or a variation of it.
put() {
    mkdir -p "$(dirname "$1")"
    sed "${2:-}" "$lab/reference/lab.c" >"$1"
}

class() { "$CGRADE" class "$lab" in --no-fixes --out "${out:-out}" "$@" >said; }
report() { "$CGRADE" report out --out out "$@" >said 2>&1; }
marks() { assert_equal "$(tail -n +2 out/grades.csv | cut -d, -f1-4 | xargs)" "$1"; }

two_students() {
    cd "$work" || return
    put in/s1/lab.c
    put in/s2/lab.c 's/2 \* n/n/'
    echo "$RUBRIC" >policy.yaml
    class --policy policy.yaml "$@"
}

# Sets $address, $origin and $pid. The server ends with the test.
serve() {
    local said
    said=$(mktemp -u -p "$work")
    mkfifo "$said"
    "$CGRADE" review "${1:-out}" --port 0 "${@:2}" >"$said" 2>&1 &
    pid=$!
    pids+=("$pid")
    trap 'kill -9 "${pids[@]}" 2>/dev/null || true' EXIT
    exec {printed}<"$said"
    read -r -u "$printed" address
    origin=${address%/*/}
}

# Leaves what the server said last in `said`.
stop() {
    kill -TERM "$pid"
    cat <&"$printed" >said
    wait "$pid"
    unset 'pids[-1]'
}

fetch() { curl -s --noproxy '*' --max-time 60 --path-as-is "$@"; }
status() { fetch -o answer -w '%{http_code}' "$@"; }
post() { status -H "Origin: $origin" --data-binary "$1" "${address}change"; }
view() { fetch "${address}student/$(fetch "${address}class" | jq -r --arg id "$1" '.students[] | select(.id == $id).handle')"; }
request() { view "$1" | jq -c --argjson add "[$2]" '{student: .handle, revision, $add}'; }
decide() { assert_equal "$(post "$(request "$1" "$2")")" 200; }

only_the_page_itself_is_answered() {
    two_students
    serve
    [[ $address =~ ^http://127\.0\.0\.1:[0-9]+/[0-9a-f]{32}/$ ]]
    assert_equal "$(status "$address")" 200
    assert_equal "$(status -H 'Host: localhost:1234' "${address}class")" 200
    local path header body
    for path in "" class main.js "${address:${#origin}+1:31}/" "${address:${#origin}+1:32}0/class"; do
        assert_equal "$(status "$origin/$path")" 403
    done
    for header in 'Host: cgrade.invalid' 'Host: 127.0.0.1.invalid' 'Host:' 'Origin: null' 'Origin: http://127.0.0.1:1'; do
        assert_equal "$(status -H "$header" "${address}class")" 403
    done
    body=$(request s1 "$FULL")
    assert_equal "$(status -d "$body" "${address}change")" 403
    assert_equal "$(status -H 'Origin: http://cgrade.invalid' -d "$body" "${address}change")" 403
    for path in grades.csv ../policy.yaml %2e%2e/policy.yaml raw/class.json student/../class student/s1 change; do
        assert_equal "$(status "$address$path")" 404
    done
    refute test -e out/review
    grep -q " 0100007F:$(printf %04X "${origin##*:}") 00000000:0000 0A" /proc/net/tcp
    fetch -D - -o /dev/null "$address" | grep -q "^Content-Security-Policy: default-src 'none'"
    local first=$address
    serve
    [ "${first#*//*/}" != "${address#*//*/}" ]
}

a_request_that_is_too_large_or_wrong_saves_nothing() {
    two_students
    serve
    local add
    { request s1 "$FULL" && head -c 300000 /dev/zero | tr '\0' ' '; } >large
    assert_equal "$(post @large)" 413
    refute fetch -f -H "Origin: $origin" -H 'Transfer-Encoding: chunked' --data-binary @large "${address}change"
    assert_equal "$(post '[1')" 400
    assert_equal "$(post '{"undo": "x"}')" 404
    for add in "" 1 "${FULL/2/2.5}" "${FULL/2/-1}" "${FULL/style/other}" "${GLOBAL/4/99}" "${GLOBAL/lab.c/..}" \
        '{"kind": "comment", "text": " "}' "${GLOBAL/by_staff/$(printf %05001d 0)}"; do
        assert_equal "$(post "$(request s1 "$add")")" 400
    done
    refute test -e out/review
}

decisions_reach_every_report_and_a_provisional_mark_none() {
    cd "$work" || return
    printf 'Username,sums [Total Pts: 12 Score] |7\ns1,\ns2,\n' >export.csv
    two_students --gradebook export.csv --comments
    marks "s1,provisional,,12 s2,provisional,,12"
    serve
    decide s1 "$FULL, $GLOBAL, ${GLOBAL/4/5}"
    decide s2 "$GLOBAL"
    stop
    grep -q '^1 mark is provisional.*: s2$' said
    marks "s1,graded,11,12 s2,provisional,,12"
    grep -q '^s1,11,.*Style: 2 of 2\. Uses a global: -1\. On lab.c:4: by_staff &lt;&amp;&gt;' out/gradebook.csv
    grep -q '^s2,,*$' out/gradebook.csv
    assert_equal "$(unzip -Z1 out/feedback.zip)" feedback/s1.html
    unzip -p out/feedback.zip | grep -F 'by_staff &lt;&amp;&gt;'
    grep -q 'Provisional mark: 5 of 12' out/students/s2.html
    assert_equal "$(jq -c '[.review.is_provisional, .review.comments[0].where.line]' out/students/s2.json)" '[true,4]'
    refute grep -r 4242 out/students
    jq -es 'length == 2 and all(.format == 1)' out/review/*
    cmp policy.yaml out/policy.yaml
}

marks_follow_the_rubric_and_come_before_the_policy() {
    two_students
    serve
    decide s1 "${FULL/2/1.5}, $GLOBAL"
    sed -i 's/-1,/-4,/; s/points: 2/points: 10/' out/policy.yaml
    assert_equal "$(view s1 | jq -r .score)" "13.5 of 20"
    echo 'overrides: { s1: { adjust: 1, reason: A. }, s2: { score: 3, reason: B. } }' >>out/policy.yaml
    report
    marks "s1,graded,14.5,20 s2,graded,3,20"
    sed -i 's/global:/renamed:/' out/policy.yaml
    report
    marks "s1,graded,18.5,20 s2,graded,3,20"
    grep -q "count for nothing, since the class or its rubric has no item 'global'" said
    echo 'rubrik:' >>out/policy.yaml
    assert_equal "$(status "${address}class")" 503
    grep -q "policy.yaml:5:1: unknown key 'rubrik'" answer
}

shards_are_reviewed_apart_and_merged() {
    cd "$work" || return
    local shard id
    for id in s{1..4}; do put "in/$id/lab.c"; done
    echo "$RUBRIC" >policy.yaml
    for shard in 1 2; do
        out=shard$shard class --shard $shard/2 --policy policy.yaml
        serve shard$shard
        for id in $(fetch "${address}class" | jq -r '.students[].id'); do
            decide "$id" "${FULL/2/0.${id#s}}"
        done
        stop
    done
    "$CGRADE" report shard1 shard2 --out out >said
    rm -r shard1 shard2
    class
    marks "s1,graded,10.1,12 s2,graded,10.2,12 s3,graded,10.3,12 s4,graded,10.4,12"
}

two_copies_that_disagree_are_not_final() {
    two_students
    cp -r out copy
    serve copy --reviewer two
    decide s1 "${FULL/2/1}"
    decide s2 "$FULL, $GLOBAL"
    serve out --reviewer one
    decide s1 "$FULL"
    decide s2 "$FULL, $GLOBAL"
    cp copy/review/* out/review
    report
    marks "s1,provisional,,12 s2,graded,7,12"
    grep -q 's1 (provisional): Two reviews give a criterion different marks' said
    decide s1 "${FULL/2/1.5}"
    report
    marks "s1,graded,11.5,12 s2,graded,7,12"
}

an_undo_does_not_overwrite_what_came_after() {
    two_students
    serve
    local second third
    decide s1 "${FULL/2/0}"
    decide s1 "${FULL/2/1}"
    second=$(jq -c '{undo: .action.id}' answer)
    decide s1 "$FULL"
    third=$(jq -c '{undo: .action.id}' answer)
    assert_equal "$(post "$second") $(post "$third") $(post "$third") $(post "$second")" "409 200 409 200"
    assert_equal "$(view s1 | jq -r .score)" "10 of 12"
}

a_group_is_reviewed_once_whoever_hands_in() {
    cd "$work" || return
    put in/ay_11_900_lab.c
    put in/sea_13_902_lab.c
    printf 'ID,group\n11,G\n12,G\n13,H\n' >roster.csv
    printf '%s\noverrides: { "12": { adjust: 1, reason: reason_private } }\n' "$RUBRIC" >policy.yaml
    class --policy policy.yaml --roster roster.csv
    serve
    assert_equal "$(fetch "${address}class" | jq -c '[.students[].id]')" '["11","13"]'
    decide 11 "$FULL, $GLOBAL"
    report
    marks "11,graded,11,12 12,graded,12,12 13,provisional,,12"
    unzip -p out/feedback.zip >returned
    grep -q '^// *by_staff' returned
    grep -q '^// Mark: 11 of 12' returned
    refute grep reason_private returned
    mv in/ay_11_900_lab.c in/bee_12_950_lab.c
    class
    marks "11,graded,11,12 12,graded,12,12 13,provisional,,12"
}

# worksheet NUMBER:GROUP...
worksheet() {
    echo 'Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,Last modified (grade)' >sheet.csv
    for row in "$@"; do echo "Participant ${row%:*},P ${row%:*},,Team ${row#*:},,10.00,Yes,-"; done >>sheet.csv
}

two_moodle_groups() {
    cd "$work" || return
    put 'in/Team A_7_assignsubmission_file_/lab.c' '4s|$| // of_team_a|'
    put 'in/Team B_8_assignsubmission_file_/lab.c'
    grep -v criteria <<<"$RUBRIC" >policy.yaml
    worksheet 5:A 6:A 7:B 9:B
    class --policy policy.yaml "$@"
    serve
}

a_group_keeps_its_decisions_from_a_participant_with_its_number() {
    two_moodle_groups
    decide 7 "$GLOBAL"
    report --gradebook sheet.csv
    marks "5,graded,9,10 6,graded,9,10 7,graded,10,10 9,graded,10,10"
    decide 7 '{"kind": "comment", "entry": "near"}'
    echo '// more' >>'in/Team A_7_assignsubmission_file_/lab.c'
    class
    marks "5,graded,9,10 6,graded,9,10 7,graded,10.5,10 9,graded,10.5,10"
    refute grep of_team_a out/students/[79].*
}

decisions_stay_with_each_member_when_groups_change() {
    two_moodle_groups --gradebook sheet.csv
    decide 5 "$GLOBAL"
    worksheet 6:A 4:A 7:B 9:B
    report --gradebook sheet.csv
    marks "4,graded,9,10 6,graded,9,10 7,graded,10,10 9,graded,10,10"
    worksheet 5:B 6:A 7:B 9:B
    report --gradebook sheet.csv
    marks "5,graded,9,10 6,graded,9,10 7,graded,10,10 9,graded,10,10"
    refute grep of_team_a out/students/[79].*
    assert_equal "$(view 5 | jq -c '[.progress, .decisions[].only_for]')" '["changed","5"]'
    assert_equal "$(post "$(view 5 | jq '{student: .handle, revision, remove: [.decisions[].id]}')")" 200
    report
    marks "5,graded,10,10 6,graded,9,10 7,graded,10,10 9,graded,10,10"
}

a_groups_report_has_what_all_its_members_have_or_is_left_out() {
    two_moodle_groups
    worksheet 5:A 6:A 17:B 9:B
    report --gradebook sheet.csv
    decide 5 "$GLOBAL"
    worksheet 4:A 5:A 6:A 17:B 9:B
    echo '// more' >>'in/Team A_7_assignsubmission_file_/lab.c'
    class
    unzip -p out/feedback.zip 'Group_7_*' >returned
    grep -q 'Mark: 9 of 10' returned
    report --gradebook sheet.csv
    grep -q "^4,graded,10,.*A partner has a reviewer's decision that they lack" out/grades.csv
    grep -q "leaves out these students' groups.*: 4$" said
    assert_equal "$(unzip -Z1 out/feedback.zip | cut -c1-7)" Group_8
    decide 4 '{"kind": "done"}'
    assert_equal "$(jq -c '.view | [.progress, .needs_look]' answer)" '["begun",true]'
    assert_equal "$(post "$(request 4 "$GLOBAL" | jq --argjson view "$(view 4)" '.remove = [$view.decisions[] | select(.only_for).id]')")" 200
    report
    marks "17,graded,10,10 4,graded,9,10 5,graded,9,10 6,graded,9,10 9,graded,10,10"
    assert_equal "$(unzip -p out/feedback.zip 'Group_7_*' | grep -c by_staff)" 2
}

a_deleted_decision_does_not_return_with_a_partner() {
    two_moodle_groups --gradebook sheet.csv
    decide 5 "$GLOBAL"
    grep -v 'Participant 5' sheet.csv >fewer.csv
    report --gradebook fewer.csv
    assert_equal "$(post "$(view 6 | jq '{student: .handle, revision, remove: [.decisions[].id]}')")" 200
    report --gradebook sheet.csv
    marks "5,graded,9,10 6,graded,10,10 7,graded,10,10 9,graded,10,10"
    grep -q '^6,.*A partner has' out/grades.csv
}

partners_with_a_copy_each_are_reviewed_once_until_they_part() {
    cd "$work" || return
    put in/ay_11_900_lab.c
    put in/bee_12_900_lab.c
    put in/sea_13_901_lab.c
    echo "$RUBRIC" >policy.yaml
    class --policy policy.yaml
    serve
    decide 11 "$FULL, $GLOBAL"
    assert_equal "$(jq -c '[.action.count, (.view.decisions | length)]' answer)" '[1,2]'
    rm in/ay_*
    put in/ay_11_950_lab.c s/total/t/
    class
    marks "11,graded,11,12 12,graded,11,12 13,provisional,,12"
    assert_equal "$(grep -c 'have changed' out/grades.csv)" 1
    assert_equal "$(jq '.review.comments | length' out/students/12.json)" 1
}

stopping_exports_whatever_changed_and_says_if_it_cannot() {
    two_students
    serve
    decide s1 "$FULL"
    stop
    serve
    stop
    grep -q 'up to date' said
    serve
    echo 'overrides: { s1: { adjust: -3, reason: A. } }' >>out/policy.yaml
    stop
    marks "s1,graded,9,12 s2,provisional,,12"
    serve
    decide s1 "$GLOBAL"
    rm out/students/s1.html
    mkdir -p out/students/s1.html/in-the-way
    assert_equal "$(status -H "Origin: $origin" -d '{}' "${address}export")" 500
    refute test -e out/feedback.zip
    kill -TERM "$pid"
    refute wait "$pid"
    grep -q 'the reports do not have them' <&"$printed"
}

a_new_criterion_does_not_wait_for_the_gradebook() {
    cd "$work" || return
    printf 'Username,sums [Total Pts: 12 Score] |7\ns1,\ns2,\n' >export.csv
    two_students --gradebook export.csv
    sed -i 's/points: 2/points: 5/' out/policy.yaml
    serve
    decide s1 "$FULL"
    assert_equal "$(status -H "Origin: $origin" -d '{}' "${address}export")" 500
    grep -q -- --scale answer
    grep -q 'run: cgrade report out --out out' answer
}

a_student_who_leaves_and_returns_has_their_decisions() {
    two_students
    serve
    decide s2 "$FULL"
    mv in/s2 .
    class
    grep -q "kept but count for nothing.*student 's2'" said
    touch out/raw/unfinished
    assert_equal "$(status "${address}class")" 503
    mv s2 in
    class
    marks "s1,provisional,,12 s2,graded,8,12"
}

a_damaged_decision_stops_the_reports_and_is_named() {
    two_students
    serve
    decide s1 "$FULL"
    stop
    local file=(out/review/*) change
    cp "${file[0]}" whole
    echo 'not ours' | tee out/review/notes.json >"${file[0]}.AB12CD"
    # shellcheck disable=SC2016 # $ is sed's
    for change in '$d' 's/"format": 1/"format": 2/' 's/"points": "2"/"points": "3"/' 's/sums/other/'; do
        sed "$change" whole >"${file[0]}"
        refute report
        grep -qF "${file[0]}" said
        marks "s1,graded,12,12 s2,provisional,,12"
    done
    sed '1s/^/\xef\xbb\xbf/; s/$/\r/' whole >"${file[0]}"
    report
    marks "s1,graded,12,12 s2,provisional,,12"
}

an_adjustment_that_waits_for_the_review_is_not_called_useless() {
    two_students
    printf 'id,name\ns1,A\ns2,B\ns3,C\n' >roster.csv
    echo 'overrides: { s1: { adjust: 1, reason: A. }, s2: { adjust: 50, reason: B. }, s3: { adjust: 1, reason: C. } }' >>out/policy.yaml
    report --roster roster.csv
    assert_equal "$(grep -o "'adjust.*" said)" "'adjust: 50' for s2 is more than the maximum of 12.
'adjust' has no effect, since s3 has no mark; 'score' gives one."
}

mistakes_with_one_line_number_in_two_files_are_both_offered() {
    cd "$work" || return
    cp -r "$lab" lab
    sed -i 's/^submit: .*/submit: ["*.c"]/' lab/spec.yaml
    mkdir -p in/s1
    printf '#include "lab.h"\nint sum(const int *list, int length) { return list[length]; }\n' >in/s1/lab.c
    printf '#include "lab.h"\nint twice(int n) { return n / (n - 4242); }\n' >in/s1/more.c
    cp -r in/s1 in/s2
    lab=lab class
    serve
    assert_equal "$(view s1 | jq -r '[.mistakes[] | "\(.file):\(.line)"] | sort | join(" ")')" "lab.c:2 more.c:2"
}

it_says_why_it_cannot_start() {
    two_students
    refute "$CGRADE" review in 2>said
    grep -q "not a folder that 'cgrade class' wrote" said
    serve
    refute "$CGRADE" review out --port "${origin##*:}" 2>said
    grep -q "cannot listen on port ${origin##*:}" said
    cp "$CGRADE" alone
    refute ./alone review out 2>said
    grep -q 'apt-get install libmicrohttpd-dev' said
    refute grep -E 'microhttpd|gnutls' <(ldd alone)
}

run_tests only_the_page_itself_is_answered a_request_that_is_too_large_or_wrong_saves_nothing \
    decisions_reach_every_report_and_a_provisional_mark_none marks_follow_the_rubric_and_come_before_the_policy \
    shards_are_reviewed_apart_and_merged two_copies_that_disagree_are_not_final \
    an_undo_does_not_overwrite_what_came_after a_group_is_reviewed_once_whoever_hands_in \
    a_student_who_leaves_and_returns_has_their_decisions a_damaged_decision_stops_the_reports_and_is_named \
    a_group_keeps_its_decisions_from_a_participant_with_its_number decisions_stay_with_each_member_when_groups_change \
    partners_with_a_copy_each_are_reviewed_once_until_they_part stopping_exports_whatever_changed_and_says_if_it_cannot \
    a_groups_report_has_what_all_its_members_have_or_is_left_out a_deleted_decision_does_not_return_with_a_partner \
    a_new_criterion_does_not_wait_for_the_gradebook an_adjustment_that_waits_for_the_review_is_not_called_useless \
    mistakes_with_one_line_number_in_two_files_are_both_offered it_says_why_it_cannot_start
