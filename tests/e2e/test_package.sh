#!/bin/bash
# Each package is unpacked as its platform would, under a scratch root, and its entry point is run.
# shellcheck source=tests/support/tap.sh
. tests/support/tap.sh
unset MAKELEVEL MAKEFLAGS GITHUB_STEP_SUMMARY

made=$(mktemp -d)
trap 'rm -rf "$made"' EXIT
course="$made/it's a course"
spec=$course/specs/shout
mkdir -p "$spec" "$course"/{template,model,cases} "$made"/{right,flawed,empty,bin}

cat >"$spec/spec.yaml" <<'END'
format: 1
name: shout
template: ../../template
reference: ../../model
submit: [shout.c]
steps:
  - id: twice
    points: 0.5
    groups:
      - { name: examples, call: twice, cases: [{ n: 2, returns: 4 }] }
  - id: unseen
    points: 1.5
    groups:
      - { name: large, call: twice, feedback: hidden, cases: [{ n: 773177 }] }
  - id: greet
    points: 1
    groups:
      - { name: examples, call: greet, cases: [{ stdout: "hello\n" }] }
  - id: program
    points: 0.25
    bonus: true
    groups:
      - { name: runs, program: true, folder: ../../specs/../cases }
END
echo hello >"$course/cases/café.out"
printf 'int twice(int n);\nvoid greet(void);\n' >"$course/template/shout.h"

# Usage: solution TWICE GREET
solution() {
    printf '#include "shout.h"\n#include <stdio.h>\nint twice(int n) { %s }\n' "$1"
    printf 'void greet(void) { %s }\nint main(void) { puts("hello"); }\n' "$2"
}
solution 'return n;' '' >"$course/template/shout.c"
solution 'return n + n; /* model */' 'puts("hello");' >"$course/model/shout.c"
solution 'return 2 * n;' 'puts("hello");' >"$made/right/shout.c"
solution 'printf("%d", n); return n + 2;' 'static const char text[] =
    "\0\377\33[2J]]><b>\nok 9\n::error::forged\n##[error]x\n{\"scores\": {\"Autograded\": 9}}\n";
    fwrite(text, 1, sizeof text, stdout);' >"$made/flawed/shout.c"

