#!/bin/bash
# Linked data, more of C, sequences and a lack of memory: right code passes, each mistake is caught
# and named, and each mistake in the spec has its place.
. tests/support/tap.sh

COURSE=tests/second_course

# changed NAME STEP SED: grades one step of the reference after an edit.
changed() {
    mkdir -p "$work/student"
    sed "$3" "$COURSE/$1/reference/$1.c" >"$work/student/$1.c"
    refute cmp -s "$work/student/$1.c" "$COURSE/$1/reference/$1.c"
    "$CGRADE" grade "$COURSE/$1" "$work/student" --step "$2" --format json >"$work/result.json"
}

passes() {
    changed "$@"
    assert_equal "$(jq .score "$work/result.json")" 1
}

# fails NAME STEP SED WORDS: the first failure says those words.
fails() {
    local said
    changed "$1" "$2" "$3"
    said=$(jq -r 'first(.steps[].groups[].failure // empty) | [.verdict, .call, .summary, .difference,
        .actual.text] | join(" | ") | gsub("\n"; "; ")' "$work/result.json")
    [[ $said == *"$4"* ]] || assert_equal "$said" "$4"
}

# refused NAME SED WORDS: after an edit of the spec, the error has a place and those words.
refused() {
    rm -rf "$work/lab"
    cp -r "$COURSE/$1" "$work/lab"
    sed -i "$2" "$work/lab/spec.yaml"
    refute "$CGRADE" check "$work/lab" 2>"$work/error"
    [[ $(<"$work/error") =~ spec\.yaml:[0-9]+:[0-9]+:\ .*"$3" ]] || assert_equal "$(<"$work/error")" "$3"
}

both_pass_check_and_their_handouts_grade_the_reference() {
    local name
    for name in linked kinds; do
        "$CGRADE" check "$COURSE/$name" | tee "$work/report"
        grep -q "the reference passes them" "$work/report"
        "$CGRADE" handout "$COURSE/$name" --out "$work/$name"
        cp "$COURSE/$name/reference/$name.c" "$work/$name"
        "$CGRADE" grade "$work/$name" "$work/$name" --format json >"$work/result.json"
        assert_equal "$(jq '.score == .max_score and .cases > 15' "$work/result.json")" true
    done
    # Only the cases that run out of memory, and the program's, are left out.
    make -C "$work/kinds" test | grep 'can try the 4 other'
    sed -i 's/{value, list->tail, NULL}/{value, NULL, NULL}/' "$work/linked/linked.c"
    refute make -C "$work/linked" test >"$work/printed" 2>&1
    grep 'list->head->next->next->prev should be list->head->next itself' "$work/printed"
}

the_link_that_differs_is_named() {
    fails linked push 's/{value, list->tail, NULL}/{value, NULL, NULL}/' \
        'list->head->next->next->prev is NULL. It should point to the same node as list->head->next.'
    fails linked push 's/list->tail = node;/list->tail = list->tail ? list->tail : node;/' \
        'list->tail points to the same node as list->head->next.'
    fails linked push 's/list->size++;//' 'list->size is 0, not 1.'
    fails linked remove 's/\*(node->next != NULL.*/if (!node->next) list->tail = node->prev;/' \
        '->prev points to memory that was already freed'
    fails linked tree 's/, .parent = parent//' 'result->right->parent is NULL.'
    fails linked graph 's/= &graph->vertices\[to\]/= \&graph->vertices[from]/' \
        'graph->vertices[1].edges[0] points to the same node as graph->vertices[1].'
    fails linked find 's/node = node->next;/node->value = value;/;s/while (node != NULL && node->value != value)/if (node)/;s/node->value = value;/node->value++;/' changed_input
}

shape_is_more_than_what_can_be_reached() {
    fails linked ring 's/i < n; i++, end/i < (n + 1) \/ 2; i++, end/' 'result has 1 node, not 2. | #1: 0 -> #1'
    fails linked ring 's/\*end = first;//' 'result->next->next is NULL.'
    fails linked push 's/list->tail = node;/list->tail = malloc(sizeof *node); *list->tail = *node;/' \
        'list->tail points to another node'
}

what_the_sheet_leaves_free_passes() {
    passes linked shared 's/term->right = full_tree(depth - 1)/term->right = term->left/'
    passes linked table 's/\*cell = (Cell){value, \*chain};/while (*chain) chain = \&(*chain)->next; &/'
    passes kinds vector 's/2 \* vector->capacity + 1/vector->capacity + 8/'
    passes kinds vector 's/(Vector){NULL, 0, 0}/(Vector){malloc(8), 0, 2}/'
    passes kinds errno 's/return n \/ 2;/errno = ENOTTY; &/'
    passes kinds memory 's/char \*copy = strdup(a);/char *copy = strdup(a); copy = copy ? copy : strdup(a);/'
}

a_cycle_or_a_vast_list_ends() {
    fails linked table 's/{value, \*chain}/{value, cell}/' '#1: 4 -> #1'
    changed linked long 's/while (n > 0)/n = n > 3000 ? 150000 : n; &/'
    assert_equal "$(jq -r '.steps[0].groups[0].failure.verdict' "$work/result.json")" wrong_result
    refused linked 's/n: 100000/n: 100001/' 'past the limit of 100000 nodes'
}

