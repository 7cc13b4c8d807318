/* What cgrade adds to a source: where unset memory is filled, where timers go, and main's status.
 */
#include "source/functions.h"
#include "source/status.h"
#include "source/timers.h"
#include "source/unset.h"
#include "support/test.h"

static Functions *read_source(Arena *arena, const char *source) {
    Files *files = ARENA_NEW(arena, Files, 1);
    files_add(arena, files, "lab.c", bytes_of(source));
    return functions_read(arena, files);
}

static const char *suspects(const char *source) {
    g_autoptr(Arena) arena = arena_new();
    Unsets unsets = {0};
    unsets_add(arena, &unsets, "lab.c", read_source(arena, source)->outlines->items);
    const char *names = "";
    for (size_t i = 0; i < unsets.count; i++) {
        names = format("%s%s%s", names, i > 0 ? " " : "", unsets.items[i].name);
    }
    return names;
}

static void expect_suspects(const char *body, const char *names) {
    const char *found = suspects(format("void f(int n) { %s }", body));
    if (strcmp(found, names) != 0) {
        fail_msg("\"%s\" and not \"%s\" in: %s", found, names, body);
    }
}

TEST(every_kind_of_declaration_without_a_value_is_found) {
    expect_suspects("int a, b = 1, *c, d[3][n]; g(a, b, c, d);", "a c d");
    expect_suspects("Board b; struct p q, *r; enum e s; g(b, q, r, s);", "b q r s");
    expect_suspects("struct { int x, y; } v; unsigned ll w; g(v, w);", "v w");
    expect_suspects("int (*call)(int), (*rows)[3]; Node *next; g(call, rows, next);",
                    "call rows next");
    expect_suspects("int a[] = {1, 2}, b, c = g(1, 2), d; g(a, b, c, d);", "b d");
    expect_suspects("for (int i; i < n; i++) { register bool seen; g(seen); }", "i seen");
    expect_suspects("if (n) { g(); } else { const char *s; g(s); } int t; g(t);", "s t");
    expect_suspects("EACH(n) { int a; g(a); }\n#ifdef X\nint b;\n#endif\ng(b);", "a b");
}

TEST(what_is_no_unset_local_is_left_alone) {
    expect_suspects("static int a; extern int b; typedef int c; int d(int); g(a, b, (c)1, d);", "");
    expect_suspects("struct p { int x; }; struct q; enum { A, B }; g(x, q, p, A);", "");
    expect_suspects("free(*p); n = n * x; n ? a : b * c; goto end; end: return; g(p, x, c, end);",
                    "");
    expect_suspects("if (n) n++; else x; do y; while (0); g(x, y);", "");
    expect_suspects("g((struct p){a * b, c}); g(b, c);", "");
}

TEST(a_variable_is_spared_only_if_a_write_surely_comes_first) {
    expect_suspects("int i, j; for (i = 0; i < n; i++) for (j = 0; j < i; j++) g(i, j);", "");
    expect_suspects("int a, b, unused; a = 1; while (n) { b = a; g(b, s.unused); }", "");
    expect_suspects("int i, j; for (i = 0, j = 0; i < n; i++) {} g(i, j);", "");
    expect_suspects("int a; if (n) a = 1; g(a);", "a");
    expect_suspects("int a; if (n) { a = 1; } g(a);", "a");
    expect_suspects("int a; a = a + 1;", "a");
    expect_suspects("int *p; *p = 1;", "p");
    expect_suspects("int j; if (n) for (j = 0; j < n; j++) {} g(j);", "j");
    expect_suspects("int a; for (;; a = 1) g(a);", "a");
    expect_suspects("int a; n && (a = 1); g(a);", "a");
    expect_suspects("int a; switch (n) { case 0: ; a = 1; case 1: g(a); }", "a");
    expect_suspects("int a; switch (n) { case 0: ; a = 1; default: g(a); }", "a");
    expect_suspects("int a; if (n) goto out; a = 1; out: g(a);", "a");
    expect_suspects("int a; scanf(\"%d\", &a);", "a");
}

