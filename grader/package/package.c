/* Each platform has one function here, listed in PLATFORMS. It adds the platform's entry point from
 * assets/, has contents.c gather what every package holds, writes the files in the layout that the
 * platform expects, and tells the instructor what to set up there. */
#include "package/package.h"

#include "base/assets.h"
#include "base/error.h"
#include "handout/handout.h"
#include "package/archive.h"
#include "package/contents.h"
#include "report/report.h"
#include "source/paths.h"

#include <jansson.h>
#include <math.h>

#define ADVISE(package, ...) g_string_append_printf((package)->advice, __VA_ARGS__)

static Points max_score_of(const Assignment *assignment) {
    g_autoptr(Result) result = assignment_result(assignment);
    return result->max_score;
}

/* The timeout to set on the platform: enough seconds for a submission that runs to the spec's
 * deadline on half a CPU. It is rounded up to a multiple of `unit`, and is at most `most`. */
static int timeout_of(const Package *package, int unit, int most) {
    double needed = 2 * package->prepared->assignment->limits.deadline + 60;
    return (int)MIN(ceil(needed / unit) * unit, most);
}

static const char *in_out(const Package *package, const char *name) {
    return arena_own(package->arena, g_build_filename(package->options->out, name, NULL), g_free);
}

static bool package_gradescope(Package *package) {
    int timeout = timeout_of(package, 600, 2400);
    bool is_folder = g_file_test(package->options->out, G_FILE_TEST_IS_DIR) ||
                     g_str_has_suffix(package->options->out, "/");
    const char *path = is_folder ? in_out(package, "autograder.zip") : package->options->out;
    ADVISE(package,
           "Upload %s under Configure Autograder, with an Ubuntu base image.\n"
           "Set the autograder's points to %s, and its timeout to at least %d minutes.\n",
           path, points_text(max_score_of(package->prepared->assignment)).text, timeout / 60);
    package_add_asset(package, &package->files, "setup.sh", "gradescope_setup.sh");
    package_add_asset(package, &package->files, "run_autograder", "gradescope_run.sh");
    Files zip = {0};
    return package_fill_hosted(package, timeout) &&
           pack_into(package->arena, &zip, path, PACK_ZIP, &package->files, package->error) &&
           file_write(path, zip.items[0].content, 0644, package->error);
}

static bool package_autolab(Package *package) {
    const Assignment *assignment = package->prepared->assignment;
    int timeout = timeout_of(package, 60, 900);
    ADVISE(package,
           "Upload both files in %s under Autograder, and set the timeout to %d seconds.\n"
           "Add one problem, named " AUTOLAB_PROBLEM ", with a maximum of %s.\n"
           "Set the handin filename to %s. The image needs: make %s.\n%s\n",
           package->options->out, timeout, points_text(max_score_of(assignment)).text,
           assignment->submit[1] == NULL && !is_pattern(assignment->submit[0])
               ? assignment->submit[0]
               : "handin.zip",
           package_packages(package),
           package->options->trust
               ? "With --trust, on a host without Landlock, student code can read the model "
                 "solution and forge its mark."
               : "On a host without Landlock every submission will be ungraded: try one first.");
    Files files = {0};
    package_add_asset(package, &package->files, "run.sh", "autolab_run.sh");
    package_add_asset(package, &files, "autograde-Makefile", "autolab.mk");
    return package_fill_hosted(package, timeout) &&
           pack_into(package->arena, &files, "autograde.tar", PACK_TAR, &package->files,
                     package->error) &&
           pack_write_folder(&files, package->options->out, package->error);
}

static Bytes question_info(const Package *package, int timeout) {
    g_autofree char *uuid = g_uuid_string_random();
    json_t *info = json_pack(
        "{ss ss ss ss sb ss s{sb ss ss si}}", "uuid", uuid, "title",
        package->prepared->assignment->title, "topic", "Programming", "type", "v3", "singleVariant",
        true, "gradingMethod", "External", "externalGradingOptions", "enabled", true, "image",
        "prairielearn/grader-c", "entrypoint", "/grade/tests/run.sh", "timeout", timeout);
    const char *text = arena_own(package->arena, json_dumps(info, JSON_INDENT(2)), free);
    json_decref(info);
    return bytes_of(arena_printf(package->arena, "%s\n", text));
}

static Bytes question_page(const Package *package) {
    const char **submit = package->prepared->assignment->submit;
    g_autofree char *names = g_strjoinv(",", (char **)submit);
    /* An upload has no folders, so those come in an archive. */
    g_autofree char *escaped = paths_have_pattern(submit)
                                   ? g_strdup("optional-file-patterns=\"*.c,*.h,*.zip\"")
                                   : g_markup_printf_escaped("file-names=\"%s\"", names);
    g_autoptr(GString) page = g_string_new(asset("package/assets/prairielearn_question.html").data);
    g_string_replace(page, "@FILES@", escaped, 1);
    return arena_bytes(package->arena, bytes_of(page->str));
}