each_kind_of_value_is_judged() {
    fails kinds flexible 's/sizeof \*twice + 2/sizeof *twice + 1/;s/i < twice->count/i < row->count/' \
        'needs 24 bytes in a block allocated on line 13, which has only 16'
    fails kinds union 's/+= 0.5/+= 1/' 'result.value.number is 2.0, not 1.5.'
    fails kinds union 's/+= 0.5/+= token.value.number > 9 ? 0.6 : 0.5/' 'is 100.6, not 100.0.'
    fails kinds union 's/(Token){NUMBER,/(Token){END,/' 'result.kind is END, not NUMBER.'
    fails kinds sentinel 's/(count + 1) \*/count */;s/primes\[count\] = -1;//' 'has no sentinel'
    fails kinds computed 's/ + extra + 1//' 'needs 12 bytes'
    fails kinds computed 's/i < n; i++) {$/i <= n; i++) {/' 'cells[2] is 3, not 0.'
    fails kinds computed 's/cells\[i\] += /cells[(i + 1) % 4] += /' 'cells may be in any order'
    fails kinds ownership 's/return length;/return -length;/' 'more than there is room for'
    fails kinds generic 's/qsort(base, count,/qsort(base, count \/ 2,/' 'sort(base, 2, 4, by_number)'
    fails kinds visitor 's/context, list\[i\]/context, list[0]/' 'tally->sum is 6, not 7.'
    fails kinds globals 's/return counter += /return counter + /' 'counter is not as expected'
    fails kinds globals 's/return counter += /label[5] = 0; label[0] ^= 1; &/' 'changed label'
    fails kinds errno 's/errno = EDOM/errno = ERANGE/' 'errno is not as expected'
    fails kinds kept 's/free(kept);/free(cache); cache = kept;/' 'never freed'
    fails kinds program 's/sum += numbers\[i\]/sum += abs(numbers[i])/' 'wrong_output | ./kinds 0'
}

who_owns_a_block_is_judged() {
    passes kinds ownership 's/Reading reading = {.kind = \(.*\)};/Reading reading; reading.kind = \1;/'
    passes kinds ownership 's/\*digits = malloc(10 /*digits = n == 0 ? NULL : malloc(10 /'
    fails kinds ownership 's/{WORD, "word", "cm"}/{WORD, "word", "inch"}/' "no '\\0' at its end"
    fails kinds ownership 's/strdup(n == 1 \(.*\));/n == 1 \1;/' 'the caller cannot free'
    fails kinds ownership 's/\*digits = malloc(10 \(.*\));/*digits = (int *)malloc(10 \1) + 1;/' 'cannot free'
    fails kinds ownership 's/{strdup(title), compare}/{title, compare}/' 'keep a copy'
    fails kinds ownership 's/{strdup(title), compare}/{strdup(title), NULL}/' '1 does not come before 2.'
    cp -r "$COURSE/kinds" "$work/uncopied"
    sed -i 's/, title: copied//' "$work/uncopied/spec.yaml"
    "$CGRADE" check "$work/uncopied" | grep "advice: .*give title the shape 'copied'"
    refused kinds 's/name: out owned/name: owned/' "'owned' is for a result"
    refused kinds 's/title: copied/compare: copied/' "'copied' is for a parameter"
}

nodes_own_their_strings() {
    passes words all 's/strdup(text)/strndup(text, 99)/'
    fails words all 's/strdup(text)/(char *)text/' 'The caller frees text once word_push has returned'
    fails words all 's/free(word->text);//' 'part of an argument'
}

a_wrong_call_is_shown_before_the_crash_that_it_causes() {
    fails kinds vector 's/vector->items\[vector->count++\] = value;/vector->items[vector->count++] = 9;/;s/^    free(vector->items);/& &/' \
        'v->items[0] is 9, not 1.'
}

# earns SED MARKS: after an edit of the reference in $work, each step's score and what it borrowed.
earns() {
    sed "$1" "$work/reference/lab.c" >"$work/lab.c"
    "$CGRADE" grade "$work" "$work/lab.c" --format json >"$work/result.json"
    assert_equal "$(jq -r '[.steps[] | "\(.score)\(.borrowed | join(""))"] | join(" ")' "$work/result.json")" "$2"
}

