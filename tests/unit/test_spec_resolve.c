/* Steps, groups and cases, against one compiled header. */
#include "support/catalog.h"

#include <inttypes.h>

static const char HEADER[] =
    "typedef struct stack Stack; typedef struct queue Queue;\n"
    "int add(int a, int b); void show(int n); char *find(char *text);\n"
    "void fill(int *out, int n); void twice(int *list, int n); int odd(int title, int calls);\n"
    "Stack *make(void); Queue *other(void); void push(struct stack *s, int n); int pop(Stack "
    "*s);\n";

static const char SOURCE[] =
    "int add(int a, int b) {} void show(int n) {} char *find(char *text) {}\n"
    "void fill(int *out, int n) {} void twice(int *list, int n) {}\n"
    "int odd(int title, int calls) {} Stack *make(void) {} Queue *other(void) {}\n"
    "void push(struct stack *s, int n) {} int pop(Stack *s) {} int main(void) {}\n";

static const char CHECKS[] = "const char *any(void) {} const char *actual(int result) {}\n"
                             "const char *near(int result, int expected_result) {}\n"
                             "const char *found(const char *expected_result) {}\n"
                             "const char *reads(const char *expected_output) {}\n"
                             "int small(int a) {} void pairs(void (*emit)(int a, int b)) {}\n";

static Arena *arena;
static Lab *lab;

static int build_lab(void **state G_GNUC_UNUSED) {
    arena = arena_new();
    lab = lab_build(arena, (LabSources){.header = HEADER, .source = SOURCE, .checks = CHECKS});
    return 0;
}

static int free_lab(void **state G_GNUC_UNUSED) {
    arena_free(arena);
    return 0;
}

static Assignment *load(const char *reference, const char *steps, GError **error) {
    const char *spec = format("steps:\n%s\nformat: 1\nname: lab\ntemplate: .\nsubmit: lab.c\n%s\n"
                              "functions: {fill: {out: 'out [n]'}, twice: {list: 'inout [n]'}}",
                              steps, reference);
    Assignment *assignment = spec_open(write_file(lab->folder, "spec.yaml", spec), error);
    arena_own(arena, assignment, (GDestroyNotify)assignment_free);
    bool ok = assignment != NULL &&
              spec_resolve(assignment, lab->reference_image, lab->checks_image, error);
    return ok ? assignment : NULL;
}

static const char *step_with(const char *group) {
    return format("- {id: s, points: 1, groups: [{name: g,\n %s}]}", group);
}

static const Step *load_steps(const char *steps) {
    GError *error = NULL;
    const Assignment *assignment = load("reference: .", steps, &error);
    assert_string_equal(error_text(&error), "");
    return assignment->steps;
}

static const Group *load_group(const char *group) {
    return load_steps(step_with(group))->groups;
}

static const char *refusal(const char *steps) {
    GError *error = NULL;
    assert_null(load("reference: .", steps, &error));
    return error_text(&error);
}

static const char *spell_all(const Value *values, size_t count);

static const char *spell(const Value *value) {
    switch (value->kind) {
    case VALUE_INT:
        return format("%" PRId64, value->integer);
    case VALUE_NAMED:
        return format("$%" PRId64, value->integer);
    case VALUE_STRING:
        return format("'%.*s'", (int)value->count, value->bytes);
    case VALUE_LIST:
        return format("[%s]", spell_all(value->items, value->count));
    case VALUE_ALIAS:
        return format("&(%s)", spell_all(value->items, value->count));
    default:
        return (const char *[]){
            [VALUE_UNSET] = "_", "null", [VALUE_HANDLE] = "handle", [VALUE_REFERENCE] = "R"}
            [value->kind];
    }
}

static const char *spell_all(const Value *values, size_t count) {
    const char *text = "";
    for (size_t i = 0; i < count; i++) {
        text = format("%s%s%s", text, i > 0 ? " " : "", spell(&values[i]));
    }
    return text;
}

