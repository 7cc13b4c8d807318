/* Each rule of advice, on what gcc and clang really say of a small mistake. */
#include "advice/advice.h"
#include "advice/rules.h"
#include "support/test.h"

/* On one line, so that a mistake's own lines keep their numbers. */
#define LIBRARY "int printf(const char *, ...); int scanf(const char *, ...); "
#define BODY(text) LIBRARY "int f(int a, int b, double x, int *p) { " text "\nreturn 0; }"
#define POINT "struct point { int x; }; "

typedef struct {
    const char *rule; /* NULL where no advice may be given */
    const char *source, *told;
    const char *message; /* cgrade's own, about line 1; NULL for the compiler's first */
    const char *only;    /* the one compiler that objects */
} Mistake;

#define ROW(rule_, source_, told_)                                                                 \
    { .rule = (rule_), .source = (source_), .told = (told_) }
#define OURS(rule_, source_, told_, message_)                                                      \
    { (rule_), (source_), (told_), .message = (message_) }
#define UNDEFINED(name) "undefined reference to '" name "'"
#define STRAY "this text is outside every function, and is not C"

static const Mistake MISTAKES[] = {
    OURS("invisible", "", "pasted", "this line has a Ctrl-Z (U+001A), which cannot be seen"),
    ROW("curly quote", BODY("printf(“hi”);"), "curly"),
    ROW("typeset sign", BODY("a = a – 1;"), "– comes from"),
    ROW("open string", BODY("printf(\"hi\\\");"), "a quote is written \\\" and a backslash \\\\."),
    ROW("quote in string", BODY("printf(\"say \"hi\" now\");"), "write \\\"."),
    ROW("quote in string", BODY("printf(\"a \"new line//\".\");"), "ends the string"),
    ROW("open character", BODY("a = 'x;"), "no partner"),
    ROW("bare format", BODY("scanf(%d, &a);"), "double quotes"),
    ROW("bare text", BODY("printf(Hello there);"), "double quotes"),
    ROW("bare text", BODY("printf(\"%d\", The sum is a);"), "double quotes"),
    ROW("bare character", BODY("a = \\n;"), "'\\n'"),
    ROW("bare escape", BODY("printf(\\n);"), "printf(\"\\n\")"),
    ROW("bare escape", BODY("printf(\"%d\"\\ta);"), "\\t belongs inside"),
    ROW("slash for backslash", BODY("while (*p != /0) p++;"), "'\\0'"),
    ROW("bare backslash", BODY("printf(\"%d\" \\ a);"), "This \\ is outside"),
    ROW("comment's end", BODY("/* /* a */ a++; */"), "nest"),
    ROW("empty character", BODY("a = '';"), "'\\0'"),
    ROW("Windows header", "#include <conio.h>", "conio.h is not"),
    ROW("C++ header", "#include <iostream>", "iostream belongs to C++"),
    OURS("Windows console", "", "getch is not", UNDEFINED("getch")),
    OURS("Windows _s", "", "Use scanf,", UNDEFINED("scanf_s")),
    OURS("Windows string", "", "strrev is not", UNDEFINED("strrev")),
    ROW("namespace", "using namespace std;", "C++"),
    ROW("streams", BODY("cout << a;"), "cout belongs"),
    ROW("reference", "void swap(int &a, int &b) {}", "pointer"),
    ROW("new", BODY("p = new int[3];"), "malloc"),
    ROW("Java output", BODY("System.out.println(a);"), "printf"),
    ROW("Java array", BODY("int[] list;"), "int list[10]"),
    ROW("length", BODY("int v[3]; a = v.length;"), "strlen"),
    ROW("string type", BODY("String name;"), "array of char"),
    ROW("bool", BODY("a = True;"), "stdbool.h"),
    ROW("null", BODY("p = null;"), "NULL"),
    ROW("and", BODY("if (a > 0 and a > b) a++;"), "C writes &&"),
    ROW("or", BODY("if (a or b) a++;"), "C writes ||"),
    ROW("not", BODY("if (not a) a++;"), "C writes !"),
    ROW("elif", BODY("if (a) a++;\nelif (b) { b++; }"), "else if"),
    ROW("for each", BODY("for i in range(3): a++;"), "counts"),
    ROW("def", "def twice(n):\n return n", "Python"),
    ROW("import", "import math;", "#include"),
    ROW("colon", BODY("if (a > b): a++;"), "between { and }"),
    ROW("power", BODY("a = b ** 2;"), "pow"),
    ROW("joined strings", BODY("printf(\"a\" + \"b\");"), "does not join"),
    ROW("comma after format", BODY("printf(\"%d\" a);"), "comma"),
    ROW("comma after format", BODY("scanf(\"%d\" &a);"), "comma"),
    ROW("comma between addresses", BODY("scanf(\"%d%d\", &a &b);"), "before this &"),
    ROW("percent for address", BODY("scanf(\"%d\", %a);"), "is &a"),
    ROW("spare comma", BODY("printf(\"%d\", a,);"), "follows a comma"),
    ROW("bare arguments", BODY("(printf) \"hi\";"), "straight after printf"),
    ROW("bare arguments", BODY("printf \"hi\";"), "straight after printf"),
    ROW("macro", "#define N 10;\n" BODY("int v[N];"), "line 1 puts its ;"),
    ROW("else condition", BODY("if (a > b) a++;\nelse (b >= a) printf(\"b\");"),
        "else takes no condition"),
    ROW("misspelt keyword", BODY("whlie (a) { a--; }"), "meant to be while?"),
    ROW("misspelt keyword", BODY("Int c;"), "Capital"),
    ROW("bare condition", BODY("if a > b { a++; }"), "if must be followed by ("),
    ROW("for parts", BODY("for (a = 0, a < (b), a++) b--;"), "two semicolons"),
    ROW("do without while", BODY("do { a++; }"), "while (...)"),
    ROW("brackets", BODY("if ((a > b) a++;"), "1 more ( than )"),
    ROW("brackets", BODY("a = (b + 1));"), "1 more ) than ("),
    ROW("brackets", BODY("for (; a < b) || a; a++) b--;"), "1 more ) than ("),
    ROW("crossed brackets", BODY("a = p[(b + 1]);"), "cross"),
    ROW("condition closed early", BODY("if (a) || (b) a++;"), "around all"),
    ROW("condition closed early", BODY("if (a) && (b) a++;"), "before &&"),
    ROW("semicolon in brackets", BODY("printf(\"%d\", a;)"), "after the )"),
    ROW("semicolon in call", BODY("f(a; b, x, p);"), "comma in place"),
    ROW("semicolon in condition", BODY("while (a = 0; a < b; a++) b--;"), "This while"),
    {"semicolon in condition", BODY("if (a > b;) a++;"), "This if", .only = "gcc"},
    ROW("semicolon after heading", "int g(void);\n{ return 1; }", "; on line 1"),
    ROW("braces", "int g(int a) {\n  if (a) {\n    a++;\n  return a;\n}", "{ on line 2 is never"),
    ROW("braces", "int g(int a) {\n  if (a) {\n    a++;\n  }\n  return a;", "{ on line 1 is never"),
    ROW("braces", "int g(int a) {\n  if (a)\n    a++;\n  }\n  return a;\n}", "} on line 4 has no"),
    ROW("braces", "int g(int a) { if (a) { a++; return a; }", "1 more { than }"),
    OURS("braces", "int g(int a) {\n  a++;\nint b = a;\nwhile (b) {\n  b--;\n  return a;\n}",
         "1 more { than }", "the braces { and } of this function do not pair up"),
    ROW("else without if", BODY("if (a); { b++; } else b--;"), "Delete that ;"),
    ROW("else without if", BODY("if (a) a++; b++; else b--;"), "only one statement"),
    ROW("else without if", BODY("if (a) { a++; } b++; else b--;"), "what follows its }"),
    ROW("else without if", BODY("if (a) a++; else b++; else b--;"), "only one else"),
    {"nested function", BODY("int g(void) { return 1; }"), "inside another", .only = "clang"},
    OURS("spare brace", "}", "closes nothing", STRAY),
    OURS("outside a function", "return 0;", "inside a function", STRAY),
    ROW("break outside", BODY("break;"), "This break"),
    ROW("semicolon", BODY("a = 1\nb = 2;"), "at the end of line 1."),
    ROW("semicolon", BODY("a = 1 return a;"), "before the return on line 1."),
    ROW("semicolon before star", BODY("a = *p\n*p = b;"), "at the end of line 1."),
    OURS("declaration's semicolon", "", "struct", "this declaration has no ; at its end"),
    ROW("colon for semicolon", BODY("printf(\"hi\"):"), "is a colon"),
    ROW("comma for semicolon", BODY("int c,\nscanf(\"%d\", &c);"), "ends with a comma"),
    ROW("reversed comparison", BODY("if (a =< b) a++;"), "<="),
    ROW("triple equals", BODY("if (a !== b) a++;"), "!=,"),
    ROW("split operator", BODY("a + = 1;"), "+= is"),
    ROW("not equal", BODY("if (a <> b) a++;"), "!="),
    ROW("half a comparison", BODY("if (a > 0 && < 9) a++;"), "again before <"),
    ROW("missing operand", BODY("if (a ||) a++;"), "after ||"),
    ROW("empty brackets", BODY("while () a++;"), "is missing between"),
    ROW("missing member", POINT "void g(struct point *p) { p-> = 1; }", "follow ->"),
    ROW("array argument", BODY("f(a, b, x, p[]);"), "write p with no"),
    ROW("array filled", BODY("char s[9]; s[] = \"hi\";"), "strcpy"),
    ROW("empty index", BODY("p[] = a;"), "need the index"),
    ROW("empty index", BODY("int m[2][2]; a = m[0][];"), "need the index"),
    ROW("cast", BODY("if (int(x) > a) a++;"), "(int)("),
    ROW("type in call", BODY("f(a, int b, x, p);"), "Leave out the types"),
    ROW("type after comma", BODY("int c, char d;"), "new declaration"),
    ROW("nothing between", BODY("a = (b + 1) a;"), "Nothing joins a"),
    ROW("assignment in condition", BODY("if (a % 2 = 0) a++;"), "write =="),
    ROW("not assignable", BODY("a + b = a;"), "left side"),
    ROW("not assignable", BODY("f(a, b, x, p) = b;"), "wrong way round"),
    ROW("address of a value", BODY("p = &(a + 1);"), "address of a variable"),
    ROW("array assigned", BODY("char s[9]; s = \"hi\";"), "strcpy"),
    ROW("remainder", BODY("a = x % 2;"), "fmod"),
    ROW("caret", BODY("x = x ^ 2;"), "pow"),
    ROW("pointer as number", BODY("a = p * 2;"), "this * is a pointer"),
    ROW("star on number", BODY("a = *b;"), "not a pointer"),
    ROW("number and name", BODY("a = 2b;"), "2 * b"),
    ROW("not a function", BODY("a = b(a + 1);"), "Is a * missing"),
    ROW("not an array", BODY("a = b[1];"), "not an array"),
    ROW("index not whole", BODY("a = p[x];"), "whole number"),
    ROW("dot on pointer", POINT "int g(struct point *p) { return p.x; }", "with ->"),
    ROW("arrow on struct", POINT "int g(struct point p) { return p->x; }", "with a dot"),
    ROW("no member", POINT "int g(struct point p) { return p.z; }", "called z"),
    ROW("void value", "void g(void); " BODY("a = g();"), "no value"),
    ROW("argument count", "\n" BODY("\nf(1);"), "of f, on line 2"),
    ROW("array size", BODY("int v[];"), "its size"),
    ROW("row size", "void g(int grid[][]) {}", "but the first"),
    ROW("sized by a variable", BODY("int v[a] = {0};"), "loop"),
    ROW("needs struct", POINT "void g(point p) {}", "struct point"),
    ROW("parameter type", "int g(int a, b) { return a; }", "even b"),
    ROW("limits.h", BODY("a = INT_MAX;"), "limits.h"),
    ROW("stdio.h", BODY("a = EOF;"), "stdio.h"),
    ROW("return joined", BODY("return0;"), "return 0"),
    ROW("letter o", BODY("a = o;"), "digit 0"),
    ROW("loop counter", BODY("for (i = 0; i < a; i++) b++;"), "int i;"),
    ROW("scope", BODY("for (int i = 0; i < a; i++) b++;\na = i;"), "i of line 1 exists only"),
    ROW("scope", BODY("c = 1;\nint d, c;"), "until line 2"),
    ROW("misspelt name", BODY("int total = 0; a = totla;"), "but total is"),
    ROW("misspelt name", "int N;\n" BODY("a = n;"), "but N is, on line 1"),
    ROW("other function's", "void g(int n) {}\n" BODY("a = n;"), "n of g"),
    ROW("call without brackets", BODY("x = sqrta;"), "sqrt(a)"),
    ROW("undeclared", BODY("int sum1, sum2; a = sum3;"), "sum3 is not declared here. Check"),
    ROW("undeclared", BODY("if (a == A) a++;"), "A is not declared here. Check"),
    ROW("declared twice", BODY("int a;"), "as a parameter"),
    ROW("defined twice", "void g(void) {}\nvoid g(void) {}", "g is defined twice"),
    ROW("called too early", BODY("g();") "\ndouble g(void) { return 1; }", "called on line 1"),
    ROW("conflicting types", "int g(int);\nvoid g(int a) {}", "declaration of g"),
    ROW("conflicting types", "void g(void) {}\nvoid g(int a) {}", "rename this one"),
    OURS("heading", "", "Copy the heading", "this heading must be int f(void)"),
    ROW("no header", "#include <stido.h>", "called stido.h"),
    OURS("misspelt function", "pritnf(a);", "meant to be printf?", UNDEFINED("pritnf")),
    OURS("undefined", "helper(a);", "uses helper", UNDEFINED("helper")),
    OURS("in two files", "", "f is defined in two", "multiple definition of 'f'"),
    ROW("implicit", BODY("helper();"), "helper is called before"),
    ROW("implicit", BODY("g();") "\nint g(void) { return 1; }", "heading above the call"),

    {"implicit", BODY("a = malloc(1) != 0;"), "malloc is called before", .only = "gcc"},
    ROW("uninitialized", "int g(void) { int n; return n; }", "n can be read"),
    ROW("no return", "int g(int a) { if (a) return 1; }", "without returning"),
    ROW("assignment as condition", BODY("if (a = b) a++;"), "write =="),
    ROW("empty body", BODY("if (a);"), "whole body"),
    ROW("indentation", BODY("\n  if (a)\n    a++;\n    b++;"), "indentation"),
    ROW("local address", "int *g(void) { int n = 0; return &n; }", "gone"),
    ROW("format", BODY("printf(\"%d\", x);"), "conversions"),
    ROW("address compared", BODY("if (a == \"y\") a++;"), "single quotes"),

    /* What looks like a rule's mistake, and is not. */
    ROW(NULL, BODY("a = b ? 1;"), NULL),
    ROW(NULL, BODY("(a > b)\na++;"), NULL),
    ROW(NULL, BODY("a = (a b);"), NULL),
    ROW(NULL, BODY("a = b\n*p;"), NULL),
    ROW(NULL, BODY("for (a = 0; a < (b); a++ b) b--;"), NULL),
};

