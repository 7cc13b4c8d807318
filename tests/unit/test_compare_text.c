#include "base/text.h"
#include "support/made_types.h"
#include "support/test.h"
#include "value/compare.h"
#include "value/scan.h"

#define MODE(mode) (&(Comparison){.text = (mode), .tolerance = -1})
#define WITH(...) (&(Comparison){__VA_ARGS__})

static bool same(const char *expected, const char *actual, const Comparison *comparison) {
    return texts_match(bytes_of(expected), bytes_of(actual), comparison);
}

static const char *told(const char *expected, const char *actual, const Comparison *comparison) {
    assert_false(same(expected, actual, comparison));
    return texts_difference(test_arena(), bytes_of(expected), bytes_of(actual), comparison);
}

TEST(each_mode_forgives_what_it_says) {
    const struct {
        const char *actual;
        bool exact, lines, trimmed, tokens;
    } rows[] = {
        {" a b\n\nc\n", true, true, true, true},
        {" a b \t\n \nc", false, true, true, true},
        {" a b\r\n\r\nc\r\n\r\n", false, true, true, true},
        {"\n \n a b\n\nc\n", false, false, true, true},
        {"a b\n\nc\n", false, false, false, true},
        {" a b\nc\n", false, false, false, true},
        {" ab\n\nc\n", false, false, false, false},
        {" a b\n\nc\nd", false, false, false, false},
        {"", false, false, false, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        assert_int_equal(same(rows[0].actual, rows[i].actual, MODE(TEXT_EXACT)), rows[i].exact);
        assert_int_equal(same(rows[0].actual, rows[i].actual, MODE(TEXT_LINES)), rows[i].lines);
        assert_int_equal(same(rows[0].actual, rows[i].actual, MODE(TEXT_TRIMMED)), rows[i].trimmed);
        assert_int_equal(same(rows[0].actual, rows[i].actual, MODE(TEXT_TOKENS)), rows[i].tokens);
    }
    assert_true(same("\xef\xbb\xbf"
                     "a\r\nb\r\n",
                     "a\nb\n", MODE(TEXT_LINES)));
    assert_true(same("Yes", "yES", WITH(.ignore_case = true, .tolerance = -1)));
    assert_true(texts_match((Bytes){0}, bytes_of("\n"), MODE(TEXT_LINES)));
}

TEST(bytes_are_compared_as_bytes) {
    assert_false(texts_match(bytes_of("a"), (Bytes){"a\0", 2}, MODE(TEXT_TOKENS)));
    assert_contains(
        texts_difference(test_arena(), (Bytes){"a\0b", 3}, (Bytes){"a\0\xff", 3}, MODE(TEXT_LINES)),
        "expected 'b', found the byte \\xff");
}

TEST(numbers_in_text_match_only_with_a_tolerance) {
    const Comparison *near = WITH(.text = TEXT_TOKENS, .tolerance = 0.01);
    assert_false(same("1.0", "1.00", MODE(TEXT_TOKENS)));
    assert_true(same("x=1.0, -0.001 nan 2.", "x=1.004, 0 -nan 2.0.", near));
    assert_true(same("Mean: 2.5\n", "Mean: 2.500000\n", WITH(.tolerance = 0.01)));
    assert_false(same("2.5", "2.50", WITH(.text = TEXT_EXACT, .tolerance = 0.01)));
    const char *const apart[][2] = {{"-0.5", "0.5"},  {"1", "nan"},     {"inf", "1e999"},
                                    {"inf", "-inf"},  {"a100", "a101"}, {"16", "0x10"},
                                    {"1.5kg", "1.5"}, {"nano", "-nano"}};
    for (size_t i = 0; i < G_N_ELEMENTS(apart); i++) {
        assert_false(same(apart[i][0], apart[i][1], near));
    }
    assert_contains(told("a\nis -0.5", "a\nis 0.5", near), "^ this number is not close enough");
}

TEST(whole_numbers_can_be_exact) {
    Comparison exact = {.tolerance = 0.01, .whole_numbers = WHOLE_EXACT};
    assert_true(same("count 5000 mean 2.50", "count 5040 mean 2.50", WITH(.tolerance = 0.01)));
    assert_false(same("count 5000 mean 2.50", "count 5040 mean 2.50", &exact));
    assert_false(same("-5000.", "-5000.1.", &exact));
    assert_false(same("9007199254740993", "9007199254740992", &exact));
    assert_true(same("count 5000 mean 2.50 0", "count 05000 mean 2.51 0.0", &exact));
    exact.any_order = true;
    assert_true(same("500\n501.0", "500.5\n500", &exact));
    assert_false(same("500\n501", "501\n501", &exact));
    Bytes loose = first_loose_number(bytes_of("x500 99 250.0 1e9 -100 7"), 0.01);
    assert_true(bytes_equal(loose, bytes_of("-100")));
}

TEST(zero_has_no_sign_unless_the_text_is_exact) {
    const char *const alike[][2] = {{"0.00", "-0.00"},
                                    {"x=-0.0, -0.0C", "x=0.0, 0.0C"},
                                    {"a   0.00", "a  -0.00"},
                                    {"+0.0e+00", "-0.0e+00"}};
    for (size_t i = 0; i < G_N_ELEMENTS(alike); i++) {
        assert_true(same(alike[i][0], alike[i][1], MODE(TEXT_LINES)));
        assert_true(same(alike[i][1], alike[i][0], MODE(TEXT_TOKENS)));
        assert_false(same(alike[i][0], alike[i][1], MODE(TEXT_EXACT)));
    }
    const char *const apart[][2] = {{"0.01", "-0.01"}, {"0.00", "-0.000"}, {"0", "-0"},
                                    {"10.0", "1-0.0"}, {"0.0", " 0.0"},    {"0.0", "-"}};
    for (size_t i = 0; i < G_N_ELEMENTS(apart); i++) {
        assert_false(same(apart[i][0], apart[i][1], MODE(TEXT_LINES)));
    }
    assert_true(same("0.0\n.5\n", ".5\n-0.0\n", WITH(.any_order = true, .tolerance = -1)));
}

TEST(lines_or_tokens_in_any_order) {
    const Comparison *lines = WITH(.any_order = true, .tolerance = -1);
    assert_true(same("a\nb\na\n", "b \na\na", lines));
    assert_string_equal(told("a\nb\nb\n", "b\nc\na\n", lines),
                        "The lines may come in any order.\n"
                        "This line is missing: \"b\"\n"
                        "This line is extra (line 2): \"c\"");
    const Comparison *near = WITH(.text = TEXT_TOKENS, .any_order = true, .tolerance = 0.1);
    assert_true(same("0.1 0.2 end", "end 0.15 0.05", near));
    assert_contains(told("0.1 0.2", "0.05 0.05", near), "This word is missing: \"0.2\"");
}

TEST(a_pattern_must_match_the_whole) {
    const Comparison *pattern = MODE(TEXT_PATTERN);
    assert_true(same("a|ab\r\n\\d+\r\n", "ab\n12 \n", pattern));
    assert_false(same("a|b", "ab", pattern));
    assert_false(same("a", "a\nb", pattern));
    assert_true(same("[éè]", "é", pattern));
    assert_true(same("a.*", "a\xff\x85", pattern));
    assert_true(texts_match((Bytes){"a\0", 2}, (Bytes){"a\0", 2}, pattern));
    assert_true(same("yes", "YES", WITH(.text = TEXT_PATTERN, .ignore_case = true)));
    assert_contains(told("\\d+", "x", pattern), "regular expression:\n  \\d+");
}

TEST(a_caret_points_at_the_first_difference) {
    assert_string_equal(told("one\nHello, world\n", "one\nHello world\n", MODE(TEXT_LINES)),
                        "The first difference is on line 2:\n"
                        "  expected: \"Hello, world\"\n"
                        "  got:      \"Hello world\"\n"
                        "                  ^ expected ',', found a space");
    assert_string_equal(told("\t漢a\n", "\t漢a \n", MODE(TEXT_EXACT)),
                        "The first difference is on line 1:\n"
                        "  expected: \"\\t漢a\\n\"\n"
                        "  got:      \"\\t漢a \\n\"\n"
                        "                  ^ expected a line break (\\n), found a space");
    assert_contains(told("a", "а", MODE(TEXT_LINES)), "expected 'a', found 'а' (U+0430)");
    assert_contains(told("a\n", "a", MODE(TEXT_EXACT)), "found the end of the text");
    assert_contains(told("a", "\n\nb", MODE(TEXT_TRIMMED)), "on line 3:");
}

TEST(missing_and_extra_lines_are_named) {
    assert_string_equal(told("a\nb\n", "a\n", MODE(TEXT_LINES)),
                        "The text ends too soon. Line 2 of the expected text is missing:\n"
                        "  expected: \"b\"");
    assert_contains(told("a", "", MODE(TEXT_LINES)), "The text is empty.");
    assert_contains(told("a\n", "a\nb\n", MODE(TEXT_LINES)), "on line 2:\n  got:      \"b\"");
}

TEST(a_long_line_is_cut_around_the_place) {
    const char *text =
        told(format("%5000s%5000s", "x", "z"), format("%5000s%5000s", "y", "z"), MODE(TEXT_LINES));
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    assert_true(strlen(text) < 400);
    assert_int_equal(strchr(lines[2], 'y') - lines[2], strchr(lines[3], '^') - lines[3]);
}

static Bytes random_text(GRand *random, char *room, size_t size) {
    static const char ALPHABET[] = "aA1.-  \n\n\r\t\0\x1b\xc3\xa9\xff\\";
    size = (size_t)g_rand_int_range(random, 0, (gint32)size);
    for (size_t i = 0; i < size; i++) {
        room[i] = ALPHABET[g_rand_int_range(random, 0, sizeof ALPHABET - 1)];
    }
    return (Bytes){room, size};
}

TEST(any_two_texts_match_or_are_printably_told_apart) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int i = 0; i < 4000; i++) {
        g_autoptr(Arena) arena = arena_new();
        char first[6];
        char second[6];
        Bytes a = random_text(random, first, sizeof first);
        Bytes b = random_text(random, second, sizeof second);
        Comparison comparison = {(TextMode)(i % 4), i & 4, i & 8, .tolerance = i & 16 ? 0.1 : -1};
        assert_true(texts_match(a, a, &comparison));
        assert_int_equal(texts_match(a, b, MODE(TEXT_EXACT)), bytes_equal(a, b));
        if (!texts_match(a, b, &comparison)) {
            const char *text = texts_difference(arena, a, b, &comparison);
            assert_string_equal(text, text_printable(arena, bytes_of(text)));
            assert_false(g_regex_match_simple("expected (.*), found \\1$", text, 0, 0));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mode_forgives_what_it_says),
        cmocka_unit_test(bytes_are_compared_as_bytes),
        cmocka_unit_test(numbers_in_text_match_only_with_a_tolerance),
        cmocka_unit_test(whole_numbers_can_be_exact),
        cmocka_unit_test(zero_has_no_sign_unless_the_text_is_exact),
        cmocka_unit_test(lines_or_tokens_in_any_order),
        cmocka_unit_test(a_pattern_must_match_the_whole),
        cmocka_unit_test(a_caret_points_at_the_first_difference),
        cmocka_unit_test(missing_and_extra_lines_are_named),
        cmocka_unit_test(a_long_line_is_cut_around_the_place),
        cmocka_unit_test(any_two_texts_match_or_are_printably_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
