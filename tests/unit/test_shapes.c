/* The spec's `functions` and `structs`, and the binding of checks. */
#include "support/catalog.h"
#include "value/shape.h"

#define FUNCTIONS(END)                                                                             \
    "int fill(int *out, int n, const int *list, int *count, double real)" END                      \
    "char *text(char *line, char **words, char (*rows)[3], int n, int free)" END                   \
    "int **make(int n)" END "void drop(int n, int **grid)" END "Box *copy(const Box *box)" END     \
    "void box_free(Box *box)" END "void drop_sized(int **grid, long n)" END                        \
    "Bag pack(Bag bag)" END "void unpack(Bag *bag)" END

static const char HEADER[] =
    "#include <stdbool.h>\ntypedef struct box Box;\n"
    "typedef struct bag { int *items; int count; char tag[4]; int *slots[2]; int few[9]; } "
    "Bag;\n" FUNCTIONS(";\n");

static const char CHECKS[] =
    "const char *all(const int *list, int *out_after, int result, const int *expected_out,\n"
    "                const char *input, const char *output, int expected_result) {}\n"
    "const char *garbage(int *out) {}\nconst char *wide(long n) {}\n"
    "const char *typo(int reslut) {}\nconst char *boxed(Box *result) {}\n"
    "const char *bagged(const Bag bag, Bag result) {}\n"
    "bool small(int n) {}\nbool late(int result) {}\n"
    "void sizes(void (*emit)(int)) {}\nvoid typed(void (*emit)(int n, const char *input)) {}\n";

static int set_up(void **state) {
    *state = lab_build(
        arena_new(), (LabSources){.header = HEADER, .source = FUNCTIONS("{}\n"), .checks = CHECKS});
    return 0;
}

static int tear_down(void **state) {
    arena_free(((Lab *)*state)->assignment.arena);
    return 0;
}

static const Function *shaped(Lab *lab, const char *name, const char *shapes) {
    assert_string_equal(lab_load(lab, format("functions: { %s: { %s } }", name, shapes)), "");
    return lab_function(lab, name);
}

TEST(lengths_and_modes_are_read) {
    const Function *fill = shaped(
        *state, "fill", "out: 'out [n * count - 1] filled [returns]', list: [n], count: inout");
    const Type *out = fill->params[0].type;
    assert_int_equal(fill->params[0].mode, PARAM_OUT);
    assert_int_equal(fill->params[3].mode, PARAM_INOUT);
    assert_int_equal(out->length.factor_count, 2);
    assert_int_equal(out->length.factors[1], 3);
    assert_true(out->length.constant == -1);
    assert_true(out->filled.factors[0] == EXTENT_RESULT);
    assert_true(type_is_array(fill->params[2].type));
    assert_false(type_is_array(fill->params[3].type));
}

TEST(characters_are_strings_unless_they_have_a_length) {
    const Param *params = shaped(*state, "text", "words: '[n]', rows: '[n][3]'")->params;
    assert_true(params[0].type->is_string);
    assert_true(params[1].type->element->is_string);
    assert_false(type_is_grid(params[1].type));
    assert_true(type_is_grid(params[2].type));
    params = shaped(*state, "text", "line: '[n]', words: '[n][n]', rows: 'string [n]'")->params;
    assert_false(params[0].type->is_string);
    assert_true(type_is_grid(params[1].type));
    assert_true(params[2].type->element->is_string);
    params = shaped(*state, "text", "line: 'out string [n]'")->params;
    assert_true(params[0].type->is_string && params[0].type->length.is_given);
}

TEST(fields_have_shapes) {
    assert_string_equal(lab_load(*state, "structs: { struct bag: { items: '[count]', tag: chars, "
                                         "slots: '[count]', few: 'filled [count]' } }"),
                        "");
    const Field *fields = lab_function(*state, "pack")->result->fields;
    assert_int_equal(fields[0].type->length.factors[0], 1);
    assert_false(fields[2].type->is_string);
    assert_int_equal(fields[3].type->length.constant, 2);
    assert_int_equal(fields[3].type->element->length.factor_count, 1);
    assert_true(fields[4].type->filled.is_given);
}

