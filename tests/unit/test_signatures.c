/* Types and declarations, as each compiler's debug information gives them. */
#include "support/catalog.h"
#include "value/nodes.h"
#include "value/shape.h"

#define TYPES                                                                                      \
    "#include <stdarg.h>\n#include <stdbool.h>\n#include <stdint.h>\n#include <stdio.h>\n"         \
    "typedef enum { LOW = -2, HIGH = 200 } Level;\n"                                               \
    "enum wide { TOP = 4000000000u };\n"                                                           \
    "typedef char Column[3];\n"                                                                    \
    "typedef struct node { char name[8]; double weight; struct node *next; } Node;\n"              \
    "typedef struct { int x, y; } Point;\n"                                                        \
    "typedef struct stack Stack;\n"                                                                \
    "struct flags { unsigned on : 1; };\n"                                                         \
    "struct tail { int count; int items[]; };\n"                                                   \
    "struct mixed { union { int i; float f; }; };\n"                                               \
    "struct __attribute__((packed)) tight { char c; int i; };\n"                                   \
    "typedef union { int i; float f; } Either;\n"

static const char *const CALLABLE[] = {
    "bool scalars(char c, signed char s, unsigned long u, int64_t big, float f, Level level)",
    "enum wide widest(void)",
    "const char *const *pointers(const int *list, char **words, volatile short *const cell)",
    "Column *arrays(Column *board, const int (*cube)[2][3])",
    "Point records(const Node *list, Point point)",
    "Stack *handles(FILE *file, const void *data)",
    "int (*callback(int (*compare)(const void *, const void *)))(void)",
};

static const char *const REFUSED[][2] = {
    {"void variadic(const char *text, ...)", "variable argument list"},
    {"void listed(__builtin_va_list rest)", "__builtin_va_list"},
    {"long double precise(void)", "'returns': it has the 'long double'"},
    {"void imaginary(float _Complex z)", "float _Complex"},
    {"void bits(struct flags *flags)", "'flags': it has the 'bit-field'"},
    {"void flexible(struct tail *tail)", "'items' of struct tail is a flexible array member"},
    {"void anonymous(struct mixed mixed)", "'i' of struct mixed is in a union"},
    {"void packed(struct tight *fine, struct tight whole)", "in 'whole' is packed"},
    {"void either(Either *value)", "'i' of Either is in a union"},
    {"void many(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, "
     "int l, int m, int n, int o, int p, int q)",
     "over 16"},
};

static Lab *build_all(Arena *arena, const char *compiler, const char *flag) {
    const char *header = TYPES "/* helper */ void rows(int n, int m[n][n][n]); int plain(int i);\n"
                               "Point origin(void);\n";
    const char *source = "struct stack { int top; };\ntypedef int Index;\n"
                         "static int hidden(void) { return 1; }\n"
                         "int helper(void) { return hidden(); }\nint main(void) {}\n";
    for (size_t i = 0; i < G_N_ELEMENTS(CALLABLE) + G_N_ELEMENTS(REFUSED); i++) {
        const char *line =
            i < G_N_ELEMENTS(CALLABLE) ? CALLABLE[i] : REFUSED[i - G_N_ELEMENTS(CALLABLE)][0];
        header = format("%s%s;\n", header, line);
        source = format("%s%s {}\n", source, line);
    }
    source = format("%svoid rows(int n, int m[n][n][n]) {}\nIndex plain(Index i) {}\n", source);
    Lab *lab = lab_build(
        arena, (LabSources){header, source, "Point origin(void) {}", NULL, compiler, flag});
    assert_string_equal(lab_load(lab, "functions: { rows: { m: '[n][n][n]' } }"), "");
    return lab;
}

static const Type *param(const Lab *lab, const char *function, size_t index) {
    return lab_function(lab, function)->params[index].type;
}

static const char *refusal(const Lab *lab, const char *name) {
    GError *error = NULL;
    assert_null(lab_callable(lab, name, &error));
    return error_text(&error);
}

