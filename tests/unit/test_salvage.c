#include "salvage/salvage.h"
#include "support/test.h"

/* What salvage puts in place of a function's body, and in place of the whole function. */
#define BODY(name)                                                                                 \
    "{ void __cgrade_missing(const char *); __cgrade_missing(\"" name "\"); __builtin_trap(); }"
#define WHOLE(name)                                                                                \
    "__attribute__((weak)) void __cgrade_" name "(void) __asm__(\"" name "\"); "                   \
    "void __cgrade_" name "(void)" BODY(name)

#define F "int f(int a) {\n  return a;\n}\n"
#define G "int g(void) {\n  return 1;\n}\n"
#define UNCLOSED_F "int f(int a) {\n  if (a) {\n}\n"

/* Each round has one error, in the first column of one of these lines. `blamed` has the line at
 * which each is reported, "=" if it needs no new report, or "-" if nothing is to blame. */
typedef struct {
    const char *title, *source;
    size_t error_lines[4]; /* ends with 0 */
    const char *blamed, *salvaged;
} SalvageRow;

static const SalvageRow ROWS[] = {
    {"no error", F G, {0}, "", F G},
    {"an error in a body takes that out", F G, {2}, "2", "int f(int a) " BODY("f") "\n\n\n" G},
    {"one in a heading takes out that too", F G, {2, 1}, "2=", WHOLE("f") "\n\n\n" G},
    {"a third finds nothing left", F G, {2, 1, 1}, "2=-", WHOLE("f") "\n\n\n" G},
    {"a broken declaration goes", "int n = ;\n" F, {1}, "1", "\n" F},
    {"text between functions stays",
     F "/* g */\nint n;\n" G,
     {7},
     "7",
     F "/* g */\nint n;\nint g(void) " BODY("g") "\n\n\n"},
    {"comments in a body keep their lines",
     "int f(void) {\n/* a\nb */ x\n}\n" G,
     {3},
     "3",
     "int f(void) " BODY("f") "\n\n\n\n" G},
    {"directives in a body stay",
     "int f(void) {\n#define N \\\n 1\n  x\n}\n",
     {4},
     "4",
     "int f(void) " BODY("f") "\n#define N \\\n 1\n\n\n"},
    {"unless they have the error",
     "int f(void) {\n#error no\n}\n",
     {2},
     "2",
     "int f(void) " BODY("f") "\n\n\n"},
    {"a function that is defined twice loses both versions",
     F G F,
     {7, 2},
     "7-",
     "\n\n\n" G WHOLE("f") "\n\n\n"},
    {"an unpaired brace is blamed for an error below it",
     UNCLOSED_F G,
     {6},
     "2",
     "int f(int a) " BODY("f") "\n\n\n" G},
    {"but only once",
     UNCLOSED_F G,
     {6, 5},
     "25",
     "int f(int a) " BODY("f") "\n\n\nint g(void) " BODY("g") "\n\n\n"},
    {"and not for an error above it",
     G UNCLOSED_F,
     {2},
     "2",
     "int g(void) " BODY("g") "\n\n\n" UNCLOSED_F},
    {"stray text is blamed for an error in the next heading", "Lab\n" F, {2}, "1", "\n" F},
    {"but not for one in a body, since it may be a macro",
     "API\n" F,
     {3},
     "3",
     "API\nint f(int a) " BODY("f") "\n\n\n"},
    {"a semicolon is added", "struct p { int a; }\n" F, {2}, "1", "struct p { int a; };\n" F},
    {"a helper keeps the type of its result",
     "static char *h(int a {\n}\n",
     {1},
     "1",
     "char* h(); " WHOLE("h") "\n\n"},
};

static const char *const GRADED[] = {"f", "g", NULL};

/* Salvages `source` as lab.c, beside a second file, other.c. */
static Salvage *salvage_of(Arena *arena, Bytes source, Messages *reported) {
    Files *files = ARENA_NEW(arena, Files, 2);
    files_add(arena, files, "lab.c", source);
    files_add(arena, files, "other.c", bytes_of("int other;\n"));
    return salvage_new(arena, &files[0], &files[1], GRADED, reported);
}

static Message error_at(const char *file, size_t line) {
    return (Message){true, file, line, 1, .text = "the compiler's words"};
}

static bool salvage_at(Salvage *salvage, const char *file, size_t line) {
    Message error = error_at(file, line);
    bool has_changed = salvage_errors(salvage, &(Messages){&error, 1}, false);
    salvage_sources(salvage);
    return has_changed;
}

