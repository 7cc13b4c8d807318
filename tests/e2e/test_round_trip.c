/* Random values of every supported type go through the real runner and come back unchanged. Each
 * element type is put in each form; a function copies its input, and the case expects the same. */
#include "support/test.h"

#include <inttypes.h>
#include <math.h>

enum { SEED = 20, CASES = 4 };

typedef enum { SIGNED, UNSIGNED, BOOLEAN, CHARACTER, NAMED, REAL, TEXT } Kind;

typedef struct {
    const char *name;
    Kind kind;
    int bits;
    const char *print; /* the arguments with which printf shows `x` as the spec writes it */
} Element;

#define AS_SIGNED "\"%lld\", (long long)x"
#define AS_UNSIGNED "\"%llu\", (unsigned long long)x"
static const Element ELEMENTS[] = {
    {"int8_t", SIGNED, 8, AS_SIGNED},
    {"uint8_t", UNSIGNED, 8, AS_UNSIGNED},
    {"int16_t", SIGNED, 16, AS_SIGNED},
    {"uint16_t", UNSIGNED, 16, AS_UNSIGNED},
    {"int32_t", SIGNED, 32, AS_SIGNED},
    {"uint32_t", UNSIGNED, 32, AS_UNSIGNED},
    {"int64_t", SIGNED, 64, AS_SIGNED},
    {"uint64_t", UNSIGNED, 64, AS_UNSIGNED},
    {"bool", BOOLEAN, 1, "x ? \"true\" : \"false\""},
    {"char", CHARACTER, 8, "\"%03d\", x & 255"},
    {"Level", NAMED, 32, "x == -7 ? \"LOW\" : x == 70000 ? \"HIGH\" : \"?\""},
    {"float", REAL, 32, "isnan(x) ? \".nan\" : isinf(x) ? \".inf\" : \"%.17g\", x"},
    {"double", REAL, 64, "isnan(x) ? \".nan\" : isinf(x) ? \".inf\" : \"%.17g\", x"},
    {"Text", TEXT, 0, "x ? \"%s\" : \"null\", x"},
};

/* `@` stands for the element type. In a case, $1 to $3 are values, $L is a list of any length and
 * $G a grid with three columns. */
typedef struct {
    const char *name, *signature, *body, *shapes, *arguments;
} Form;

static const Form FORMS[] = {
    {"value", "@ value_@(@ x)", "return x;", "", "x: $1, returns: $1"},
    {"swap", "void swap_@(@ *a, @ *b)", "@ t = *a; *a = *b; *b = t;",
     "a: 'inout [1]', b: 'inout [1]'", "a: [$1], b: [$2], after: { a: [$2], b: [$1] }"},
    {"array", "void array_@(const @ *in, size_t n, @ *out)", "while (n--) out[n] = in[n];",
     "in: '[n]', out: 'out [n]'", "in: $L, out: $L"},
    {"owned", "@ *owned_@(const @ *in, int n, int *count)",
     "*count = n; return memcpy(malloc(n * sizeof *in + 1), in, n * sizeof *in);",
     "in: '[n]', count: out, returns: '[count]', free: free", "in: $L, returns: $L"},
    {"part", "int part_@(const @ *in, int n, @ *out)", "memcpy(out, in, n * sizeof *in); return n;",
     "in: '[n]', out: 'out [9] filled [returns]'", "in: $L, out: $L"},
    {"grid", "void grid_@(@ **in, int rows, int cols, @ (*out)[3])",
     "while (rows--) memcpy(out[rows], in[rows], cols * sizeof **in);",
     "in: '[rows][cols]', out: 'out [rows]'", "in: $G, out: $G"},
    {"vla", "void vla_@(int rows, int cols, @ in[rows][cols], @ out[rows][cols])",
     "memcpy(out, in, rows * sizeof *in);", "in: '[rows][cols]', out: 'out [rows][cols]'",
     "in: $G, out: $G"},
    {"pair", "Pair_@ pair_@(Pair_@ x)", "return x;", "", "x: &v { a: $1, b: $2 }, returns: *v"},
    {"record", "void record_@(const Record_@ *in, Record_@ *out)", "*out = *in;", "out: out",
     "in: &v { tag: abc, pair: { a: $1, b: $2 }, few: [$3, $1], many: $L }, out: *v"},
    {"linked", "void linked_@(Node_@ *list, Node_@ **out)", "*out = list;", "out: out",
     "list: $L, out: $L"},
    {"handle", "@ handle_@(const void *box)", "return *(const @ *)box;", "",
     "calls: [{ call: box_@, x: $1, as: b, returns: not_null }, "
     "{ call: handle_@, box: b, returns: $1 }]"},
};