a_step_can_borrow_what_only_sets_it_up() {
    mkdir "$work/template" "$work/reference"
    echo 'typedef struct { int n; } Box; Box *make(int n); void drop(Box **box);
        int twice(Box *box), half(Box *box), grow(Box *box, int by);' >"$work/template/lab.h"
    printf '%s\n' '#include <stdlib.h>' '#include "lab.h"' \
        'Box *make(int n) { Box *box = malloc(sizeof *box); box->n = n; return box; }' \
        'void drop(Box **box) { free(*box); *box = NULL; }' 'int twice(Box *box) { return 2 * box->n; }' \
        'int half(Box *box) { return box->n / 2; }' 'int grow(Box *box, int by) { return box->n += by; }' \
        >"$work/reference/lab.c"
    cat >"$work/spec.yaml" <<'YAML'
{ format: 1, name: lab, template: template, reference: reference, submit: lab.c, leaks: fail,
  functions: { make: { free: drop }, grow: { box: inout } },
  steps: [
  { id: make, points: 1, groups: [{ name: a, cases: [{ call: make, n: 1 }] }] },
  { id: twice, points: 1, borrow: earlier,
    groups: [{ name: a, cases: [{ calls: [{ call: make, n: 8, as: b }, { call: twice, box: b, returns: 16 }] }] }] },
  { id: half, points: 1, borrow: [[make, drop]],
    groups: [{ name: a, cases: [{ calls: [{ call: make, n: 8, as: b }, { call: half, box: b, returns: 4 }] }] }] },
  { id: grow, points: 1, groups: [{ name: a, cases: [{ call: grow, box: { n: 1 }, by: 0, after: unchanged }] }] }]}
YAML
    earns '' '1 1 1 1'
    earns 's/free(\*box);//' '0 1makedrop 1makedrop 1'
    earns 's/box->n = n;/box->n = n % 8;/' '1 0 1makedrop 1'
    earns 's/box->n = n;/box->n = 0;/; s/2 \* box/3 * box/; s/+= by/+= 1/' '0 0 1makedrop 0'
    refused kinds '/id: vector/a\    borrow: [vector_init, vector_push, vector_destroy]' 'nothing left to test'
}

a_students_own_callback_is_not_taken_for_the_given_one() {
    passes kinds generic 's/^int halve/int by_text(void) { return 0; } &/'
}

each_allocation_fails_in_turn() {
    fails kinds memory 's/        free(copy);//' 'never freed. It was allocated on line 85. On line 89'
    fails kinds memory 's/if (whole == NULL)/if (0)/' 'got NULL, as this case makes each allocation fail'
    fails kinds memory 's/        free(copy);/& errno = 0;/' 'errno is not as expected'
    fails kinds memory 's/        free(copy);/return copy;/' 'join returned the wrong value'
    fails linked push 's/        return false;/list->size++; &/' 'list->size is 1, not 0.'
    fails kinds vector 's/            return false;/vector->count = 0; &/' 'must leave everything as it was'
    fails kinds program 's/if (numbers == NULL)/if (0)/' crash
}

the_shortest_failing_sequence_is_shown() {
    fails kinds stack 's/return stack->values.items\[--stack->values.count\]/stack->values.count--; return *stack->values.items/' \
        '| s = stack_new(); stack_push(s, 1); stack_push(s, 2); stack_pop(s) |'
    fails kinds vector 's/^    free(vector->items);//' 'never freed'
}

a_mistake_in_the_spec_has_its_place() {
    refused linked 's/tail: last of head/tail: last of haed/' "did you mean 'head'"
    refused linked 's/node: list->head->next,/node: list->head->nxet,/' "no 'nxet'"
    refused linked 's/edges: \[a, c\]/edges: [a, d]/' "unknown node 'd'"
    refused linked 's/{ value: 3, next: b }/{ as: b, value: 3 }/' "two nodes are called 'b'"
    refused linked 's/root: { key: 2, left: 1 }/root: [2, 1]/' 'just one link to the next'
    refused linked 's/node: { in: list }/node: { in: nothing }/' 'described before this'
    refused kinds 's/compare: by_text/compare: secret_order/' "stay out of the student's process"
    refused kinds 's/compare: by_text/compare: halve/' 'the choices are by_number, by_text'
    refused kinds 's/ of int"/ of itn"/' "unknown type 'itn'"
    refused kinds 's/{ kind: END }/{ kind: END, value.text: a }/' "does not count with this 'kind'"
    refused kinds 's/words: \[a, b\]/words: [a, null]/' 'this is the sentinel'
    refused kinds 's/errno: EDOM/errno: EDOMM/' "did you mean 'EDOM'"
    refused kinds 's/look_at: tally/look_at: tallly/' 'an earlier call has given'
    refused kinds 's/length: 1..5/length: 1..50/' 'more than 1000000 cases'
    refused kinds 's/, unless: { call: is_empty, stack: s }//' 'stack_pop(s)'
    refused kinds 's/{numbers}/{number}/' "did you mean 'numbers'"
    refused kinds 's/{ row: { cells: \[\] } }/{ row: null, source: null }/' 'another name'
}

run_tests both_pass_check_and_their_handouts_grade_the_reference the_link_that_differs_is_named \
    shape_is_more_than_what_can_be_reached what_the_sheet_leaves_free_passes \
    a_cycle_or_a_vast_list_ends each_kind_of_value_is_judged \
    a_students_own_callback_is_not_taken_for_the_given_one each_allocation_fails_in_turn \
    nodes_own_their_strings \
    who_owns_a_block_is_judged a_wrong_call_is_shown_before_the_crash_that_it_causes \
    a_step_can_borrow_what_only_sets_it_up the_shortest_failing_sequence_is_shown a_mistake_in_the_spec_has_its_place