TEST(a_function_that_may_return_nothing_is_suspected) {
    assert_string_equal(suspects("int f(int n) { if (n) return 1; }"), "f");
    assert_string_equal(suspects("static char *f(int n) { if (n) return; return 0; }"), "f");
    assert_string_equal(suspects("int f(int n) { if (n) { return 1; } return 0; }"), "");
    assert_string_equal(suspects("int main(void) { g(); }"), "");
}

TEST(brackets_that_do_not_pair_up_give_nothing) {
    assert_string_equal(suspects("void f(void) { int a; g(a)); }"), "");
    assert_string_equal(suspects("void f(void) { int a; g((a); }"), "");
}

/* The changed source, without the prelude. */
static const char *changed(Arena *arena, const Insertions *insertions, const Functions *functions) {
    const char *text = insertions_apply(arena, insertions, functions->sources).items->content.data;
    return insertions->count > 0 ? strstr(text, "#line 1\n") + strlen("#line 1\n") : text;
}

TEST(a_function_gets_one_timer_and_main_one_for_each_loop) {
    g_autoptr(Arena) arena = arena_new();
    Functions *functions = read_source(arena, "\xef\xbb\xbfvoid f() {for (;;);}\n"
                                              "int main() {do while (a); while (b); while (c);}");
    Insertions timers = {0};
    timers_add(arena, &timers, &functions->outlines->items[0], 9);
    timers_add(arena, &timers, &functions->outlines->items[1], 9);
    assert_string_equal(
        changed(arena, &timers, functions),
        "void f() { __cgrade_timer(0); for (;;);}\nint main() {__cgrade_timed(1) do "
        "__cgrade_timed(2) while (a); while (b); __cgrade_timed(3) while (c);}");
}

static size_t status_insertions(const char *source, bool is_before_c99) {
    g_autoptr(Arena) arena = arena_new();
    Insertions insertions = {0};
    status_add(arena, &insertions, read_source(arena, source)->outlines->items, is_before_c99);
    return insertions.count;
}

TEST(only_a_main_that_may_give_no_status_is_changed) {
    assert_int_equal(status_insertions("int main(void) { if (a) return 1; }", false), 0);
    assert_int_equal(status_insertions("int main(void) { if (a) return 1; }", true), 1);
    assert_int_equal(status_insertions("int main(void) { if (a) return 1; return; }", false), 1);
    assert_int_equal(status_insertions("void main(void) { if (a) return; }", false), 2);
}

TEST(a_function_reaches_what_it_a_macro_or_a_table_mentions) {
    g_autoptr(Arena) arena = arena_new();
    GHashTable *reached = functions_reach(
        read_source(arena,
                    "#define M() c()\nint b(); int e(); int (*table[])() = {d};\n"
                    "int a() { return b(); } int b() { malloc(1); } int e() { calloc(1, 1); }"),
        "a");
    for (const char **name = LIST("a", "b", "c", "d", "malloc"); *name != NULL; name++) {
        assert_true(g_hash_table_contains(reached, *name));
    }
    assert_false(g_hash_table_contains(reached, "e") || g_hash_table_contains(reached, "calloc"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_declaration_without_a_value_is_found),
        cmocka_unit_test(what_is_no_unset_local_is_left_alone),
        cmocka_unit_test(a_variable_is_spared_only_if_a_write_surely_comes_first),
        cmocka_unit_test(a_function_that_may_return_nothing_is_suspected),
        cmocka_unit_test(brackets_that_do_not_pair_up_give_nothing),
        cmocka_unit_test(a_function_gets_one_timer_and_main_one_for_each_loop),
        cmocka_unit_test(only_a_main_that_may_give_no_status_is_changed),
        cmocka_unit_test(a_function_reaches_what_it_a_macro_or_a_table_mentions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
