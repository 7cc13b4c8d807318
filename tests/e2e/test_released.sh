#!/bin/bash
# What was released keeps working: see tests/released/README.md. Later versions add fields and
# reword messages, so each test asks only that the released part is still there.
. tests/support/tap.sh
unset MAKEFLAGS MAKELEVEL CFLAGS CMOCKA_MESSAGE_OUTPUT GITHUB_STEP_SUMMARY

old=$PWD/tests/released/format-1
lists=$old/lists

fields() { /usr/bin/python3 tests/support/fields.py "$@"; }

# has_lines WANTED GOT
has_lines() {
    test -s "$1"
    assert_equal "$(grep -vxFf "$2" "$1" | sed 's/^/lacks: /')" ""
}

# holds OLD NEW: every value of one JSON file is at its place in the other. Notes may be added.
holds() {
    jq -ne --slurpfile old "$1" --slurpfile new "$2" '
        def lost($new; $at):
            if type != ($new | type) then $at
            elif type == "object" then keys[] as $key | .[$key] |
                if $new | has($key) then lost($new[$key]; "\($at).\($key)") else "\($at).\($key)" end
            elif $at == ".notes" then .[] | select(. as $note | all($new[]; . as $other |
                [$note | lost($other; "")] != [])) | "\($at): \(.text)"
            elif type == "array" and length == ($new | length) then
                keys[] as $i | .[$i] | lost($new[$i]; "\($at)[\($i)]")
            else select(. != $new) | $at end;
        $old[0] | objects | [lost($new[0]; "")] | if . == [] then true else error("lost: \(.)") end
    ' >/dev/null
}

# Without the reports, so that none that is left over can pass for a new one. The gradebook is only
# emptied, since deleting it means that it is no longer wanted.
copy_class() {
    cp -r "$old/class" "$work/out"
    rm -r "$work/out/students" "$work/out/grades.csv"
    : >"$work/out/gradebook.csv"
}

report() { "$CGRADE" report "$work/out" --out "$work/out" "$@" >"$work/said"; }
regrade() { "$CGRADE" class "$old/assignment" "$old/submissions" --out "$work/out" "$@" >"$work/said"; }

# cells FOLDER COLUMNS. The twelfth, `attention`, is wording.
cells() { cut -d, -f"$2" "$1/grades.csv"; }

# A student's JSON without what the policy words afresh each time.
marks='del(.notes, .cause, .penalties[].reason)'

assert_inputs_kept() {
    cmp "$old/class/policy.yaml" "$work/out/policy.yaml"
    cmp "$old/class/roster.csv" "$work/out/roster.csv"
    grep -qF 'One slip.' "$work/out/students/s4.json"
    grep -qF 'Shown in class.' "$work/out/students/s5.json"
}

# Makes a result the stored one of s3, and expects all of it on that student's page.
assert_read_whole() {
    jq '.student = "s3"' "$1" >"$work/wanted.json"
    jq --slurpfile result "$work/wanted.json" '.result = $result[0]' \
        "$old/class/raw/results/s3.json" >"$work/out/raw/results/s3.json"
    report --show-hidden
    holds "$work/wanted.json" "$work/out/students/s3.json"
}

a_stored_class_gives_the_same_marks() {
    copy_class
    report
    assert_equal "$(cells "$work/out" 1-11)" "$(cells "$old/class" 1-11)"
    cmp "$old/class/gradebook.csv" "$work/out/gradebook.csv"
    assert_inputs_kept
    for id in s{1..6}; do
        jq "$marks" "$old/class/students/$id.json" >"$work/wanted.json"
        holds "$work/wanted.json" "$work/out/students/$id.json"
        test -s "$work/out/students/$id.html"
    done
    grep -q '^s3,.*LAB\.C' "$work/out/grades.csv"
    grep -qF 'Student 3' "$work/out/index.html"
    refute grep -rF -- -4242 "$work/out/students"
}

every_value_of_a_stored_result_survives() {
    copy_class
    echo 'format: 1' >"$work/out/policy.yaml"
    report --show-hidden
    for id in s{1..5}; do
        jq .result "$old/class/raw/results/$id.json" >"$work/wanted.json"
        holds "$work/wanted.json" "$work/out/students/$id.json"
    done
}

a_regrade_keeps_the_policy_roster_and_gradebook() {
    copy_class
    regrade
    assert_inputs_kept
    # The status, adjustment, name and time, but not the steps' marks, which may be corrected.
    assert_equal "$(cells "$work/out" 1,2,4,9-11)" "$(cells "$old/class" 1,2,4,9-11)"
    assert_equal "$(cut -d, -f1,2 "$work/out/gradebook.csv")" "$(cut -d, -f1,2 "$old/class/gradebook.csv")"
    assert_equal "$(cut -d, -f1,3 "$work/out/gradebook.csv" | tail -n +2)" "$(cells "$work/out" 1,3 | tail -n +2)"
}

the_blank_policy_gives_way_to_one_that_is_named() {
    copy_class
    rm -f "$work/out/raw/given-policy.yaml"
    sed '/attempts/,+1d; /^# rubric/,$d' grader/class/assets/policy.yaml >"$work/out/policy.yaml"
    cp "$work/out/policy.yaml" "$work/blank.yaml"
    report --policy "$old/class/policy.yaml"
    assert_inputs_kept
    rm "$work/out/raw/given-policy.yaml"
    sed '1s/^/\xef\xbb\xbf/; s/$/\r/' "$work/blank.yaml" >"$work/out/policy.yaml"
    report --policy "$old/class/policy.yaml"
    assert_inputs_kept
    rm "$work/out/raw/given-policy.yaml"
    cat "$work/blank.yaml" - <<<'# Ask about s4.' >"$work/out/policy.yaml"
    refute report --policy "$old/class/policy.yaml"
}