static const char TYPES[] = "typedef struct { @ a, b; } Pair_@;\n"
                            "typedef struct { char tag[5]; Pair_@ pair; @ few[2]; @ *many;\n"
                            "                 short count; } Record_@;\n"
                            "typedef struct node_@ { @ value; struct node_@ *next; } Node_@;\n"
                            "void *box_@(@ x);\nvoid print_@(@ x);\n";

/* Half of the numbers are next to a limit. */
static uint64_t random_bits(GRand *rand, int bits) {
    uint64_t all = UINT64_MAX >> (64 - bits);
    uint64_t any = (uint64_t)g_rand_int(rand) << 32 | g_rand_int(rand);
    uint64_t edges[] = {0, all, all / 2, all / 2 + 1};
    return (g_rand_boolean(rand) ? any : edges[any % 4]) & all;
}

static const char *random_real(GRand *rand, int bits) {
    union {
        uint64_t bits;
        double wide;
    } number = {random_bits(rand, bits)};
    union {
        uint32_t bits;
        float narrow;
    } half = {(uint32_t)number.bits};
    double real = bits == 32 ? half.narrow : number.wide;
    return g_rand_int(rand) % 8 == 0 ? ".inf" : isnan(real) ? ".nan" : format("%.17g", real);
}

static const char *random_text(GRand *rand) {
    const char *text = "";
    for (int length = g_rand_int_range(rand, 0, 12); length > 0; length--) {
        text = format("%s\\x%02x", text, g_rand_int_range(rand, 1, 256));
    }
    return g_rand_int(rand) % 8 == 0 ? "null" : format("\"%s\"", text);
}

static const char *random_value(GRand *rand, const Element *element) {
    if (element->kind == REAL || element->kind == TEXT) {
        return element->kind == REAL ? random_real(rand, element->bits) : random_text(rand);
    }
    uint64_t bits = random_bits(rand, element->bits);
    int spare = 64 - element->bits;
    switch (element->kind) {
    case SIGNED:
        return format("%" PRId64, (int64_t)(bits << spare) >> spare);
    case BOOLEAN:
        return bits != 0 ? "true" : "false";
    case NAMED:
        return bits % 2 != 0 ? "LOW" : "HIGH";
    default:
        return format("%0*" PRIu64, element->kind == CHARACTER ? 3 : 1, bits);
    }
}

static const char *random_list(GRand *rand, const Element *element, int length, bool of_rows) {
    const char *items = "";
    for (int i = 0; i < length; i++) {
        items =
            format("%s%s%s", items, i > 0 ? ", " : "",
                   of_rows ? random_list(rand, element, 3, false) : random_value(rand, element));
    }
    return format("[%s]", items);
}

static const char *random_case(GRand *rand, const Element *element, const Form *form) {
    g_autoptr(GString) text = g_string_new(form->arguments);
    for (const char **name = LIST("$1", "$2", "$3"); *name != NULL; name++) {
        g_string_replace(text, *name, random_value(rand, element), 0);
    }
    g_string_replace(text, "$L", random_list(rand, element, g_rand_int_range(rand, 0, 7), false),
                     0);
    g_string_replace(text, "$G", random_list(rand, element, g_rand_int_range(rand, 1, 4), true), 0);
    return format("%s", text->str);
}

typedef struct {
    GString *header, *source, *shapes, *structs, *groups;
} Parts;

static void add_form(const Parts *parts, GRand *rand, const Element *element, const Form *form) {
    g_string_append_printf(parts->header, "%s;\n", form->signature);
    g_string_append_printf(parts->source, "%s { %s }\n", form->signature, form->body);
    g_string_append_printf(parts->shapes, "  %s_@: { %s }\n", form->name, form->shapes);
    g_string_append_printf(parts->groups, "  - name: %s_@\n    compare: { tolerance: 0 }\n",
                           form->name);
    if (!g_str_has_prefix(form->arguments, "calls")) {
        g_string_append_printf(parts->groups, "    call: %s_@\n", form->name);
    }
    g_string_append(parts->groups, "    cases:\n");
    for (int i = 0; i < CASES; i++) {
        g_string_append_printf(parts->groups, "    - { %s }\n", random_case(rand, element, form));
    }
}

/* Copying cannot reveal a value that is spoilt in the same way in both directions. Printing can. */
static void add_printing(const Parts *parts, GRand *rand, const Element *element) {
    g_string_append_printf(parts->source, "void print_@(@ x) { printf(%s); }\n", element->print);
    g_string_append(parts->groups, "  - name: print_@\n    call: print_@\n    compare: exact\n"
                                   "    cases:\n");
    for (int i = 0; i < CASES; i++) {
        const char *value = random_value(rand, element);
        g_string_append_printf(parts->groups,
                               *value == '"' ? "    - { x: %s, stdout: %s }\n"
                                             : "    - { x: %s, stdout: '%s' }\n",
                               value, value);
    }
}