# No test may install anything.
printf '#!/bin/sh\necho "apt-get $*"\n' >"$made/bin/apt-get"
printf '#!/bin/sh\nexec "$@"\n' >"$made/bin/sudo"
chmod +x "$made"/bin/*
stubbed() {
    PATH=$made/bin:$PATH "$@"
}

# Prints the path of the platform's package, which is made once.
package() {
    [ -e "$made/$1" ] || "$CGRADE" package "$1" "$spec" --out "$made/$1" >"$made/$1.advice"
    echo "$made/$1"
}

mark() {
    "$CGRADE" grade "$1" "$made/$2" --format json | jq '.score // 0'
}

unpack_gradescope() {
    mkdir -p "$work"/{results,submission}
    unzip -q "$(package gradescope)" -d "$work/source"
    cp "$work/source/run_autograder" "$work"
}

hand_in() {
    rm -rf "$2"
    cp -r "$made/$1" "$2"
}

the_samples_have_different_marks() {
    assert_equal "$(mark "$spec" right) $(mark "$spec" flawed) $(mark "$spec" empty)" "3.25 0.75 0"
}

gradescope_gives_the_same_marks() {
    unpack_gradescope
    stubbed bash "$work/source/setup.sh" | grep 'Mark: 3.25 of 3'
    sed -i /CGRADE_CC/d "$work/source/settings"
    for sample in right flawed empty; do
        hand_in $sample "$work/submission"
        (cd "$work" && env -i PATH="$PATH" ./run_autograder)
        assert_equal "$(jq .score "$work/results/results.json")" "$(mark "$spec" $sample)"
        refute grep -e 773177 -e ungraded "$work/results/results.json"
    done
    assert_equal "$(stat -c %a "$work/source" "$work/results" | xargs)" "700 700"
    grep 'points to 3,' "$made/gradescope.advice"
}

assert_unfinished() {
    jq -e '.extra_data.status == "ungraded" and (.output | test("stopped before"))' \
        "$work/results/results.json"
}

gradescope_has_a_result_when_cgrade_is_killed_or_late() {
    unpack_gradescope
    solution 'int sleep(int); return sleep(n);' '' >"$work/submission/shout.c"
    echo DEADLINE=1 >>"$work/source/settings"
    "$work/run_autograder" 2>&1 | grep 'was stopped'
    assert_unfinished

    echo '{"score": 3' >"$work/results/results.json"
    echo 'kill -KILL $$' >"$work/source/cgrade"
    "$work/run_autograder"
    assert_unfinished
}

run_autolab() {
    cp "$(package autolab)/autograde.tar" "$work"
    cp "$made/autolab/autograde-Makefile" "$work/Makefile"
    (cd "$work" && make 2>&1) | tail -n 1 | jq .scores.Autograded
}

autolab_gives_the_same_marks() {
    assert_equal "$(run_autolab)" "$(mark "$spec" empty)"
    for sample in right flawed; do
        cp "$made/$sample/shout.c" "$work"
        assert_equal "$(run_autolab)" "$(mark "$spec" $sample)"
    done
    grep 'named Autograded, with a maximum of 3' "$made/autolab.advice"
    grep "^TRUST=''" "$work/.cgrade/settings"
}

autolab_takes_an_archive_saved_on_windows() {
    iconv -t UTF-16 "$made/right/shout.c" >"$work/shout.c"
    tar -czf "$work/handin.tgz" -C "$work" --remove-files shout.c
    assert_equal "$(run_autolab)" 3.25
}

# Runs a command as on a kernel that has no Landlock.
without_landlock() {
    [ -e "$made/no-landlock" ] || cc -xc - -o "$made/no-landlock" -lseccomp <<'END'
#include <errno.h>
#include <seccomp.h>
#include <unistd.h>
int main(int argc, char **argv) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
    return argc < 2 || seccomp_load(filter) != 0 || execvp(argv[1], argv + 1);
}
END
    "$made/no-landlock" "$@"
}

gradescope_keeps_its_folders_closed_without_landlock() {
    [ "$(id -u)" = 0 ] || skip "Gradescope grades as root"
    unpack_gradescope
    chmod -R a+rX "$work"
    solution 'return 2 * n;' "if (fopen(\"$work/run_autograder\", \"r\") &&
        !fopen(\"$work/source/settings\", \"r\") &&
        !fopen(\"$work/results/results.json\", \"r\")) puts(\"hello\");" >"$work/submission/shout.c"
    without_landlock "$work/run_autograder"
    assert_equal "$(jq .score "$work/results/results.json")" 3.25
}

autolab_gives_no_mark_without_landlock() {
    local as=()
    [ "$(id -u)" != 0 ] || as=(setpriv --reuid=65534 --regid=65534 --clear-groups)
    cp "$(package autolab)"/* "$made/right/shout.c" "$work"
    chmod -R a+rwX "$work"
    without_landlock "${as[@]}" env -i -C "$work" PATH=/usr/bin:/bin make -f autograde-Makefile \
        >"$work/.log"
    grep Landlock "$work/.log"
    assert_equal "$(tail -n 1 "$work/.log" | jq .scores.Autograded)" null
}

prairielearn_gives_the_same_marks() {
    cp -r "$(package prairielearn)/tests" "$work"
    entry=$(jq -r .externalGradingOptions.entrypoint "$made/prairielearn/info.json")
    for sample in right flawed empty; do
        hand_in $sample "$work/student"
        "$work/${entry#/grade/}"
        jq -c '[.gradable, (.score // 0 | . * 300 | round), (.tests // [] | map(.points * 100) | add)]' \
            "$work/results/results.json" >>"$work/seen"
    done
    assert_equal "$(xargs <"$work/seen")" "[true,300,325] [true,75,75] [false,0,null]"
    grep 'file-names="shout.c"' "$made/prairielearn/question.html"
}

packaging_again_keeps_the_question() {
    cp "$(package prairielearn)/info.json" "$work"
    "$CGRADE" package prairielearn "$spec" --out "$work" --trust --install absent-dev | grep Kept
    cmp "$work/info.json" "$made/prairielearn/info.json"
    tar -xf "$work/tests/grader.tar" -C "$work" settings install.sh
    grep "^TRUST='yes'" "$work/settings"
    stubbed sh "$work/install.sh" | grep '^apt-get install .*absent-dev$'
}

# Runs the workflow's own commands in a student's repository. Only a right sample passes.
run_workflow() {
    local status=0
    rm -f "$work/repository/shout.c"
    cp -r "$made/$2/." "$work/repository"
    sed -En 's/^ *(run:|-) (sh .*)/\2/p' "$work/repository/$1" >"$work/job"
    (cd "$work/repository" && stubbed sh -e "$work/job" >"$work/$2.log") || status=$?
    assert_equal $status "$([ "$2" = right ] && echo 0 || echo 1)"
}

github_grades_the_visible_cases() {
    cp -r "$(package github)" "$work/repository"
    refute grep -r -e 773177 -e 'model \*/' "$work/repository"
    for sample in right flawed empty; do
        GITHUB_STEP_SUMMARY=$work/$sample.md run_workflow .github/workflows/grade.yml $sample
    done
    for sample in right flawed; do
        grep "Mark: $(mark "$made/github" $sample) of" "$work/$sample.md"
    done
    grep 'missing' "$work/empty.md"
    grep '^::error file=shout.c,line=[4-9],title=greet' "$work/flawed.log"
    refute grep -Ev '^(apt-get|::(error|warning|notice) (file|title)=)' "$work/flawed.log"
    refute grep -F '##[' "$work/flawed.log"
}

