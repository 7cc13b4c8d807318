#include "support/made_types.h"
#include "support/test.h"
#include "value/compare.h"

#include <math.h>

#define WITH(...) (&(Comparison){__VA_ARGS__})
#define USUAL WITH(.tolerance = -1)
#define UNORDERED WITH(.any_order = true, .tolerance = -1)

/* "same", "different", or the sentence. */
static const char *judge_values(const Type *type, const Value *expected, const Value *actual,
                                const Comparison *comparison) {
    if (values_match(type, expected, actual, comparison)) {
        return "same";
    }
    const char *sentence = values_difference(test_arena(), &(GridStyle){.marks = "ab"}, "out", type,
                                             expected, actual, comparison);
    return sentence != NULL ? sentence : "different";
}

static const char *judge(const Type *type, const char *expected, const char *actual,
                         const Comparison *comparison) {
    return judge_values(type, value_from(type, expected), value_from(type, actual), comparison);
}

static const Type *list_of(const Type *element) {
    return counted_by(element, 1);
}

TEST(numbers_match_within_their_tolerance) {
    assert_string_equal(judge(&AN_INT, "100", "101", WITH(.tolerance = 0.5)), "different");
    assert_string_equal(judge(&A_DOUBLE, "0.3", "0.30000000000000004", USUAL), "same");
    assert_string_equal(judge(&A_DOUBLE, "1", "1.000001", USUAL), "different");
    assert_string_equal(judge(&A_FLOAT, "1", "1.000001", USUAL), "same");
    assert_string_equal(judge(&A_DOUBLE, "1e20", "1.0000000001e20", USUAL), "same");
    assert_string_equal(judge(&A_DOUBLE, "-0.5", "0.5", WITH(.tolerance = 0.01)), "different");
    assert_string_equal(judge(&A_DOUBLE, "0.3", "0.31", WITH(.tolerance = 0.01)), "same");
    assert_string_equal(judge(&A_DOUBLE, "0", "-0.0", WITH(.tolerance = 0)), "same");
    assert_string_equal(judge(&A_DOUBLE, "0.3", "0.30000000000000004", WITH(.tolerance = 0)),
                        "different");
}

TEST(nan_and_infinity_match_only_themselves) {
    const char *const numbers[] = {".nan", ".inf", "-.inf", "1e308"};
    for (size_t i = 0; i < 16; i++) {
        assert_string_equal(judge(&A_DOUBLE, numbers[i / 4], numbers[i % 4], WITH(.tolerance = 10)),
                            i / 4 == i % 4 ? "same" : "different");
    }
}

TEST(the_first_difference_is_named_as_in_c) {
    assert_string_equal(judge(list_of(&AN_INT), "[1, 8, 3]", "[1, 7, 4]", USUAL),
                        "out[1] is 7, not 8.");
    assert_string_equal(judge(list_of(&AN_INT), "[1, 2]", "[1]", USUAL),
                        "out has 1 element, not 2.");
    assert_string_equal(judge(list_of(&AN_INT), "[1]", "null", USUAL), "out is NULL, not {1}.");
    assert_string_equal(judge(list_of(&AN_INT), "[1]", "[-1094795586]", USUAL),
                        "out[0] was never set; it should be 1.");
    assert_string_equal(judge(list_of(list_of(&AN_INT)), "[[a], [a]]", "[[a], [b]]", USUAL),
                        "out[1][0] is 'b', not 'a'.");
    assert_string_equal(judge(list_of(&A_POINT), "[{x: 97, y: 1}]", "[{x: 1, y: 1}]", USUAL),
                        "out[0].x is 1, not 97.");
    assert_string_equal(judge(pointer_to(&A_POINT), "{x: 1, y: 2}", "{x: 1, y: 3}", USUAL),
                        "out->y is 3.0, not 2.0.");
    assert_string_equal(judge(pointer_to(&AN_INT), "1", "2", USUAL), "*out is 2, not 1.");
}

TEST(strings_that_look_alike_are_told_apart) {
    assert_string_equal(judge(&A_STRING, "ab", "'ab '", USUAL),
                        "out[2] is a space, not the end of the string.");
    assert_string_equal(judge(&A_STRING, "é", "è", USUAL),
                        "out[0] is 'è' (U+00E8), not 'é' (U+00E9).");
    assert_string_equal(judge(&A_STRING, "Ab", "aB", WITH(.ignore_case = true)), "same");
}

TEST(linked_lists_differ_by_node) {
    assert_string_equal(judge(&AN_INT_CHAIN, "[1, 2]", "[1, 2]", USUAL), "same");
    assert_string_equal(judge(&AN_INT_CHAIN, "[1, 2]", "[1, 3]", USUAL),
                        "out has 3 in node 2 (counting from 1), not 2.");
    assert_string_equal(judge(&AN_INT_CHAIN, "[1, 2]", "[]", USUAL), "out has 0 nodes, not 2.");
    assert_string_equal(judge(&A_PAIR_CHAIN, "[{key: a, count: 1}, {key: b, count: 2}]",
                              "[{key: b, count: 2}, {key: a, count: 1}]", UNORDERED),
                        "same");
}

