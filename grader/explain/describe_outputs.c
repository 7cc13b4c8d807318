#include "explain/describe.h"

#include "base/text.h"

enum { HEAD_LINES = 12, TAIL_LINES = 68, LONGEST_LINE = 200 };

static size_t count_lines(Bytes text) {
    size_t count = text.size > 0 && text.data[text.size - 1] != '\n' ? 1 : 0;
    for (size_t i = 0; i < text.size; i++) {
        count += text.data[i] == '\n';
    }
    return count;
}

static void append_lines(Arena *arena, GString *out, Bytes text, size_t first, size_t last) {
    for (size_t number = first; number <= last; number++) {
        Bytes line = text_line(text, number);
        g_string_append_printf(
            out, "%s%s%s", number > 1 ? "\n" : "",
            text_printable(arena, (Bytes){line.data, MIN(line.size, LONGEST_LINE)}),
            line.size > LONGEST_LINE ? " ..." : "");
    }
}

const char *describe_text(Arena *arena, Bytes text, bool endless) {
    size_t count = count_lines(text);
    GString *out = g_string_new(count == 0 ? "(nothing)" : "");
    if (count <= HEAD_LINES + (endless ? 0 : TAIL_LINES + 1)) {
        append_lines(arena, out, text, 1, count);
    } else if (endless) {
        append_lines(arena, out, text, 1, HEAD_LINES);
        g_string_append(out, "\n... and so on");
    } else {
        append_lines(arena, out, text, 1, HEAD_LINES);
        g_string_append_printf(out, "\n... %zu more lines ...", count - HEAD_LINES - TAIL_LINES);
        append_lines(arena, out, text, count - TAIL_LINES + 1, count);
    }
    return arena_take(arena, out).data;
}

static Bytes with_typed_input(Arena *arena, Bytes input, const Stop *stop) {
    GString *out = g_string_new(NULL);
    size_t done = 0;
    for (size_t i = 0; i < stop->state.input_mark_count; i++) {
        size_t mark = CLAMP(stop->state.input_marks[i], done, stop->out.size);
        Bytes line = text_line(input, i + 1);
        g_string_append_len(out, stop->out.data + done, (gssize)(mark - done));
        g_string_append(out, "«");
        g_string_append_len(out, line.data, (gssize)line.size);
        g_string_append(out, "»\n");
        done = mark;
    }
    g_string_append_len(out, stop->out.data + done, (gssize)(stop->out.size - done));
    return arena_take(arena, out);
}

static void add_output(Arena *arena, Failure *failure, const char *label, Bytes text,
                       bool endless) {
    const char *shown = describe_text(arena, text, endless);
    if (text.size > 0 && g_strcmp0(shown, failure->actual.text) != 0) {
        *ARENA_PUSH(arena, failure->outputs, failure->output_count) = (Exhibit){label, shown};
    }
}

void describe_outputs(Arena *arena, const Case *test, const Stop *stop, Failure *failure) {
    bool endless = stop->kind == STOP_OUTPUT || stop->kind == STOP_CPU;
    /* Input that is all read before anything is printed is no dialogue. */
    size_t marks = test->call_count == 1 ? stop->state.input_mark_count : 0;
    if (marks > 0 && stop->state.input_marks[marks - 1] > 0) {
        add_output(arena, failure, "dialogue, with what was typed in « »",
                   with_typed_input(arena, test->calls->input, stop), endless);
        /* The input is the last exhibit, and the dialogue holds all of it that was read. */
        failure->input_count -=
            failure->input_count > 0 &&
            strcmp(failure->inputs[failure->input_count - 1].label, INPUT_LABEL) == 0 &&
            marks == count_lines(test->calls->input) &&
            count_lines(stop->out) + marks <= HEAD_LINES + TAIL_LINES;
    } else {
        add_output(arena, failure, "printed", stop->out, endless);
    }
    add_output(arena, failure, "printed on stderr", stop->err, endless);
}
