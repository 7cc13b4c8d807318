#include "support/made_types.h"
#include "support/test.h"
#include "sweep/generate.h"
#include "value/extent.h"
#include "value/show.h"

#define IN(name, type)                                                                             \
    { name, type, .mode = PARAM_IN }
#define TAKING(...)                                                                                \
    (&(Function){.name = "f",                                                                      \
                 .result = &AN_INT,                                                                \
                 .params = (Param[]){__VA_ARGS__},                                                 \
                 .param_count = sizeof((Param[]){__VA_ARGS__}) / sizeof(Param)})
#define A_LIST TAKING(IN("list", counted_by(&AN_INT, 1)), IN("n", &AN_INT))
#define A_GRID                                                                                     \
    TAKING(IN("grid", counted_by(counted_by(&AN_INT, 2), 1)), IN("rows", &AN_INT),                 \
           IN("cols", &AN_INT))
#define ONE(type) TAKING(IN("a", type))

static const GridStyle PLAIN = {.marks = ""};

static GArray *generate(const GridStyle *grid, const Function *function, const char *group,
                        GError **error) {
    const Node *node = node_from(format("{ %s }", group));
    Value given[MAX_PARAMS] = {0};
    for (size_t i = 0; i < function->param_count; i++) {
        const Node *text = node_get(node_get(node, "given"), function->params[i].name);
        if (text != NULL) {
            given[i] = *value_from(function->params[i].type, text->text.data);
        }
    }
    const Sweep *sweep = sweep_read(test_arena(), grid, function, given, node, error);
    GArray *inputs = sweep != NULL ? sweep_generate(test_arena(), sweep, error) : NULL;
    return inputs != NULL ? arena_own(test_arena(), inputs, (GDestroyNotify)g_array_unref) : NULL;
}

static GArray *inputs_of(const Function *function, const char *group) {
    g_autoptr(GError) error = NULL;
    GArray *inputs = generate(&PLAIN, function, group, &error);
    assert_string_equal(error != NULL ? error->message : "", "");
    return inputs;
}

static const Value *arguments_at(GArray *inputs, guint index) {
    Bytes encoded = g_array_index(inputs, Bytes, index);
    Value list = {0};
    assert_true(value_decode(test_arena(), &encoded, &list));
    return list.items;
}

static const char *show_all(const Function *function, GArray *inputs) {
    g_autoptr(GString) out = g_string_new("");
    for (guint i = 0; i < inputs->len; i++) {
        const Value *args = arguments_at(inputs, i);
        for (size_t p = 0; p < function->param_count; p++) {
            g_string_append(out, p > 0 ? " " : i > 0 ? "; " : "");
            g_string_append(out,
                            element_show(test_arena(), &PLAIN, function->params[p].type, &args[p]));
        }
    }
    return format("%s", out->str);
}

static const char *shown(const Function *function, const char *group) {
    return show_all(function, inputs_of(function, group));
}

static const char *refusal(const Function *function, const char *group) {
    g_autoptr(GError) error = NULL;
    assert_null(generate(&PLAIN, function, group, &error));
    assert_true(g_str_has_prefix(error->message, "spec.yaml:2:"));
    return format("%s", error->message);
}

TEST(single_values_come_plainest_first) {
    assert_string_equal(shown(ONE(&AN_INT), "every: { a: -2..2 }"), "0; 1; -1; 2; -2");
    assert_string_equal(shown(ONE(&AN_INT), "every: { a: [7, 3, x] }"), "7; 3; 120");
    assert_string_equal(shown(ONE(&AN_INT), "every: { a: 7 }"), "7");
    assert_string_equal(shown(ONE(&A_CHAR), "every: { a: a..c }"), "'a'; 'b'; 'c'");
    assert_string_equal(shown(ONE(&A_BOOL), "every: { a: any }"), "false; true");
    assert_string_equal(shown(ONE(&A_COLOUR), "every: { a: any }"), "RED; GREEN");
    assert_string_equal(shown(ONE(&A_DOUBLE), "every: { a: [0.5, .inf] }"), "0.5; inf");
    assert_string_equal(shown(ONE(&A_STRING), "every: { a: [any, '1..2', ''] }"),
                        "\"\"; \"any\"; \"1..2\"");
    assert_string_equal(shown(ONE(pointer_to(&AN_INT)), "every: { a: 1..2 }"), "1; 2");
    assert_string_equal(shown(ONE(pointer_to(&AN_INT)), "every: { a: [4, null] }"), "NULL; 4");
}

