/* Edits and their switches, on any code. */
#include "edit/kinds.h"
#include "fix/switches.h"
#include "support/test.h"

static size_t count_lines(Bytes text) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        count += text.data[i] == '\n';
    }
    return count;
}

/* Returns how many edits there are. Each keeps every line's number, and all can be put in at once.
 */
static size_t check_edits(const char *text) {
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *exact = g_strdup(text);
    Files sources = {&(File){"a.c", bytes_of(exact)}, 1};
    Functions *functions = functions_read(arena, &sources);
    Statements statements = statements_read(functions);
    Edits edits = {0};
    edits_of_tokens(arena, &edits, sources.items);
    edits_of_statements(&edits, functions, &statements);
    for (size_t i = 0; i < statements.count; i++) {
        edits_of_text(&edits, functions, &statements.items[i], bytes_of("x 1\n"),
                      bytes_of("y: 1.\n"));
    }
    for (size_t i = 0; i < edits.count; i++) {
        assert_int_equal(count_lines(edit_apply(arena, &edits.items[i])),
                         count_lines(bytes_of(text)));
    }
    Insertions insertions = {0};
    switches_count_rounds(functions, &insertions);
    switches_add(arena, &statements, edits.items, edits.count,
                 ARENA_NEW(arena, uint32_t, edits.count), &insertions);
    assert_true(insertions_apply(arena, &insertions, &sources).items->content.size >= strlen(text));
    return edits.count;
}

TEST(the_references_have_many_edits) {
    assert_true(check_edits(read_text("reference/board/board.c")) > 1000);
    assert_true(check_edits(read_text("reference/calc/calc.c")) > 300);
}

TEST(any_run_of_tokens_is_edited_safely) {
    static const char *const PIECES[] = {"{ }",
                                         "{ a++; }",
                                         "(a)",
                                         "()",
                                         "[i]",
                                         ";",
                                         ";",
                                         ";",
                                         "\n",
                                         ":",
                                         ",",
                                         "=",
                                         "-",
                                         "/",
                                         "&",
                                         "*",
                                         ".",
                                         "1",
                                         "'0'",
                                         "a",
                                         "i",
                                         "int",
                                         "float",
                                         "char",
                                         "if (a)",
                                         "if",
                                         "else",
                                         "do",
                                         "while (i)",
                                         "for (;;)",
                                         "for",
                                         "case",
                                         "break",
                                         "return",
                                         "abs",
                                         "\"%\"",
                                         "\"x %d\\n\"",
                                         "printf(\"x %d\\n\", a)",
                                         "printf(\"%d\")",
                                         "scanf(\"%f,%c\", a, &i)",
                                         "scanf",
                                         "printf",
                                         "\n#if 1\n"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    size_t total = 0;
    for (int round = 0; round < 4000; round++) {
        g_autoptr(GString) text = g_string_new("int f(int i, float a) {");
        for (int n = g_rand_int_range(random, 0, 12); n > 0; n--) {
            g_string_append_printf(text, " %s", PIECES[g_rand_int(random) % G_N_ELEMENTS(PIECES)]);
        }
        total += check_edits(g_string_append(text, round % 2 == 0 ? ";\n}" : "}")->str);
    }
    assert_true(total > 4000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_references_have_many_edits),
        cmocka_unit_test(any_run_of_tokens_is_edited_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
