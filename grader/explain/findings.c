#include "explain/findings.h"

#include "base/text.h"

enum { LONGEST_LINE = 300, MAX_WARNINGS = 3 };

/* The first pattern that matches gives the advice, in which \1 is what it captured. */
static const struct {
    const char *pattern, *advice;
} ADVICE[] = {
    {"^undefined reference to '(\\w+)'",
     "Your code uses \\1, but nothing by that name is defined. Check the spelling, or write it."},
    {"^this heading must be", "Copy the heading from the header, and include the header."},
    {"^this line has .*cannot be seen",
     "It probably came with pasted text. Delete the line, and type it again."},
    {"^multiple definition of '(\\w+)'",
     "\\1 is defined in two files. Keep one, or make both static."},
    {"^'?([^':]+)(?:: No such file|' file not found)",
     "There is no header called \\1. Check its spelling."},
    {"^expected(?:(?! before ).)*';'",
     "A semicolon is probably missing, on this line or at the end of the one before."},
    {"^expected '([)\\]])'", "A closing \\1 is probably missing."},
    {"^function definition is not allowed here",
     "This function is inside another, which only gcc allows. Move it out, or add a missing }."},
    {"^'(\\w+)' undeclared|^use of undeclared identifier '(\\w+)'",
     "\\1\\2 is not declared here. Check its spelling, and that its declaration comes first."},
    {"^redefinition of '(\\w+)'",
     "\\1 is defined twice. Delete one; is the template's version still there?"},
    {"^conflicting types for '(\\w+)'", "This does not agree with an earlier declaration of \\1. "
                                        "Copy the heading from the header; a helper "
                                        "must come before its first use."},
    {"implicit declaration of function '(\\w+)'|undeclared function '(\\w+)'",
     "\\1\\2 is called before it is declared. Check its spelling, and that its header is "
     "included."},
    {"'(\\w+)'.* uninitialized",
     "\\1 can be read before it has a value. Give it one where you declare it."},
    {"\\[-Wreturn-type", "Some way through this function ends without returning a value."},
    {"assignment (?:used )?as (?:truth value|a condition)", "One = assigns. To compare, write ==."},
    {"\\[-W(?:misleading-indentation|empty-body)",
     "The indentation does not match what the code does. Look for a stray semicolon or missing "
     "braces."},
    {"address of (?:local|stack)", "A local variable is gone once its function returns."},
    {"\\[-Wformat", "The % conversions do not fit the arguments that follow them."},
    {"\\[-Waddress|\\[-Wstring-compare|comparison between pointer and integer",
     "This compares an address. A character is 'a', with single quotes; strings are compared with "
     "strcmp."},
};

static const char *advise(Arena *arena, const char *text) {
    for (size_t i = 0; i < G_N_ELEMENTS(ADVICE); i++) {
        g_autoptr(GRegex) regex = g_regex_new(ADVICE[i].pattern, 0, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(regex, text, 0, &match)) {
            return arena_own(arena, g_match_info_expand_references(match, ADVICE[i].advice, NULL),
                             g_free);
        }
    }
    return NULL;
}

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

Diagnostic findings_diagnostic(Findings *findings, const Message *message) {
    const char *text = text_one_line(findings->arena, bytes_of(message->text));
    Location where = findings_locate(findings, message->file, message->line, message->column);
    if (where.file != NULL && message->function != NULL) {
        where.function = text_one_line(findings->arena, bytes_of(message->function));
    }
    return (Diagnostic){message->is_error, text, advise(findings->arena, text), where};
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