TEST(errors_take_out_their_pieces_and_keep_the_line_numbers) {
    for (const SalvageRow *row = ROWS; row < ROWS + G_N_ELEMENTS(ROWS); row++) {
        g_autoptr(Arena) arena = arena_new();
        Messages reported = {0};
        Salvage *salvage = salvage_of(arena, bytes_of(row->source), &reported);
        const char *blamed = "";
        for (const size_t *line = row->error_lines; *line != 0; line++) {
            size_t count = reported.count;
            const char *how = salvage_at(salvage, "lab.c", *line) ? "=" : "-";
            blamed =
                format("%s%s", blamed,
                       reported.count > count ? format("%zu", reported.items[count].line) : how);
        }
        Files files = salvage_sources(salvage);
        assert_string_equal(format("%s: %s\n%s", row->title, blamed, files.items[0].content.data),
                            format("%s: %s\n%s", row->title, row->blamed, row->salvaged));
        assert_string_equal(files.items[1].content.data, "int other;\n");
    }
}

TEST(an_error_in_no_file_of_the_students_takes_out_no_sound_piece) {
    g_autoptr(Arena) arena = arena_new();
    Salvage *salvage = salvage_of(arena, bytes_of(F), &(Messages){0});
    assert_false(salvage_at(salvage, "lab.h", 2));
    assert_false(salvage_at(salvage, NULL, 0));
    assert_string_equal(salvage_sources(salvage).items[0].content.data, F);
}

TEST(only_messages_about_a_removed_function_are_covered) {
    g_autoptr(Arena) arena = arena_new();
    Salvage *salvage = salvage_of(arena, bytes_of(F G), &(Messages){0});
    Message inside = error_at("lab.c", 1);
    Message below = error_at("lab.c", 4);
    Message elsewhere = error_at("other.c", 1);
    assert_false(salvage_covers(salvage, &inside));
    assert_true(salvage_at(salvage, "lab.c", 2));
    assert_true(salvage_covers(salvage, &inside));
    assert_false(salvage_covers(salvage, &below));
    assert_false(salvage_covers(salvage, &elsewhere));
}

static size_t count_lines(const char *text) {
    size_t lines = 1;
    for (; *text != '\0'; text++) {
        lines += *text == '\n' ? 1 : 0;
    }
    return lines;
}

/* The sanitizers watch this one too. Only an #endif at the very end may add lines. */
TEST(any_text_with_any_errors_keeps_its_lines) {
    static const char *const WORDS[] = {"int ",
                                        "f",
                                        "h",
                                        "T ",
                                        "(",
                                        ")",
                                        "{",
                                        "}",
                                        ";",
                                        ",",
                                        "*",
                                        "=",
                                        "\n",
                                        "\n",
                                        "\n  ",
                                        "/*",
                                        "*/",
                                        "\"",
                                        "#",
                                        "struct ",
                                        "typedef ",
                                        "enum ",
                                        "if ",
                                        "\xc2\xa0",
                                        "int h(int a) {",
                                        "\n#if 0\n",
                                        "\n#ifdef T\n",
                                        "\n#else\n",
                                        "\n#endif\n",
                                        "\n#define T ",
                                        "\n#include <",
                                        "\n=======\n",
                                        "__attribute__",
                                        "\\\n",
                                        "[",
                                        "]"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 3000; i++) {
        g_autoptr(Arena) arena = arena_new();
        GString *text = g_string_new(NULL);
        for (int n = g_rand_int_range(random, 0, 40); n > 0; n--) {
            g_string_append(text, WORDS[g_rand_int_range(random, 0, G_N_ELEMENTS(WORDS))]);
        }
        Bytes source = arena_take(arena, text);
        size_t lines = count_lines(source.data);
        Salvage *salvage = salvage_of(arena, source, &(Messages){0});
        salvage_end_comments(salvage, false, true);
        for (int n = 0; n < 6; n++) {
            salvage_at(salvage, "lab.c", (size_t)g_rand_int_range(random, 1, (int)lines + 1));
        }
        salvage_notes(salvage);
        const char *patched = salvage_sources(salvage).items[0].content.data;
        assert_in_range(count_lines(patched), lines,
                        g_str_has_suffix(patched, "#endif\n") ? lines + 12 : lines);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_take_out_their_pieces_and_keep_the_line_numbers),
        cmocka_unit_test(an_error_in_no_file_of_the_students_takes_out_no_sound_piece),
        cmocka_unit_test(only_messages_about_a_removed_function_are_covered),
        cmocka_unit_test(any_text_with_any_errors_keeps_its_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