/* The first error about the file, or else the first warning. */
static const Message *first_message(const Messages *messages, const char *file) {
    const Message *found = NULL;
    for (size_t i = messages->count; i-- > 0;) {
        const Message *message = &messages->items[i];
        if (g_strcmp0(message->file, file) == 0 &&
            (found == NULL || message->is_error || !found->is_error)) {
            found = message;
        }
    }
    return found;
}

static const char *source_of(const Mistake *mistake) {
    return format("%s\n", mistake->source);
}

/* One run of the compiler reads them all. gcc finds some warnings only when it makes code. */
static const char *compile_all(const char *compiler) {
    const char *folder = scratch_folder();
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    const char *stage = strcmp(compiler, "gcc") == 0 ? "-S" : "-fsyntax-only";
    for (const char **word =
             LIST("env", "LC_ALL=C", compiler, stage, "-std=gnu11", "-Wall", "-Wempty-body",
                  "-Wno-unused",
                  strcmp(compiler, "gcc") == 0 ? "-ftrack-macro-expansion=0"
                                               : "-Wno-error=implicit-function-declaration");
         *word != NULL; word++) {
        g_ptr_array_add(argv, (char *)*word);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(MISTAKES); i++) {
        if (MISTAKES[i].message == NULL) {
            g_ptr_array_add(
                argv, (char *)write_file(folder, format("%zu.c", i), source_of(&MISTAKES[i])));
        }
    }
    g_ptr_array_add(argv, NULL);
    return run_in(folder, (const char *const *)argv->pdata).err;
}