/* Each call with its answers: result, stdout, stderr, files, then the parameters. */
static const char *spell_case(const Case *one) {
    const char *text = "";
    for (const Call *call = one->calls; call < one->calls + one->call_count; call++) {
        text = format("%s%s%s(%s)", text, *text != '\0' ? "; " : "", call->function->name,
                      spell_all(call->args, call->function->param_count));
        for (size_t i = 0; i < call->answer_count; i++) {
            const Value *answer = call->answers[i];
            size_t count = call->function->param_count;
            text = format("%s %s %s%s%s", text, i == 0 ? "->" : "|", spell_all(answer, PART_ERRNO),
                          count > 0 ? " " : "", spell_all(answer + PART_PARAMS, count));
        }
    }
    return text;
}

static void assert_cases(const char *const rows[][2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(spell_case(load_group(rows[i][0])->cases), rows[i][1]);
    }
}

static void assert_refusals(const char *const rows[][2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_contains(refusal(step_with(rows[i][0])), rows[i][1]);
    }
}

#define ADD(keys) "call: add, cases: [{a: 1, b: 2, " keys "}]"
#define ONE(keys) "cases: [{" keys "}]"
#define PROGRAM(keys) "program: true, cases: [{" keys "}]"
#define CALLS(calls) "cases: [{calls: [{call: make, as: x}, " calls "]}]"

TEST(every_part_of_a_call_is_settled) {
    static const char *const ROWS[][2] = {
        {ADD(""), "add(1 2) -> R _ _ _ _ _"},
        {ADD("returns: 3"), "add(1 2) -> 3 _ _ _ _ _"},
        {ADD("stdout: hi"), "add(1 2) -> _ 'hi' _ _ _ _"},
        {ADD("stdout: hi, expect: reference"), "add(1 2) -> R 'hi' _ _ _ _"},
        {ADD("returns: 3, judge: [returns, stderr]"), "add(1 2) -> 3 _ R _ _ _"},
        {ADD("check: actual"), "add(1 2) -> _ _ _ _ _ _"},
        {ADD("check: near"), "add(1 2) -> R _ _ _ _ _"},
        {ADD("check: near, returns: 3"), "add(1 2) -> 3 _ _ _ _ _"},
        {ADD("writes: [f, g]"), "add(1 2) -> _ _ _ [R R] _ _"},
        {ADD("writes: {f: a, g: null, h: }"), "add(1 2) -> _ _ _ ['a' null ''] _ _"},
        {"returns: 9, given: {b: 5}, call: add, cases: [{a: 1}]", "add(1 5) -> 9 _ _ _ _ _"},
        {"returns: 9, given: {b: 5}, " ADD("returns: 3"), "add(1 2) -> 3 _ _ _ _ _"},
        {ONE("call: show, n: 1"), "show(1) -> _ R _ _ _"},
        {ONE("call: fill, n: 2"), "fill(_ 2) -> _ _ _ _ R _"},
        {ONE("call: fill, n: 2, out: [4, 5]"), "fill(_ 2) -> _ _ _ _ [4 5] _"},
        {ONE("call: twice, list: [1], after: {list: [2]}"), "twice([1] 1) -> _ _ _ _ [2] _"},
        {ONE("call: twice, list: [1], judge: list"), "twice([1] 1) -> _ _ _ _ R _"},
        {ONE("call: find, text: ab, returns: {same_as: text, offset: 1}"),
         "find('ab') -> &(0 1 _) _ _ _ _"},
        {ONE("call: find, text: a, returns: not_null"), "find('a') -> handle _ _ _ _"},
        {ONE("call: find, text: a, returns: 'not_null'"), "find('a') -> 'not_null' _ _ _ _"},
        {"call: add, given: {a: 1}, every: {b: 0..3}", "add(1 _) -> R _ _ _ _ _"},
    };
    assert_cases(ROWS, G_N_ELEMENTS(ROWS));
}

TEST(choices_multiply_into_answers) {
    static const char *const ROWS[][2] = {
        {ADD("returns: {one_of: [1, 2]}, stdout: {one_of: [a, b]}"),
         "add(1 2) -> 1 'a' _ _ _ _ | 1 'b' _ _ _ _ | 2 'a' _ _ _ _ | 2 'b' _ _ _ _"},
        {ADD("stdout: a, one_of: [{returns: 1}, {returns: 2, stdout: b}]"),
         "add(1 2) -> 1 'a' _ _ _ _ | 2 'b' _ _ _ _"},
        {ADD("one_of: [{writes: {f: a, g: b}}, {writes: {g: c, f: d}}]"),
         "add(1 2) -> _ _ _ ['a' 'b'] _ _ | _ _ _ ['d' 'c'] _ _"},
    };
    assert_cases(ROWS, G_N_ELEMENTS(ROWS));
}