the_handout_grades_and_tests() {
    cp -r "$old/handout" "$work/out"
    cd "$work/out"
    assert_equal "$("$CGRADE" grade . . --format json | jq -c '[.score, .max_score, .withheld]')" '[0,10,13]'
    refute make test >"$work/log" 2>&1
    grep -q FAILED "$work/log"
    cp "$old/assignment/reference/lab.c" .
    rm -r build
    make test >"$work/log" 2>&1
    assert_equal "$(grep -aoE '\[ +OK +\] [a-z]+_[0-9]+$' "$work/log" | sort -u | wc -l)" 7
    make grade CGRADE="$CGRADE" STEP=mean
    assert_equal "$("$CGRADE" grade . . --format json | jq -c '[.score, .cases]')" '[12,7]'
}

a_json_result_is_read_whole() {
    copy_class
    assert_read_whole "$old/result.json"
}

every_verdict_is_still_read() {
    copy_class
    test -s "$lists/verdicts.txt"
    jq --rawfile ids "$lists/verdicts.txt" '
        .steps[0].groups |= [.[0] | ($ids | splits("\n") | select(. != "")) as $id |
            .name = $id | .failure.verdict = $id]' "$old/result.json" >"$work/verdicts.json"
    assert_read_whole "$work/verdicts.json"
}

a_fresh_grading_has_every_field_and_column() {
    regrade --show-hidden --roster "$old/class/roster.csv"
    assert_equal "$(head -1 "$work/out/grades.csv" | tr , '\n' | head -12)" "$(cat "$lists/grades-columns.txt")"
    "$CGRADE" grade "$old/assignment" "$old/submissions/submission_3" --show-hidden -f json -o "$work/one.json"
    fields json "$work/one.json" "$work"/out/students/*.json >"$work/got"
    has_lines "$lists/fields-json.txt" "$work/got"
    # No field has gained a second type, and one with nothing to say is still written.
    assert_equal "$(cut -d' ' -f1 "$work/got" | uniq -d | grep -xFf <(cut -d' ' -f1 "$lists/fields-json.txt"))" ""
    assert_equal "$(jq -r --rawfile list "$lists/fields-json.txt" '
        [$list | scan("(\\S*)\\.(\\w+) ")] as $fields | path(.. | objects) as $path |
        ($path | map(if type == "number" then "[]" else ".\(.)" end) | join("")) as $at |
        getpath($path) as $object | $fields[] | select(.[0] == $at and (.[1] | in($object) | not)) |
        join(".")' "$work/one.json" "$work"/out/students/*.json)" ""
    assert_equal "$(jq -c '[.status, .score]' "$work/out/students/s5.json")" '["missing",null]'
}

every_format_has_its_fields() {
    local format number outputs
    for number in 3 5; do
        outputs=()
        while read -r format; do
            outputs+=(--format "$format" --output "$work/$format.$number")
        done <"$lists/formats.txt"
        "$CGRADE" grade "$old/assignment" "$old/submissions/submission_$number" "${outputs[@]}"
    done
    while read -r format; do
        test -s "$work/$format.3"
    done <"$lists/formats.txt"
    for format in gradescope prairielearn autolab junit tap github; do
        fields "$format" "$work/$format".* >"$work/got"
        has_lines "$lists/fields-$format.txt" "$work/got"
    done
}

# A line is a command, or a command and a flag, with its short form and a = if it takes a value.
every_command_and_flag_exists() {
    local command
    for command in $(cut -d' ' -f1 "$lists/commands.txt" | uniq); do
        "$CGRADE" "$command" --help >"$work/help"
        echo "$command"
        sed -nE "s/^ +(-., )?(--[a-z-]+=?).*/$command \1\2\n$command \2/p" "$work/help"
    done >"$work/got"
    has_lines "$lists/commands.txt" "$work/got"
    "$CGRADE" --help
    "$CGRADE" --version | grep -E '^cgrade [0-9]+\.[0-9]+'
}

every_platform_is_packaged() {
    local platform
    test -s "$lists/platforms.txt"
    while read -r platform; do
        "$CGRADE" package "$platform" "$old/assignment" --out "$work/$platform"
        test -n "$(find "$work/$platform" -type f -size +0)"
    done <"$lists/platforms.txt"
}

every_spec_key_exists_and_works() {
    "$CGRADE" init "$work/new"
    jq -r '(["spec", .], (."$defs" | to_entries[] | [.key, .value])) as [$part, $schema] | $schema |
        (., .anyOf[]?) | (.enum[]? | "\($part)=\(.)"),
        (.properties // {} | to_entries[] | "\($part).\(.key)" + ("", "=\(.value.enum[]?)"))' \
        "$work/new/spec.schema.json" >"$work/got"
    has_lines "$lists/spec-keys.txt" "$work/got"
    "$CGRADE" grade "$old/every-key" "$old/every-key/reference" --show-hidden --fail-under 2
}

run_tests a_stored_class_gives_the_same_marks every_value_of_a_stored_result_survives \
    a_regrade_keeps_the_policy_roster_and_gradebook \
    the_blank_policy_gives_way_to_one_that_is_named the_handout_grades_and_tests \
    a_json_result_is_read_whole every_verdict_is_still_read a_fresh_grading_has_every_field_and_column \
    every_format_has_its_fields every_command_and_flag_exists every_platform_is_packaged \
    every_spec_key_exists_and_works
