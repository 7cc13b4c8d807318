/* Each example that calls functions becomes a C function that a student can read and step through.
 */
#include "base/text.h"
#include "case/comparison.h"
#include "case/written.h"
#include "handout/code.h"
#include "handout/parts.h"

/* Compilers limit how deeply brackets nest, and linked lists nest. */
enum { MAX_VALUE_DEPTH = 100 };

/* Whether the values can be written as C. They must not nest too deeply, and their strings must
 * hold no NUL, because the harness compares texts only up to one. */
static bool is_codable(const Value *values, size_t count, size_t depth) {
    bool ok = depth < MAX_VALUE_DEPTH;
    for (const Value *value = values; ok && value < values + count; value++) {
        ok = value->kind == VALUE_LIST
                 ? is_codable(value->items, value->count, depth + 1)
                 : memchr(value_bytes(value).data, '\0', value_bytes(value).size) == NULL;
    }
    return ok;
}

/* The harness gives and compares C strings, in the plain ways only. */
static bool has_plain_streams(const Case *item, const Call *call) {
    bool ok = memchr(call->input.data, '\0', call->input.size) == NULL &&
              !call_leaves_files_to_check(call) && !item->comparison.ignore_prompts;
    for (size_t i = 0; i < call->input_files.count; i++) {
        Bytes content = call->input_files.items[i].content;
        ok = ok && memchr(content.data, '\0', content.size) == NULL;
    }
    for (size_t a = 0; a < call->answer_count; a++) {
        for (size_t part = PART_STDOUT; part <= PART_FILES; part++) {
            const Value *value = &call->answers[a][part];
            bool is_list = value->kind == VALUE_LIST;
            for (size_t i = 0; i < (is_list ? value->count : 1); i++) {
                ok =
                    ok && comparison_of_text(item, part, is_list ? &value->items[i] : value).text !=
                              TEXT_BYTES;
            }
        }
    }
    return ok;
}

static bool can_be_written_as_c(const Case *item) {
    const Comparison *comparison = &item->comparison;
    bool has_plain_text =
        comparison->text != TEXT_PATTERN && !comparison->any_order && comparison->tolerance < 0;
    bool ok = code_can_express(item);
    for (const Call *call = item->calls; call < item->calls + item->call_count; call++) {
        bool has_text = call_expects(call, PART_STDOUT) || call_expects(call, PART_STDERR) ||
                        call_expects(call, PART_FILES);
        ok = ok && call->function->role != ROLE_PROGRAM && (has_plain_text || !has_text) &&
             has_plain_streams(item, call) &&
             is_codable(call->args, call->function->param_count, 0);
        for (size_t i = 0; i < call->answer_count; i++) {
            ok = ok && is_codable(call->answers[i], part_count(call->function), 0);
        }
    }
    return ok;
}

static void write_prototypes(const CodeWriter *writer, const Assignment *assignment) {
    code_line(writer, "\n/* Weak, so that a missing function fails only its own tests. */");
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (assignment->functions[i]->role == ROLE_GRADED) {
            code_line(writer, "__attribute__((weak)) %s;", assignment->functions[i]->declaration);
        }
    }
}

static const char *quoted_or_null(Arena *arena, const char *text) {
    return text != NULL ? text_quoted(arena, bytes_of(text)) : "NULL";
}

/* Also adds its row to the table of tests. */
static void write_test(const CodeWriter *writer, const Example *example, size_t number,
                       GString *table) {
    const Case *item = &example->item;
    CodeWriter body = *writer;
    body.comparison = &item->comparison;
    body.depth = 1;
    char *name =
        g_strdelimit(arena_printf(writer->arena, "%s_%zu", example->step->id, number), "-", '_');
    if (item->check != NULL) {
        code_line(writer, "\n%s;", item->check->function->declaration);
    }
    code_line(writer, "\nstatic void example_of_%s(void) {", name);
    for (size_t i = 0; i < item->call_count; i++) {
        code_call(&body, item, i);
    }
    code_line(writer, "}");
    g_string_append_printf(table, "    {\"%s\", example_of_%s, %s, %s},\n", name, name,
                           quoted_or_null(writer->arena, item->title),
                           quoted_or_null(writer->arena, item->hint));
}

Bytes examples_suite(Arena *arena, const Assignment *assignment, const Examples *examples,
                     const char *includes) {
    g_autoptr(GString) out = g_string_new("");
    g_autoptr(GString) table = g_string_new("");
    CodeWriter writer = {.arena = arena, .grid = &assignment->grid, .out = out};
    code_line(&writer, "/* The examples that `make test` runs. */\n%s\n#include \"harness.h\"",
              includes);
    write_prototypes(&writer, assignment);
    size_t left_out = 0;
    double cpu = assignment->limits.cpu;
    for (size_t i = 0, number = 0; i < examples->count; i++) {
        const Example *example = &examples->items[i];
        number = i > 0 && example->step == example[-1].step ? number + 1 : 1;
        if (can_be_written_as_c(&example->item)) {
            write_test(&writer, example, number, table);
            cpu = MAX(cpu, example->group->limits.cpu);
        } else {
            left_out++;
        }
    }
    code_line(&writer, "\nconst HarnessTest harness_tests[] = {\n%s    {0},\n};", table->str);
    code_line(&writer, "const int harness_left_out = %zu;", left_out);
    code_line(&writer, "const double harness_cpu_seconds = %g;", cpu);
    code_line(&writer, "const char harness_marks[] = %s;",
              text_quoted(arena, bytes_of(assignment->grid.marks)));
    return arena_bytes(arena, (Bytes){out->str, out->len});
}
