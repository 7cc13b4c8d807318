#!/bin/bash
# Binary and large data, case folders, and prompts, from the spec to the handout.
. tests/support/tap.sh

COPY='#include <stdio.h>
int main(int argc, char **argv) {
    FILE *in = argc > 1 ? fopen(argv[1], "rb") : stdin;
    FILE *out = argc > 2 ? fopen(argv[2], "wb") : stdout;
    static char block[1 << 16];
    for (size_t size; in != NULL && (size = fread(block, 1, sizeof block, in)) > 0;) {
        fwrite(block, 1, size, out);
    }
    /* END */
    if (argc > 1 && in != NULL) fclose(in);
    if (argc > 2) fclose(out);
}'

# Takes the reference's source, and the groups on standard input.
assignment() {
    cd "$work"
    mkdir -p t r
    echo 'int main(void) { return 0; }' >t/lab.c
    echo "$1" >r/lab.c
    {
        printf 'format: 1\nname: lab\ntemplate: t\nreference: r\nsubmit: lab.c\n'
        printf 'steps:\n- id: a\n  points: %s\n  groups:\n' "${2:-1}"
        sed 's/^/  /'
    } >spec.yaml
}

# Grades the source, and leaves the report in $report.
grade() {
    mkdir -p s
    echo "$1" >s/lab.c
    report=$("$CGRADE" grade "${2:-.}" s/lab.c 2>&1) || true
}

has() {
    grep -qF -- "$1" <<<"$report" || {
        printf '%s\nlacks: %s\n' "$report" "$1"
        return 1
    }
}

binary_content_is_compared_byte_for_byte() {
    printf '\xff\xfe\0\r\n\x01 ' >"$work/a.bin"
    assignment "$COPY" 5 <<'END'
- { name: tagged, program: true, cases: [{ stdin: !!binary aGk=, stdout: !!binary aGk= }] }
- { name: given, program: true, cases: [{ stdin: !!binary AAEC, expect: reference }] }
- { name: named, program: true, cases: [{ args: a.bin b, files: [a.bin], writes: { b: { from: a.bin } } }] }
- { name: text, program: true, cases: [{ stdin: hi, stdout: hi }] }
- name: checked
  program: true
  check: is_copy
  cases: [{ args: x y, files: { x: { from: a.bin } }, writes: { y: { by: check } } }]
END
    cat >public.c <<'END'
#include <stdio.h>
const char *is_copy(void) {
    FILE *given = fopen("x", "rb"), *written = fopen("y", "rb");
    int a, b;
    while ((a = getc(given)) == (b = getc(written)) && a != EOF) {}
    fclose(given), fclose(written);
    return a == b ? NULL : "y is no copy.";
}
END
    echo 'public_checks: public.c' >>spec.yaml
    "$CGRADE" handout . --out h
    for spec in . h; do
        grade "$COPY" "$spec"
        has 'Mark: 5 of 5'
        grade "${COPY/\/\* END \*\//putc(10, out);}" "$spec"
        has 'Mark: 1 of 5'
        has 'at offset 7 (0x0007): expected the end, found 0a.'
        has '0000  ff fe 00 0d 0a 01 20 0a'
        has 'y is no copy.'
    done
    printf '\0' >a.bin
    grade "${COPY/\/\* END \*\//putc(10, out);}"
    has 'at offset 1 '
}

a_large_file_is_given_written_and_packaged() {
    head -c 33M /dev/urandom >"$work/big"
    assignment "$COPY" <<'END'
- { name: big, program: true, cases: [{ args: big b, files: big, writes: { b: { from: big } } }] }
END
    grade "$COPY"
    has 'Mark: 1 of 1'
    "$CGRADE" handout . --out h
    grep -x 'withheld: 1' h/spec.yaml
    echo small >big
    "$CGRADE" package gradescope . --out p.zip
    assert_equal "$(unzip -p p.zip assignment/big)" small
    truncate -s 49M big
    grade "$COPY"
    has 'spec.yaml:10:63: ./big: larger than the limit'
}