TEST(a_program_must_succeed_unless_told_otherwise) {
    static const char *const ROWS[][2] = {
        {PROGRAM(""), "main([]) -> R R _ _ _"},
        {PROGRAM("args: [1, null], stdout: a"), "main(['1' 'null']) -> 0 'a' _ _ _"},
        {PROGRAM("args: a 'b c', status: 2"), "main(['a' 'b c']) -> 2 _ _ _ _"},
        {PROGRAM("judge: stdout"), "main([]) -> 0 R _ _ _"},
        {PROGRAM("check: any"), "main([]) -> 0 _ _ _ _"},
        {PROGRAM("check: actual"), "main([]) -> _ _ _ _ _"},
        {PROGRAM("check: reads, compare: pattern"), "main([]) -> 0 R _ _ _"},
    };
    assert_cases(ROWS, G_N_ELEMENTS(ROWS));
}

TEST(a_sequence_asks_the_reference_only_when_silent_or_told) {
    static const char *const ROWS[][2] = {
        {CALLS("{call: push, s: x, n: 1}, {call: pop, s: x}"),
         "make() -> R _ _ _; push($0 1) -> _ _ _ _ _ _; pop($0) -> R _ _ _ _"},
        {CALLS("{call: pop, s: x}, {call: pop, s: null, returns: 1}"),
         "make() -> _ _ _ _; pop($0) -> _ _ _ _ _; pop(null) -> 1 _ _ _ _"},
        {"expect: reference, " CALLS("{call: pop, s: x, returns: 1}"),
         "make() -> R _ _ _; pop($0) -> 1 _ _ _ _"},
        {CALLS("{call: show, n: 1, expect: reference}"), "make() -> R _ _ _; show(1) -> _ R _ _ _"},
        {CALLS("{call: make, as: x}, {call: pop, s: x, check: actual}"),
         "make() -> _ _ _ _; make() -> _ _ _ _; pop($1) -> _ _ _ _ _"},
    };
    assert_cases(ROWS, G_N_ELEMENTS(ROWS));
}

TEST(a_parameter_hides_a_key_of_its_name) {
    const Case *one = load_group("hint: h, compare: {text: tokens, tolerance: 2}, cases: [{call: "
                                 "odd, title: 1, calls: 2, .title: t, stdin: i, files: {f: c}, "
                                 "compare: {any_order: yes}}]")
                          ->cases;
    assert_string_equal(spell_case(one), "odd(1 2) -> R _ _ _ _ _");
    assert_string_equal(one->title, "t");
    assert_string_equal(one->hint, "h");
    assert_string_equal(one->calls->input.data, "i");
    assert_string_equal(files_find(&one->calls->input_files, "f")->content.data, "c");
    assert_true(one->comparison.text == TEXT_TOKENS && one->comparison.any_order);
    assert_true(one->comparison.tolerance == 2);
}

TEST(steps_hand_their_settings_down) {
    write_file(lab->folder, "suite.c", "suite");
    const Step *step = load_steps(
        "- {id: s, points: 1.5, bonus: yes, leaks: fail, borrow: [show, [make, pop]], groups: [\n"
        "   {name: a, call: add, made_by: pairs, where: small, count: 7, weight: 3},\n"
        "   {name: b, cmocka: suite.c, feedback: hidden, leaks: ignore, hint: h}]}");
    assert_true(step->points == 150 && step->bonus);
    assert_string_equal(step->title, "s");
    assert_int_equal(step->loan_count, 2);
    assert_string_equal(step->loans[1].functions[1]->name, "pop");
    const Group *made = &step->groups[0];
    assert_true(made->kind == GROUP_MADE && made->count == 7 && made->weight == 3);
    assert_string_equal(made->filter->function->name, "small");
    assert_int_equal(made->leaks.kind, POLICY_FAIL);
    const Group *suite = &step->groups[1];
    assert_true(suite->kind == GROUP_CMOCKA && suite->feedback == FEEDBACK_HIDDEN);
    assert_true(suite->leaks.kind == POLICY_IGNORE && suite->count == -1);
    assert_string_equal(suite->suite.content.data, "suite");
    assert_string_equal(suite->cases->hint, "h");
}