static bool is_advised(const Mistake *mistake, const char *file, const char *said) {
    g_autoptr(Arena) arena = arena_new();
    const char *start = strstr(said, format("/%s:", file));
    Messages messages =
        messages_parse(arena, (Bytes){start, start != NULL ? MIN(strlen(start), 4000) : 0});
    const Message ours = {true, file, 1, .text = mistake->message};
    const Message *message = mistake->message != NULL ? &ours : first_message(&messages, file);
    Outline outline = outline_read(arena, bytes_of(source_of(mistake)));
    Advice advice = message != NULL ? advice_for(arena, &outline, message) : (Advice){0};
    if (message != NULL && g_strcmp0(advice.rule, mistake->rule) == 0 &&
        (advice.text == NULL || strstr(advice.text, mistake->told) != NULL)) {
        return true;
    }
    print_error("%s\n  said: %s\n  advice: %s\n", mistake->source,
                message != NULL ? message->text : "nothing",
                advice.text != NULL ? advice.text : "none");
    return false;
}

static void check_with(const char *compiler) {
    if (run_in(NULL, LIST("env", compiler, "--version")).status != 0) {
        skip();
    }
    const char *said = compile_all(compiler);
    size_t wrong = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(MISTAKES); i++) {
        const Mistake *mistake = &MISTAKES[i];
        if (mistake->only == NULL || strcmp(mistake->only, compiler) == 0) {
            wrong += is_advised(mistake, format("%zu.c", i), said) ? 0 : 1;
        }
    }
    assert_int_equal(wrong, 0);
}

