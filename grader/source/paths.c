#include "source/paths.h"

#include "source/tokens.h"

#define INCLUDE "#[ \\t]*include[ \\t]*"

const char *path_last(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

const char *path_as_source(Arena *arena, const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, "/");
    return arena_strdup(arena, g_path_is_absolute(path) ? path_last(path) : whole + 1);
}

const char *path_from(Arena *arena, const char *from, const char *to) {
    size_t shared = 0;
    for (size_t i = 0; from[i] != '\0' && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    GString *path = g_string_new(to + shared);
    for (const char *rest = from + shared; (rest = strchr(rest, '/')) != NULL; rest++) {
        g_string_prepend(path, "../");
    }
    return arena_take(arena, path).data;
}

Bytes path_forward(Arena *arena, const char *from, const char *to) {
    return bytes_of(arena_printf(arena, "/* This stands for %s. */\n#include \"%s\"\n",
                                 path_last(to), path_from(arena, from, to)));
}

/* How many names the paths share at their ends, doubled; and one more if those are all of `a`. */
static size_t likeness(const char *a, const char *b) {
    g_auto(GStrv) first = g_strsplit(a, "/", -1);
    g_auto(GStrv) second = g_strsplit(b, "/", -1);
    guint i = g_strv_length(first);
    size_t score = 0;
    for (guint j = g_strv_length(second);
         i > 0 && j > 0 && strcmp(first[i - 1], second[j - 1]) == 0; i--, j--) {
        score += 2;
    }
    return score + (score > 0 && i == 0 ? 1 : 0);
}

const File *path_likeliest(const Files *files, const char *path) {
    const File *best = NULL;
    size_t most = 0;
    for (size_t i = 0; i < files->count; i++) {
        size_t score = likeness(files->items[i].name, path);
        best = score > most ? &files->items[i] : best;
        most = MAX(most, score);
    }
    return best;
}

const File *path_included(Arena *arena, const Files *files, const char *from, const char *path) {
    const char *beside = arena_printf(arena, "%.*s%s", (int)(path_last(from) - from), from, path);
    const File *found = files_find(files, path_as_source(arena, beside));
    return found != NULL ? found : path_likeliest(files, path);
}

Files files_joined(Arena *arena, const Files *first, const Files *second) {
    Files all = {0};
    for (size_t i = 0; i < first->count + second->count; i++) {
        const File *file = i < first->count ? &first->items[i] : &second->items[i - first->count];
        files_add(arena, &all, file->name, file->content);
    }
    return all;
}

const char **paths_included(Arena *arena, Bytes source) {
    g_autoptr(GRegex) include = g_regex_new("^" INCLUDE "([\"<][^\">]+)", G_REGEX_RAW, 0, NULL);
    Tokens tokens = tokenize(arena, source);
    const char **paths = NULL;
    size_t count = 0;
    for (const Token *token = tokens.items; token < tokens.items + tokens.count; token++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (token->kind == TOKEN_DIRECTIVE &&
            g_regex_match_full(include, token->text.data, (gssize)token->text.size, 0, 0, &match,
                               NULL)) {
            *ARENA_PUSH(arena, paths, count) =
                (char *)arena_own(arena, g_match_info_fetch(match, 1), g_free) + 1;
        }
    }
    *ARENA_PUSH(arena, paths, count) = NULL;
    return paths;
}

Bytes path_redirect(Arena *arena, Bytes source, const char *path, bool only_quoted,
                    const char *to) {
    g_autofree char *name = g_regex_escape_string(path, -1);
    g_autoptr(GRegex) line =
        g_regex_new(arena_printf(arena, INCLUDE "[\"%s]%s[\">]", only_quoted ? "" : "<", name),
                    G_REGEX_RAW, 0, NULL);
    char *text = g_regex_replace_literal(line, source.data, (gssize)source.size, 0,
                                         arena_printf(arena, "#include \"%s\"", to), 0, NULL);
    return text != NULL ? bytes_of(arena_own(arena, text, g_free)) : source;
}

bool path_matches(const char *const *patterns, const char *path) {
    bool matches = false;
    for (; *patterns != NULL && !matches; patterns++) {
        /* A * runs through folders anyway, so the shell's way of saying that adds nothing. */
        g_autoptr(GString) pattern = g_string_new(*patterns);
        g_string_replace(pattern, "**/", "*", 0);
        for (const char *rest = path; rest != NULL && !matches; rest = strchr(rest, '/')) {
            rest += *rest == '/' ? 1 : 0;
            matches = g_pattern_match_simple(pattern->str, rest);
        }
    }
    return matches;
}

bool paths_have_pattern(const char *const *names) {
    while (*names != NULL && !is_pattern(*names)) {
        names++;
    }
    return *names != NULL;
}
