#include "check/check.h"
#include "base/text.h"
#include "check/mutants.h"
#include "cli/cli.h"
#include "handout/proof.h"

#include <stdio.h>

ExitStatus command_check(int argc, char **argv) {
    gboolean trust = FALSE;
    gboolean mutants = FALSE;
    int jobs = 0;
    const GOptionEntry options[] = {
        {"mutants", 0, 0, G_OPTION_ARG_NONE, &mutants,
         "Then prove that small changes to the reference lose points", NULL},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &jobs,
         "Grade N mutants at a time (default: one on each core)", "N"},
        CLI_TRUST_OPTION(&trust),
        {0},
    };
    const Syntax syntax = {
        "SPEC",
        "Proves that the reference gets full marks well inside the limits, that the template\n"
        "builds and gets none, that no group is empty, and that the handout's tests work.\n"
        "Exits with 1 on a problem.",
        1, 1, options};
    g_autoptr(GError) error = NULL;
    if (!cli_parse(&syntax, &argc, &argv, &error) ||
        (jobs < 0 && !fail_usage(&error, "-j takes a number from 1"))) {
        return cli_fail(error);
    }
    g_autoptr(Sandbox) sandbox = sandbox_open(trust, &error);
    g_autoptr(Prepared) prepared = sandbox != NULL ? cli_prepare(argv[1], sandbox, &error) : NULL;
    g_autoptr(GString) report = g_string_new("");
    size_t problems = 0;
    bool ok = prepared != NULL && check_assignment(prepared, sandbox, report, &problems, &error);
    ok = ok && (problems > 0 || handout_prove(prepared, sandbox, report, &problems, &error));
    fputs(report->str, stdout);
    fflush(stdout);
    if (ok && mutants && problems == 0) {
        ok = check_mutants(prepared, trust, (size_t)jobs, &problems, &error);
    }
    if (!ok) {
        return cli_fail(error);
    }
    if (problems > 0) {
        printf("%zu problem%s\n", problems, text_plural(problems));
    }
    return problems > 0 ? STATUS_FAILED : STATUS_OK;
}
