/* Values as a spec writes them, and whether a value conforms to its type. */
#include "literal/literal.h"
#include "support/catalog.h"
#include "value/conform.h"

#include <inttypes.h>

#define FUNCTIONS(END)                                                                             \
    "void scalars(int i, unsigned char byte, uint64_t big, int64_t wide, char c, bool b, Mark m,"  \
    "             float f, void *handle, int *one, char *text)" END                                \
    "void grids(int **ints, char (*chars)[3], double **reals, int rows, int cols)" END             \
    "void records(Bag bag, Node *list, Node **head, Tree *tree)" END                               \
    "void flat(int *cells, int *square, char *buffer, int *tail, int a, int b, int n, int size,"   \
    "          unsigned char few)" END "int *fill(int *out, int n, size_t *count)" END             \
    "void shrink(int *list, int *count)" END

static const char HEADER[] =
    "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n"
    "typedef enum { NONE, CROSS = 'x' } Mark;\n"
    "typedef struct { char tag[4]; int *items; size_t count; int few[2]; int used; } Bag;\n"
    "typedef struct node { struct node *next; int value; } Node;\n"
    "typedef struct tree { struct tree *left, *right; } Tree;\n" FUNCTIONS(";\n");

static const char SPEC[] =
    "functions:\n"
    "  grids: { ints: '[rows][cols]', chars: '[rows]', reals: '[rows][cols]' }\n"
    "  flat: { cells: '[a*b]', square: '[n*n]', buffer: 'inout string [size]', tail: '[few+1]' }\n"
    "  fill: { out: 'out [n] filled [count]', count: inout, returns: '[count]' }\n"
    "  shrink: { list: 'inout [count] filled [count]', count: inout }\n"
    "structs: { Bag: { items: '[count]', few: 'filled [used]' } }\n";

static int set_up(void **state) {
    *state = lab_build(arena_new(), (LabSources){.header = HEADER, .source = FUNCTIONS("{}\n")});
    return *lab_load(*state, SPEC) != '\0';
}

static int tear_down(void **state) {
    arena_free(((Lab *)*state)->assignment.arena);
    return 0;
}

static const char *dump(const Value *value) {
    const char *items = "";
    switch (value->kind) {
    case VALUE_INT:
        return format("%" PRId64, value->integer);
    case VALUE_FLOAT:
        return format("%.9g", value->real);
    case VALUE_STRING:
        return format("'%.*s'", (int)value->count, value->bytes);
    case VALUE_LIST:
        for (size_t i = 0; i < value->count; i++) {
            items = format("%s%s%s", items, i > 0 ? " " : "", dump(&value->items[i]));
        }
        return format("(%s)", items);
    case VALUE_LINK:
        return format("(%s)",
                      dump(&(Value){VALUE_LIST, .count = value->count, .items = value->items}));
    default:
        return value->kind == VALUE_NULL ? "null" : "?";
    }
}

/* The arguments that a map gives, or the error. */
static const char *read_args(Lab *lab, const char *name, const char *yaml, bool infer) {
    const Function *function = lab_function(lab, name);
    const Node *map = lab_node(lab, format("{ %s }", yaml));
    Arena *arena = lab->assignment.arena;
    Value args[MAX_PARAMS] = {0};
    const Value *last = NULL;
    GError *error = NULL;
    for (size_t i = 0; i < function->param_count; i++) {
        const Param *param = &function->params[i];
        const Node *node = node_get(map, param->name);
        if (node == NULL) {
            continue;
        }
        if (!literal_read(arena, &lab->assignment.grid, param->type, node, &args[i], &error)) {
            return error_text(&error);
        }
        last = &args[i];
        assert_true(infer || value_conforms(param->type, last, &(Scope){function, .args = args}));
    }
    if (infer && !literal_infer_lengths(arena, function, args, map, &error)) {
        return error_text(&error);
    }
    Value all = value_list(args, function->param_count);
    return dump(infer || last == NULL ? &all : last);
}

/* What is wanted is a value, or after "!" a part of the error. */
static void assert_table(Lab *lab, const char *name, bool infer, const char *const *pairs) {
    for (; *pairs != NULL; pairs += 2) {
        const char *got = read_args(lab, name, pairs[0], infer);
        if (*pairs[1] == '!') {
            assert_contains(got, pairs[1] + 1);
        } else {
            assert_string_equal(got, pairs[1]);
        }
    }
}

