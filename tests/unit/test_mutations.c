#include "edit/kinds.h"
#include "support/test.h"

/* Each change to a function with this body as "old→new", with a "!" if it may spin. */
static const char *changes(const char *body) {
    g_autoptr(Arena) arena = arena_new();
    File file = {"a.c", bytes_of(format("int limit = 1 + 2;\nint f(int a) {\n%s\n}\n", body))};
    Edits mutations = {0};
    edits_of_tokens(arena, &mutations, &file);
    const char *text = "";
    for (size_t i = 0; i < mutations.count; i++) {
        const Edit *mutation = &mutations.items[i];
        if (!mutation->is_mutant) {
            continue;
        }
        text = format("%s%s%.*s→%s%s", text, *text != '\0' ? "  " : "", (int)mutation->old.size,
                      mutation->old.data, mutation->replacement, mutation->may_spin ? "!" : "");
    }
    return text;
}

TEST(operators_and_constants_change) {
    assert_string_equal(changes("return a <= 0 && !b;"),
                        "<=→<  0→1  &&→||  a <= 0 && →   && !b→  !→");
    assert_string_equal(changes("return -a * b - 0x10u;"), "-→  *→+  -→+  0x10u→17u  0x10u→15u");
    assert_string_equal(changes("return c == 'x' ? 0.5 : true;"),
                        "==→!=  'x'→'?'  0.5→(0.5 + 1)  true→false");
}

TEST(each_condition_is_forgotten_in_turn) {
    assert_string_equal(changes("if (a || g(b, c) && d || e) {}"),
                        "||→&&  a || →   || g(b, c) && d→  &&→||  g(b, c) && →   && d→  "
                        "||→&&   || e→");
}

TEST(pointers_declarations_and_comments_do_not) {
    assert_string_equal(changes("char line[80], *end; Node *n = *(Node **) &a; /* a + 1 */"), "");
    assert_string_equal(changes("assert(a > 0);\n#define N 1\n;"), "");
}

TEST(statements_are_dropped_wherever_they_stand) {
    assert_string_equal(changes("if (a) g(); else return a; return a;"), "g();→;  return a;→;");
    assert_string_equal(changes("switch (a) { case 1: break; default: p = (P){a, a}; }"),
                        "break;→;  p = (P){a, a};→;");
    assert_string_equal(changes("EACH(x) { g(x,\n y); }"), "g(x,\n y);→;\n");
}

TEST(what_ends_a_loop_may_spin) {
    assert_string_equal(changes("for (;; a++) g();"), "++→--!  g();→;");
    assert_string_equal(changes("while (a) g(); do { h(); } while (a); k();"),
                        "g();→;!  h();→;!  k();→;");
}

TEST(allocation_neither_grows_nor_fails) {
    assert_string_equal(changes("int *p = malloc(4); if (p == NULL) { abort(); } if (!a) g();"),
                        "4→3  ==→!=  !→  g();→;");
}

TEST(a_mutant_is_the_file_with_one_change) {
    g_autoptr(Arena) arena = arena_new();
    File file = {"a.c", bytes_of("int f(void) {\r\n    return 9;\r\n}")};
    Edits mutations = {0};
    edits_of_tokens(arena, &mutations, &file);
    assert_int_equal(mutations.items[0].line, 2);
    assert_string_equal(edit_apply(arena, &mutations.items[0]).data,
                        "int f(void) {\r\n    return 10;\r\n}");
}

TEST(any_run_of_tokens_is_walked_safely) {
    static const char *const TOKENS[] = {"{",  "}",  "(",  ")",      ";",     ":",
                                         "if", "do", "-1", "else",   "while", "case",
                                         "*",  "a",  "[",  "malloc", "&&",    "||"};
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int i = 0; i < 2000; i++) {
        g_autoptr(Arena) arena = arena_new();
        g_autoptr(GString) text = g_string_new("void f(void) {");
        for (int j = g_rand_int_range(rand, 0, 12); j > 0; j--) {
            g_string_append_printf(text, " %s", TOKENS[g_rand_int(rand) % G_N_ELEMENTS(TOKENS)]);
        }
        g_string_append(text, i % 2 == 0 ? "\n}" : "");
        File file = {"a.c", {text->str, text->len}};
        Edits mutations = {0};
        edits_of_tokens(arena, &mutations, &file);
        for (size_t j = 0; j < mutations.count; j++) {
            assert_false(bytes_equal(edit_apply(arena, &mutations.items[j]), file.content));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_and_constants_change),
        cmocka_unit_test(each_condition_is_forgotten_in_turn),
        cmocka_unit_test(pointers_declarations_and_comments_do_not),
        cmocka_unit_test(statements_are_dropped_wherever_they_stand),
        cmocka_unit_test(what_ends_a_loop_may_spin),
        cmocka_unit_test(allocation_neither_grows_nor_fails),
        cmocka_unit_test(a_mutant_is_the_file_with_one_change),
        cmocka_unit_test(any_run_of_tokens_is_walked_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