TEST(the_rules_hold_in_the_words_of_gcc) {
    check_with("gcc");
}

TEST(the_rules_hold_in_the_words_of_clang) {
    check_with("clang");
}

TEST(every_rule_has_a_mistake) {
    for (const AdviceRule *rule = ADVICE_RULES; rule->name != NULL; rule++) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(MISTAKES) && g_strcmp0(MISTAKES[i].rule, rule->name) != 0) {
            i++;
        }
        if (i == G_N_ELEMENTS(MISTAKES)) {
            fail_msg("nothing tests the rule \"%s\"", rule->name);
        }
    }
}

TEST(any_message_at_any_place_gives_printable_advice) {
    const char *said[] = {"expected ';'",
                          "'else' without a previous 'if'",
                          "'\x1b\xff' undeclared",
                          "conflicting types for 'a'",
                          "expected identifier or '('",
                          "unknown type name 'a'"};
    const char *sources[] = {"", "else", "} ) ] else , a", "if else {",
                             "int \xc2\x9b\xff(){ int a\xff; A\xff @ \"\\"};
    for (size_t s = 0; s < G_N_ELEMENTS(sources); s++) {
        g_autoptr(Arena) arena = arena_new();
        Outline outline = outline_read(arena, bytes_of(sources[s]));
        for (size_t i = 0; i < G_N_ELEMENTS(said) * (strlen(sources[s]) + 2); i++) {
            Message message = {true, "a.c", 1, i / G_N_ELEMENTS(said),
                               .text = said[i % G_N_ELEMENTS(said)]};
            const char *text = advice_for(arena, &outline, &message).text;
            assert_true(text == NULL || g_str_is_ascii(text));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rules_hold_in_the_words_of_gcc),
        cmocka_unit_test(the_rules_hold_in_the_words_of_clang),
        cmocka_unit_test(every_rule_has_a_mistake),
        cmocka_unit_test(any_message_at_any_place_gives_printable_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
