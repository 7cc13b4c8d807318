#include "source/outline.h"
#include "support/test.h"

/* `functions` gives each as "name first-open-last", the lines on which its heading starts, its body
 * opens and its body ends.  */
typedef struct {
    const char *title, *source, *functions;
} OutlineRow;

static const OutlineRow OUTLINES[] = {
    {"an empty file", "", ""},
    {"declarations only", "int f(int a);\nextern int n;\n", ""},
    {"two functions on one line", "int f(void) { return 1; } int g(void) {}", "f 1-1-1, g 1-1-1"},
    {"a heading over several lines", "static int\nf(int a,\n  int b)\n{\n}\n", "f 1-4-5"},
    {"nested blocks", "int f(int a) {\n  if (a) {\n    while (a) {}\n  }\n}\n", "f 1-1-5"},
    {"directives and declarations are not part of a heading",
     "#include <stdio.h>\nint n;\nint f(void) {\n}\n#define N 1\nint g(void) {}\n",
     "f 3-3-4, g 6-6-6"},
    {"types and initialisers are not functions",
     "struct P { int x; };\nenum { A };\nint a[] = {1};\nint f(void) {}\n", "f 4-4-4"},
    {"a compound literal is not a function", "int *p = g(1) + (int[]){1};\n", ""},
    {"a function that returns a function pointer", "int (*pick(int a))(int) {\n}\n", "pick 1-1-2"},
    {"an attribute before the name", "__attribute__((unused)) int f(void) {}\n", "f 1-1-1"},
    {"braces in comments, strings and characters",
     "int f(void) {\n  /* } */ // }\n  g(\"}\", '}');\n}\nint h(void) {}\n", "f 1-1-4, h 5-5-5"},
    {"Windows line ends", "int f(void)\r\n{\r\n}\r\nint g(void) {}\r\n", "f 1-2-3, g 4-4-4"},
    {"both branches of an #if open the same block",
     "int f(int a) {\n#if A\n  if (a) {\n#else\n  if (!a) {\n#endif\n  }\n}\nint g(void) {}\n",
     "f 1-1-8, g 9-9-9"},
    {"an inner closing brace is missing",
     "int f(void) {}\nint g(int a) {\n  if (a) {\n}\nint h(void) {\n}\n",
     "f 1-1-1, g 2-2-4, h 5-5-6"},
    {"the last closing brace is missing", "int f(void) {\n  return 1;\n\nint g(void) {\n}\n",
     "f 1-1-2, g 4-4-5"},
    {"a closing brace too many", "int f(void) {\n  }\n  return 1;\n}\nint g(void) {\n}\n",
     "f 1-1-4, g 5-5-6"},
    {"a struct after a broken function is not its end",
     "int f(int a) {\n  if (a) {\n}\nstruct P {\n  int x;\n};\nint g(void) {}\n",
     "f 1-1-3, g 7-7-7"},
    {"an unindented else-if starts no function",
     "int f(int a) {\nif (a) {\n}\nelse if (a) {\n}\nint g(void) {}\n", "f 1-1-5, g 6-6-6"},
    {"an old-style heading", "int f(a, b)\nint a;\nchar *b;\n{\n}\nmain() {}\n",
     "f 1-4-5, main 6-6-6"},
    {"a prototype is no old-style heading", "int f(T);\nint n;\nint g(void) {}\n", "g 3-3-3"},
    {"prose is not part of a heading", "Ada Lovelace\nint f(void) {}\n", "f 2-2-2"},
    {"a heading has lost a bracket", "int f(int a {\n  g();\n}\nint g(void) {}\n",
     "f 1-1-3, g 4-4-4"},
    {"an opening brace is missing",
     "int f(void) {\n  g();\n}\nint g(void)\n  f();\n}\nint h(void) {}\n", "f 1-1-3, h 7-7-7"},
    {"disabled code", "#if 0\nint f(void) { it's\n#else\nint g(void) {}\n#endif\n", "g 4-4-4"},
    {"a nested function", "int f(void) {\n  int g(void) {\n  }\n}\n", "f 1-1-4"},
    {"the file ends inside a function", "int f(void) {\n  g(", "f 1-1-2"},
};

TEST(each_function_is_found_with_its_lines) {
    for (const OutlineRow *row = OUTLINES; row < OUTLINES + G_N_ELEMENTS(OUTLINES); row++) {
        g_autoptr(Arena) arena = arena_new();
        Outline outline = outline_read(arena, bytes_of(row->source));
        const char *found = "";
        for (size_t i = 0; i < outline.count; i++) {
            const Definition *each = &outline.items[i];
            found = format("%s%s%s %zu-%zu-%zu", found, i > 0 ? ", " : "", each->name,
                           each->first->line, each->open->line, each->last->line);
        }
        assert_string_equal(format("%s: %s", row->title, found),
                            format("%s: %s", row->title, row->functions));
    }
}

TEST(a_place_belongs_to_the_function_around_it) {
    static const char SOURCE[] = "int n;\n"
                                 "int f(void) {\n"
                                 "    return n;\n"
                                 "}\n"
                                 "\n"
                                 "int m; int g(void) {} int h(void) {}\n";
    static const struct {
        size_t line, column;
        const char *function;
    } PLACES[] = {
        {1, 1, "none"}, {2, 1, "f"},  {3, 0, "f"},  {4, 1, "f"}, {5, 0, "none"}, {6, 7, "none"},
        {6, 8, "g"},    {6, 22, "g"}, {6, 23, "h"}, {6, 0, "h"}, {7, 1, "none"},
    };
    g_autoptr(Arena) arena = arena_new();
    Outline outline = outline_read(arena, bytes_of(SOURCE));
    for (size_t i = 0; i < G_N_ELEMENTS(PLACES); i++) {
        const Definition *found = outline_find(&outline, PLACES[i].line, PLACES[i].column);
        const char *place = format("%zu:%zu", PLACES[i].line, PLACES[i].column);
        assert_string_equal(format("%s %s", place, found != NULL ? found->name : "none"),
                            format("%s %s", place, PLACES[i].function));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_function_is_found_with_its_lines),
        cmocka_unit_test(a_place_belongs_to_the_function_around_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
