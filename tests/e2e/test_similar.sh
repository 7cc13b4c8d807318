#!/bin/bash
# `cgrade similar`, on programs from the benchmark's generator.
. tests/support/tap.sh

fixture=$(mktemp -d)
trap 'rm -rf "$fixture"' EXIT
mkdir "$fixture/template" "$fixture/reference"

# program SEED [SUFFIX]: the same seed gives the same code, under other names for another suffix.
program() { awk -v seed="$1" -v suffix="${2:-}" -f tests/bench/program.awk /dev/null; }

echo 'int twice(int n);' >"$fixture/template/lab.h"
program 1000 >"$fixture/template/lab.c"
echo 'int twice(int n) { return 2 * n; }' >"$fixture/reference/lab.c"
cat >"$fixture/spec.yaml" <<'END'
format: 1
name: lab
template: template
reference: reference
submit: [lab.c]
steps: [{ id: up, points: 1, groups: [{ name: one, call: twice, cases: [{ n: 1, returns: 2 }] }] }]
END

# Writes standard input to this path in $work.
put() { mkdir -p "$(dirname "$work/$1")" && cat >"$work/$1"; }
# hand_in STUDENT SEED
hand_in() { program "$2" | put "in/$1/lab.c"; }

similar() { "$CGRADE" similar "${spec:-$fixture}" "$work/in" --out "$work/out" "$@" >"$work/said"; }
pairs() { tail -n +2 "$work/out/similar.csv" | cut -d, -f1,2 | paste -sd' '; }
shares() { tail -n +2 "$work/out/similar.csv" | cut -d, -f3 | paste -sd' '; }
said() { grep -qF -- "$1" "$work/said" || { cat "$work/said" && false; }; }
on_page() { xmllint --html --xpath "$1" "$work/out/similar.html" 2>/dev/null; }

# fails STATUS WORDS COMMAND...
fails() {
    local status=0
    "${@:3}" 2>"$work/error" || status=$?
    grep -qF -- "$2" "$work/error" || { cat "$work/error" && false; }
    assert_equal "$status" "$1"
}

a_disguised_copy_is_found_and_the_likeliest_comes_first() {
    hand_in ann 1 && hand_in bob 2 && hand_in cy 3
    # Other names, the functions in reverse, and a comment for each line end.
    program 2 _mine | tac -bs 'int step' | sed 's|$|/* mine */|' | tr -d '\n' | put in/dee/lab.c
    { program 1 | sed '/step5/,$d' && program 4; } | put in/eve/lab.c
    similar
    assert_equal "$(pairs)" "bob,dee ann,eve"
    [[ $(shares) =~ ^(1.000|0.9..)\ 0.[345] ]]
    said "bob and dee"
    assert_equal "$(on_page 'count(//section[@class="card pair"])')" 2
    # Eve's copy ends at this line of Ann's.
    local line='//*[@id="pair-2"]/div[1]//pre/span[contains(., "step5")]'
    (($(on_page "count($line/preceding-sibling::*/mark)") > 10 * $(on_page "count($line/following-sibling::*/mark)")))
    grep -q 'not proof' "$work/out/similar.html"
}

two_or_three_copies_are_not_what_a_small_class_shares() {
    hand_in ann 1 && hand_in bob 1
    similar
    assert_equal "$(pairs) $(shares)" "ann,bob 1.000"
    hand_in cy 1 && hand_in dee 2
    similar
    assert_equal "$(pairs)" "ann,bob ann,cy bob,cy"
}

the_template_and_next_to_nothing_are_never_a_pair() {
    hand_in ann 1000 && hand_in bob 1000
    { program 1000 && program 1; } | put in/cy/lab.c
    { program 1000 && program 2; } | put in/dee/lab.c
    echo 'int twice(int n) { if (n > 0) { return 2 * n; } return n + n; }' | put in/eve/lab.c
    cp -r "$work"/in/{eve,fay}
    similar --common 100
    assert_equal "$(pairs)" ""
    said "Too little code beyond the template: ann, bob, eve, fay."
}

what_most_of_the_class_has_is_left_out() {
    for i in 1 2 3 4 5; do
        { program 77 && program $((i == 5 ? 4 : i)); } | put "in/s$i/lab.c"
    done
    hand_in s6 77
    similar
    assert_equal "$(pairs)" "s4,s5"
    said "compares that too): s6."
    similar --common 100
    assert_equal "$(pairs | wc -w)" 15
}

a_ring_in_a_large_class_is_found_and_crowds_out_nobody() {
    for i in {100..199}; do
        hand_in "s$i" $((i % 6 == 0 ? 1 : i))
    done
    program 101 | sed '/step7/,$d' | put in/s199/lab.c
    similar
    assert_equal "$(shares | grep -o '1\.000' | wc -l)" $((17 * 16 / 2))
    assert_equal "$(pairs | cut -d' ' -f137-)" s101,s199
    assert_equal "$(on_page 'count(//section)')" 100
    on_page 'string(//*[@id="pair-137"])' | grep s199
}

