#include "base/points.h"
#include "base/text.h"
#include "support/test.h"
#include "value/value.h"

TEST(points_are_exact_hundredths) {
    Points points = 0;
    assert_true(points_parse("0.07", &points));
    assert_int_equal(points, 7);
    assert_string_equal(points_text(267).text, "2.67");
    assert_string_equal(points_text(1400).text, "14");
    for (const char **bad = LIST("", "1.234", "nan", "1e2", "0x10", "2 ", "9999999"); *bad; bad++) {
        assert_false(points_parse(*bad, &points));
    }
}

TEST(any_bytes_become_printable) {
    g_autoptr(Arena) arena = arena_new();
    static const char raw[] = "é\0\xff\x1b[0m\r\n\t\xe2\x80\x8b\xef\xbf\xbe";
    assert_string_equal(text_printable(arena, (Bytes){raw, sizeof raw - 1}),
                        "é\\x00\\xff\\x1b[0m\\r\n\t\\xe2\\x80\\x8b\\xef\\xbf\\xbe");
    assert_string_equal(text_one_line(arena, bytes_of("a\nb")), "a\\nb");
    assert_string_equal(text_quoted(arena, bytes_of("\"\\\001a")), "\"\\\"\\\\\\001a\"");
}

TEST(lines_are_found_by_number) {
    assert_true(bytes_equal(text_line(bytes_of("a\r\nbc\r\nd"), 2), bytes_of("bc")));
    assert_true(bytes_equal(text_line(bytes_of("a\nd"), 2), bytes_of("d")));
    assert_int_equal(text_line(bytes_of("a\n"), 2).size, 0);
}

TEST(only_close_words_are_suggested) {
    assert_string_equal(text_nearest("retruns", LIST("stdin", "returns")), "returns");
    assert_null(text_nearest("zebra", LIST("stdin", "returns")));
}

TEST(values_survive_encoding_and_no_prefix_decodes) {
    g_autoptr(Arena) arena = arena_new();
    Value items[] = {value_int(INT64_MIN),
                     value_int(239),
                     value_int(240),
                     value_string(bytes_of("hi")),
                     {.kind = VALUE_FLOAT, .real = -0.5}};
    Value list = value_list(items, G_N_ELEMENTS(items));
    g_autoptr(GString) encoded = g_string_new(NULL);
    value_encode(encoded, &list);
    Value back;
    for (size_t size = 0; size < encoded->len; size++) {
        assert_false(value_decode(arena, &(Bytes){encoded->str, size}, &back));
    }
    assert_true(value_decode(arena, &(Bytes){encoded->str, encoded->len}, &back));
    assert_true(back.items[0].integer == INT64_MIN && back.items[2].integer == 240);
    assert_true(bytes_equal(value_bytes(&back.items[3]), bytes_of("hi")));
    assert_true(back.items[4].real == -0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_are_exact_hundredths),
        cmocka_unit_test(any_bytes_become_printable),
        cmocka_unit_test(lines_are_found_by_number),
        cmocka_unit_test(only_close_words_are_suggested),
        cmocka_unit_test(values_survive_encoding_and_no_prefix_decodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
