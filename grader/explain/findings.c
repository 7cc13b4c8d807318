#include "explain/findings.h"

#include "advice/advice.h"
#include "base/text.h"

enum { LONGEST_LINE = 300, MAX_WARNINGS = 3 };

static Functions *functions_of(Findings *findings) {
    if (findings->functions == NULL) {
        findings->functions = functions_read(findings->arena, findings->sources);
    }
    return findings->functions;
}

Location findings_locate(Findings *findings, const char *file, size_t line, size_t column) {
    Arena *arena = findings->arena;
    const File *source = file != NULL ? files_find(findings->sources, file) : NULL;
    if (source == NULL) {
        return (Location){0};
    }
    const Definition *definition = functions_at(functions_of(findings), file, line);
    Bytes text = text_line(source->content, line);
    text.size = MIN(text.size, LONGEST_LINE);
    return (Location){text_one_line(arena, bytes_of(source->name)), line,
                      column <= text.size + 1 ? column : 0,
                      definition != NULL ? text_one_line(arena, bytes_of(definition->name)) : NULL,
                      text_printable(arena, text)};
}

const char *findings_line(const Findings *findings, const Location *where) {
    return where->file != NULL
               ? text_line_name(findings->arena, findings->sources->count, where->file, where->line)
               : NULL;
}

Location findings_heading(Findings *findings, const char *function) {
    const Functions *functions = functions_of(findings);
    for (size_t i = 0; i < findings->sources->count; i++) {
        const Outline *outline = &functions->outlines[i];
        for (const Definition *own = outline->items; own < outline->items + outline->count; own++) {
            if (strcmp(own->name, function) == 0) {
                return findings_locate(findings, findings->sources->items[i].name, own->first->line,
                                       0);
            }
        }
    }
    return (Location){0};
}

static const char *advise(Findings *findings, const Message *message) {
    const Files *sources = findings->sources;
    const File *source = message->file != NULL ? files_find(sources, message->file) : NULL;
    const Outline *outline =
        source != NULL ? &functions_of(findings)->outlines[source - sources->items] : NULL;
    return advice_for(findings->arena, outline, message).text;
}

Diagnostic findings_diagnostic(Findings *findings, const Message *message) {
    const char *text = text_one_line(findings->arena, bytes_of(message->text));
    Location where = findings_locate(findings, message->file, message->line, message->column);
    if (where.file != NULL && message->function != NULL) {
        where.function = text_one_line(findings->arena, bytes_of(message->function));
    }
    return (Diagnostic){message->is_error, text, advise(findings, message), where};
}

static void add_diagnostic(Findings *findings, const Message *message, Failure *failure) {
    Diagnostic diagnostic = findings_diagnostic(findings, message);
    *ARENA_PUSH(findings->arena, failure->diagnostics, failure->diagnostic_count) = diagnostic;
}

void findings_add_errors(Findings *findings, const char *function, Failure *failure) {
    for (size_t i = 0; i < findings->messages->count; i++) {
        const Message *message = &findings->messages->items[i];
        if (message->is_error && g_strcmp0(message->function, function) == 0) {
            add_diagnostic(findings, message, failure);
        }
    }
}

static bool could_explain_failure(const Message *message) {
    return !message->is_error && strstr(message->text, "[-Wsign-compare") == NULL &&
           (strstr(message->text, "[-Wunused-") == NULL ||
            strstr(message->text, "[-Wunused-value") != NULL);
}

void findings_add_warnings(Findings *findings, const char *function, Failure *failure) {
    for (size_t i = 0; i < findings->messages->count && failure->diagnostic_count < MAX_WARNINGS;
         i++) {
        const Message *message = &findings->messages->items[i];
        const char *holder = findings_locate(findings, message->file, message->line, 0).function;
        if (holder != NULL && could_explain_failure(message) &&
            g_hash_table_contains(functions_reach(functions_of(findings), function), holder)) {
            add_diagnostic(findings, message, failure);
        }
    }
}

const char *findings_similar_function(Findings *findings, const char *name) {
    g_autofree const char **names =
        (const char **)g_hash_table_get_keys_as_array(functions_of(findings)->by_name, NULL);
    const char *nearest = text_nearest(name, names);
    return nearest != NULL ? text_one_line(findings->arena, bytes_of(nearest)) : NULL;
}
