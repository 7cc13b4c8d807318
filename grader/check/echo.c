#include "check/echo.h"

#include "base/text.h"

static char **words_of(Arena *arena, Bytes text) {
    return g_regex_split_simple("\\s+", g_strstrip(text_printable(arena, text)), 0, 0);
}

static const char *without_spaces(Arena *arena, Bytes text) {
    g_auto(GStrv) words = words_of(arena, text);
    return arena_own(arena, g_strjoinv("", words), g_free);
}

/* Takes each typed word out of `expected`, as late as the printed text allows. If that text
 * `is_cut`, only its start can be compared. */
static bool is_interleaved(const char *expected, const char *printed, char **typed, bool is_cut) {
    for (char **word = typed; *word != NULL; word++) {
        size_t same = 0;
        while (printed[same] != '\0' && printed[same] == expected[same]) {
            same++;
        }
        if (is_cut && printed[same] == '\0') {
            return word > typed;
        }
        while (strncmp(expected + same, *word, strlen(*word)) != 0) {
            if (same-- == 0) {
                return false;
            }
        }
        expected += same + strlen(*word);
        printed += same;
    }
    return *typed != NULL &&
           (is_cut ? g_str_has_prefix(expected, printed) : strcmp(expected, printed) == 0);
}

bool expects_echo(Arena *arena, const Case *test, const Failure *failure) {
    const Call *call = test->calls;
    const char *shown = failure->actual.text;
    if (failure->verdict != VERDICT_WRONG_OUTPUT || shown == NULL || test->call_count > 1 ||
        call->input.size == 0 || call->answers[0][PART_STDOUT].kind != VALUE_STRING) {
        return false;
    }
    /* A long output is shown without its middle. */
    const char *cut = strstr(shown, "\n... ");
    Bytes printed = {shown, cut != NULL ? (size_t)(cut - shown) : strlen(shown)};
    g_auto(GStrv) typed = words_of(arena, call->input);
    return is_interleaved(without_spaces(arena, value_bytes(&call->answers[0][PART_STDOUT])),
                          without_spaces(arena, printed), typed, cut != NULL);
}
