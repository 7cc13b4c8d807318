/* Which headers the handout's generated sources include. */
#include "handout/parts.h"
#include "header/element_type.h"
#include "source/included.h"
#include "source/paths.h"
#include "spec/files/tree.h"

/* The one of `headers` that an #include finds. <string.h> is not lib/string.h. */
static const File *included_header(const char *path, const Files *headers) {
    const File *header = is_header(path) ? path_likeliest(headers, path) : NULL;
    bool is_machines = header != NULL && strcmp(header->name, path) != 0 &&
                       path_is_bracketed(path) && is_system_header(path);
    return is_machines ? NULL : header;
}

void includes_add(Arena *arena, Bytes source, const Files *headers, Files *found) {
    for (const char **path = paths_included(arena, source); *path != NULL; path++) {
        const File *header = included_header(*path, headers);
        if (header != NULL && files_find(found, header->name) == NULL) {
            files_add(arena, found, header->name, header->content);
        }
    }
}

/* The name of the type that `of` has given a void pointer, or NULL. */
static const char *pointed_type(const Type *type) {
    bool is_void_pointer = false;
    for (; type->element != NULL; type = type->element) {
        is_void_pointer |= type->is_void_pointer;
    }
    const char *space = strrchr(type->name, ' ');
    return !is_void_pointer ? NULL : space != NULL ? space + 1 : type->name;
}

static const File *first_with_word(Arena *arena, const Files *files, const char *word) {
    for (File *file = files->items; file < files->items + files->count; file++) {
        if (is_header(file->name) &&
            g_hash_table_contains(included_words(arena, &(Files){file, 1}), word)) {
            return file;
        }
    }
    return NULL;
}

/* The reference need not know the types that the cases give its void pointers. */
static void add_headers_of_types(Arena *arena, const Function *function, const Files *headers,
                                 Files *used) {
    for (; function != NULL; function = function->next_variant) {
        for (size_t part = 0; part < part_count(function); part++) {
            const char *name = pointed_type(type_of_part(function, part));
            const File *header = name != NULL && !element_type_is_basic(name) &&
                                         first_with_word(arena, used, name) == NULL
                                     ? first_with_word(arena, headers, name)
                                     : NULL;
            if (header != NULL) {
                files_add(arena, used, header->name, header->content);
            }
        }
    }
}

/* A header that includes nothing, yet names the library's types, counts on what its user has
 * included before it. Gives those lines, from the first source of the reference that uses it. */
static const char *lines_before(Arena *arena, const Files *reference, const Files *headers,
                                const File *header) {
    bool is_needy = *paths_included(arena, header->content) == NULL &&
                    g_regex_match_simple("\\b(\\w+_t|FILE|bool|va_list)\\b", header->content.data,
                                         G_REGEX_RAW, 0);
    for (size_t i = 0; is_needy && i < reference->count; i++) {
        const char *lines = "";
        for (const char **path = paths_included(arena, reference->items[i].content); *path != NULL;
             path++) {
            const File *own = included_header(*path, headers);
            if (own != NULL && strcmp(own->name, header->name) == 0) {
                return lines;
            }
            if (own == NULL && path_is_bracketed(*path) && is_system_header(*path)) {
                lines = arena_printf(arena, "%s#include <%s>\n", lines, *path);
            }
        }
    }
    return "";
}

/* A header that another of them includes is left out, as it may have no include guard. */
const char *includes_write(Arena *arena, const Assignment *assignment, const Files *headers) {
    Files used = {0};
    Files nested = {0};
    for (size_t i = 0; i < assignment->reference.count; i++) {
        includes_add(arena, assignment->reference.items[i].content, headers, &used);
    }
    for (size_t i = 0; i < assignment->function_count; i++) {
        add_headers_of_types(arena, assignment->functions[i], headers, &used);
    }
    for (size_t i = 0; i < used.count; i++) {
        includes_add(arena, used.items[i].content, headers, &nested);
    }
    const char *lines = "";
    for (size_t i = 0; i < used.count; i++) {
        if (files_find(&nested, used.items[i].name) == NULL) {
            lines =
                arena_printf(arena, "%s%s#include \"%s\"\n", lines,
                             lines_before(arena, &assignment->reference, headers, &used.items[i]),
                             used.items[i].name);
        }
    }
    /* With no header to say what the declarations need, these are the likely ones. */
    return *lines != '\0' ? lines
                          : "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n";
}
