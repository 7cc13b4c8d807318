#include "edit/site.h"

static size_t count_line_feeds(Bytes text) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        count += text.data[i] == '\n';
    }
    return count;
}

Edit *site_add(const EditSite *site, EditCost cost, const Splice *splices, size_t count) {
    /* In code that is not well formed, a splice may come out of order. Such an edit is dropped. */
    const char *earliest = site->statement->first->token.text.data;
    for (size_t i = 0; i < count; earliest = splices[i].old.data + splices[i].old.size, i++) {
        if (splices[i].old.data < earliest || (ptrdiff_t)splices[i].old.size < 0) {
            return ARENA_NEW(site->arena, Edit, 1);
        }
    }
    GString *text = g_string_new(NULL);
    const char *start = splices->old.data;
    const char *done = start;
    for (const Splice *splice = splices; splice < splices + count; splice++) {
        g_string_append(g_string_append_len(text, done, splice->old.data - done), splice->text);
        done = splice->old.data + splice->old.size;
    }
    Bytes old = {start, (size_t)(done - start)};
    for (size_t n = count_line_feeds((Bytes){text->str, text->len}); n < count_line_feeds(old);
         n++) {
        g_string_append_c(text, '\n');
    }
    const Token *first = &site->statement->first->token;
    size_t line = first->line +
                  count_line_feeds((Bytes){first->text.data, (size_t)(start - first->text.data)});
    Edit *edit = ARENA_PUSH(site->arena, site->edits->items, site->edits->count);
    *edit = (Edit){site->file, old, arena_take(site->arena, text).data, line, .cost = cost};
    return edit;
}

const char *site_text(const EditSite *site, const BodyToken *token) {
    return arena_bytes(site->arena, token->token.text).data;
}