a_group_or_a_second_attempt_is_no_pair() {
    hand_in ann 1 && hand_in bob 1 && hand_in dee 2
    program 1 _other | put in/cy/lab.c
    printf '%s\n' student,name,group ann,Ann,one bob,Bob,one cy,Cy,one dee,Dee, eve,Eve, | put roster.csv
    similar --roster "$work/roster.csv" --no-fixes
    assert_equal "$(pairs)" ""

    rm -r "$work/in"
    program 1 | put in/ann@example.edu_1_lab.c
    program 1 | put in/ann@example.edu_2_lab.c
    program 2 | put in/bob@example.edu_1_lab.c
    similar --from autolab
    said "2 submissions."
    assert_equal "$(pairs)" ""
}

a_gradescope_group_is_one_submission() {
    hand_in submission_1 1 && hand_in submission_2 1
    put in/submission_metadata.yml <<'END'
submission_1:
  :submitters: [{ ":name": Ann, ":sid": s1 }, { ":name": Bob, ":sid": s2 }]
submission_2:
  :submitters: [{ ":name": Cy, ":sid": s3 }]
END
    similar
    assert_equal "$(tail -n +2 "$work/out/similar.csv" | cut -d, -f1,2,7-)" 's1,s3,"Ann, with Bob",Cy,'
}

moodles_worksheet_gives_the_groups() {
    hand_in "Owls_7_assignsubmission_file_" 1 && hand_in "Larks_8_assignsubmission_file_" 1
    program 1 _other | put "in/Ann Ay_31_assignsubmission_file_/lab.c"
    put worksheet.csv <<'END'
Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (submission),Last modified (grade)
Participant 31,Ann Ay,Submitted,Owls,,100.00,-,-
Participant 32,Bob Bee,Submitted,Larks,,100.00,-,-
END
    similar --gradebook "$work/worksheet.csv"
    assert_equal "$(pairs | xargs -n 1 | sort | xargs)" "31,8 7,8"
}

earlier_work_is_labelled_and_paired_only_with_the_present() {
    hand_in ann 1 && hand_in bob 2
    program 1 | put spring/ann/lab.c
    program 3 | put spring/bob/lab.c
    program 3 | put autumn/cy/lab.c
    program 2 | put autumn/ann/lab.c
    (cd "$work/autumn" && zip -qr ../autumn.zip .)
    similar --earlier "$work/spring" --earlier "$work/autumn.zip"
    assert_equal "$(tail -n +2 "$work/out/similar.csv" | cut -d, -f1,2,9 | sort)" \
        "ann,earlier-1/ann,$work/spring"$'\n'"bob,earlier-2/ann,$work/autumn.zip"
    on_page 'string(//table)' | grep -F "earlier term: $work/spring"
}

several_files_are_one_submission() {
    local spec=specs/hashmap
    for student in ann bob; do
        program 1 | put "in/$student/list.c"
        program 1 | put "in/$student/chain.c"
        cp student_template/hashmap/*.h "$work/in/$student"
    done
    program 2 | put in/ann/map.c
    program 2 | put in/bob/store.c
    similar
    assert_equal "$(pairs) $(shares)" "ann,bob 1.000"
    assert_equal "$(on_page '//h4/text()' | sort | xargs)" "chain.c chain.c list.c list.c map.c store.c"
}

odd_files_cost_nobody_else_their_comparison() {
    hand_in ann 1 && hand_in bob 2 && hand_in cy 3
    program 1 | iconv -t UTF-16 | put in/wide/lab.c
    { printf '\xef\xbb\xbf' && program 2 | sed 's/$/\r/'; } | put in/windows/lab.c
    { program 3 && printf '\0@\n/* \xff open'; } | put in/open/lab.c
    head -c 30000 "$CGRADE" | put in/binary/lab.c
    head -c 2000000 /dev/zero | put in/huge/lab.c
    printf 'x = f(1);%.0s\n' {1..9000} | put in/endless/lab.c
    put in/empty/lab.c </dev/null
    similar
    assert_equal "$(pairs | xargs -n 1 | sort | xargs) $(shares)" "ann,wide bob,windows cy,open 1.000 1.000 1.000"
    said "No source to compare: "
    said "Only the first 50000 tokens of endless"
    iconv -f UTF-8 -t UTF-8 "$work/out/similar.html" >/dev/null
}

students_text_stays_text() {
    for student in '=1+1' $'<img src=x>\e[2J'; do
        { printf '/* </pre><script>alert(1)</script> */ char *s = "<img src=x>\e";\n' && program 1; } |
            put "in/$student/lab.c"
    done
    similar
    assert_equal "$(pairs)" "<img src=x>\\x1b[2J,'=1+1"
    assert_equal "$(on_page 'count(//img | //main//script)')" 0
    on_page 'string(//pre)' | grep -F '</pre><script>alert(1)'
    refute grep -r $'\e' "$work/said" "$work/out"
}

