#include "base/binary.h"
#include "support/made_types.h"
#include "support/test.h"
#include "yaml/write.h"

#define BYTES(text) ((Bytes){text, sizeof(text) - 1})

TEST(text_is_told_from_binary) {
    const Bytes texts[] = {BYTES(""), BYTES("a\tb\r\n\x1b[0m\a\b"), BYTES("привет\n"),
                           BYTES("caf\xe9 cr\xe8me\r\n")};
    const Bytes others[] = {BYTES("a\0"), BYTES("\x01\n"), BYTES("\x80\x81\r\n"),
                            BYTES("P5 2 1 255\n\xff ")};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_false(bytes_are_binary(texts[i]));
        assert_true(bytes_are_binary(others[i]));
    }
}

TEST(hex_shows_the_rows_around_an_offset) {
    char bytes[100];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (char)i;
    }
    assert_string_equal(bytes_in_hex(test_arena(), (Bytes){bytes, 9}, 9),
                        "0000  00 01 02 03 04 05 06 07\n0008  08\n(9 bytes in all)");
    const char *middle = bytes_in_hex(test_arena(), (Bytes){bytes, 100}, 0x31);
    assert_contains(middle, "...\n0020  20 21");
    assert_contains(middle, "4e 4f\n... (100 bytes in all)");
}

static const Node *parse(const char *text, GError **error) {
    return yaml_parse(test_arena(), "f", bytes_of(text), error);
}

TEST(the_binary_tag_gives_exact_bytes) {
    const Node *list = parse("- !!binary AAE=\n- !!binary AAE\n- !!binary |\n  AA\n  E=\n", NULL);
    for (size_t i = 0; i < 3; i++) {
        assert_true(list->items[i]->is_binary && bytes_equal(list->items[i]->text, BYTES("\0\1")));
    }
    assert_false(node_is_null(parse("!!binary ''", NULL)));
    for (const char **bad = LIST("a: !!binary AA*C", "a: !!binary A", "a: !!binary AA==AA==",
                                 "a: !!binary \"AAEC\\0\"", "a: !!binary [A]", "a: !!bianry AAEC");
         *bad != NULL; bad++) {
        g_autoptr(GError) error = NULL;
        assert_null(parse(*bad, &error));
        assert_contains(error->message, "f:1:4: ");
        assert_contains(error->message, "base64");
    }
}

TEST(any_bytes_are_written_and_read_back) {
    char bytes[300];
    for (size_t size = 0; size < sizeof bytes; size++) {
        bytes[size] = (char)(size * 7);
        Node *map = node_new(test_arena(), NODE_MAP);
        node_put(test_arena(), map, "a", node_binary(test_arena(), (Bytes){bytes, size}));
        g_autoptr(GString) text = g_string_new("");
        assert_true(yaml_append(text, map));
        assert_true(bytes_equal(node_get(parse(text->str, NULL), "a")->text, (Bytes){bytes, size}));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_told_from_binary),
        cmocka_unit_test(hex_shows_the_rows_around_an_offset),
        cmocka_unit_test(the_binary_tag_gives_exact_bytes),
        cmocka_unit_test(any_bytes_are_written_and_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