TEST(a_releaser_gets_the_result_and_namesakes) {
    const Function *make = shaped(*state, "make", "returns: '[n][n]', free: drop");
    assert_ptr_equal(make->releaser, lab_function(*state, "drop"));
    assert_int_equal(make->releaser_args[0], 0);
    assert_true(make->releaser_args[1] == EXTENT_RESULT);
    assert_true(shaped(*state, "copy", "free: box_free")->releaser_args[0] == EXTENT_RESULT);
    assert_true(shaped(*state, "pack", "free: unpack")->releaser_args[0] == EXTENT_RESULT);
    assert_int_equal(shaped(*state, "make", "free: free")->release, RELEASE_FREE);
    assert_int_equal(shaped(*state, "text", ".free: free")->release, RELEASE_FREE);
}

TEST(a_wrong_shape_is_explained) {
    static const char *const WRONG[][2] = {
        {"functions: [fill]", "must map names to shapes"},
        {"functions: { fil: {} }", "'fill'"},
        {"functions: { fill: { lits: '[n]' } }", "'list'"},
        {"functions: { fill: { list: '[cuont]' } }", "1:28: unknown parameter 'cuont'"},
        {"functions: { fill: { list: '[2**]' } }", "[2**] is not a length"},
        {"functions: { fill: { list: '[strlen(n)]' } }", "'n' cannot be a length"},
        {"functions: { fill: { list: '[n->size]' } }", "'n' has no field 'size'"},
        {"functions: { fill: { list: '[until x is 0]' } }", "has no field 'x'"},
        {"functions: { fill: { out: 'out [until 0]' } }", "give the room first"},
        {"functions: { fill: { list: 'of int' } }", "says what a void * points to"},
        {"functions: { fill: { list: 'zeroed [n]' } }", "for an out parameter"},
        {"functions: { fill: { list: circular } }", "only a linked list"},
        {"functions: { fill: { list: ignored } }", "for a struct's field"},
        {"structs: { Bag: { count: back } }", "can point back"},
        {"structs: { Bag: { items: 'last of count' } }", "nodes of one kind"},
        {"structs: { Bag: { count: 'when items is 1' } }", "cannot be a tag"},
        {"functions: { fill: { list: 'array' } }", "not a shape"},
        {"functions: { fill: { list: '[n][n]' } }", "more lengths than const int *"},
        {"functions: { fill: { list: '[real]' } }", "'real' cannot be a length"},
        {"functions: { fill: { out: '[out]' } }", "'out' cannot be a length"},
        {"functions: { fill: { list: 'inout [n]' } }", "cannot see 'list' change"},
        {"functions: { fill: { n: out } }", "cannot see 'n' change"},
        {"functions: { fill: { list: string } }", "holds no plain char"},
        {"functions: { fill: { out: 'out [returns]' } }", "not known before the call"},
        {"functions: { fill: { out: 'out [count]', count: out } }", "not known before the call"},
        {"functions: { fill: { out: 'out filled [n]' } }", "needs an array"},
        {"functions: { fill: { out: '[n] filled [n]' } }", "for an out or inout"},
        {"functions: { fill: { free: free } }", "cannot be freed"},
        {"functions: { text: { line: out } }", "how much room 'line' has"},
        {"functions: { text: { rows: '[n][4]' } }", "always has 3 elements"},
        {"functions: { make: { returns: out } }", "only a parameter"},
        {"functions: { make: { free: pack } }", "no parameter for the int **"},
        {"functions: { make: { free: drop_sized } }", "no long of that name"},
        {"functions: { copy: { box: '[2]' } }", "it is a handle"},
        {"structs: { Bga: {} }", "unknown struct 'Bga'"},
        {"structs: { Bag: { few: '[count]' } }", "filled [count]"},
        {"structs: { Bag: { items: '[returns]' } }", "unknown field"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(WRONG); i++) {
        assert_contains(lab_load(*state, WRONG[i][0]), WRONG[i][1]);
    }
}

TEST(a_check_is_bound_by_names) {
    static const Binding WANTED[] = {
        {BIND_ARGUMENT, 2},
        {BIND_ACTUAL, PART_PARAMS},
        {BIND_ACTUAL, PART_RESULT},
        {BIND_EXPECTED, PART_PARAMS},
        {BIND_STDIN, 0},
        {BIND_ACTUAL, PART_STDOUT},
        {BIND_EXPECTED, PART_RESULT},
    };
    Lab *lab = *state;
    const Function *fill = shaped(lab, "fill", "out: 'out [n]', list: '[n]'");
    const Check *check = catalog_check(lab->catalog, lab_node(lab, "all"), fill, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(WANTED); i++) {
        assert_int_equal(check->bindings[i].kind, WANTED[i].kind);
        assert_int_equal(check->bindings[i].index, WANTED[i].index);
    }
    assert_int_equal(check->function->role, ROLE_CHECK);
    assert_false(check->is_public);
    assert_non_null(
        catalog_check(lab->catalog, lab_node(lab, "bagged"), lab_function(lab, "pack"), NULL));

    const Check *one = catalog_filter(lab->catalog, lab_node(lab, "small"), fill, NULL);
    const Check *other =
        catalog_filter(lab->catalog, lab_node(lab, "small"), lab_function(lab, "make"), NULL);
    assert_ptr_equal(one->function, other->function);
    assert_int_equal(one->bindings[0].index, 1);
    assert_int_equal(other->bindings[0].index, 0);
}

TEST(a_check_that_does_not_fit_is_explained) {
    static const char *const WRONG[][3] = {
        {"garbage", "fill", "'out_after'"},      {"wide", "fill", "as long, but it is int"},
        {"typo", "make", "only take: n, input"}, {"boxed", "make", "as Box *, but it is int **"},
        {"boxed", "drop", "returns nothing"},    {"small", "fill", "but small returns"},
        {"al", "fill", "unknown check"},
    };
    Lab *lab = *state;
    const Function *fill = shaped(lab, "fill", "out: 'out [n]'");
    GError *error = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(WRONG); i++) {
        const Function *target = lab_function(lab, WRONG[i][1]);
        assert_null(catalog_check(lab->catalog, lab_node(lab, WRONG[i][0]), target, &error));
        assert_contains(error_text(&error), WRONG[i][2]);
    }
    assert_null(catalog_filter(lab->catalog, lab_node(lab, "late"), fill, &error));
    assert_contains(error_text(&error), "has a parameter 'result'");
    assert_null(catalog_filter(lab->catalog, lab_node(lab, "wide"), fill, &error));
    assert_contains(error_text(&error), "a filter returns bool");
}