/* clang-format off */
TEST(scalars_are_read_within_their_range) {
    assert_table(*state, "scalars", false, LIST(
        "i: -2147483648", "-2147483648",   "i: 2147483648", "!(-2147483648 to 2147483647)",
        "i: 0x2a", "42",                   "i: 010", "10",
        "i: '7'", "7",                     "i: '-'", "45",
        "i: 1.5", "!a whole number",       "i: 0x", "!a whole number",
        "i: --1", "!a whole number",       "i: [1]", "!not a list",
        "byte: 255", "255",                "byte: -1", "!(0 to 255)",
        "big: 18446744073709551615", "-1", "big: 18446744073709551616", "!out of range",
        "wide: -9223372036854775808", "-9223372036854775808",
        "wide: 9223372036854775808", "!out of range",
        "c: 7", "55",                      "c: 07", "7",
        "c: ~", "126",                     "c: é", "!one ASCII character",
        "c: 256", "!out of range",         "c: 255", CHAR_MIN < 0 ? "-1" : "255",
        "b: 'Yes'", "1",                   "b: 0", "0",
        "b: maybe", "!1:6",                "m: CROSS", "120",
        "m: x", "120",                     "m: 3", "3",
        "m: CROS", "!'CROSS'",             "f: 0.1", "0.100000001",
        "f: 1e39", "!out of range",        "f: -.inf", "-inf",
        "f: .nan", "nan",                  "f: fast", "!1:6",
        "handle: NULL", "null",            "handle: 1", "!is a handle",
        "one: 5", "(5)",                   "one: [1, 2]", "!give it a shape",
        "text: 'null'", "'null'",          "text: null", "null",
        "text: [a]", "!expected a string", "text: \"a\\0\"", "!NUL"));
}

TEST(pictures_are_read_by_words_or_by_characters) {
    assert_table(*state, "grids", false, LIST(
        "ints: '1 -2 / 30 4'", "((1 -2) (30 4))",  "ints: 'x-/-1'", "((120 45) (45 1))",
        "ints: \"01\\r\\n10\\r\\n\"", "((0 1) (1 0))", "ints: '5 / 10'", "((5) (10))",
        "ints: [[1], [2]]", "((1) (2))",           "ints: ''", "()",
        "ints: '1 2 / 3'", "!row 2 of this",       "ints: [1]", "!expected a list",
        "reals: '1.5/2.5'", "((1.5) (2.5))",       "chars: [abc]", "((97 98 99))",
        "chars: 'ab/cd'", "!expected 3 elements"));
}

TEST(structs_and_linked_lists_are_read) {
    assert_table(*state, "records", false, LIST(
        "bag: { tag: abc, items: [4, 5], few: [6] }", "('abc' (4 5) 2 (6) 1)",
        "bag: { tag: '', items: null, few: [] }", "('' null 0 () 0)",
        "bag: { tag: abcd }", "!room for 5",
        "bag: { tag: a, items: [1], count: 2, few: [] }", "!count, which is 2",
        "bag: { tag: a, items: [], few: [1], used: 2 }", "!used, which is 2",
        "bag: { few: [1, 2, 3] }", "!expected 2 elements",
        "bag: { items: [], few: [] }", "!lacks its 'tag'",
        "bag: { tga: a }", "!tga",                 "bag: [1]", "!{ tag: ... }",
        "list: [1, { value: 2 }]", "((((null 2)) 1))",
        "list: { value: 1, next: null }", "((null 1))",
        "list: []", "null",                        "head: []", "(null)",
        "tree: { left: null, right: { left: null, right: null } }", "((null ((null null))))"));
}

TEST(lengths_are_inferred_and_checked) {
    assert_table(*state, "grids", true, LIST(
        "ints: '1 2 3 / 4 5 6'", "(((1 2 3) (4 5 6)) ? ? 2 3)",
        "ints: []", "(() ? ? 0 0)",                "ints: null, rows: 4", "(null ? ? 4 0)",
        "ints: [[1], [2, 3]]", "!'ints' has 2 elements where its shape says cols, which is 1"));
    assert_table(*state, "flat", true, LIST(
        "cells: [1, 2], b: 2", "((1 2) ? ? ? 1 2 ? ? ?)",
        "cells: [1, 2]", "((1 2) ? ? ? ? ? ? ? ?)",
        "cells: [1, 2, 3], a: 2", "!a*b, which is 2",
        "square: [1, 2, 3, 4], buffer: hi, tail: [9]", "(? (1 2 3 4) 'hi' (9) ? ? 2 3 0)",
        "buffer: hi, size: 2", "!room for 3",      "tail: []", "!few+1, which is 1"));
    assert_table(*state, "shrink", true, LIST("list: [4, 5]", "((4 5) (2))"));
}
/* clang-format on */