a_folder_gives_bytes_and_named_data() {
    mkdir "$work/c"
    cd "$work/c"
    printf '\xff\xfeA\x80\r\nB\x81' | tee 1.in >1.out
    printf 'data.bin\r\n' >2.args
    printf '\0\r\n' | tee data.bin >2.out
    printf 'x\r\n' | tee in.7.1.txt >out.7.1.txt
    echo secret >answers.txt
    assignment "$COPY" <<<'- { name: c, folder: c, count: 3 }'
    report=$("$CGRADE" check .)
    has 'advice: passed over in this folder: answers.txt;'
    grade "$(cat t/lab.c)"
    has '0000  ff fe 41 80 0d 0a 42 81'
    grade "${COPY/\/\* END \*\//if (fopen(\"answers.txt\", \"r\")) return 1;}"
    has 'Mark: 1 of 1'
}

mistakes_in_data_have_a_place() {
    local row
    for row in 'stdin: { from: no }|10:56: ./no: No such file' 'stdin: { form: a }|10:50: unknown key' \
        'writes: { a: { by: check } }|10:54: this call has no' 'files: [r/lab.c, t/lab.c]|10:58: two files' \
        'stdin: { from: /dev/null }|relative to the spec'; do
        assignment "$COPY" <<<"- { name: a, program: true, cases: [{ ${row%|*} }] }"
        grade "$COPY"
        has "${row#*|}"
    done
}

SQUARES='#include <stdio.h>
int main(void) {
    int n;
    while (printf("Number: "), scanf("%d", &n) == 1) {
        printf("%d\n", n * n);
    }
}'

prompts_are_known_by_the_read_after_them() {
    seq 1500 | sed 's/.*/3/' >"$work/long"
    assignment "$SQUARES" 2 <<'END'
- { name: written, program: true, compare: { prompts: ignore }, cases: [{ stdin: 2 3, stdout: "4\n9" }] }
- { name: given, program: true, compare: { prompts: ignore }, cases: [{ stdin: "5\n7\n" }, { stdin: { from: long } }] }
END
    "$CGRADE" handout . --out h
    grade "${SQUARES/Number: /\\nOne more\\n}" h
    has 'Mark: 2 of 2'
    grade '#include <stdio.h>
int main(void) {
    for (int c; printf("> "), fflush(stdout), (c = getchar()) != EOF;)
        if (c > 48) printf("%d\n", (c - 48) * (c - 48));
}'
    has 'Mark: 2 of 2'
    grade "${SQUARES/n \* n/n + n}"
    has 'Mark: 0 of 2'
    has 'got, prompts aside'
    has 'Number: «5»'
    has 'At lab.c:5'
}

check_doubts_prompts_and_tolerances() {
    assignment '#include <stdio.h>
int main(void) {
    int a, b;
    puts("First number"), scanf("%d", &a), puts("Second number"), scanf("%d", &b);
    printf("%d\n", a + b);
    if (a == 3) puts("Odd?"), getchar();
}' <<'END'
- { name: a, program: true, compare: { prompts: ignore }, cases: [{ stdin: 1 2 }, { stdin: 2 2 }] }
- { name: b, program: true, compare: { tolerance: 0.01 }, cases: [{ stdin: 1 2 }, { stdin: 1 4999 }] }
END
    report=$("$CGRADE" check .)
    has 'the reference prints "Second number" before a read in every case'
    has 'another whole number passes for the expected 5000'
    sed -i 's/Second number/&:/' r/lab.c
    sed -i 's/0.01/&, whole_numbers: exact/; s/2 2/3 2/' spec.yaml
    report=$("$CGRADE" check .)
    has 'the reference prints "Odd?\n" in one case only'
    refute grep 'whole number\|every case' <<<"$report"
}

run_tests binary_content_is_compared_byte_for_byte a_large_file_is_given_written_and_packaged \
    a_folder_gives_bytes_and_named_data mistakes_in_data_have_a_place \
    prompts_are_known_by_the_read_after_them check_doubts_prompts_and_tolerances