TEST(lists_come_shortest_first_with_their_lengths) {
    assert_string_equal(shown(A_LIST, "every: { list: { of: [5, 1], length: 0..2 } }"),
                        "{} 0; {5} 1; {1} 1; {5, 5} 2; {5, 1} 2; {1, 5} 2; {1, 1} 2");
    assert_string_equal(shown(A_LIST, "every: { n: [2, 1], list: { of: n } }"), "{1} 1; {2, 2} 2");
    assert_string_equal(shown(A_LIST, "every: { list: [[1, 2], [3]] }"), "{3} 1; {1, 2} 2");
    assert_string_equal(shown(A_LIST, "given: { n: 2 }, every: { list: { of: 9 } }"), "{9, 9} 2");
    assert_string_equal(shown(ONE(&A_STRING), "every: { a: { of: [a, b], length: 0..1 } }"),
                        "\"\"; \"a\"; \"b\"");
}

TEST(a_bound_may_name_what_came_before) {
    const Function *pick =
        TAKING(IN("list", counted_by(&AN_INT, 1)), IN("n", &AN_INT), IN("i", &A_SIZE),
               {"out", counted_by(&AN_INT, 1), .mode = PARAM_OUT});
    const char *wanted = "{7} 1 0 (anything); {7, 7} 2 0 (anything); {7, 7} 2 1 (anything)";
    assert_string_equal(shown(pick, "every: { list: { of: 7, length: 0..2 }, i: 0..n-1 }"), wanted);
    assert_string_equal(shown(pick, "every: { list: { of: 7, length: 0..2 }, i: n-2..length - 1 }"),
                        wanted);
    assert_string_equal(shown(pick, "given: { list: '[4]' }, every: { i: n..n+1 }"),
                        "{4} 1 1 (anything); {4} 1 2 (anything)");
}

TEST(a_length_may_be_behind_a_pointer) {
    const Function *f = TAKING(IN("list", counted_by(&AN_INT, 1)), IN("n", pointer_to(&AN_INT)));
    GArray *inputs = inputs_of(f, "every: { list: { of: 1, length: 2 } }");
    assert_string_equal(show_all(f, inputs), "{1, 1} 2");
    assert_int_equal(arguments_at(inputs, 0)[1].kind, VALUE_LIST);
}

TEST(grids_are_rectangles) {
    assert_string_equal(shown(A_GRID, "every: { grid: { of: 0, rows: 1..2, cols: [3, 1] } }"),
                        "{{0}} 1 1; {{0}, {0}} 2 1; {{0, 0, 0}} 1 3; {{0, 0, 0}, {0, 0, 0}} 2 3");
    assert_string_equal(shown(A_GRID, "every: { grid: { of: 0, size: 0..2 } }"),
                        "{} 0 0; {{0}} 1 1; {{0, 0}, {0, 0}} 2 2");
    assert_string_equal(shown(A_GRID, "every: { grid: { of: 0, rows: 0, cols: 4 } }"), "{} 0 4");
    assert_string_equal(
        shown(A_GRID, "every: { grid: { of: { of: 0, length: 1..2 }, length: 2 } }"),
        "{{0}, {0}} 2 1; {{0, 0}, {0, 0}} 2 2");
    GArray *turned = generate(&(GridStyle){.columns_first = true}, A_GRID,
                              "every: { grid: { of: 0, rows: 1, cols: 2 } }", NULL);
    assert_string_equal(show_all(A_GRID, turned), "{{0}, {0}} 2 1");
}

TEST(every_grid_comes_once_and_emptier_ones_first) {
    GArray *inputs =
        inputs_of(ONE(array_of(array_of(&A_CHAR, 3), 3)), "every: { a: { of: [a, b, c] } }");
    assert_int_equal(inputs->len, 19683);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    int fewest = 0;
    for (guint i = 0; i < inputs->len; i++) {
        const Value *rows = arguments_at(inputs, i)->items;
        int code = 0;
        int filled = 0;
        for (size_t square = 0; square < 9; square++) {
            int digit = (int)rows[square / 3].items[square % 3].integer - 'a';
            code = code * 3 + digit;
            filled += digit != 0 ? 1 : 0;
        }
        assert_true(g_hash_table_add(seen, GINT_TO_POINTER(code)));
        assert_true(filled >= fewest);
        fewest = filled;
    }
}