it_shares_a_folder_with_the_marks() {
    hand_in ann 1 && hand_in bob 1 && hand_in cy 1
    printf '%s\n' student,group ann,one bob,one cy, | put roster.csv
    similar
    "$CGRADE" class "$fixture" "$work/in" --out "$work/out" --roster "$work/roster.csv" --no-fixes
    cp -r "$work/out" "$work/before"
    assert_equal "$(pairs)" "ann,bob ann,cy bob,cy"
    similar
    diff -r -x 'similar.*' "$work/before" "$work/out"
    "$CGRADE" report "$work/out" --out "$work/out"
    assert_equal "$(pairs)" "ann,cy"
    refute grep -riE 'similar\.|alike' "$work/out/students" <(unzip -p "$work/out/feedback.zip")
}

nobodys_own_files_are_overwritten() {
    hand_in ann 1
    for name in similar.csv similar.html; do
        echo mine | put "out/$name"
        fails 2 "$name is not as cgrade wrote it" similar
        fails 2 "needs a new or empty folder" similar --export "$work/out"
        assert_equal "$(cat "$work"/out/*)" mine
        rm "$work/out/$name"
    done
    fails 2 "--common takes" similar --common 0
    fails 2 "--out DIR or --export DIR is needed" "$CGRADE" similar "$fixture" "$work/in"
}

the_export_needs_no_sim_c() {
    program 1 | sed 's/$/\r/' | put "in/ann/work/lab (1).c"
    cp "$fixture/template/lab.h" "$work/in/ann/work"
    echo notes | put in/ann/notes.txt
    program 2 | put old/ann/lab.c
    PATH=/nowhere "$CGRADE" similar "$fixture" "$work/in" --earlier "$work/old" --export "$work/export"
    assert_equal "$(cd "$work/export" && find . -type f | sort | xargs)" \
        "./earlier-1/ann/lab.c ./submissions/ann/lab.c ./template/lab.c ./template/lab.h"
    cmp <(program 1) "$work/export/submissions/ann/lab.c"
    fails 3 "apt install similarity-tester" env PATH=/nowhere "$CGRADE" similar "$fixture" "$work/in" --out "$work/out"
}

a_crash_of_sim_c_is_never_taken_for_no_match() {
    hand_in ann 1 && hand_in bob 1
    { program 2 && echo 'goto end;'; } | put in/cy/lab.c
    { program 3 && echo 'switch (n) {}'; } | put in/dee/lab.c
    mkdir "$work/bin" && chmod a+rx "$work" "$work/bin"
    # It crashes on Cy's work at once, and on Dee's only beside others'.
    gcc -x c -o "$work/bin/sim_c" - <<END
#include <stdio.h>
#include <string.h>
#include <unistd.h>
int main(int argc, char **argv) {
    char word[99];
    for (char **name = argv + 1; strcmp(*name, "/") != 0; name++)
        for (FILE *file = fopen(*name, "r"); file && fscanf(file, "%98s", word) == 1;)
            if (!strcmp(word, "goto") || (!strcmp(word, "switch") && !access("2", F_OK))) __builtin_trap();
    execv("$(command -v sim_c)", argv);
}
END
    PATH=$work/bin:$PATH similar --common 100
    assert_equal "$(pairs)" ann,bob
    said "cy is not compared, since sim_c crashed on it."
    said "dee is not compared with those from ann to dee"
    PATH=$work/bin:$PATH similar
    assert_equal "$(pairs)" ann,bob
    said "dee is not compared, since"
    rm -r "$work"/in/{ann,bob,dee}
    PATH=$work/bin:$PATH fails 3 "sim_c crashed on every submission" similar
}

run_tests a_disguised_copy_is_found_and_the_likeliest_comes_first \
    two_or_three_copies_are_not_what_a_small_class_shares the_template_and_next_to_nothing_are_never_a_pair \
    what_most_of_the_class_has_is_left_out a_ring_in_a_large_class_is_found_and_crowds_out_nobody \
    a_group_or_a_second_attempt_is_no_pair a_gradescope_group_is_one_submission moodles_worksheet_gives_the_groups \
    earlier_work_is_labelled_and_paired_only_with_the_present several_files_are_one_submission \
    odd_files_cost_nobody_else_their_comparison students_text_stays_text it_shares_a_folder_with_the_marks \
    nobodys_own_files_are_overwritten the_export_needs_no_sim_c a_crash_of_sim_c_is_never_taken_for_no_match