TEST(a_folder_reads_the_same_however_it_was_saved) {
    static const char *const FILES[][2] = {
        {"c/10.IN", "\xef\xbb\xbfx\r\n"},
        {"c/10.ans.txt", "y\r\n"},
        {"c/2.args", "-a 'b c'\r\n"},
        {"c/input3.txt", "i"},
        {"c/3.args", "\n"},
        {"c/notes.md", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        write_file(lab->folder, FILES[i][0], FILES[i][1]);
    }
    const char *wide = format("%s/c/output3.txt", lab->folder);
    assert_true(file_write(wide, (Bytes){"\xff\xfeo\0\r\0\n\0", 8}, 0666, NULL));
    const Group *group = load_group("folder: c/");
    assert_int_equal(group->case_count, 3);
    assert_string_equal(spell_case(&group->cases[0]), "main(['-a' 'b c']) -> R R _ _ _");
    assert_string_equal(spell_case(&group->cases[1]), "main([]) -> 0 'o\n' _ _ _");
    assert_string_equal(spell_case(&group->cases[2]), "main([]) -> 0 'y\n' _ _ _");
    assert_string_equal(group->cases[1].node->file, wide);
    assert_string_equal(group->cases[2].title, "10");
    assert_string_equal(group->cases[2].calls->input.data, "x\n");
    assert_int_equal(load_group("folder: c, compare: exact")->cases[2].calls->input.size, 6);
    write_file(lab->folder, "c/10.out", "");
    assert_contains(refusal(step_with("folder: c")), "c/10.out gives the same case's stdout");
    assert_contains(refusal(step_with("folder: .")), "has no NAME.in");
}

TEST(bad_calls_are_placed_and_explained) {
    static const char *const ROWS[][2] = {
        {ADD("retruns: 3"), "spec.yaml:3:34: unknown key 'retruns'; did you mean 'returns'?"},
        {ONE("call: twice, lsit: []"), "did you mean 'list'?"},
        {ONE("call: shwo"), "did you mean 'show'?"},
        {ONE("n: 1"), "'call' is missing"},
        {ONE("call: add, a: 1"), "the argument 'b' is missing for int add(int a, int b)"},
        {"cases: [3]", "expected keys with values, not '3'"},
        {ADD("hint: a, .hint: b"), "'hint' is given twice"},
        {ADD("files: {../f: a}"), "without a folder"},
        {ADD("files: [f]"), "each with its content"},
        {ADD("stdin: [1]"), "expected a text"},
        {ADD("compare: exat"), "did you mean 'exact'?"},
        {ADD("compare: {tolerance: -1}"), "a tolerance of 0 or more"},
        {"given: {c: 1}, " ADD(""), "unknown parameter 'c'"},
        {"given: [1], " ADD(""), "expected parameters with values"},
        {"given: {out: [1]}, " ONE("call: fill, n: 1"), "put it under 'after'"},
        {"args: [1], " ADD(""), "'args' needs 'program: true'"},
        {PROGRAM("call: add"), "so it has no 'call'"},
        {ONE("call: pop, s: x"), "s is a handle"},
        {CALLS("{call: pop, s: xs}"), "unknown result 'xs'; did you mean 'x'?"},
        {CALLS("{call: other, as: q}, {call: pop, s: q}"), "q is a Queue *, but s takes a Stack *"},
        {CALLS("{call: find, text: x}"), "x is a Stack *, but text takes a char *"},
        {CALLS("{call: push, s: x, n: 1, as: y}"), "push returns nothing"},
        {CALLS("{call: make, check: any}, {call: make}"), "only the last call"},
        {"given: {n: 1}, " CALLS(""), "'given' does not go with 'calls'"},
    };
    assert_refusals(ROWS, G_N_ELEMENTS(ROWS));
}

TEST(bad_answers_are_placed_and_explained) {
    static const char *const ROWS[][2] = {
        {ONE("call: twice, list: [1, 2], after: {list: [2]}"),
         "3:52: this does not have the length"},
        {ONE("call: fill, n: 1, out: [1], after: {out: [1]}"), "also under 'after'"},
        {ONE("call: show, n: 1, returns: 1"), "show returns nothing"},
        {ONE("call: make, returns: 1"), "null or not_null"},
        {ONE("call: find, text: a, returns: {same_as: txet}"), "did you mean 'text'?"},
        {ONE("call: find, text: a, returns: not_null, check: found"), "'not_null' gives none"},
        {ADD("returns: {same_as: a}"), "both pointers"},
        {ADD("after: {a: 1}"), "a is not one"},
        {ADD("after: [1]"), "each with its value after the call"},
        {ADD("status: 0"), "a program has 'status'"},
        {ADD("expect: 3"), "expected 'reference'"},
        {ADD("judge: a"), "unknown part to judge 'a'"},
        {ADD("judge: []"), "is empty"},
        {ADD("one_of: [{}]"), "this answer is empty"},
        {ADD("one_of: [{a: 1}]"), "an answer has no arguments"},
        {ADD("returns: {one_of: []}"), "is empty"},
        {ADD("returns: {one_of: [1, 2]}, check: near"), "cannot have 'one_of'"},
        {ADD("one_of: [{writes: f}, {writes: g}]"), "the same files in every right answer"},
        {ADD("compare: pattern, stdout: 'a)(b'"), "bad pattern"},
        {ADD("compare: pattern, stdout: '(?x) a # b'"), "bad pattern"},
        {PROGRAM("compare: pattern"), "the reference cannot give a pattern"},
        {PROGRAM("status: 256"), "from 0 to 255"},
        {ADD("returns: &n {one_of: [0,1,2,3,4,5,6,7,8,9,10]}, stdout: *n, stderr: *n"),
         "past the limit of 1000 right answers"},
    };
    assert_refusals(ROWS, G_N_ELEMENTS(ROWS));
    GError *error = NULL;
    assert_null(load("signatures: lab.c", step_with(ADD("")), &error));
    assert_contains(error_text(&error), "a handout has no reference");
}

#define STEP(keys) "- {id: s, points: 1, " keys " groups: [{name: g, " ADD("") "}]}\n"

TEST(bad_steps_and_groups_are_placed_and_explained) {
    static const char *const ROWS[][2] = {
        {"call: add", "a group needs cases"},
        {"cases: []", "the list of cases is empty"},
        {"cases: {a: 1}", "expected a list of cases"},
        {"every: {}, " ADD(""), "both 'cases' and 'every'"},
        {"where: small, " ADD(""), "'where' does not go with 'cases'"},
        {"weight: 0, " ADD(""), "out of range"},
        {"call: add, made_by: pair", "did you mean 'pairs'?"},
        {ADD("") "}, {name: g, " ADD(""), "the name 'g' is already used on line 2"},
    };
    assert_refusals(ROWS, G_N_ELEMENTS(ROWS));
    assert_contains(refusal(STEP("") STEP("")), "3:8: the id 's' is already used on line 2");
    assert_contains(refusal(STEP("borrow: add,")), "this step calls add, so it cannot borrow it");
    assert_contains(refusal(STEP("borrow: [pop, [pop]],")), "pop is listed twice");
    assert_contains(refusal("- {id: s, points: 0.125, groups: []}"), "at most two decimals");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_part_of_a_call_is_settled),
        cmocka_unit_test(choices_multiply_into_answers),
        cmocka_unit_test(a_program_must_succeed_unless_told_otherwise),
        cmocka_unit_test(a_sequence_asks_the_reference_only_when_silent_or_told),
        cmocka_unit_test(a_parameter_hides_a_key_of_its_name),
        cmocka_unit_test(steps_hand_their_settings_down),
        cmocka_unit_test(a_folder_reads_the_same_however_it_was_saved),
        cmocka_unit_test(bad_calls_are_placed_and_explained),
        cmocka_unit_test(bad_answers_are_placed_and_explained),
        cmocka_unit_test(bad_steps_and_groups_are_placed_and_explained),
    };
    return cmocka_run_group_tests(tests, build_lab, free_lab);
}