TEST(structs_and_linked_lists) {
    assert_string_equal(shown(ONE(pointer_to(&A_POINT)), "every: { a: { y: 0.5, x: 0..1 } }"),
                        "{.x = 0, .y = 0.5}; {.x = 1, .y = 0.5}");
    assert_string_equal(shown(ONE(&AN_INT_CHAIN), "every: { a: { of: [1, 2], length: [0, 2] } }"),
                        "NULL; 1 -> 1 -> NULL; 1 -> 2 -> NULL; 2 -> 1 -> NULL; 2 -> 2 -> NULL");
    assert_string_equal(shown(TAKING(IN("n", &AN_INT), IN("a", &A_PAIR_CHAIN)),
                              "every: { n: 4, a: { of: { key: k, count: n+1 }, length: 1 } }"),
                        "4 {.key = 'k', .count = 5} -> NULL");
    Field fields[] = {{"items", counted_by(&AN_INT, 1), 0, 0}, {"count", &AN_INT, 8, 0}};
    Type bag = {.kind = TYPE_STRUCT, .name = "Bag", .fields = fields, .field_count = 2};
    assert_string_equal(shown(ONE(&bag), "every: { a: { items: { of: 3, length: 0..1 } } }"),
                        "{.items = {}, .count = 0}; {.items = {3}, .count = 1}");
}

TEST(a_sample_is_the_same_everywhere) {
    const char *first = shown(ONE(&AN_INT), "sample: { a: 0..999 }, size: 4");
    assert_string_equal(first, "409; 480; 534; 764");
    assert_string_not_equal(first, shown(ONE(&AN_INT), "sample: { a: 0..999 }, size: 4, seed: 2"));
    assert_int_equal(
        inputs_of(ONE(&A_LONG), "sample: { a: -9223372036854775808..9223372036854775807 }")->len,
        100);
}

TEST(a_sample_repeats_no_input) {
    assert_string_equal(shown(ONE(&AN_INT), "sample: { a: 1..3 }"), "1; 2; 3");
}

TEST(samples_keep_to_their_description) {
    const Function *f =
        TAKING(IN("list", counted_by(&A_FLOAT, 1)), IN("n", &AN_INT), IN("i", &AN_INT));
    for (int seed = 0; seed < 20; seed++) {
        GArray *inputs = inputs_of(
            f,
            format("sample: { list: { of: -0.5..2, length: 0..9 }, i: 0..n-1 }, seed: %d", seed));
        assert_int_equal(inputs->len, 100);
        for (guint i = 0; i < inputs->len; i++) {
            const Value *args = arguments_at(inputs, i);
            assert_int_equal(args[0].count, args[1].integer);
            assert_in_range(args[2].integer, 0, args[1].integer - 1);
            double first = args[0].items[0].real;
            assert_true(first >= -0.5 && first <= 2 && first == (float)first);
            assert_true(i == 0 || arguments_at(inputs, i - 1)[0].count <= args[0].count);
        }
    }
}

TEST(sweeps_past_the_limits_are_refused) {
    const char *too_many = "more than 1000000 cases";
    assert_contains(refusal(A_GRID, "every: { grid: { of: [0, 1, 2], size: 1..40 } }"), too_many);
    assert_contains(refusal(A_LIST, "every: { list: { of: 0..1, length: 5000 } }"), too_many);
    assert_contains(refusal(ONE(&AN_INT), "every: { a: 0..2000000000 }"), too_many);
    assert_contains(refusal(A_LIST, "every: { list: { of: 0, length: 0..900000 } }"), "256 MB");
    assert_contains(refusal(A_LIST, "sample: { list: { of: 0..9, length: 9000 } }, size: 900000"),
                    "256 MB");
    assert_contains(refusal(A_LIST, "sample: { list: { of: 0, length: 2000000000 } }"),
                    "a size must be from 0 to");
    assert_contains(refusal(A_GRID, "every: { grid: { of: 0, size: 100000 } }"), "at most 4000000");
    assert_contains(refusal(ONE(&AN_INT), "sample: { a: 0..9 }, size: 1000001"), "1000000");
    assert_contains(refusal(ONE(&AN_INT_CHAIN), "every: { a: { of: 0, length: 100001 } }"),
                    "100000");
}

