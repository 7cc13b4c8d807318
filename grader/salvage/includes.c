#include "salvage/includes.h"

#include "base/text.h"

static const char *const STANDARD[] = {"stdio.h",  "stdlib.h",   "string.h", "math.h",  "stdbool.h",
                                       "ctype.h",  "limits.h",   "assert.h", "time.h",  "stddef.h",
                                       "stdint.h", "inttypes.h", "stdarg.h", "float.h", "errno.h",
                                       "signal.h", "setjmp.h",   "locale.h", "wchar.h", "wctype.h",
                                       "unistd.h", NULL};

static bool matches(Bytes text, const char *pattern, GMatchInfo **match) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    return g_regex_match_full(regex, text.data, (gssize)text.size, 0, 0, match, NULL);
}

bool includes_is_one(const Piece *piece) {
    return piece->kind != PIECE_FUNCTION && piece->first->line == piece->last->line &&
           !token_directs(piece->first, "define error pragma") &&
           matches(piece_text(piece),
                   "#\\W*include|^include\\W*[<\"]|^(#|\\W*in).{0,20}[<\"].*\\.h", NULL);
}

static const char *same_but_for_case(const char *name, const char *const *headers) {
    for (; *headers != NULL; headers++) {
        g_autofree char *base = g_path_get_basename(*headers);
        if (g_ascii_strcasecmp(name, base) == 0) {
            return *headers;
        }
    }
    return NULL;
}

/* Each word that may be the header's name, with .h after it, the likeliest first. */
static GPtrArray *possible_names(const Piece *piece) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GMatchInfo) match = NULL;
    /* Comments and folders are skipped. */
    matches(piece_text(piece), "/[/*].*|[\\w-]++[/\\\\]|([a-z_][\\w-]++)(\\.h)?", &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 1);
        if (word != NULL && *word != '\0' && strcmp(word, "include") != 0) {
            g_ptr_array_insert(names, g_match_info_get_match_count(match) > 2 ? 0 : -1,
                               g_strconcat(word, ".h", NULL));
        }
    }
    return names;
}

const char *includes_correct(const Salvage *salvage, const Piece *piece) {
    g_autoptr(GPtrArray) headers = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (size_t i = 0; i < salvage->provided->count + salvage->sources->count; i++) {
        const char *name = i < salvage->provided->count
                               ? salvage->provided->items[i].name
                               : salvage->sources->items[i - salvage->provided->count].name;
        if (is_header(name)) {
            g_ptr_array_add(headers, (char *)name);
        }
    }
    for (const char *const *name = STANDARD; *name != NULL; name++) {
        g_ptr_array_add(headers, (char *)*name);
    }
    const char *const *known = (const char *const *)headers->pdata;
    g_autoptr(GPtrArray) names = possible_names(piece);
    const char *header = NULL;
    for (guint i = 0; i < names->len && header == NULL; i++) {
        header = same_but_for_case(names->pdata[i], known);
    }
    /* Any two short names are nearly the same. */
    if (header == NULL && names->len > 0 && strlen(names->pdata[0]) > strlen("abc.h")) {
        header = text_nearest(names->pdata[0], known);
    }
    if (header == NULL) {
        return NULL;
    }
    return g_strv_contains(STANDARD, header) ? arena_printf(salvage->arena, "<%s>", header)
                                             : arena_printf(salvage->arena, "\"%s\"", header);
}
