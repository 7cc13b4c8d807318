#include "author/package_kit.h"

#include "author/package_bundle.h"
#include "author/package_spec.h"
#include "base/assets.h"
#include "report/report.h"

/* Seconds of a platform's time that are left for it to start the job and collect the result. */
enum { TIME_MARGIN = 20 };

void kit_add_asset(const Kit *kit, Files *files, const char *name, const char *source) {
    files_add(kit->arena, files, name,
              asset(arena_printf(kit->arena, "author/assets/package/%s", source)));
}

static bool has_suite(const Assignment *assignment) {
    for (size_t s = 0; s < assignment->step_count; s++) {
        for (size_t g = 0; g < assignment->steps[s].group_count; g++) {
            if (assignment->steps[s].groups[g].kind == GROUP_CMOCKA) {
                return true;
            }
        }
    }
    return false;
}

/* CGRADE_CC is this machine's choice, and does not travel. */
static const char *compiler_of(const Assignment *assignment) {
    bool is_named = node_get(node_get(assignment->root, "build"), "compiler") != NULL;
    return is_named ? assignment->build.compiler : "gcc";
}

static bool is_package(const char *compiler) {
    return g_regex_match_simple("^(gcc|clang)(-\\d+)?$", compiler, 0, 0);
}

const char *kit_packages(const Kit *kit) {
    const Assignment *assignment = kit->prepared->assignment;
    const char *compiler = compiler_of(assignment);
    GString *list = g_string_new("gcc libc6-dev binutils");
    if (is_package(compiler) && strcmp(compiler, "gcc") != 0) {
        g_string_append_printf(list, " %s", compiler);
    }
    if (has_suite(assignment)) {
        g_string_append(list, " libcmocka-dev");
    }
    for (const char *const *name = kit->options->packages; name != NULL && *name != NULL; name++) {
        g_string_append_printf(list, " %s", *name);
    }
    return arena_own(kit->arena, g_string_free(list, FALSE), g_free);
}

static void advise_on_tools(const Kit *kit) {
    static const char *const IN_LIBC[] = {"m", "pthread", "rt", "dl", NULL};
    const Assignment *assignment = kit->prepared->assignment;
    if (!is_package(compiler_of(assignment))) {
        g_string_append_printf(kit->advice, "The platform must have the compiler %s.\n",
                               compiler_of(assignment));
    }
    for (const char **name = assignment->build.libraries; *name != NULL; name++) {
        if (kit->options->packages == NULL && !g_strv_contains(IN_LIBC, *name)) {
            g_string_append_printf(
                kit->advice, "The platform must have the library %s: see --install.\n", *name);
        }
    }
#ifndef __x86_64__
    g_string_append(kit->advice, "The package runs only on this kind of processor, and most "
                                 "platforms use x86-64.\n");
#endif
}

/* `settings` is names and values in turn, ending with NULL. */
static bool fill(Kit *kit, const char *const *settings) {
    g_autoptr(GString) text = g_string_new("");
    for (; *settings != NULL; settings += 2) {
        g_autofree char *quoted = g_shell_quote(settings[1]);
        g_string_append_printf(text, "%s=%s\n", settings[0], quoted);
    }
    files_add(kit->arena, &kit->files, "settings", arena_bytes(kit->arena, bytes_of(text->str)));
    kit_add_asset(kit, &kit->files, "install.sh", "install.sh");
    advise_on_tools(kit);
    return bundle_add(kit->arena, &kit->files, kit->error);
}

static Bytes unfinished_result(const Kit *kit) {
    g_autoptr(Result) result = result_new(kit->prepared->assignment);
    g_autoptr(GString) text = g_string_new("");
    result_set_status(result, RESULT_UNGRADED, "The grader stopped before it had a mark.");
    format_find(kit->platform)->write(text, result, &(ReportOptions){0});
    return arena_bytes(kit->arena, bytes_of(text->str));
}

bool kit_fill_hosted(Kit *kit, int timeout) {
    const Assignment *assignment = kit->prepared->assignment;
    PackedPaths paths;
    if (!package_spec_add(kit->arena, &kit->files, assignment->path, &paths, kit->error)) {
        return false;
    }
    if (assignment->limits.deadline >= timeout - TIME_MARGIN) {
        g_string_append_printf(kit->advice,
                               "The spec's deadline does not fit in the platform's %d seconds, so "
                               "a slow submission will be ungraded.\n",
                               timeout);
    }
    files_add(kit->arena, &kit->files, "unfinished", unfinished_result(kit));
    kit_add_asset(kit, &kit->files, "grade.sh", "grade.sh");
    return fill(kit, (const char *[]){"PLATFORM", kit->platform, "SPEC", paths.spec, "REFERENCE",
                                      paths.reference != NULL ? paths.reference : "", "DEADLINE",
                                      arena_printf(kit->arena, "%d", timeout - TIME_MARGIN),
                                      "TRUST", kit->options->trust ? "yes" : "", "PACKAGES",
                                      kit_packages(kit), NULL});
}

bool kit_fill_repository(Kit *kit, Points full_marks) {
    PointsText marks = points_text(full_marks);
    kit_add_asset(kit, &kit->files, "grade.sh", "repository_grade.sh");
    return fill(kit,
                (const char *[]){"FULL_MARKS", marks.text, "PACKAGES", kit_packages(kit), NULL});
}