TEST(mistakes_in_a_value_are_named) {
    assert_contains(refusal(ONE(&AN_INT), "every: { a: [] }"), "cannot be empty");
    assert_contains(refusal(ONE(&AN_INT), "every: { a: 3..1 }"), "the range 3..1 is empty");
    assert_contains(refusal(ONE(&AN_INT), "every: { a: any }"), "a bool or an enum");
    assert_contains(refusal(ONE(&A_BYTE), "every: { a: 0..256 }"), "256");
    assert_contains(refusal(ONE(&A_SIZE), "sample: { a: 0..0xffffffffffffffff }"),
                    "cannot go past");
    assert_contains(refusal(ONE(&A_DOUBLE), "every: { a: 0..1 }"), "use 'sample'");
    assert_contains(refusal(ONE(&A_DOUBLE), "sample: { a: 2..1 }"), "empty or endless");
    assert_contains(refusal(ONE(&A_STRING), "every: { a: { of: 0x00, length: 1 } }"), "NUL");
    Type name = *array_of(&A_CHAR, 4);
    name.is_string = true;
    assert_contains(refusal(ONE(&name), "every: { a: { of: x, length: 4 } }"), "does not fit in 4");
}

TEST(mistakes_in_a_description_are_named) {
    assert_contains(refusal(A_LIST, "every: [1]"), "expected a map");
    assert_contains(refusal(A_LIST, "every: { lsit: 1 }"), "'list'");
    assert_contains(refusal(A_LIST, "every: { n: 1 }"), "nothing says what 'list' may be");
    assert_contains(refusal(A_LIST, "every: { list: { of: 1 } }"), "add 'length'");
    assert_contains(refusal(A_LIST, "every: { list: { length: 1 } }"), "add 'of'");
    assert_contains(refusal(A_LIST, "every: { list: { of: 1, length: 1 }, n: 1 }"),
                    "already fixed");
    assert_contains(refusal(A_LIST, "every: { list: { of: 1, length: 0..n } }"), "no value yet");
    assert_contains(refusal(A_LIST, "every: { list: { of: 1, length: -1 } }"), "not -1");
    assert_contains(refusal(A_LIST, "every: { n: 2, list: { of: 1, length: 3 } }"), "this size 2");
    assert_contains(refusal(A_LIST, "every: { n: 1, list: { of: n..0 } }"), "has no cases");
    assert_contains(refusal(A_LIST, "every: { n: 1, list: [[1, 2]] }"), "2 elements");
    assert_contains(refusal(A_GRID, "every: { grid: { of: 1, rows: 1 } }"), "add 'cols'");
    assert_contains(refusal(A_GRID, "every: { grid: { of: 1, rows: 1, size: 1 } }"), "not both");
}

TEST(a_programs_arguments_may_be_any_number) {
    Type words = *pointer_to(&A_STRING);
    words.length = (Extent)UNTIL_NULL;
    assert_string_equal(shown(ONE(&words), "every: { a: { of: [-v], length: 0..1 } }"),
                        "{}; {\"-v\"}");
    assert_contains(refusal(ONE(&words), "every: { a: { of: [-v] } }"), "add 'length'");
}

TEST(a_flat_grid_needs_both_of_its_sizes_first) {
    Type flat = *counted_by(&AN_INT, 1);
    flat.length = (Extent){true, 2, .factors = {1, 2}};
    const Function *f = TAKING(IN("a", &flat), IN("w", &AN_INT), IN("h", &AN_INT));
    assert_string_equal(shown(f, "every: { w: 2, h: 1..2, a: { of: 0 } }"),
                        "{0, 0} 2 1; {0, 0, 0, 0} 2 2");
    assert_contains(refusal(f, "every: { w: 2, a: { of: 0 }, h: 1 }"), "depends on 'h'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(single_values_come_plainest_first),
        cmocka_unit_test(lists_come_shortest_first_with_their_lengths),
        cmocka_unit_test(a_bound_may_name_what_came_before),
        cmocka_unit_test(a_length_may_be_behind_a_pointer),
        cmocka_unit_test(grids_are_rectangles),
        cmocka_unit_test(every_grid_comes_once_and_emptier_ones_first),
        cmocka_unit_test(structs_and_linked_lists),
        cmocka_unit_test(a_sample_is_the_same_everywhere),
        cmocka_unit_test(a_sample_repeats_no_input),
        cmocka_unit_test(samples_keep_to_their_description),
        cmocka_unit_test(sweeps_past_the_limits_are_refused),
        cmocka_unit_test(mistakes_in_a_value_are_named),
        cmocka_unit_test(mistakes_in_a_description_are_named),
        cmocka_unit_test(a_programs_arguments_may_be_any_number),
        cmocka_unit_test(a_flat_grid_needs_both_of_its_sizes_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
