#include "render/fixes.h"

#include "base/text.h"
#include "render/phrases.h"
#include "source/tokens.h"

const char *fix_sentence(Arena *arena, const Result *result, const StepResult *step) {
    size_t count = step->fix_count > 0 ? step->fix_count : step->suspect_count;
    const char **names = ARENA_NEW(arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        names[i] =
            step->fix_count > 0
                ? text_line_name(arena, result->source_count, step->fix[i].file, step->fix[i].line)
                : text_line_name(arena, result->source_count, step->suspects[i].file,
                                 step->suspects[i].line);
    }
    if (count == 0) {
        return NULL;
    }
    const char *lines =
        arena_printf(arena, "%s %s", text_plural(count), phrase_list(arena, names, count));
    if (step->fix_count == 0) {
        return arena_printf(arena, "Line%s ran only in cases that failed.", lines);
    }
    return arena_printf(arena, "A small change on line%s would pass the cases shown.%s", lines,
                        fix_is_repeated(result, step)
                            ? " It is the same as above."
                            : " Make sure that it is right for other inputs too.");
}

bool fix_is_repeated(const Result *result, const StepResult *step) {
    for (const StepResult *earlier = result->steps; earlier < step; earlier++) {
        bool is_same = step->fix_count > 0 && earlier->fix_count == step->fix_count;
        for (size_t i = 0; is_same && i < step->fix_count; i++) {
            const LineEdit *a = &earlier->fix[i];
            const LineEdit *b = &step->fix[i];
            is_same = a->line == b->line && strcmp(a->file, b->file) == 0 && a->after != NULL &&
                      g_strcmp0(a->after, b->after) == 0;
        }
        if (is_same) {
            return true;
        }
    }
    return false;
}

const char *fix_difference(Arena *arena, const LineEdit *lines, size_t count) {
    g_autoptr(GString) out = g_string_new(NULL);
    for (const LineEdit *line = lines; line < lines + count && line->after != NULL; line++) {
        g_string_append_printf(out, "%s%4zu - %s\n%4zu + %s", out->len > 0 ? "\n" : "", line->line,
                               line->before + strspn(line->before, " \t"), line->line,
                               line->after + strspn(line->after, " \t"));
    }
    return out->len > 0 ? arena_strdup(arena, out->str) : NULL;
}

static const char *joined(Arena *arena, const Tokens *tokens, size_t first, size_t last) {
    GString *out = g_string_new(NULL);
    for (const Token *token = tokens->items + first; token < tokens->items + last; token++) {
        g_string_append_printf(out, "%s%.*s", out->len > 0 ? " " : "", (int)token->text.size,
                               token->text.data);
    }
    return arena_take(arena, out).data;
}

static const char *line_essence(Arena *arena, const LineEdit *line) {
    Tokens old = tokenize(arena, bytes_of(line->before));
    Tokens new = tokenize(arena, bytes_of(line->after));
    size_t most = MIN(old.count, new.count);
    size_t start = 0;
    size_t end = 0;
    while (start < most && bytes_equal(old.items[start].text, new.items[start].text)) {
        start++;
    }
    while (start + end < most &&
           bytes_equal(old.items[old.count - 1 - end].text, new.items[new.count - 1 - end].text)) {
        end++;
    }
    const char *was = joined(arena, &old, start, old.count - end);
    const char *becomes = joined(arena, &new, start, new.count - end);
    return *was == '\0'       ? arena_printf(arena, "“%s” is added", becomes)
           : *becomes == '\0' ? arena_printf(arena, "“%s” is taken out", was)
                              : arena_printf(arena, "“%s” becomes “%s”", was, becomes);
}

const char *fix_essence(Arena *arena, const StepResult *step) {
    const char **changes = ARENA_NEW(arena, const char *, step->fix_count);
    for (size_t i = 0; i < step->fix_count; i++) {
        if (step->fix[i].after == NULL) {
            return NULL;
        }
        changes[i] = line_essence(arena, &step->fix[i]);
    }
    return step->fix_count > 0 ? phrase_list(arena, changes, step->fix_count) : NULL;
}
