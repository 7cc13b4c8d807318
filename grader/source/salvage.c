#include "source/salvage.h"

#include "source/outline.h"

typedef enum { REMOVED_NOTHING, REMOVED_BODY, REMOVED_ALL, REMOVED_AS_TWIN } Removal;

typedef struct {
    File source;
    Outline outline;
    Removal *removals; /* one for each function; NULL until the file has an error */
} SalvagedFile;

struct Salvage {
    Arena *arena;
    SalvagedFile *files;
    size_t count;
};

Salvage *salvage_new(Arena *arena, const Files *sources) {
    Salvage *salvage = ARENA_NEW(arena, Salvage, 1);
    *salvage = (Salvage){arena, ARENA_NEW(arena, SalvagedFile, sources->count), sources->count};
    for (size_t i = 0; i < sources->count; i++) {
        salvage->files[i].source = sources->items[i];
    }
    return salvage;
}

static bool has_lost_heading(Removal removal) {
    return removal == REMOVED_ALL || removal == REMOVED_AS_TWIN;
}

static SalvagedFile *find_file(const Salvage *salvage, const char *name) {
    for (size_t i = 0; i < salvage->count; i++) {
        if (g_strcmp0(salvage->files[i].source.name, name) == 0) {
            return &salvage->files[i];
        }
    }
    return NULL;
}

/* A brace too many or too few is reported far below the function that has it. */
static const Definition *blame(const SalvagedFile *file, const Message *error) {
    for (size_t i = 0; i < file->outline.count; i++) {
        const Definition *definition = &file->outline.items[i];
        if (definition->is_unbalanced && definition->first->line <= error->line &&
            file->removals[i] == REMOVED_NOTHING) {
            return definition;
        }
    }
    return outline_find(&file->outline, error->line, error->column);
}

bool salvage_remove(Salvage *salvage, Message *error) {
    SalvagedFile *file = find_file(salvage, error->file);
    if (file == NULL) {
        return false;
    }
    if (file->removals == NULL) {
        file->outline = outline_read(salvage->arena, file->source.content);
        file->removals = ARENA_NEW(salvage->arena, Removal, file->outline.count);
    }
    const Definition *definition = blame(file, error);
    Removal *removal =
        definition != NULL ? &file->removals[definition - file->outline.items] : NULL;
    if (removal == NULL || has_lost_heading(*removal)) {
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
    *removal = *removal == REMOVED_NOTHING ? REMOVED_BODY : REMOVED_ALL;
    /* Of a function that is defined twice, neither version is the answer. */
    for (size_t i = 0; *removal == REMOVED_ALL && i < file->outline.count; i++) {
        if (&file->outline.items[i] != definition &&
            strcmp(file->outline.items[i].name, definition->name) == 0) {
            file->removals[i] = REMOVED_AS_TWIN;
        }
    }
    return true;
}

bool salvage_covers(const Salvage *salvage, const Message *message) {
    const SalvagedFile *file = find_file(salvage, message->file);
    const Definition *definition =
        file != NULL ? outline_find(&file->outline, message->line, 0) : NULL;
    return definition != NULL &&
           file->removals[definition - file->outline.items] != REMOVED_NOTHING;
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

static Bytes patched(Arena *arena, const SalvagedFile *file) {
    GString *out = g_string_new(NULL);
    const char *at = file->source.content.data;
    for (size_t i = 0; i < file->outline.count; i++) {
        const Definition *definition = &file->outline.items[i];
        Removal removal = file->removals[i];
        if (removal != REMOVED_NOTHING) {
            const Token *first = has_lost_heading(removal) ? definition->first : definition->open;
            g_string_append_len(out, at, first->text.data - at);
            if (removal != REMOVED_AS_TWIN) {
                append_stand_in(out, definition, removal);
            }
            append_emptied(out, first, definition->last, removal == REMOVED_BODY);
            at = definition->last->text.data + definition->last->text.size;
        }
    }
    g_string_append_len(out, at, file->source.content.data + file->source.content.size - at);
    return arena_take(arena, out);
}

Files salvage_sources(const Salvage *salvage) {
    Files all = {0};
    for (const SalvagedFile *file = salvage->files; file < salvage->files + salvage->count;
         file++) {
        files_add(salvage->arena, &all, file->source.name,
                  file->removals != NULL ? patched(salvage->arena, file) : file->source.content);
    }
    return all;
}
