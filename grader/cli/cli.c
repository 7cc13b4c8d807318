#include "cli/cli.h"

#include "base/text.h"

#include <stdio.h>

enum { WORKER_LIMIT = 512 };

/* GOption accepts "-j 8" but not "-j8", which people know from make. This rewrites it as
 * "--jobs=8". */
static void spell_out_joined(const GOptionEntry *option, int argc, char **argv) {
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        const char *word = argv[i];
        if (word[0] == '-' && word[1] == option->short_name && word[2] != '\0') {
            g_autofree char *spelt = g_strdup_printf("--%s=%s", option->long_name, word + 2);
            argv[i] = (char *)g_intern_string(spelt);
        }
    }
}

bool cli_parse(const Syntax *syntax, int *argc, char ***argv, GError **error) {
    g_autofree char *name = g_strconcat("cgrade ", (*argv)[0], NULL);
    g_set_prgname(name);
    g_autoptr(GOptionContext) context = g_option_context_new(syntax->operands);
    g_option_context_set_summary(context, syntax->summary);
    if (syntax->options != NULL) {
        g_option_context_add_main_entries(context, syntax->options, NULL);
    }
    for (const GOptionEntry *option = syntax->options; option && option->long_name; option++) {
        if (option->short_name != '\0' && option->arg == G_OPTION_ARG_INT) {
            spell_out_joined(option, *argc, *argv);
        }
    }
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse(context, argc, argv, &cause)) {
        return fail_usage(error, "%s; see '%s --help'", cause->message, name);
    }
    if (*argc - 1 < syntax->least || *argc - 1 > syntax->most) {
        return fail_usage(error, "usage: %s %s; see '%s --help'", name, syntax->operands, name);
    }
    return true;
}

bool cli_check_jobs(int jobs, GError **error) {
    return (jobs >= 0 && jobs <= WORKER_LIMIT) ||
           fail_usage(error, "-j takes a number from 1 to %d", WORKER_LIMIT);
}

void cli_trim_slashes(char *folder) {
    size_t length = folder != NULL ? strlen(folder) : 0;
    while (length > 1 && folder[length - 1] == '/') {
        folder[--length] = '\0';
    }
}

Prepared *cli_prepare(const char *spec, Sandbox *sandbox, GError **error) {
    Assignment *assignment = spec_open(spec, error);
    g_autoptr(Prepared) prepared =
        assignment != NULL ? prepare_assignment(assignment, sandbox, error) : NULL;
    if (prepared == NULL || !sandbox_prove(sandbox, prepared->secrets, error)) {
        return NULL;
    }
    return g_steal_pointer(&prepared);
}

ExitStatus cli_fail(const GError *error) {
    g_autoptr(Arena) arena = arena_new();
    fprintf(stderr, "cgrade: %s\n", text_printable(arena, bytes_of(error->message)));
    return error_status(error);
}