TEST(a_generator_emits_the_parameters_that_go_in) {
    Lab *lab = *state;
    const Function *drop = shaped(lab, "drop", "grid: 'out [n][n]'");
    const Node *sizes = lab_node(lab, "sizes");
    const Function *generator = catalog_generator(lab->catalog, sizes, drop, NULL);
    assert_ptr_equal(generator->target, drop);
    assert_false(generator->emits_input);
    assert_ptr_equal(catalog_generator(lab->catalog, sizes, drop, NULL), generator);
    assert_ptr_not_equal(catalog_generator(lab->catalog, sizes, lab_function(lab, "make"), NULL),
                         generator);
    assert_true(catalog_generator(lab->catalog, lab_node(lab, "typed"), drop, NULL)->emits_input);
    GError *error = NULL;
    assert_null(catalog_generator(lab->catalog, sizes, lab_function(lab, "pack"), &error));
    assert_contains(error_text(&error), "void (*emit)(Bag, const char *input)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_and_modes_are_read),
        cmocka_unit_test(characters_are_strings_unless_they_have_a_length),
        cmocka_unit_test(fields_have_shapes),
        cmocka_unit_test(a_releaser_gets_the_result_and_namesakes),
        cmocka_unit_test(a_wrong_shape_is_explained),
        cmocka_unit_test(a_check_is_bound_by_names),
        cmocka_unit_test(a_check_that_does_not_fit_is_explained),
        cmocka_unit_test(a_generator_emits_the_parameters_that_go_in),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