gitlab_grades_the_visible_cases() {
    cp -r "$(package gitlab)" "$work/repository"
    report=$work/repository/$(sed -n 's/ *junit: //p' "$made/gitlab/.gitlab-ci.yml")
    for sample in right flawed empty; do
        run_workflow .gitlab-ci.yml $sample
        assert_equal "$(xmllint --xpath 'sum(//testsuite[1]//*[@name="score"]/@value)' "$report")" \
            "$(mark "$made/gitlab" $sample)"
    done
}

# The platform unpacks the package away from the checkout, and runs it in the checkout.
run_classroom50() {
    rm -f "$work"/checkout/{shout.c,result.json}
    cp -r "$made/$1/." "$work/checkout"
    stubbed env -C "$work/checkout" CLASSROOM=c1 ASSIGNMENT=lab OWNER=s1 SUBMISSION_TAG=submit/1 \
        python3 "$made/classroom50/autograder.py"
}

classroom50_grades_by_its_own_copy_of_the_handout() {
    cp -r "$(package classroom50)/handout" "$work/checkout"
    refute grep -r -e 773177 -e 'model \*/' "$made/classroom50"
    echo 'steps: []' >"$work/checkout/spec.yaml"
    for sample in right empty flawed; do
        run_classroom50 $sample
        jq -c '[.score, ."max-score", all(.tests[]; .passed)]' "$work/checkout/result.json" >>"$work/seen"
    done
    assert_equal "$(xargs <"$work/seen")" "[150,150,true] [0,150,false] [75,150,false]"
    assert_equal "$(jq -r '.classroom, .assignment, .owner, .submission' "$work/checkout/result.json" | xargs)" \
        "c1 lab s1 submit/1"
    grep 'in hundredths' "$work/checkout/release-body.md"
    grep 'Mark: 0.75 of 1.5' "$work/checkout/release-body.md"
}

classroom50_is_told_of_a_fault() {
    local status=0
    cp -r "$(package classroom50)/handout" "$work/checkout"
    CGRADE_CC=absent-cc run_classroom50 right 2>"$work/log" || status=$?
    assert_equal $status 3
    grep "The fault is the grader's" "$work/log"
    assert_equal "$(jq '."max-score"' "$work/checkout/result.json")" 0
}

real_hostile_output_forges_no_tap_line() {
    "$CGRADE" grade "$spec" "$made/flawed" --format tap >"$work/report"
    (prove --exec cat "$work/report" || true) | grep 'Tests: 4 Failed: 2'
}

unpack_bundle() {
    tar -xOf "$(package autolab)/autograde.tar" cgrade.tar.gz | tar -xz -C "$work"
}

the_bundle_uses_none_of_this_machines_libraries() {
    unpack_bundle
    "$work/loader" --library-path "$work" --list "$work/cgrade" >"$work/list"
    refute grep -v -e vdso -e "=> $work/" "$work/list"
    if chroot / true; then
        chroot "$work" /loader --library-path / /cgrade --version | grep '^cgrade '
    fi
}

packages_are_small_and_carry_no_icu_or_web_server() {
    if ldd "$CGRADE" | grep libarchive; then skip "this cgrade links the shared libarchive"; fi
    unpack_bundle
    ls "$work" >"$work/.names"
    grep -x libc.so.6 "$work/.names"
    refute grep -E 'icu|xml2|stdc\+\+|microhttpd|gnutls' "$work/.names"
    [ "$(stat -c %s "$(package gradescope)")" -lt 6500000 ]
    [ "$(stat -c %s "$(package autolab)/autograde.tar")" -lt 6500000 ]
}

# Prints the path on this machine of a library in the bundle.
original_of() {
    case $1 in
    loader) ldd "$CGRADE" | awk '$1 ~ /^\// { print $1 }' ;;
    UTF-16.so) echo "$(dirname "$(original_of libc.so.6)")/gconv/$1" ;;
    *) ldd "$CGRADE" | awk -v name="$1" '$1 == name { print $3 }' ;;
    esac
}

