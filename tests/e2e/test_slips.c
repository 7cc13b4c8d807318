/* One slip, anywhere in a shipped reference, costs at most what needs the function or declaration
 * that holds it. SLIPS sets how many are tried in all, and SLIPS_SEED which.
 *
 * Nothing here uses the grader's own reading of C. The references are laid out regularly, so their
 * lines say where each function is. What a slip may cost is what the reference loses when that
 * function, or each function that needs that declaration, is made to crash. */
#include "support/test.h"

enum { DEFAULT_SLIPS = 240, LEAST_PERCENT = 97 };

static const char *const ASSIGNMENTS[] = {"board", "ai", "calc"};

/* For each declaration, by how it starts: a pattern for the functions that need it. */
static const char *const NEEDS[][2] = {
    {"#include \"", "\\b(bool|Outcome|Board|Fraction|Stack)\\b"},
    {"#include <stdbool.h>", "\\bbool\\b"},
    {"#include <stdio.h>", "printf|scanf"},
    {"#include <stdlib.h>", "alloc\\(|\\bfree\\("},
    {"#include <string.h>", "strcmp"},
    {"#define OPEN", "\\bOPEN\\b"},
    {"enum { SQUARES", "SQUARE|BOARDS"},
    {"enum { DRAW", "\\b(DRAW|WIN)\\b"},
    {"typedef struct {", "\\bMove\\b|best_move"},
    {"static Move best_move(Board b, char p);", "-best_move"},
    {"typedef struct Node", "\\bNode\\b|stack->|sizeof \\*stack"},
    {"struct Stack", "stack->|sizeof \\*stack"},
};

static const char *const STRAY_TOKENS[] = {
    "{", "}",  "(",  ")",  "[",   "]",    ";",      ",",  "*",    "=",      "+",    ".", "#", "\"",
    "'", "/*", "*/", "\\", "int", "void", "static", "if", "else", "return", "oops", "n", "7", "@"};

static const char *const STRAY_LINES[] = {"Lab 13, section 2",
                                          "Ada Lovelace",
                                          "TODO: it's not finished (yet)",
                                          "```",
                                          "```c",
                                          "<<<<<<< HEAD",
                                          "=======",
                                          ">>>>>>> main",
                                          "# Part two",
                                          "#include <conio.h>",
                                          "#endif",
                                          "}",
                                          "{",
                                          "    return 0;",
                                          "    printf(\"here\\n\");",
                                          "/* to do",
                                          "*/",
                                          "...",
                                          "\xe2\x80\x8b",
                                          "\x1a"};

/* A comment's two ends count as tokens, and the words between them do not. */
static const char TOKEN[] = "/\\*|\\*/|\"(\\\\.|[^\"])*\"|'(\\\\.|[^'])'|<\\w+\\.h>|\\w+|"
                            "->|\\+\\+|--|&&|\\|\\||[<>=!/]=|\\S";

typedef struct {
    size_t start, end;
} Span;

/* A function, or a declaration or directive outside them. */
typedef struct {
    Span span;
    bool is_function;
} Unit;

typedef struct {
    const char *name, *text;
    GArray *units, *tokens;
} Reference;

typedef struct {
    const char *text, *what;
    guint unit; /* that holds it; past the last if none does */
} Slip;

typedef struct {
    size_t broken, fair, unflagged;
} SlipCounts;

static size_t line_end(const char *text, size_t at) {
    return at + strcspn(text + at, "\n");
}

static void find_units(Reference *reference) {
    const char *text = reference->text;
    for (size_t at = 0; text[at] != '\0'; at = line_end(text, at) + 1) {
        size_t end = line_end(text, at);
        if (g_ascii_isalpha(text[at]) || text[at] == '#') {
            Unit unit = {{at, end}, g_str_has_prefix(text + end - 3, ") {")};
            if (text[end - 1] == '{') {
                at = (size_t)(strstr(text + end, "\n}") + 1 - text);
                unit.span.end = line_end(text, at);
            }
            g_array_append_val(reference->units, unit);
        }
    }
}

