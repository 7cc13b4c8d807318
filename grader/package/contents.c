#include "package/contents.h"

#include "base/assets.h"
#include "package/bundle.h"
#include "package/spec.h"
#include "report/report.h"

/* Seconds of a platform's time that are left for it to start the job and collect the result. */
enum { TIME_MARGIN = 20 };

void package_add_asset(const Package *package, Files *files, const char *name, const char *source) {
    files_add(package->arena, files, name,
              asset(arena_printf(package->arena, "package/assets/%s", source)));
}

/* Only a compiler that the spec names is used on the platform. CGRADE_CC applies to this machine.
 */
static const char *compiler_of(const Assignment *assignment) {
    bool is_named = node_get(node_get(assignment->root, "build"), "compiler") != NULL;
    return is_named ? assignment->build.compiler : "gcc";
}

static bool is_debian_compiler(const char *compiler) {
    return g_regex_match_simple("^(gcc|clang)(-\\d+)?$", compiler, 0, 0);
}

const char *package_packages(const Package *package) {
    const Assignment *assignment = package->prepared->assignment;
    const char *compiler = compiler_of(assignment);
    GString *list = g_string_new("gcc libc6-dev binutils");
    if (is_debian_compiler(compiler) && strcmp(compiler, "gcc") != 0) {
        g_string_append_printf(list, " %s", compiler);
    }
    if (assignment->suite_count > 0) {
        g_string_append(list, " libcmocka-dev");
    }
    for (const char *const *name = package->options->packages; name != NULL && *name != NULL;
         name++) {
        g_string_append_printf(list, " %s", *name);
    }
    return arena_own(package->arena, g_string_free(list, FALSE), g_free);
}

static void advise_on_tools(const Package *package) {
    static const char *const IN_LIBC[] = {"m", "pthread", "rt", "dl", NULL};
    const Assignment *assignment = package->prepared->assignment;
    if (!is_debian_compiler(compiler_of(assignment))) {
        g_string_append_printf(package->advice, "The platform must have the compiler %s.\n",
                               compiler_of(assignment));
    }
    for (const char **name = assignment->build.libraries; *name != NULL; name++) {
        if (package->options->packages == NULL && !g_strv_contains(IN_LIBC, *name)) {
            g_string_append_printf(
                package->advice, "The platform must have the library %s: see --install.\n", *name);
        }
    }
#ifndef __x86_64__
    g_string_append(package->advice, "The package runs only on this kind of processor, and most "
                                     "platforms use x86-64.\n");
#endif
}

/* Adds what both kinds of package hold. `settings` lists names and values alternately, and ends
 * with NULL. They become shell variables, which the package's scripts read. */
static bool add_common_files(Package *package, const char *const *settings) {
    g_autoptr(GString) text = g_string_new("");
    for (; *settings != NULL; settings += 2) {
        g_autofree char *quoted = g_shell_quote(settings[1]);
        g_string_append_printf(text, "%s=%s\n", settings[0], quoted);
    }
    files_add(package->arena, &package->files, "settings",
              arena_bytes(package->arena, bytes_of(text->str)));
    package_add_asset(package, &package->files, "install.sh", "install.sh");
    advise_on_tools(package);
    return bundle_add(package->arena, &package->files, package->advice, package->error);
}

/* The "ungraded" result that grade.sh leaves in place if cgrade is killed or runs out of time. */
static Bytes unfinished_result(const Package *package) {
    g_autoptr(Result) result = assignment_result(package->prepared->assignment);
    g_autoptr(GString) text = g_string_new("");
    result_set_status(result, RESULT_UNGRADED, "The grader stopped before it had a mark.");
    format_find(package->platform)->write(text, result, &(ReportOptions){0});
    return arena_bytes(package->arena, bytes_of(text->str));
}

bool package_fill_hosted(Package *package, int timeout) {
    const Assignment *assignment = package->prepared->assignment;
    PackedPaths paths;
    if (!package_spec_add(package->arena, &package->files, assignment->path, &paths,
                          package->error)) {
        return false;
    }
    if (assignment->limits.deadline >= timeout - TIME_MARGIN) {
        g_string_append_printf(package->advice,
                               "The spec's deadline does not fit in the platform's %d seconds, so "
                               "a slow submission will be ungraded.\n",
                               timeout);
    }
    files_add(package->arena, &package->files, "unfinished", unfinished_result(package));
    package_add_asset(package, &package->files, "grade.sh", "grade.sh");
    return add_common_files(
        package, (const char *[]){"PLATFORM", package->platform, "SPEC", paths.spec, "REFERENCE",
                                  paths.reference != NULL ? paths.reference : "", "DEADLINE",
                                  arena_printf(package->arena, "%d", timeout - TIME_MARGIN),
                                  "TRUST", package->options->trust ? "yes" : "", "PACKAGES",
                                  package_packages(package), NULL});
}

bool package_fill_repository(Package *package, Points full_marks) {
    PointsText marks = points_text(full_marks);
    package_add_asset(package, &package->files, "grade.sh", "repository_grade.sh");
    return add_common_files(package, (const char *[]){"FULL_MARKS", marks.text, "PACKAGES",
                                                      package_packages(package), NULL});
}