libraries_are_carried_unchanged() {
    unpack_bundle
    for library in "$work"/{loader,*.so*}; do
        cmp "$library" "$(original_of "${library##*/}")"
    done
}

# Fails unless the bundle's licences hold the whole of this file, under its path.
assert_has_text() {
    [[ $(<"$work/LIBRARY-LICENCES.txt") == *"==== $1"$'\n\n'"$(<"$1")"* ]]
}

every_library_has_its_licence() {
    command -v dpkg-query || skip "licences are found through dpkg"
    unpack_bundle
    licences=$work/LIBRARY-LICENCES.txt
    for library in "$work"/{loader,*.so*}; do
        name=$(basename "$(original_of "${library##*/}")")
        copyright=$(awk -v name="$name:" '$1 == name { print $2; exit }' "$licences")
        dpkg-query --listfiles "$(cut -d/ -f5 <<<"$copyright")" | grep "/$name\$"
        assert_has_text "$copyright"
    done
    [ -e "$work/libarchive.so.13" ] || assert_has_text /usr/share/doc/libarchive-dev/copyright
    grep -o '/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' "$licences" | sort -u >"$work/common"
    grep LGPL-2.1 "$work/common"
    while read -r common; do
        assert_has_text "$common"
    done <"$work/common"
    refute grep 'pass the package on' "$made/autolab.advice"
}

a_licence_that_cannot_be_found_is_reported() {
    command -v dpkg-query || skip "licences are found through dpkg"
    cp "$(original_of libz.so.1)" "$work"
    LD_LIBRARY_PATH=$work "$CGRADE" package github "$spec" --out "$work/out" >"$work/advice"
    assert_equal "$(grep licence "$work/advice")" \
        "No licence was found for $work/libz.so.1. Add it if you pass the package on."
    tar -xzOf "$work/out/.cgrade/cgrade.tar.gz" LIBRARY-LICENCES.txt | grep -x 'libz.so.1: not found'
}

a_packaged_cgrade_makes_the_same_bundle() {
    sh "$(package github)/.cgrade/cgrade" package github "$spec" --out "$work/out"
    mkdir "$work"/{first,second}
    tar -xzf "$made/github/.cgrade/cgrade.tar.gz" -C "$work/first"
    tar -xzf "$work/out/.cgrade/cgrade.tar.gz" -C "$work/second"
    diff -r "$work"/{first,second}
}

the_scripts_pass_shellcheck() {
    unpack_gradescope
    shellcheck "$work"/source/{cgrade,run_autograder,*.sh} "$(package github)"/.cgrade/*.sh \
        "$(package prairielearn)/tests/run.sh"
}

refused() {
    local status=0
    "$CGRADE" package "${@:2}" 2>"$work/error" || status=$?
    assert_equal $status 2
    grep -e "$1" "$work/error"
    [ ! -e "$work/out" ]
}

mistakes_are_refused_and_write_nothing() {
    refused 'choose from gradescope, ' canvas "$spec" --out "$work/out"
    refused '--out' autolab "$spec"
    refused 'Debian package' autolab "$spec" --out "$work/out" --install 'a; b'
    sed "s|\.\./\.\./model|$course/model|" "$spec/spec.yaml" >"$spec/absolute.yaml"
    refused 'model/shout.c: .*absolute path' autolab "$spec/absolute.yaml" --out "$work/out"
}

run_tests the_samples_have_different_marks gradescope_gives_the_same_marks \
    gradescope_has_a_result_when_cgrade_is_killed_or_late autolab_gives_the_same_marks \
    autolab_takes_an_archive_saved_on_windows prairielearn_gives_the_same_marks \
    gradescope_keeps_its_folders_closed_without_landlock autolab_gives_no_mark_without_landlock \
    packaging_again_keeps_the_question github_grades_the_visible_cases \
    gitlab_grades_the_visible_cases real_hostile_output_forges_no_tap_line \
    classroom50_grades_by_its_own_copy_of_the_handout classroom50_is_told_of_a_fault \
    the_bundle_uses_none_of_this_machines_libraries the_scripts_pass_shellcheck \
    packages_are_small_and_carry_no_icu_or_web_server libraries_are_carried_unchanged \
    every_library_has_its_licence a_licence_that_cannot_be_found_is_reported \
    a_packaged_cgrade_makes_the_same_bundle mistakes_are_refused_and_write_nothing
