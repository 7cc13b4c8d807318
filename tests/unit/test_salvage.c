#include "source/salvage.h"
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

/* The errors are reported in turn, at these lines. `blamed` names the function that each one takes
 * out, or has "-" if it takes out none. */
typedef struct {
    const char *title, *source;
    size_t error_lines[4]; /* ends with 0 */
    const char *blamed, *salvaged;
} SalvageRow;

static const SalvageRow ROWS[] = {
    {"no error", F G, {0}, "", F G},
    {"one error takes out the body", F G, {2}, "f", "int f(int a) " BODY("f") "\n\n\n" G},
    {"a second takes out the heading too", F G, {2, 1}, "ff", WHOLE("f") "\n\n\n" G},
    {"a third finds nothing left", F G, {2, 1, 1}, "ff-", WHOLE("f") "\n\n\n" G},
    {"errors in two functions",
     F G,
     {5, 2},
     "gf",
     "int f(int a) " BODY("f") "\n\n\nint g(void) " BODY("g") "\n\n\n"},
    {"an error outside every function", "int n = ;\n" F, {1}, "-", "int n = ;\n" F},
    {"text between functions stays",
     F "/* g */\nint n;\n" G,
     {7},
     "g",
     F "/* g */\nint n;\nint g(void) " BODY("g") "\n\n\n"},
    {"comments in a body keep their lines",
     "int f(void) {\n/* a\nb */ x\n}\n" G,
     {3},
     "f",
     "int f(void) " BODY("f") "\n\n\n\n" G},
    {"directives in a body stay",
     "int f(void) {\n#define N \\\n 1\n  x\n}\n",
     {4},
     "f",
     "int f(void) " BODY("f") "\n#define N \\\n 1\n\n\n"},
    {"directives go with the heading",
     "int f(void) {\n#error no\n}\n",
     {2, 2},
     "ff",
     WHOLE("f") "\n\n\n"},
    {"a function that is defined twice loses both versions",
     F G F,
     {7, 7, 2},
     "ff-",
     "\n\n\n" G WHOLE("f") "\n\n\n"},
    {"an unpaired brace is blamed for an error below it",
     UNCLOSED_F G,
     {6},
     "f",
     "int f(int a) " BODY("f") "\n\n\n" G},
    {"but only once",
     UNCLOSED_F G,
     {6, 5},
     "fg",
     "int f(int a) " BODY("f") "\n\n\nint g(void) " BODY("g") "\n\n\n"},
    {"and not for an error above it",
     G UNCLOSED_F,
     {2},
     "g",
     "int g(void) " BODY("g") "\n\n\n" UNCLOSED_F},
};

/* Salvages `source` as lab.c, beside a second file, other.c. */
static Salvage *salvage_of(Arena *arena, const char *source) {
    Files files = {0};
    files_add(arena, &files, "lab.c", bytes_of(source));
    files_add(arena, &files, "other.c", bytes_of(G));
    return salvage_new(arena, &files);
}

static Message error_at(const char *file, size_t line) {
    return (Message){.is_error = true, .file = file, .line = line, .text = "the compiler's words"};
}

TEST(errors_take_out_their_functions_and_keep_the_line_numbers) {
    for (const SalvageRow *row = ROWS; row < ROWS + G_N_ELEMENTS(ROWS); row++) {
        g_autoptr(Arena) arena = arena_new();
        Salvage *salvage = salvage_of(arena, row->source);
        const char *blamed = "";
        for (const size_t *line = row->error_lines; *line != 0; line++) {
            Message error = error_at("lab.c", *line);
            blamed = format("%s%s", blamed, salvage_remove(salvage, &error) ? error.function : "-");
        }
        Files files = salvage_sources(salvage);
        assert_int_equal(files.count, 2);
        assert_string_equal(format("%s: %s\n%s", row->title, blamed, files.items[0].content.data),
                            format("%s: %s\n%s", row->title, row->blamed, row->salvaged));
        assert_string_equal(files.items[1].content.data, G);
    }
}

TEST(an_error_in_no_file_of_the_students_takes_out_nothing) {
    g_autoptr(Arena) arena = arena_new();
    Salvage *salvage = salvage_of(arena, F);
    Message in_header = error_at("lab.h", 2);
    Message from_linker = error_at(NULL, 0);
    assert_false(salvage_remove(salvage, &in_header));
    assert_false(salvage_remove(salvage, &from_linker));
    assert_string_equal(salvage_sources(salvage).items[0].content.data, F);
}

TEST(an_error_past_an_unpaired_brace_moves_to_that_function) {
    static const struct {
        size_t line, reported_line;
        const char *text;
    } ERRORS[] = {
        {2, 2, "the compiler's words"},
        {3, 1, "the braces { and } of this function do not pair up"},
        {6, 1, "the braces { and } of this function do not pair up"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ERRORS); i++) {
        g_autoptr(Arena) arena = arena_new();
        Message error = error_at("lab.c", ERRORS[i].line);
        assert_true(salvage_remove(salvage_of(arena, UNCLOSED_F G), &error));
        assert_int_equal(error.line, ERRORS[i].reported_line);
        assert_string_equal(error.text, ERRORS[i].text);
    }
}

TEST(only_messages_about_a_removed_function_are_covered) {
    static const struct {
        const char *file;
        size_t line;
        bool is_covered;
    } MESSAGES[] = {
        {"lab.c", 1, true},  {"lab.c", 3, true},    {"lab.c", 4, false},
        {"lab.c", 9, false}, {"other.c", 2, false}, {NULL, 0, false},
    };
    g_autoptr(Arena) arena = arena_new();
    Salvage *salvage = salvage_of(arena, F G);
    Message error = error_at("lab.c", 2);
    assert_false(salvage_covers(salvage, &error));
    assert_true(salvage_remove(salvage, &error));
    for (size_t i = 0; i < G_N_ELEMENTS(MESSAGES); i++) {
        Message message = error_at(MESSAGES[i].file, MESSAGES[i].line);
        assert_int_equal(salvage_covers(salvage, &message), MESSAGES[i].is_covered);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_take_out_their_functions_and_keep_the_line_numbers),
        cmocka_unit_test(an_error_in_no_file_of_the_students_takes_out_nothing),
        cmocka_unit_test(an_error_past_an_unpaired_brace_moves_to_that_function),
        cmocka_unit_test(only_messages_about_a_removed_function_are_covered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
