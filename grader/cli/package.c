#include "package/package.h"
#include "base/text.h"
#include "cli/cli.h"

#include <stdio.h>

static bool package(const char *name, const char *spec, const PackageOptions *options,
                    GError **error) {
    const Platform *platform = platform_find(name, error);
    if (platform == NULL) {
        return false;
    }
    if (options->out == NULL || *options->out == '\0') {
        return fail_usage(error, "say where to write the package, with --out PATH");
    }
    /* Preparing finds a bad spec now rather than on the platform. It runs only the instructor's own
     * code, so the sandbox is opened with trust. */
    g_autoptr(Sandbox) sandbox = sandbox_open(true, error);
    g_autoptr(Prepared) prepared = sandbox != NULL ? cli_prepare(spec, sandbox, error) : NULL;
    g_autoptr(GString) advice = g_string_new("");
    if (prepared == NULL || !package_write(platform, prepared, options, advice, error)) {
        return false;
    }
    g_autoptr(Arena) arena = arena_new();
    fputs(text_printable(arena, bytes_of(advice->str)), stdout);
    return true;
}

ExitStatus command_package(int argc, char **argv) {
    g_autofree char *out = NULL;
    g_auto(GStrv) packages = NULL;
    gboolean trust = FALSE;
    const GOptionEntry entries[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out,
         "The zip file to write for Gradescope, or the folder for the others", "PATH"},
        {"install", 0, 0, G_OPTION_ARG_STRING_ARRAY, &packages,
         "Also install this Debian package on the platform; may be repeated", "PACKAGE"},
        {"trust", 0, 0, G_OPTION_ARG_NONE, &trust,
         "Let the platform grade even if it cannot confine student code", NULL},
        {0},
    };
    const Syntax syntax = {
        "PLATFORM SPEC",
        "Writes what a platform needs to grade an assignment, with cgrade itself inside.\n"
        "PLATFORM is gradescope, autolab, prairielearn, github, gitlab or classroom50.",
        2, 2, entries};
    g_autoptr(GError) error = NULL;
    bool ok =
        cli_parse(&syntax, &argc, &argv, &error) &&
        package(argv[1], argv[2], &(PackageOptions){out, trust, (const char **)packages}, &error);
    return ok ? STATUS_OK : cli_fail(error);
}