static void find_tokens(Reference *reference) {
    const char *text = reference->text;
    g_autoptr(GRegex) regex = g_regex_new(TOKEN, 0, 0, NULL);
    for (int at = 0, start = 0;;) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match_full(regex, text, -1, at, 0, &match, NULL)) {
            return;
        }
        g_match_info_fetch_pos(match, 0, &start, &at);
        if (g_str_has_prefix(text + start, "//")) {
            at = (int)line_end(text, (size_t)start);
            continue;
        }
        Span token = {(size_t)start, (size_t)at};
        g_array_append_val(reference->tokens, token);
        at = g_str_has_prefix(text + start, "/*") ? (int)(strstr(text + at, "*/") - text) : at;
    }
}

static guint unit_at(const Reference *reference, size_t at) {
    guint i = 0;
    for (; i < reference->units->len; i++) {
        Span span = g_array_index(reference->units, Unit, i).span;
        if (span.start <= at && at < span.end) {
            break;
        }
    }
    return i;
}

#define PICK(random, list) (list)[g_rand_int_range(random, 0, G_N_ELEMENTS(list))]

static Slip stray_line(const Reference *reference, GRand *random) {
    const char *text = reference->text;
    size_t at = 0;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int n = g_rand_int_range(random, 0, (int)g_strv_length(lines)); n > 0; n--) {
        at = line_end(text, at) + 1;
    }
    const char *line = PICK(random, STRAY_LINES);
    /* A } just below a function's last is that brace doubled. */
    bool doubles = at > 2 && strcmp(line, "}") == 0 && g_str_has_prefix(text + at - 3, "\n}\n");
    size_t place = at == 0 ? G_MAXSIZE : at - (doubles ? 2 : 1);
    return (Slip){
        format("%.*s%s\n%s", (int)at, text, line, text + at),
        format("the line '%s' before '%.*s'", line, (int)(line_end(text, at) - at), text + at),
        unit_at(reference, place)};
}

static Slip make_slip(const Reference *reference, GRand *random) {
    enum { DELETE, DOUBLE, INSERT, LINE, KINDS };
    int kind = g_rand_int_range(random, 0, KINDS);
    if (kind == LINE) {
        return stray_line(reference, random);
    }
    const char *text = reference->text;
    Span token = g_array_index(reference->tokens, Span,
                               g_rand_int_range(random, 0, (int)reference->tokens->len));
    const char *own = format("%.*s", (int)(token.end - token.start), text + token.start);
    const char *other = kind == DELETE ? "" : kind == DOUBLE ? own : PICK(random, STRAY_TOKENS);
    const char *now =
        kind == DELETE
            ? " "
            : format("%s%s %s", token.start > 0 && text[token.start - 1] != '\n' ? " " : "", other,
                     own);
    const char *start = g_strrstr_len(text, (gssize)token.start, "\n");
    start = start != NULL ? start + 1 : text;
    return (Slip){format("%.*s%s%s", (int)token.start, text, now, text + token.end),
                  format("'%.*s[%s -> %s]%.*s'", (int)(text + token.start - start), start, own, now,
                         (int)(line_end(text, token.end) - token.end), text + token.end),
                  unit_at(reference, token.start)};
}

static bool is_needed_by(const Reference *reference, const Unit *unit, const Unit *function) {
    if (unit->is_function) {
        return unit == function;
    }
    g_autofree char *text = g_strndup(reference->text + function->span.start,
                                      function->span.end - function->span.start);
    for (size_t i = 0; i < G_N_ELEMENTS(NEEDS); i++) {
        if (g_str_has_prefix(reference->text + unit->span.start, NEEDS[i][0])) {
            return g_regex_match_simple(NEEDS[i][1], text, 0, 0);
        }
    }
    fail_msg("NEEDS has no row for %.40s", reference->text + unit->span.start);
    return false;
}

/* The reference, in which each function that needs the unit crashes when it is called. */
static const char *without_unit(const Reference *reference, guint index) {
    g_autoptr(GString) text = g_string_new(reference->text);
    for (guint i = reference->units->len; index < reference->units->len && i-- > 0;) {
        const Unit *function = &g_array_index(reference->units, Unit, i);
        if (function->is_function &&
            is_needed_by(reference, &g_array_index(reference->units, Unit, index), function)) {
            g_string_insert(text, (gssize)line_end(text->str, function->span.start),
                            " __builtin_trap();");
        }
    }
    return format("%s", text->str);
}

