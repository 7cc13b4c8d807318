#include "cause/remarks.h"

#include "cause/segments.h"

const char *remark_on_input(const Evidence *evidence) {
    const Statement *late = evidence_statement(evidence, evidence->trail->ended.moment);
    if (late != NULL && body_is(late->first, "scanf")) {
        return arena_printf(evidence->arena,
                            "The scanf on line %s read on past the end of the input.",
                            line_of(evidence, late));
    }
    size_t used = MIN(evidence->trail->input_used, evidence->input.size);
    Segments unread = segments_words(
        evidence->arena, (Bytes){evidence->input.data + used, evidence->input.size - used});
    bool reads_unseen = false;
    for (size_t i = 0; i < evidence->statements.count; i++) {
        reads_unseen |=
            statement_find(&evidence->statements.items[i], "read freopen fopen fdopen") != NULL;
    }
    /* A check that follows a dialogue says more exactly where it went wrong. */
    bool is_compared = evidence->comparison != NULL || evidence->is_result_wrong;
    if (!is_compared || evidence->statements.count == 0 || unread.count == 0 || reads_unseen) {
        return NULL;
    }
    return used == 0 ? "None of the input was read."
                     : arena_printf(evidence->arena, "Some of the input was left unread: %s.",
                                    evidence_quote(evidence, segments_span(unread)));
}

const char *remark_on_fill(const Evidence *evidence, const Failure *failure) {
    /* The bytes 0xfe (gcc), 0xaa (clang) and 0xbe (the runner), as an int, an unsigned and a long.
     */
    static const char *const FILLS[] = {
        "-16843010",          "-1431655766",          "-1094795586",
        "4278124286",         "2863311530",           "3200171710",
        "-72340172838076674", "-6148914691236517206", "-4702111234474983746"};
    const char *texts[] = {failure->actual.text, failure->summary,
                           failure->output_count > 0 ? failure->outputs->text : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(FILLS); i++) {
        bool is_expected =
            failure->expected.text != NULL && strstr(failure->expected.text, FILLS[i]) != NULL;
        for (size_t t = 0; t < G_N_ELEMENTS(texts) && !is_expected; t++) {
            if (texts[t] != NULL && strstr(texts[t], FILLS[i]) != NULL) {
                return arena_printf(evidence->arena,
                                    "Here the number %s means \"never given a value\".", FILLS[i]);
            }
        }
    }
    return NULL;
}
