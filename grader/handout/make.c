/* The handout's Makefile: the assignment's settings, then rules that are the same for all. */
#include "base/assets.h"
#include "compile/mocks.h"
#include "handout/parts.h"
#include "source/paths.h"
#include "yaml/setting.h"

/* As one word of a command in a Makefile. */
static void append_word(GString *text, const char *prefix, const char *word) {
    bool is_plain = g_regex_match_simple("^[-+=.,/\\w]+\\z", word, G_REGEX_RAW, 0);
    g_autofree char *quoted = is_plain ? g_strdup(word) : g_shell_quote(word);
    g_autoptr(GString) escaped = g_string_new(quoted);
    g_string_replace(escaped, "$", "$$", 0);
    g_string_replace(escaped, "#", "\\#", 0);
    g_string_replace(escaped, "\n", " ", 0);
    g_string_append_printf(text, " %s%s", prefix, escaped->str);
}

static void append_sources(GString *text, const char *folder, const char *const *names) {
    for (; *names != NULL; names++) {
        if (g_str_has_suffix(*names, ".c")) {
            append_word(text, folder, *names);
        }
    }
}

/* The tests for `find` that say which files are the student's. */
static void append_patterns(GString *text, const Assignment *assignment) {
    g_string_append(text, "\nPATTERNS := \\( -false");
    for (const char **name = assignment->submit; *name != NULL; name++) {
        g_autoptr(GString) pattern = g_string_new(*name);
        g_string_replace(pattern, "**/", "*", 0);
        g_string_prepend(pattern, "*/");
        append_word(text, "-o -path ", pattern->str);
    }
    g_string_append(text, " \\)");
    for (size_t i = 0; i < assignment->provided.count; i++) {
        g_autofree char *path = g_strconcat("./", assignment->provided.items[i].name, NULL);
        if (g_str_has_suffix(path, ".c")) {
            append_word(text, "! -path ", path);
        }
    }
}

Bytes examples_makefile(Arena *arena, const Assignment *assignment, const Examples *examples) {
    g_autoptr(GString) text = g_string_new("# `make help` lists the commands.\n\nSOURCES :=");
    if (paths_have_pattern(assignment->submit)) {
        append_patterns(text, assignment);
    } else {
        append_sources(text, "", assignment->submit);
    }
    g_string_append(text, "\nPROVIDED :=");
    for (size_t i = 0; i < assignment->provided.count; i++) {
        append_sources(text, SUPPORT_FOLDER "/template/",
                       WORDS(assignment->provided.items[i].name));
    }
    g_string_append(text, "\nCHECKS :=");
    append_sources(text, SUPPORT_FOLDER "/", assignment->public_checks);
    g_string_append(text, "\nSTANDARD :=");
    append_word(text, "", assignment->build.standard);
    g_string_append(text, "\nCOURSE_FLAGS :=");
    for (const char **flag = assignment->build.flags; *flag != NULL; flag++) {
        if (!g_str_has_prefix(*flag, "-Werror") && strcmp(*flag, "-pedantic-errors") != 0) {
            append_word(text, "", *flag);
        }
    }
    g_string_append(text, "\nMOCKS :=");
    for (const char **option = mocks_provided(arena, assignment); *option != NULL; option++) {
        append_word(text, "", *option + strlen("-Wl,"));
    }
    g_string_append(text, "\nLDLIBS :=");
    for (const char **library = assignment->build.libraries; *library != NULL; library++) {
        append_word(text, "-l", *library);
    }
    bool has_program = false;
    for (size_t i = 0; i < assignment->function_count; i++) {
        has_program = has_program || assignment->functions[i]->role == ROLE_PROGRAM;
    }
    bool has_rules = false;
    for (size_t i = 0; i < examples->count; i++) {
        const Group *group = examples->items[i].group;
        has_rules |=
            group->rules.count > 0 || group->limits.own != 0 || group->leaks.kind == POLICY_FAIL;
    }
    g_string_append_printf(text, " -lm\nIS_PROGRAM :=%s\nHAS_RULES :=%s\nUNTRIED := %s\n\n%s",
                           has_program ? " yes" : "", has_rules ? " yes" : "", examples->untried,
                           asset("handout/assets/rules.mk").data);
    return arena_bytes(arena, (Bytes){text->str, text->len});
}