/* This only saves grading the slips that are plainly still C. The result has the last word. */
static bool builds(const Reference *reference, const char *folder, const char *text) {
    return run_in(NULL, LIST("gcc", "-w", "-shared", "-fPIC", "-Wl,-z,defs", "-o",
                             format("%s/probe.so", folder),
                             format("-Istudent_template/%s", reference->name),
                             write_file(folder, "probe.c", text)))
               .status == 0;
}

static json_t *result_of(const char *folder, const char *student) {
    json_t *result = json_load_file(format("%s/out/students/%s.json", folder, student), 0, NULL);
    assert_non_null(result);
    assert_string_equal(json_string_value(json_object_get(result, "status")), "graded");
    return result;
}

static bool loses_more(json_t *result, json_t *expected) {
    bool loses = false;
    json_t *steps = json_object_get(expected, "steps");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        json_t *step = json_array_get(steps, i);
        const char *id = json_string_value(json_object_get(step, "id"));
        loses |= json_score(json_step(result, id)) < json_score(step);
    }
    return loses;
}

static bool is_flagged(json_t *result) {
    bool flagged = false;
    json_t *notes = json_object_get(result, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++) {
        flagged |= json_is_true(json_object_get(json_array_get(notes, i), "needs_human"));
    }
    return flagged;
}

static void count_slip(const char *folder, const Slip *slip, size_t number, SlipCounts *counts) {
    json_t *result = result_of(folder, format("slip%zu", number));
    json_t *expected = result_of(folder, format("unit%u", slip->unit));
    if (json_is_true(json_object_get(result, "did_not_compile"))) {
        bool is_fair = !loses_more(result, expected);
        counts->broken++;
        counts->fair += is_fair ? 1 : 0;
        counts->unflagged += !is_fair && !is_flagged(result) ? 1 : 0;
        if (!is_fair) {
            print_message("# %s: %s\n", is_flagged(result) ? "flagged" : "NOT FLAGGED", slip->what);
        }
    }
    json_decref(result);
    json_decref(expected);
}

/* The slips, and what each is compared with, are graded as one class. */
static void try_slips(const char *name, size_t count, GRand *random, SlipCounts *counts) {
    g_autoptr(GArray) units = g_array_new(FALSE, FALSE, sizeof(Unit));
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(Span));
    Reference reference = {name, read_text(format("reference/%s/%s.c", name, name)), units, tokens};
    find_units(&reference);
    find_tokens(&reference);
    const char *folder = scratch_folder();
    g_autofree Slip *slips = g_new0(Slip, count);
    for (size_t i = 0; i < count; i++) {
        do {
            slips[i] = make_slip(&reference, random);
        } while (builds(&reference, folder, slips[i].text));
        write_file(folder, format("in/slip%zu/%s.c", i, name), slips[i].text);
        write_file(folder, format("in/unit%u/%s.c", slips[i].unit, name),
                   without_unit(&reference, slips[i].unit));
    }
    Run run = cgrade("class", format("specs/%s", name), format("%s/in", folder), "--out",
                     format("%s/out", folder), "--no-fixes");
    assert_int_equal(run.status, 0);
    for (size_t i = 0; i < count; i++) {
        count_slip(folder, &slips[i], i, counts);
    }
}

static guint32 setting_or(const char *name, guint32 usual) {
    const char *text = g_getenv(name);
    return text != NULL ? (guint32)g_ascii_strtoull(text, NULL, 10) : usual;
}

TEST(a_slip_costs_only_what_needs_it_or_is_flagged) {
    size_t total = setting_or("SLIPS", DEFAULT_SLIPS);
    g_autoptr(GRand) random = g_rand_new_with_seed(setting_or("SLIPS_SEED", 1));
    SlipCounts counts = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(ASSIGNMENTS); i++) {
        try_slips(ASSIGNMENTS[i], (total + i) / G_N_ELEMENTS(ASSIGNMENTS), random, &counts);
    }
    print_message("# %zu slips did not compile; %zu cost no more than they should\n", counts.broken,
                  counts.fair);
    assert_true(counts.broken > total / 2);
    assert_int_equal(counts.unflagged, 0);
    assert_true(100 * counts.fair >= LEAST_PERCENT * counts.broken);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slip_costs_only_what_needs_it_or_is_flagged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
