#include "handout/handout.h"
#include "base/text.h"
#include "cli/cli.h"

#include <stdio.h>

static size_t visible_count(const Assignment *handout) {
    size_t count = 0;
    for (const Step *step = handout->steps; step < handout->steps + handout->step_count; step++) {
        for (size_t i = 0; i < step->group_count; i++) {
            count += step->groups[i].case_count;
        }
    }
    return count;
}

/* The handout has the assignment's steps in the same order, except those with no visible case. */
static void print_summary(const Assignment *full, const Assignment *handout, const char *folder) {
    size_t count = visible_count(handout);
    printf("Wrote %s with %zu visible case%s; %zu more stay with you.\n", folder, count,
           text_plural(count), handout->withheld);
    for (size_t i = 0, kept = 0; i < full->step_count; i++) {
        if (kept < handout->step_count && strcmp(handout->steps[kept].id, full->steps[i].id) == 0) {
            kept++;
        } else {
            printf("Step %s has no visible case, so students cannot try it.\n", full->steps[i].id);
        }
    }
}

/* Writes the handout, and then loads it as a student's `make grade` will, to prove that it works.
 */
static bool make_handout(const char *spec, const char *folder, bool trust, GError **error) {
    g_autoptr(Sandbox) sandbox = sandbox_open(trust, error);
    g_autoptr(Prepared) prepared = sandbox != NULL ? cli_prepare(spec, sandbox, error) : NULL;
    if (prepared == NULL || !handout_write(prepared, folder, error)) {
        return false;
    }
    g_autoptr(Prepared) handout = cli_prepare(folder, sandbox, error);
    if (handout == NULL) {
        g_prefix_error(error, "the handout does not work without the private files: ");
        return false;
    }
    print_summary(prepared->assignment, handout->assignment, folder);
    return true;
}

ExitStatus command_handout(int argc, char **argv) {
    g_autofree char *folder = NULL;
    gboolean trust = FALSE;
    const GOptionEntry options[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "Where to write it", "DIR"},
        CLI_TRUST_OPTION(&trust),
        {0},
    };
    const Syntax syntax = {
        "SPEC --out DIR",
        "Writes what students get: the template, a Makefile and the visible cases.", 1, 1, options};
    g_autoptr(GError) error = NULL;
    bool ok = cli_parse(&syntax, &argc, &argv, &error) &&
              ((folder != NULL && *folder != '\0') ||
               fail_usage(&error, "say where the handout goes, with --out DIR")) &&
              make_handout(argv[1], folder, trust, &error);
    return ok ? STATUS_OK : cli_fail(error);
}
