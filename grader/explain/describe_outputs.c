#include "explain/describe.h"

#include "base/binary.h"
#include "base/text.h"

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
    const Call *last = &test->calls[test->call_count - 1];
    if (last->answer_count > 0 &&
        comparison_of_text(test, PART_STDOUT, &last->answers[0][PART_STDOUT]).text == TEXT_BYTES) {
        if (stop->out.size > 0 && failure->verdict != VERDICT_WRONG_OUTPUT) {
            *ARENA_PUSH(arena, failure->outputs, failure->output_count) =
                (Exhibit){"printed", bytes_in_hex(arena, stop->out, 0)};
        }
    } else if (marks > 0 && stop->state.input_marks[marks - 1] > 0 &&
               !bytes_are_binary(test->calls->input)) {
        add_output(arena, failure, "dialogue, with what was typed in « »",
                   with_typed_input(arena, test->calls->input, stop), endless);
        /* The input is the last exhibit, and the dialogue holds all of it that was read. */
        failure->input_count -=
            failure->input_count > 0 &&
            strcmp(failure->inputs[failure->input_count - 1].label, INPUT_LABEL) == 0 &&
            marks == text_count_lines(test->calls->input) &&
            text_count_lines(stop->out) + marks <= HEAD_LINES + TAIL_LINES;
    } else {
        add_output(arena, failure, "printed", stop->out, endless);
    }
    add_output(arena, failure, "printed on stderr", stop->err, endless);
}