TEST(any_order_counts_repeats_and_is_only_outermost) {
    assert_string_equal(judge(list_of(&A_STRING), "[a, b, a]", "[b, a, a]", UNORDERED), "same");
    assert_string_equal(judge(list_of(&AN_INT), "[1, 2, 2]", "[1, 1, 2]", UNORDERED),
                        "out may be in any order, but it is missing 2 and has an extra 1.");
    assert_string_equal(judge(list_of(&A_DOUBLE), "[1, 2, 3]", "[3, 5, 2]", UNORDERED),
                        "out may be in any order, but it is missing 1.0 and has an extra 5.0.");
    assert_string_equal(judge(list_of(&AN_INT), "[1, 2]", "[1]", UNORDERED),
                        "out may be in any order, but it is missing 2.");
    assert_string_equal(judge(list_of(&AN_INT), "[1]", "[1, 1]", UNORDERED),
                        "out may be in any order, but it has an extra 1.");
    assert_contains(judge(list_of(list_of(&AN_INT)), "[[1, 2]]", "[[2, 1]]", UNORDERED), "missing");
}

enum { SIDE = 5 };

static bool can_pair(const Value *expected, const Value *actual, size_t from, unsigned used) {
    for (size_t i = 0; from < SIDE && i < SIDE; i++) {
        if ((used & 1U << i) == 0 &&
            fabs(expected[from].items[0].real - actual[i].items[0].real) <= 0.25 &&
            fabs(expected[from].items[1].real - actual[i].items[1].real) <= 0.25 &&
            can_pair(expected, actual, from + 1, used | 1U << i)) {
            return true;
        }
    }
    return from == SIDE;
}

TEST(any_order_with_tolerance_agrees_with_trying_every_order) {
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    const Type *type = list_of(array_of(&A_DOUBLE, 2));
    int matched = 0;
    for (int round = 0; round < 2000; round++) {
        Value numbers[4 * SIDE];
        Value pairs[2 * SIDE];
        for (size_t i = 0; i < 4 * SIDE; i++) {
            numbers[i] = (Value){.kind = VALUE_FLOAT, .real = g_rand_double_range(random, 0, 0.6)};
            pairs[i / 2] = value_list(&numbers[i / 2 * 2], 2);
        }
        Value expected = value_list(pairs, SIDE);
        Value actual = value_list(pairs + SIDE, SIDE);
        bool wanted = can_pair(pairs, pairs + SIDE, 0, 0);
        assert_int_equal(
            values_match(type, &expected, &actual, WITH(.any_order = true, .tolerance = 0.25)),
            wanted);
        matched += wanted ? 1 : 0;
    }
    assert_in_range(matched, 200, 1800);
}

static const Value *alias(int64_t param, int64_t offset, Value content) {
    Value *items = ARENA_NEW(test_arena(), Value, ALIAS_ITEMS + 1);
    items[ALIAS_PARAM] = value_int(param);
    items[ALIAS_OFFSET] = value_int(offset);
    items[ALIAS_CONTENT] = content;
    items[ALIAS_ITEMS] = (Value){.kind = VALUE_ALIAS, .count = ALIAS_ITEMS, .items = items};
    return &items[ALIAS_ITEMS];
}

TEST(an_alias_must_be_the_argument_itself) {
    Value text = value_string(bytes_of("a"));
    Value unset = {0};
    const Value *wanted = alias(0, 2, unset);
    assert_string_equal(judge_values(&A_STRING, wanted, alias(0, 2, text), USUAL), "same");
    assert_string_equal(judge_values(&A_STRING, &text, alias(1, 0, text), USUAL), "same");
    assert_string_equal(judge_values(&A_STRING, &unset, &text, USUAL), "same");
    assert_string_equal(judge_values(&A_STRING, wanted, alias(0, 1, text), USUAL),
                        "out points to element 1 of the argument, not element 2.");
    assert_contains(judge_values(&A_STRING, wanted, alias(1, 2, text), USUAL), "somewhere else");
    assert_contains(judge_values(&A_STRING, wanted, &text, USUAL), "somewhere else");
    assert_string_equal(judge_values(&A_STRING, &text, alias(0, 0, unset), USUAL),
                        "out is (not NULL), not \"a\".");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_match_within_their_tolerance),
        cmocka_unit_test(nan_and_infinity_match_only_themselves),
        cmocka_unit_test(the_first_difference_is_named_as_in_c),
        cmocka_unit_test(strings_that_look_alike_are_told_apart),
        cmocka_unit_test(linked_lists_differ_by_node),
        cmocka_unit_test(any_order_counts_repeats_and_is_only_outermost),
        cmocka_unit_test(any_order_with_tolerance_agrees_with_trying_every_order),
        cmocka_unit_test(an_alias_must_be_the_argument_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
