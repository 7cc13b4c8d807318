#include "compile/salvage.h"

#include "compile/outline.h"

typedef enum { REMOVED_NOTHING, REMOVED_BODY, REMOVED_ALL, REMOVED_AS_TWIN } Removal;

typedef struct {
    File file;
    Outline outline;
    Removal *removals; /* one for each function; NULL until the file has an error */
} Patient;

struct Salvage {
    Arena *arena;
    Patient *patients;
    size_t count;
};

Salvage *salvage_new(Arena *arena, const Files *sources) {
    Salvage *salvage = ARENA_NEW(arena, Salvage, 1);
    *salvage = (Salvage){arena, ARENA_NEW(arena, Patient, sources->count), sources->count};
    for (size_t i = 0; i < sources->count; i++) {
        salvage->patients[i].file = sources->items[i];
    }
    return salvage;
}

static Patient *find_patient(const Salvage *salvage, const char *name) {
    for (size_t i = 0; i < salvage->count; i++) {
        if (g_strcmp0(salvage->patients[i].file.name, name) == 0) {
            return &salvage->patients[i];
        }
    }
    return NULL;
}

/* A brace too many or too few is reported far below the function that has it. */
static const Definition *blame(const Patient *patient, const Message *error) {
    for (size_t i = 0; i < patient->outline.count; i++) {
        const Definition *definition = &patient->outline.items[i];
        if (definition->is_unbalanced && definition->first->line <= error->line &&
            patient->removals[i] == REMOVED_NOTHING) {
            return definition;
        }
    }
    return outline_find(&patient->outline, error->line, error->column);
}

bool salvage_remove(Salvage *salvage, Message *error) {
    Patient *patient = find_patient(salvage, error->file);
    if (patient == NULL) {
        return false;
    }
    if (patient->removals == NULL) {
        patient->outline = outline_read(salvage->arena, patient->file.content);
        patient->removals = ARENA_NEW(salvage->arena, Removal, patient->outline.count);
    }
    const Definition *definition = blame(patient, error);
    Removal *removal =
        definition != NULL ? &patient->removals[definition - patient->outline.items] : NULL;
    if (removal == NULL || *removal >= REMOVED_ALL) {
        return false;
    }
    if (definition->is_unbalanced && error->line >= definition->last->line) {
        *error = (Message){true,
                           error->file,
                           definition->open->line,
                           0,
                           "the braces { and } of this function do not pair up",
                           NULL};
    }
    error->function = definition->name;
    ++*removal;
    /* Of a function that is defined twice, neither version is the answer. */
    for (size_t i = 0; *removal == REMOVED_ALL && i < patient->outline.count; i++) {
        if (&patient->outline.items[i] != definition &&
            strcmp(patient->outline.items[i].name, definition->name) == 0) {
            patient->removals[i] = REMOVED_AS_TWIN;
        }
    }
    return true;
}

bool salvage_covers(const Salvage *salvage, const Message *message) {
    const Patient *patient = find_patient(salvage, message->file);
    const Definition *definition =
        patient != NULL ? outline_find(&patient->outline, message->line, 0) : NULL;
    return definition != NULL &&
           patient->removals[definition - patient->outline.items] != REMOVED_NOTHING;
}

/* Leaves the line ends, and a body's directives, on which later code may depend. */
static void append_emptied(GString *out, const Token *first, const Token *last,
                           bool keeps_directives) {
    for (const Token *token = first + 1; token <= last; token++) {
        bool was_kept = keeps_directives && token[-1].kind == TOKEN_DIRECTIVE;
        const char *at = token[-1].text.data + (was_kept ? token[-1].text.size : 0);
        for (; at < token->text.data; at++) {
            g_string_append(out, *at == '\n' ? "\n" : "");
        }
        if (keeps_directives && token->kind == TOKEN_DIRECTIVE) {
            g_string_append_len(out, token->text.data, (gssize)token->text.size);
        }
    }
}

static void append_stand_in(GString *out, const Definition *definition, Removal removal) {
    if (removal == REMOVED_ALL) {
        /* Under another name in C, it conflicts with no declaration of the function. */
        g_string_append_printf(out,
                               "__attribute__((weak)) void __cgrade_%s(void) __asm__(\"%s\"); "
                               "void __cgrade_%s(void)",
                               definition->name, definition->name, definition->name);
    }
    g_string_append_printf(out,
                           "{ void __cgrade_missing(const char *); __cgrade_missing(\"%s\"); "
                           "__builtin_trap(); }",
                           definition->name);
}

static Bytes patched(Arena *arena, const Patient *patient) {
    GString *out = g_string_new(NULL);
    const char *at = patient->file.content.data;
    for (size_t i = 0; i < patient->outline.count; i++) {
        const Definition *definition = &patient->outline.items[i];
        Removal removal = patient->removals[i];
        if (removal != REMOVED_NOTHING) {
            const Token *first = removal >= REMOVED_ALL ? definition->first : definition->open;
            g_string_append_len(out, at, first->text.data - at);
            if (removal != REMOVED_AS_TWIN) {
                append_stand_in(out, definition, removal);
            }
            append_emptied(out, first, definition->last, removal == REMOVED_BODY);
            at = definition->last->text.data + definition->last->text.size;
        }
    }
    g_string_append_len(out, at, patient->file.content.data + patient->file.content.size - at);
    return arena_take(arena, out);
}

Files salvage_sources(const Salvage *salvage) {
    Files files = {0};
    for (const Patient *patient = salvage->patients; patient < salvage->patients + salvage->count;
         patient++) {
        files_add(salvage->arena, &files, patient->file.name,
                  patient->removals != NULL ? patched(salvage->arena, patient)
                                            : patient->file.content);
    }
    return files;
}