TEST(pictures_follow_the_grid_style) {
    Lab *lab = *state;
    lab->assignment.grid = (GridStyle){true, true, true, "", '.'};
    assert_string_equal(read_args(lab, "grids", "ints: '1 2 3 / 4 5 .'", false),
                        "((4 1) (5 2) (32 3))");
    assert_string_equal(read_args(lab, "grids", "ints: \" 1 |  \\n---+---\\n   | 4\"", false),
                        "((32 1) (4 32))");
    lab->assignment.grid = (GridStyle){.marks = ""};
}

TEST(a_linked_list_has_a_limit) {
    g_autoptr(GString) list = g_string_new("list: [0");
    for (int i = 0; i < MAX_NODES; i++) {
        g_string_append(list, ",1");
    }
    assert_contains(read_args(*state, "records", format("%s]", list->str), false),
                    "at most 100000");
}

#define ITEMS(...)                                                                                 \
    value_list((Value[]){__VA_ARGS__}, sizeof((Value[]){__VA_ARGS__}) / sizeof(Value))

static bool conforms(Lab *lab, const char *name, size_t param, Value value) {
    const Function *function = lab_function(lab, name);
    Value args[MAX_PARAMS] = {0};
    return value_conforms(function->params[param].type, &value, &(Scope){function, .args = args});
}

TEST(a_value_of_the_wrong_kind_or_range_does_not_conform) {
    for (size_t i = 0; i < lab_function(*state, "scalars")->param_count; i++) {
        assert_false(conforms(*state, "scalars", i, (Value){0}));
        assert_false(conforms(*state, "scalars", i, value_list(NULL, 0)));
    }
    assert_false(conforms(*state, "scalars", 0, value_int(INT64_C(1) << 31)));
    assert_false(conforms(*state, "scalars", 1, value_int(-1)));
    assert_true(conforms(*state, "scalars", 5, value_int(190)));
    assert_false(conforms(*state, "scalars", 7, (Value){VALUE_FLOAT, .real = 0.1}));
    assert_false(conforms(*state, "scalars", 10, value_string((Bytes){"a\0b", 3})));

    Value none = value_list(NULL, 0);
    Value tag = value_string(bytes_of("abc"));
    Value zero = value_int(0);
    assert_true(conforms(*state, "records", 0, ITEMS(tag, none, zero, none, zero)));
    assert_false(conforms(*state, "records", 0, ITEMS(tag, none, value_int(-1), none, zero)));
    assert_false(conforms(*state, "records", 0, ITEMS(tag, none, zero, none)));
    tag = value_string(bytes_of("abcd"));
    assert_false(conforms(*state, "records", 0, ITEMS(tag, none, zero, none, zero)));
}

TEST(lengths_after_a_call_follow_what_it_left) {
    const Function *fill = lab_function(*state, "fill");
    Value one = ITEMS(value_int(7));
    Value two = ITEMS(value_int(7), value_int(8));
    Value args[] = {{0}, value_int(1), ITEMS(value_int(2))};
    Value parts[PART_PARAMS + 3] = {0};
    Scope scope = {fill, args, .parts = parts};
    assert_true(value_conforms(fill->result, &two, &scope));
    assert_false(value_conforms(fill->params[0].type, &two, &scope));
    parts[PART_PARAMS + 2] = ITEMS(value_int(1));
    assert_false(value_conforms(fill->result, &two, &scope));
    assert_true(value_conforms(fill->params[0].type, &one, &scope));

    Value items[] = {value_int(0), value_int(0), one};
    Value alias = {VALUE_ALIAS, .count = ALIAS_ITEMS, .items = items};
    assert_true(value_conforms(fill->result, &alias, &scope));
    items[ALIAS_CONTENT] = two;
    assert_false(value_conforms(fill->result, &alias, &scope));
    items[ALIAS_CONTENT] = (Value){0};
    for (int param = -1; param <= 3; param++) {
        items[ALIAS_PARAM] = value_int(param);
        assert_int_equal(value_conforms(fill->result, &alias, &scope), param == 0 || param == 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalars_are_read_within_their_range),
        cmocka_unit_test(pictures_are_read_by_words_or_by_characters),
        cmocka_unit_test(structs_and_linked_lists_are_read),
        cmocka_unit_test(lengths_are_inferred_and_checked),
        cmocka_unit_test(pictures_follow_the_grid_style),
        cmocka_unit_test(a_linked_list_has_a_limit),
        cmocka_unit_test(a_value_of_the_wrong_kind_or_range_does_not_conform),
        cmocka_unit_test(lengths_after_a_call_follow_what_it_left),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