static void add_element(const Parts *parts, GRand *rand, const Element *element) {
    g_string_append(parts->header, TYPES);
    g_string_append(parts->source, "void *box_@(@ x) { static @ box; box = x; return &box; }\n");
    g_string_append_printf(parts->structs, "  Record_@: { many: '[count]', few: '%s' }\n",
                           element->kind == CHARACTER ? "chars" : "");
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++) {
        add_form(parts, rand, element, &FORMS[i]);
    }
    add_printing(parts, rand, element);
    GString *all[] = {parts->header, parts->source, parts->shapes, parts->structs, parts->groups};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        g_string_replace(all[i], "@", element->name, 0);
    }
}

static int write_assignment(void **state) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(SEED);
    g_autoptr(GString) header =
        g_string_new("#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n"
                     "typedef enum { LOW = -7, HIGH = 70000 } Level;\ntypedef char *Text;\n");
    g_autoptr(GString) source =
        g_string_new("#include \"echo.h\"\n#include <math.h>\n#include <stdio.h>\n"
                     "#include <stdlib.h>\n#include <string.h>\n");
    g_autoptr(GString) shapes = g_string_new("");
    g_autoptr(GString) structs = g_string_new("");
    g_autoptr(GString) groups = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(ELEMENTS); i++) {
        add_element(&(Parts){header, source, shapes, structs, groups}, rand, &ELEMENTS[i]);
    }
    const char *folder = scratch_folder();
    write_file(folder, "code/echo.h", header->str);
    write_file(folder, "code/echo.c", source->str);
    write_file(folder, "spec.yaml",
               format("format: 1\nname: echo\ntemplate: code\nreference: code\nsubmit: echo.c\n"
                      "functions:\n%sstructs:\n%ssteps:\n- id: all\n  points: 1000\n  groups:\n%s",
                      shapes->str, structs->str, groups->str));
    *state = (void *)folder;
    return 0;
}

static const char *failed_groups(json_t *result) {
    json_t *groups = json_object_get(json_step(result, "all"), "groups");
    const char *names = "";
    for (size_t i = 0; i < json_array_size(groups); i++) {
        json_t *group = json_array_get(groups, i);
        if (json_score(group) == 0) {
            names = format("%s %s", names, json_string_value(json_object_get(group, "name")));
        }
    }
    return names;
}

/* Two functions are spoilt, to show that the smallest change would be noticed. */
TEST(values_come_back_unchanged) {
    const char *folder = *state;
    g_autoptr(GString) source = g_string_new(read_text(format("%s/code/echo.c", folder)));
    g_string_replace(source, "(uint64_t x) { return x;", "(uint64_t x) { return x ^ 1;", 0);
    g_string_replace(source, "(Pair_double x) {", "(Pair_double x) { x.b = nextafter(x.b, 1);", 0);
    json_t *result = grade_json(folder, write_file(scratch_folder(), "echo.c", source->str));
    assert_string_equal(failed_groups(result), " value_uint64_t pair_double");
    assert_true((size_t)json_integer_value(json_object_get(result, "cases")) >=
                G_N_ELEMENTS(ELEMENTS) * G_N_ELEMENTS(FORMS) * CASES);
}

static const char HELPERS[] =
    "#include <string.h>\n"
    "void squares(void (*emit)(int n, int m[n][n])) { emit(2, (int[2][2]){{1, 2}, {3, 40}}); }\n"
    "const char *corner(int n, int m[n][n], int result) {\n"
    "    return m[1][1] == 40 && result == 40 ? 0 : \"no\";\n}\n"
    "void commands(void (*emit)(char **)) { emit((char *[]){0}); emit((char *[]){\"a\", \"b\", "
    "0}); }\n"
    "_Bool has_two(char **args) { return args[0] && args[1] && !args[2]; }\n";

TEST(generators_and_checks_get_variable_rows_and_arguments) {
    const char *folder = scratch_folder();
    write_file(folder, "checks.c", HELPERS);
    const char *code = write_file(folder, "code/a.c",
                                  "#include <stdio.h>\n"
                                  "int last(int n, int m[n][n]) { return m[n - 1][n - 1]; }\n"
                                  "int main(int c, char **v) { while (*++v) puts(*v); }\n");
    write_file(folder, "spec.yaml",
               "format: 1\nname: a\ntemplate: code\nreference: code\nsubmit: a.c\n"
               "functions: { last: { m: '[n][n]' } }\nsteps:\n- id: all\n  points: 2\n  groups:\n"
               "  - { name: rows, call: last, made_by: squares, check: corner }\n"
               "  - { name: args, program: true, made_by: commands, where: has_two, count: 1,\n"
               "      stdout: \"a\\nb\" }\n");
    assert_int_equal(json_score(grade_json(folder, code)), 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_come_back_unchanged),
        cmocka_unit_test(generators_and_checks_get_variable_rows_and_arguments),
    };
    return cmocka_run_group_tests(tests, write_assignment, NULL);
}
