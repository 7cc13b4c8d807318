#include "support/made_types.h"
#include "support/test.h"
#include "value/show.h"

static const GridStyle PLAIN = {.marks = ""};
static const GridStyle RULED = {.ruled = true, .marks = "ab-"};
static const GridStyle PLOTTED = {
    .columns_first = true, .bottom_up = true, .marks = "", .blank = '.'};

static const char *in_style(const GridStyle *style, const Type *type, const char *yaml) {
    return value_show(test_arena(), style, type, value_from(type, yaml));
}

static const char *shown(const Type *type, const char *yaml) {
    return in_style(&PLAIN, type, yaml);
}

static const char *shown_value(const Type *type, Value value) {
    return value_show(test_arena(), &PLAIN, type, &value);
}

static const Type *grid_of(const Type *square) {
    return counted_by(counted_by(square, 2), 1);
}

TEST(numbers_and_names) {
    assert_string_equal(shown(&AN_INT, "-7"), "-7");
    assert_string_equal(shown(&A_SIZE, "0xffffffffffffffff"), "18446744073709551615");
    assert_string_equal(shown(&A_BOOL, "yes"), "true");
    assert_string_equal(shown_value(&A_BOOL, value_int(2)), "2");
    assert_string_equal(shown(&A_COLOUR, "5"), "GREEN");
    assert_string_equal(shown_value(&A_COLOUR, value_int(3)), "3");
    assert_string_equal(shown(array_of(&A_CHAR, 5), "[x, \"'\", 0x00, 10, '\\']"),
                        "{'x', '\\'', '\\0', '\\n', '\\\\'}");
    assert_string_equal(shown(array_of(&A_DOUBLE, 6), "[1, -0.5, 0.1, 1e30, -.inf, .nan]"),
                        "{1.0, -0.5, 0.1, 1e+30, -inf, nan}");
    assert_string_equal(shown(&A_FLOAT, "0.1"), "0.1");
}

TEST(a_shown_double_reads_back_exactly) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 500; i++) {
        Value value = {.kind = VALUE_FLOAT, .real = g_rand_double_range(random, -1e6, 1e6)};
        assert_true(g_ascii_strtod(shown_value(&A_DOUBLE, value), NULL) == value.real);
    }
}

TEST(garbage_is_a_question_mark) {
    assert_string_equal(shown(array_of(&AN_INT, 2), "[1, -1094795586]"), "{1, ?}");
    assert_string_equal(shown(&A_SIZE, "0xbebebebebebebebe"), "?");
    assert_string_equal(shown_value(&A_CHAR, value_int((char)0xBE)), "?");
    assert_string_equal(shown(&A_BYTE, "190"), "190");
    Value real = {.kind = VALUE_FLOAT};
    memset(&real.real, 0xBE, sizeof real.real);
    assert_string_equal(shown_value(&A_DOUBLE, real), "?");
}

TEST(strings_structs_and_pointers) {
    assert_string_equal(shown(&A_STRING, "\"a\\\"\\e\\n\""), "\"a\\\"\\x1b\\n\"");
    assert_string_equal(shown(&A_STRING, "null"), "NULL");
    assert_string_equal(shown(pointer_to(&A_POINT), "{ x: 1, y: 2 }"), "{.x = 1, .y = 2.0}");
    assert_string_equal(shown(&AN_INT_CHAIN, "[1, 2]"), "1 -> 2 -> NULL");
    assert_string_equal(shown(&A_PAIR_CHAIN, "[{ key: a, count: 2 }]"),
                        "{.key = 'a', .count = 2} -> NULL");
    Value alias[ALIAS_ITEMS] = {value_int(0), value_int(0), value_string(bytes_of("s"))};
    Value value = {.kind = VALUE_ALIAS, .count = ALIAS_ITEMS, .items = alias};
    assert_string_equal(shown_value(&A_STRING, value), "\"s\"");
    alias[ALIAS_CONTENT] = (Value){0};
    assert_string_equal(shown_value(&A_STRING, value), "(not NULL)");
}

TEST(marks_are_for_elements) {
    assert_string_equal(in_style(&RULED, array_of(&AN_INT, 3), "[a, '-', 1]"), "{'a', '-', 1}");
    assert_string_equal(in_style(&RULED, &AN_INT, "97"), "97");
}

TEST(grids_are_drawn_in_the_assignments_style) {
    assert_string_equal(in_style(&RULED, grid_of(&AN_INT), "'aba/b-a'"), "  a  |  b  |  a\n"
                                                                         "-----+-----+-----\n"
                                                                         "  b  |  -  |  a");
    assert_string_equal(in_style(&PLOTTED, grid_of(&A_CHAR), "['a  ', 'bb ']"), ". .\n. b\na b");
}

TEST(odd_squares_line_up_and_cannot_be_mistaken) {
    assert_string_equal(in_style(&RULED, grid_of(&AN_INT), "[[a, -10], [-1094795586, 7]]"),
                        "    a  |  -10\n"
                        "-------+-------\n"
                        "    ?  |    7");
    assert_string_equal(in_style(&PLOTTED, grid_of(&A_CHAR), "[['.', ' '], ['?', 0x01]]"),
                        "     . '\\x01'\n"
                        "   '.'    '?'");
    assert_string_equal(shown(grid_of(&A_CHAR), "[[' ']]"), "' '");
}

TEST(a_grid_with_nothing_to_draw_is_still_seen) {
    assert_string_equal(shown(grid_of(&AN_INT), "[]"), "{}");
    assert_string_equal(shown(grid_of(&AN_INT), "[[], []]"), "{{}, {}}");
    Value rows[] = {*value_from(array_of(&AN_INT, 1), "[1]"), {.kind = VALUE_NULL}};
    assert_string_equal(shown_value(grid_of(&AN_INT), value_list(rows, 2)), "{{1}, NULL}");
}

TEST(long_values_are_cut) {
    enum { COUNT = 1000 };
    Value numbers[COUNT];
    Value rows[COUNT];
    g_autoptr(GString) nodes = g_string_new("1");
    g_autoptr(GString) accents = g_string_new("a");
    for (size_t i = 0; i < COUNT; i++) {
        numbers[i] = value_int(1);
        rows[i] = value_list(numbers, COUNT);
        g_string_append(nodes, ", 1");
        g_string_append(accents, "é");
    }
    assert_contains(shown_value(array_of(&AN_INT, COUNT), rows[0]), "1, ... 920 more}");
    assert_contains(shown_value(grid_of(&AN_INT), value_list(rows, COUNT)),
                    "1 1\n(the top left of 1000 by 1000)");
    assert_true(g_str_has_suffix(shown(&AN_INT_CHAIN, format("[%s]", nodes->str)), "1 -> ..."));
    assert_contains(shown(&A_STRING, accents->str), "é\"... (2001 bytes in all)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_and_names),
        cmocka_unit_test(a_shown_double_reads_back_exactly),
        cmocka_unit_test(garbage_is_a_question_mark),
        cmocka_unit_test(strings_structs_and_pointers),
        cmocka_unit_test(marks_are_for_elements),
        cmocka_unit_test(grids_are_drawn_in_the_assignments_style),
        cmocka_unit_test(odd_squares_line_up_and_cannot_be_mistaken),
        cmocka_unit_test(a_grid_with_nothing_to_draw_is_still_seen),
        cmocka_unit_test(long_values_are_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
