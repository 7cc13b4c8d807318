#include "base/error.h"
#include "support/test.h"
#include "yaml/yaml.h"

#include <math.h>

static const Node *parse(Arena *arena, const char *text) {
    const Node *root = yaml_parse(arena, "f", bytes_of(text), NULL);
    assert_non_null(root);
    return root;
}

static const char *message_of(GError **error) {
    assert_non_null(*error);
    assert_int_equal(error_status(*error), STATUS_USAGE);
    const char *message = format("%s", (*error)->message);
    g_clear_error(error);
    return message;
}

static const char *refusal(const char *text) {
    g_autoptr(Arena) arena = arena_new();
    GError *error = NULL;
    assert_null(yaml_parse(arena, "f", bytes_of(text), &error));
    return message_of(&error);
}

TEST(nodes_know_their_place_and_quoting) {
    g_autoptr(Arena) arena = arena_new();
    const Node *list = node_get(parse(arena, "x: 1\na: [null, 'null', !!str ~, \"a\\0b\"]"), "a");
    assert_int_equal(list->count, 4);
    assert_int_equal(list->items[1]->line, 2);
    assert_int_equal(list->items[1]->column, 11);
    assert_true(node_is_null(list->items[0]));
    assert_false(node_is_null(list->items[1]) || node_is_null(list->items[2]));
    assert_int_equal(list->items[3]->text.size, 3);
}

TEST(any_encoding_and_line_end_reads_the_same) {
    g_autoptr(Arena) arena = arena_new();
    const char *text = "\xef\xbb\xbfkey: |\r\n  é\r\n  b\r\n";
    for (const char **code = LIST("UTF-8", "UTF-16LE", "UTF-16BE"); *code != NULL; code++) {
        size_t size = 0;
        g_autofree char *saved = g_convert(text, -1, *code, "UTF-8", NULL, &size, NULL);
        const Node *root = yaml_parse(arena, "f", (Bytes){saved, size}, NULL);
        assert_string_equal(node_get(root, "key")->text.data, "é\nb\n");
    }
}

TEST(own_keys_win_over_merged_ones) {
    g_autoptr(Arena) arena = arena_new();
    const Node *map = node_get(parse(arena, "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\n"
                                            "c: {<<: [*a, *b], x: 3}"),
                               "c");
    assert_int_equal(map->count, 3);
    assert_string_equal(node_get(map, "x")->text.data, "3");
    assert_string_equal(node_get(map, "y")->text.data, "1");
    assert_string_equal(node_get(map, "z")->text.data, "2");
}

TEST(mistakes_have_a_place_and_a_cause) {
    static const char *const MISTAKES[][2] = {
        {"# nothing\n", "f:1:1: the file is empty"},
        {"a: 1\n'a': 2", "f:2:1: duplicate key 'a', first on line 1"},
        {"a: 1\n---\nb: 2", "f:2:1: a second document"},
        {"a: &a [*a]", "f:1:8: the alias *a is inside its own anchor"},
        {"a: *b", "f:1:4: the alias *b has no anchor"},
        {"a: {<<: 1}", "f:1:9: '<<' merges a map"},
        {"[1]: 2", "f:1:1: a key must be a name"},
        {"a: 1\nb: é\xff", "f:2:5: invalid leading UTF-8 octet; save the file as UTF-8"},
        {"a:\n\tb: 1", "f:2:1: found character that cannot start any token; indent with spaces"},
        {"a:\u00a01\nb: 2", "retype the non-breaking space"},
        {"a: !important text", "f:1:4: unknown tag '!important'"},
        {"a: 'open\n\n", "that starts on line 1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(MISTAKES); i++) {
        assert_contains(refusal(MISTAKES[i][0]), MISTAKES[i][1]);
    }
}

TEST(limits_hold_with_aliases_expanded) {
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *open = g_strnfill(1000000, '[');
    g_autofree char *close = g_strnfill(64, ']');
    parse(arena, format("%.64s%s", open, close));
    assert_contains(refusal(open), "f:1:65: nested deeper than the limit of 64");
    assert_contains(refusal(format("- &a %.40s%.40s\n- %.40s*a%.40s", open, close, open, close)),
                    "f:2:43: nested deeper");
    const char *bomb = "";
    for (int i = 1; i < 30; i++) {
        bomb = format("%s- &a%d [*a%d, *a%d]\n", bomb, i, i - 1, i - 1);
    }
    assert_contains(refusal(format("- &a0 x\n%s", bomb)),
                    "f:17:15: past the limit of 200000 nodes");
    assert_contains(refusal(format("- &a0 '%s'\n%s", open, bomb)), "f:5:8: past the limit");
}

TEST(scalars_are_read_in_any_spelling) {
    g_autoptr(Arena) arena = arena_new();
    bool flag = false;
    for (const char **text = LIST("true", "'Yes'", "\"ON\"", "TRUE"); *text != NULL; text++) {
        assert_true(node_bool(parse(arena, *text), &flag, NULL) && flag);
    }
    assert_true(node_bool(parse(arena, "Off"), &flag, NULL) && !flag);
    int64_t integer = 0;
    assert_true(node_integer(parse(arena, "-0x10"), -16, 0, &integer, NULL) && integer == -16);
    assert_true(node_integer(parse(arena, "'010'"), 0, 10, &integer, NULL) && integer == 10);
    double number = 0;
    assert_true(node_number(parse(arena, "1e-3"), &number, NULL) && number == 1e-3);
    assert_true(node_number(parse(arena, "-.inf"), &number, NULL) && number == -INFINITY);
    assert_true(node_number(parse(arena, ".NaN"), &number, NULL) && isnan(number));
}

TEST(other_scalars_are_refused) {
    g_autoptr(Arena) arena = arena_new();
    GError *error = NULL;
    assert_false(node_bool(parse(arena, "[]"), &(bool){0}, &error));
    assert_string_equal(message_of(&error), "f:1:1: expected true or false, not a list");
    for (const char **text = LIST("''", "1.5", "0x", "' 1'", "9223372036854775808"); *text;
         text++) {
        assert_false(node_integer(parse(arena, *text), 0, INT64_MAX, &(int64_t){0}, NULL));
    }
    for (const char **text = LIST("''", "1,5", "nan", ".", "1e999", "{}"); *text != NULL; text++) {
        assert_false(node_number(parse(arena, *text), &(double){0}, NULL));
    }
}

TEST(unknown_keys_get_advice) {
    g_autoptr(Arena) arena = arena_new();
    GError *error = NULL;
    assert_false(node_check_keys(parse(arena, "hitn: a"), LIST("hint", "title"), &error));
    assert_string_equal(message_of(&error), "f:1:1: unknown key 'hitn'; did you mean 'hint'?");
    assert_false(node_check_keys(parse(arena, "zebra: a"), LIST("hint", "title"), &error));
    assert_contains(message_of(&error), "the choices are hint, title");
    assert_false(node_check_keys(parse(arena, "{hint: one, two}"), LIST("hint"), &error));
    assert_contains(message_of(&error), "quote a text that has a comma");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_know_their_place_and_quoting),
        cmocka_unit_test(any_encoding_and_line_end_reads_the_same),
        cmocka_unit_test(own_keys_win_over_merged_ones),
        cmocka_unit_test(mistakes_have_a_place_and_a_cause),
        cmocka_unit_test(limits_hold_with_aliases_expanded),
        cmocka_unit_test(scalars_are_read_in_any_spelling),
        cmocka_unit_test(other_scalars_are_refused),
        cmocka_unit_test(unknown_keys_get_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