/* An existing file is kept, because the instructor may have edited it, and because PrairieLearn
 * identifies a question by the uuid in its info.json. */
static void add_unless_there(const Package *package, Files *files, const char *name,
                             Bytes content) {
    if (g_file_test(in_out(package, name), G_FILE_TEST_EXISTS)) {
        ADVISE(package, "Kept %s as it was.\n", in_out(package, name));
    } else {
        files_add(package->arena, files, name, content);
    }
}

static bool package_prairielearn(Package *package) {
    int timeout = timeout_of(package, 60, 600);
    ADVISE(package,
           "Put %s in the course's questions folder, and describe the task in question.html.\n"
           "In info.json the timeout must be %d, and the image needs: %s.\n",
           package->options->out, timeout, package_packages(package));
    Files files = {0};
    add_unless_there(package, &files, "info.json", question_info(package, timeout));
    add_unless_there(package, &files, "question.html", question_page(package));
    package_add_asset(package, &files, "tests/run.sh", "prairielearn_run.sh");
    return package_fill_hosted(package, timeout) &&
           pack_into(package->arena, &files, "tests/grader.tar", PACK_TAR, &package->files,
                     package->error) &&
           pack_write_folder(&files, package->options->out, package->error);
}

/* Writes the handout, with cgrade in its .cgrade folder. */
static bool write_handout(Package *package, const char *folder) {
    return package_fill_repository(package, handout_max_score(package->prepared)) &&
           handout_write(package->prepared, folder, package->error) &&
           pack_write_folder(&package->files, arena_printf(package->arena, "%s/.cgrade", folder),
                             package->error);
}

static bool package_repository(Package *package, const char *workflow, const char *source) {
    ADVISE(package,
           "Commit all of %s, hidden files too, as the repository that students copy.\n"
           "It has only the visible cases: give the real mark with 'cgrade class'.\n",
           package->options->out);
    Files files = {0};
    package_add_asset(package, &files, workflow, source);
    return write_handout(package, package->options->out) &&
           pack_write_folder(&files, package->options->out, package->error);
}

static bool package_github(Package *package) {
    return package_repository(package, ".github/workflows/grade.yml", "github.yml");
}

static bool package_gitlab(Package *package) {
    return package_repository(package, ".gitlab-ci.yml", "gitlab.yml");
}

static size_t size_of(const Files *files) {
    size_t size = 0;
    for (size_t i = 0; i < files->count; i++) {
        size += files->items[i].content.size;
    }
    return size;
}

static bool package_classroom50(Package *package) {
    enum { DOWNLOAD_LIMIT = 10 << 20 };
    const char *handout = in_out(package, "handout");
    ADVISE(package,
           "Commit all of %s, hidden files too, as CLASSROOM/autograders/ASSIGNMENT in your "
           "classroom50 repository.\n"
           "Commit a copy of %s as the assignment's template.\n"
           "Scores there are in hundredths of a point, and a bonus counts up to the maximum.\n"
           "The platform publishes these files, so they have only the visible cases: give the real "
           "mark with 'cgrade class'.\n",
           package->options->out, handout);
    Files files = {0};
    package_add_asset(package, &files, "autograder.py", "classroom50.py");
    bool written = write_handout(package, handout) &&
                   pack_write_folder(&files, package->options->out, package->error);
    if (size_of(&package->files) > DOWNLOAD_LIMIT) {
        ADVISE(package, "This package is over Classroom 50's limit of 10 MiB, and will not run "
                        "there. Build cgrade with the static libarchive.\n");
    }
    return written;
}

struct Platform {
    const char *name;
    bool (*write)(Package *package);
};

static const Platform PLATFORMS[] = {
    {"gradescope", package_gradescope},
    {"autolab", package_autolab},
    {"prairielearn", package_prairielearn},
    {"github", package_github},
    {"gitlab", package_gitlab},
    {"classroom50", package_classroom50},
};

const Platform *platform_find(const char *name, GError **error) {
    g_autoptr(GString) names = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(PLATFORMS); i++) {
        if (g_ascii_strcasecmp(name, PLATFORMS[i].name) == 0) {
            return &PLATFORMS[i];
        }
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", PLATFORMS[i].name);
    }
    (void)fail_usage(error, "unknown platform '%s'; choose from %s", name, names->str);
    return NULL;
}

bool package_write(const Platform *platform, const Prepared *prepared,
                   const PackageOptions *options, GString *advice, GError **error) {
    for (const char *const *name = options->packages; name != NULL && *name != NULL; name++) {
        if (!g_regex_match_simple("^[a-z0-9][a-z0-9+.-]+\\z", *name, G_REGEX_RAW, 0)) {
            return fail_usage(error, "--install: '%s' is not the name of a Debian package", *name);
        }
    }
    g_autoptr(Arena) arena = arena_new();
    return platform->write(
        &(Package){arena, platform->name, prepared, options, {0}, advice, error});
}
