#include "source/messages.h"

#include "source/paths.h"

enum { MAX_MESSAGES = 200 };

/* gcc and clang, or the assembler, which gives no column. */
static const char PATTERN[] = "(?m)^([^:\\n]+):(\\d+):(?:(\\d+):)? "
                              "(?:(?:fatal )?[Ee]rror|([Ww]arning)): ([^\\n]{1,400})";

enum { GROUP_FILE = 1, GROUP_LINE, GROUP_COLUMN, GROUP_WARNING, GROUP_TEXT };

static char *fetch(Arena *arena, const GMatchInfo *match, int group) {
    return arena_own(arena, g_match_info_fetch(match, group), g_free);
}

void messages_add(Arena *arena, Messages *messages, Message message) {
    for (size_t i = 0; i < messages->count; i++) {
        const Message *known = &messages->items[i];
        if (known->is_error == message.is_error && known->line == message.line &&
            g_strcmp0(known->file, message.file) == 0 &&
            g_strcmp0(known->function, message.function) == 0 &&
            strcmp(known->text, message.text) == 0) {
            return;
        }
    }
    if (message.is_error || messages->count < MAX_MESSAGES) {
        *ARENA_PUSH(arena, messages->items, messages->count) = message;
    }
}

Messages messages_parse(Arena *arena, Bytes output) {
    Messages messages = {0};
    if (output.size == 0) {
        return messages;
    }
    g_autoptr(GRegex) regex = g_regex_new(PATTERN, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(regex, output.data, (gssize)output.size, 0, 0, &match, NULL);
    for (; g_match_info_matches(match) && messages.count < 2 * MAX_MESSAGES;
         g_match_info_next(match, NULL)) {
        Message message = {.is_error = *fetch(arena, match, GROUP_WARNING) == '\0',
                           .line = g_ascii_strtoull(fetch(arena, match, GROUP_LINE), NULL, 10),
                           .column = g_ascii_strtoull(fetch(arena, match, GROUP_COLUMN), NULL, 10)};
        message.text = fetch(arena, match, GROUP_TEXT);
        message.file =
            message.line > 0 ? path_as_source(arena, fetch(arena, match, GROUP_FILE)) : NULL;
        messages_add(arena, &messages, message);
    }
    return messages;
}