static void assert_scalars(const Lab *lab) {
    static const Type WANTED[] = {
        {TYPE_CHAR, "char", 1, .is_signed = CHAR_MIN < 0},
        {TYPE_INT, "signed char", 1, .is_signed = true},
        {TYPE_INT, "unsigned long", 8, .is_signed = false},
        {TYPE_INT, "int64_t", 8, .is_signed = true},
        {TYPE_FLOAT, "float", 4, .is_signed = false},
        {TYPE_ENUM, "Level", 4, .is_signed = true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(WANTED); i++) {
        const Type *type = param(lab, "scalars", i);
        assert_int_equal(type->kind, WANTED[i].kind);
        assert_string_equal(type->name, WANTED[i].name);
        assert_int_equal(type->size, WANTED[i].size);
        assert_int_equal(type->is_signed, WANTED[i].is_signed);
    }
    assert_int_equal(lab_function(lab, "scalars")->result->kind, TYPE_BOOL);
    assert_true(param(lab, "scalars", 5)->enumerators[0].value == -2);
    assert_true(param(lab, "scalars", 5)->enumerators[1].value == 200);
    assert_true(lab_function(lab, "widest")->result->enumerators[0].value == 4000000000);
}

static void assert_composites(const Lab *lab) {
    assert_true(param(lab, "pointers", 0)->element->is_const);
    assert_true(param(lab, "pointers", 1)->element->is_string);
    assert_false(param(lab, "arrays", 0)->element->is_string);
    const Type *square = param(lab, "arrays", 1)->element;
    assert_int_equal(square->size, 6 * sizeof(int));
    assert_int_equal(square->length.constant, 2);
    assert_string_equal(square->element->name, "const int[3]");
    assert_int_equal(param(lab, "rows", 1)->element->size, 0);

    const Type *list = param(lab, "records", 0);
    assert_int_equal(next_field(list->element), 2);
    assert_true(list->element->fields[0].type->is_string);
    assert_int_equal(list->element->fields[1].offset, 8);
    assert_string_equal(param(lab, "records", 1)->name, "Point");
    assert_int_equal(lab_function(lab, "handles")->result->kind, TYPE_HANDLE);
    assert_int_equal(param(lab, "handles", 0)->kind, TYPE_HANDLE);
    assert_int_equal(param(lab, "handles", 1)->kind, TYPE_HANDLE);
}

static void assert_declarations(const Lab *lab) {
    const Assignment *assignment = &lab->assignment;
    assert_int_equal(assignment->function_count,
                     G_N_ELEMENTS(CALLABLE) + G_N_ELEMENTS(REFUSED) + 2);
    for (size_t i = 0; i < G_N_ELEMENTS(CALLABLE); i++) {
        assert_string_equal(assignment->functions[i]->declaration, CALLABLE[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(REFUSED); i++) {
        const Function *function = assignment->functions[G_N_ELEMENTS(CALLABLE) + i];
        assert_string_equal(function->declaration, REFUSED[i][0]);
        assert_contains(refusal(lab, function->name), REFUSED[i][1]);
        assert_contains(refusal(lab, function->name),
                        strstr(REFUSED[i][1], "' of ") != NULL ? "under 'structs'" : "cmocka");
    }
    assert_string_equal(lab_function(lab, "plain")->declaration, "int plain(int i)");
    const char *stubs = "#include \"lab.h\"\n";
    for (size_t i = 0; i < assignment->function_count; i++) {
        stubs = format("%s%s {}\n", stubs, assignment->functions[i]->declaration);
    }
    write_file(lab->folder, "stubs.c", stubs);
    assert_string_equal(run_in(lab->folder, LIST("gcc", "-w", "-fsyntax-only", "stubs.c")).err, "");
}

TEST(every_compiler_and_format_gives_the_same_types) {
    for (const char **compiler = LIST("gcc", "clang"); *compiler; compiler++) {
        for (const char **flag = LIST("-gdwarf-4", "-gdwarf-5"); *flag; flag++) {
            g_autoptr(Arena) arena = arena_new();
            Lab *lab = build_all(arena, *compiler, *flag);
            assert_scalars(lab);
            assert_composites(lab);
            assert_declarations(lab);
        }
    }
}

TEST(only_what_a_header_declares_can_be_called) {
    g_autoptr(Arena) arena = arena_new();
    Lab *lab = build_all(arena, "gcc", NULL);
    assert_contains(refusal(lab, "helper"), "spec.yaml:1:1: no header of the template declares");
    assert_contains(refusal(lab, "hidden"), "is static");
    assert_contains(refusal(lab, "main"), "program: true");
    assert_contains(refusal(lab, "recrods"), "'records'");
    assert_contains(refusal(lab, "[a]"), "the name of a function");
    size_t count = lab->assignment.function_count;
    assert_int_equal(lab_function(lab, "origin")->index, count);
    assert_int_equal(lab_function(lab, "origin")->index, count);
    assert_int_equal(catalog_program(lab->catalog)->index, count + 1);
    assert_ptr_equal(catalog_program(lab->catalog), lab->assignment.functions[count + 1]);
    assert_string_equal(lab_load(lab, "{}"), "");
    assert_contains(refusal(lab, "rows"), "rows of variable length");
}

TEST(without_a_header_every_external_function_counts) {
    g_autoptr(Arena) arena = arena_new();
    Lab *lab = lab_build(arena, (LabSources){.source = "enum e { A }; struct p { int x; };\n"
                                                       "_Bool first(enum e e) {}\n"
                                                       "void second(struct p p) {}\n"
                                                       "int main() {}"});
    assert_string_equal(lab_load(lab, "{}"), "");
    assert_int_equal(lab->assignment.function_count, 2);
    assert_string_equal(lab_function(lab, "first")->declaration, "_Bool first(unsigned int e)");
    assert_contains(refusal(lab, "second"), "'p': it has the 'struct p'");
}

TEST(an_image_without_debug_information_is_refused) {
    g_autoptr(Arena) arena = arena_new();
    Lab *lab = lab_build(arena, (LabSources){.source = "void f(void) {}", .flag = "-g0"});
    assert_contains(lab_load(lab, "{}"), "no debug information");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_compiler_and_format_gives_the_same_types),
        cmocka_unit_test(only_what_a_header_declares_can_be_called),
        cmocka_unit_test(without_a_header_every_external_function_counts),
        cmocka_unit_test(an_image_without_debug_information_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
