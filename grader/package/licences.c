/* Debian and Ubuntu keep a package's licence in /usr/share/doc/PACKAGE/copyright, and dpkg knows
 * which package installed a library. A copyright file does not repeat a widely used licence such as
 * the GPL. It names a file in /usr/share/common-licenses instead, so those files are added too.
 *
 * The machine need not have the package of a statically linked library, so the Makefile embeds that
 * copyright file in cgrade, under its usual path. */
#include "package/licences.h"

#include "base/assets.h"

#include <stdlib.h>

#define DOC_FOLDER "/usr/share/doc/"

enum { LICENCE_SIZE_LIMIT = 4 << 20 };

typedef struct {
    Arena *arena;
    Files texts; /* each named by its path on this machine */
    GString *index;
    GString *advice;
} Licences;

/* Returns dpkg's lines of the form "PACKAGE[:ARCHITECTURE]: PATH", or "" if there is no dpkg. /lib
 * is usually a link to /usr/lib, and dpkg knows a file under only one of them, so both are tried.
 */
static const char *ask_dpkg(Arena *arena, const char *const *paths) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "dpkg-query", "--search", "--", NULL);
    for (; *paths != NULL; paths++) {
        g_autofree char *real = realpath(*paths, NULL);
        if (real != NULL) {
            g_strv_builder_add_many(builder, real,
                                    g_str_has_prefix(real, "/usr/") ? real + strlen("/usr") : NULL,
                                    NULL);
        }
    }
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autofree char *answer = NULL;
    g_spawn_sync(NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                 &answer, NULL, NULL, NULL);
    return arena_strdup(arena, answer != NULL ? answer : "");
}

/* Returns NULL if no package installed the library. */
static const char *copyright_path(Arena *arena, const char *dpkg_answer, const char *library) {
    g_autofree char *real = realpath(library, NULL);
    const char *path = real != NULL ? real : library;
    g_autofree char *escaped =
        g_regex_escape_string(g_str_has_prefix(path, "/usr/") ? path + strlen("/usr") : path, -1);
    g_autoptr(GRegex) line =
        g_regex_new(arena_printf(arena, "^([a-z0-9+.-]+)(:\\w+)?: (/usr)?%s$", escaped),
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (line == NULL || !g_regex_match(line, dpkg_answer, 0, &match)) {
        return NULL;
    }
    g_autofree char *package = g_match_info_fetch(match, 1);
    return arena_printf(arena, DOC_FOLDER "%s/copyright", package);
}

/* Adds the file unless it has been added already. Returns false if it cannot be read. */
static bool add_text(Licences *licences, const char *path) {
    if (files_find(&licences->texts, path) != NULL) {
        return true;
    }
    Bytes text;
    if (!file_read(licences->arena, path, LICENCE_SIZE_LIMIT, &text, NULL)) {
        return false;
    }
    files_add(licences->arena, &licences->texts, arena_strdup(licences->arena, path), text);
    return true;
}

static void add_library(Licences *licences, const char *library, const char *copyright) {
    bool is_found = copyright != NULL && add_text(licences, copyright);
    g_autofree char *name = g_path_get_basename(library);
    g_string_append_printf(licences->index, "%s: %s\n", name, is_found ? copyright : "not found");
    if (!is_found) {
        g_string_append_printf(licences->advice,
                               "No licence was found for %s. Add it if you pass the package on.\n",
                               library);
    }
}

static void add_common_licences(Licences *licences, File copyright) {
    g_autoptr(GRegex) reference =
        g_regex_new("/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(reference, copyright.content.data, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *path = g_match_info_fetch(match, 0);
        if (!add_text(licences, path)) {
            g_string_append_printf(licences->advice,
                                   "%s refers to %s, which was not found. Add it if you pass the "
                                   "package on.\n",
                                   copyright.name, path);
        }
    }
}

static void add_static_libraries(Licences *licences) {
    Files embedded = assets_under(licences->arena, DOC_FOLDER);
    for (size_t i = 0; i < embedded.count; i++) {
        const char *path = arena_printf(licences->arena, DOC_FOLDER "%s", embedded.items[i].name);
        files_add(licences->arena, &licences->texts, path, embedded.items[i].content);
        g_string_append_printf(licences->index, "linked into cgrade: %s\n", path);
    }
}

Bytes licences_collect(Arena *arena, const char *const *paths, GString *advice) {
    g_autoptr(GString) out = g_string_new(
        "The libraries in this package, and their licences. Each licence follows this list.\n\n");
    Licences licences = {.arena = arena, .index = out, .advice = advice};
    add_static_libraries(&licences);
    const char *dpkg_answer = ask_dpkg(arena, paths);
    for (; *paths != NULL; paths++) {
        add_library(&licences, *paths, copyright_path(arena, dpkg_answer, *paths));
    }
    for (size_t i = 0, copyright_count = licences.texts.count; i < copyright_count; i++) {
        add_common_licences(&licences, licences.texts.items[i]);
    }
    for (size_t i = 0; i < licences.texts.count; i++) {
        const File *text = &licences.texts.items[i];
        g_string_append_printf(out, "\n==== %s\n\n%s", text->name, text->content.data);
    }
    return arena_bytes(arena, (Bytes){out->str, out->len});
}
