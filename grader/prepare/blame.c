/* The error for a reference that gives no answer. */
#include "prepare/blame.h"

#include "case/describe.h"
#include "execute/stop.h"

static const char *reason_of(Arena *arena, const Stop *stop) {
    const Fault *fault = &stop->state.fault;
    if (fault->kind == FAULT_RESULT && fault->bad_result == BAD_ENDLESS) {
        return arena_printf(arena, "it leaves a value past the limit of %d nodes", MAX_NODES);
    }
    if (fault->kind == FAULT_RESULT) {
        return "what it leaves does not fit its shape: a pointer is unset, or a length or a string "
               "has no end";
    }
    return verdict_title(stop_verdict(stop));
}

bool fail_reference(const Assignment *assignment, const Case *test, const Stop *stop,
                    const char *why, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    Failure failure = {0};
    describe_inputs(arena, assignment, test, test->call_count - 1, &failure);
    g_autoptr(GString) inputs = g_string_new(failure.call);
    for (size_t i = 0; i < failure.input_count; i++) {
        g_string_append_printf(inputs, "\n%s:\n%s", failure.inputs[i].label,
                               failure.inputs[i].text);
    }
    return node_fail(test->node, error, "the reference fails here (%s):\n%s",
                     why != NULL ? why : reason_of(arena, stop), inputs->str);
}
