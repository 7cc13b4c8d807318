#include "compile/unlinked.h"

#include "compile/forbid.h"
#include "compile/lines.h"
#include "compile/link.h"
#include "compile/symbols.h"
#include "salvage/names.h"

/* They go on a command line. Any others are found in the next round. */
enum { MOST_USES = 500 };

typedef struct {
    Arena *arena;
    const Files *sources;
    Pieces *pieces; /* of each source */
    Messages *errors;
} Unlinked;

static void add_error(const Unlinked *unlinked, size_t source, const Token *token, Message error) {
    error.file = unlinked->sources->items[source].name;
    error.line = token->line;
    error.column = token->column;
    messages_add(unlinked->arena, unlinked->errors, error);
}

/* Points at the name on the line of its use. Data has no lines, so a use there is looked for in
 * each piece that does not merely declare the name. */
static bool point_at_name(const Unlinked *unlinked, const char *name, SourceLine line,
                          Message error) {
    for (size_t s = 0; s < unlinked->sources->count; s++) {
        const Pieces *pieces = &unlinked->pieces[s];
        for (size_t p = 0; p < pieces->count; p++) {
            const Piece *piece = &pieces->items[p];
            for (const Token *token = piece->first; token <= piece->last; token++) {
                if (token_is(token, name) &&
                    (line.file == NULL
                         ? !names_declares(piece, name)
                         : token->line == line.line &&
                               strcmp(line.file, unlinked->sources->items[s].name) == 0)) {
                    add_error(unlinked, s, token, error);
                    return true;
                }
            }
        }
    }
    return false;
}

static void add_undefined(const Unlinked *unlinked, const char *symbol, SourceLine line) {
    const char *forbidden = forbid_function_of(symbol);
    const char *name = forbidden != NULL ? forbidden : symbol;
    Message error = {
        true, line.file, line.line,
        .text = arena_printf(unlinked->arena, "%s '%.200s'",
                             forbidden != NULL ? FORBIDDEN_TEXT : "undefined reference to", name)};
    if (!point_at_name(unlinked, name, line, error)) {
        messages_add(unlinked->arena, unlinked->errors, error);
    }
}

static bool explain_undefined(const Unlinked *unlinked, const Toolchain *toolchain, Bytes image,
                              GError **error) {
    SymbolUses uses = symbols_unresolved(unlinked->arena, image);
    const char *names[MOST_USES];
    uint64_t offsets[MOST_USES];
    SourceLine lines[MOST_USES];
    size_t count = 0;
    for (size_t i = 0; i < uses.count && count < MOST_USES; i++) {
        if (!link_leaves_to_runner(uses.items[i].name)) {
            names[count] = uses.items[i].name;
            offsets[count++] = uses.items[i].offset;
        }
    }
    if (count > 0 && !lines_resolve(toolchain, image, offsets, count, lines, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        add_undefined(unlinked, names[i], lines[i]);
    }
    return true;
}

static void add_definitions(const Unlinked *unlinked, const char *name) {
    Message error = {
        true, .text = arena_printf(unlinked->arena, "multiple definition of '%.200s'", name)};
    for (size_t s = 0; s < unlinked->sources->count; s++) {
        for (size_t p = 0; p < unlinked->pieces[s].count; p++) {
            const Piece *piece = &unlinked->pieces[s].items[p];
            Declareds names = names_declared(unlinked->arena, piece);
            for (size_t i = 0; i < names.count && !token_in(piece->first, "extern static"); i++) {
                if (names.items[i].kind >= DECLARES_FUNCTION &&
                    strcmp(names.items[i].name, name) == 0) {
                    add_error(unlinked, s, piece->first, error);
                }
            }
        }
    }
}

static void explain_duplicates(const Unlinked *unlinked, const Files *objects) {
    enum { MOST_DUPLICATES = 100 };
    Symbols earlier = {0};
    size_t count = 0;
    for (size_t i = 0; i < objects->count; i++) {
        Symbols own = {0};
        symbols_add(unlinked->arena, &own, objects->items[i].content);
        g_autoptr(GList) names =
            g_list_sort(g_hash_table_get_keys(own.strong), (GCompareFunc)strcmp);
        for (const GList *name = names; i > 0 && name != NULL; name = name->next) {
            if (g_hash_table_contains(earlier.strong, name->data) && count++ < MOST_DUPLICATES) {
                add_definitions(unlinked, name->data);
            }
        }
        symbols_add(unlinked->arena, &earlier, objects->items[i].content);
    }
}

bool unlinked_explain(BuildDir *dir, const Files *objects, const Files *sources, Messages *errors,
                      GError **error) {
    Arena *arena = dir->toolchain->arena;
    Unlinked unlinked = {arena, sources, ARENA_NEW(arena, Pieces, sources->count), errors};
    for (size_t i = 0; i < sources->count; i++) {
        unlinked.pieces[i] = pieces_read(arena, sources->items[i].content, NULL);
    }
    Bytes image;
    if (!link_leniently(dir, objects, &image, error)) {
        return false;
    }
    if (image.size == 0) {
        explain_duplicates(&unlinked, objects);
        return true;
    }
    return explain_undefined(&unlinked, dir->toolchain, image, error);
}
