/* Each platform's own layout round the kit. */
#include "author/handout.h"
#include "author/package_archive.h"
#include "author/package_kit.h"
#include "base/assets.h"
#include "base/error.h"
#include "report/report.h"

#include <jansson.h>
#include <math.h>

#define ADVISE(kit, ...) g_string_append_printf((kit)->advice, __VA_ARGS__)

static Points max_score_of(const Assignment *assignment) {
    g_autoptr(Result) result = result_new(assignment);
    return result->max_score;
}

/* Room for a submission that runs to the spec's deadline on half a CPU, in whole `unit`s. */
static int timeout_of(const Kit *kit, int unit, int most) {
    double needed = 2 * kit->prepared->assignment->limits.deadline + 60;
    return (int)MIN(ceil(needed / unit) * unit, most);
}

static const char *in_out(const Kit *kit, const char *name) {
    return arena_own(kit->arena, g_build_filename(kit->options->out, name, NULL), g_free);
}

static bool package_gradescope(Kit *kit) {
    int timeout = timeout_of(kit, 600, 2400);
    bool is_folder = g_file_test(kit->options->out, G_FILE_TEST_IS_DIR) ||
                     g_str_has_suffix(kit->options->out, "/");
    const char *path = is_folder ? in_out(kit, "autograder.zip") : kit->options->out;
    ADVISE(kit,
           "Upload %s under Configure Autograder, with an Ubuntu base image.\n"
           "Set the autograder's points to %s, and its timeout to at least %d minutes.\n",
           path, points_text(max_score_of(kit->prepared->assignment)).text, timeout / 60);
    kit_add_asset(kit, &kit->files, "setup.sh", "gradescope_setup.sh");
    kit_add_asset(kit, &kit->files, "run_autograder", "gradescope_run.sh");
    Files zip = {0};
    return kit_fill_hosted(kit, timeout) &&
           pack_into(kit->arena, &zip, path, PACK_ZIP, &kit->files, kit->error) &&
           file_write(path, zip.items[0].content, 0644, kit->error);
}

static bool package_autolab(Kit *kit) {
    const Assignment *assignment = kit->prepared->assignment;
    int timeout = timeout_of(kit, 60, 900);
    ADVISE(kit,
           "Upload both files in %s under Autograder, and set the timeout to %d seconds.\n"
           "Add one problem, named " AUTOLAB_PROBLEM ", with a maximum of %s.\n"
           "Set the handin filename to %s. The image needs: make %s.\n%s\n",
           kit->options->out, timeout, points_text(max_score_of(assignment)).text,
           assignment->submit[1] == NULL ? assignment->submit[0] : "handin.zip", kit_packages(kit),
           kit->options->trust
               ? "With --trust, on a host without Landlock, student code can read the model "
                 "solution and forge its mark."
               : "On a host without Landlock every submission will be ungraded: try one first.");
    Files files = {0};
    kit_add_asset(kit, &kit->files, "run.sh", "autolab_run.sh");
    kit_add_asset(kit, &files, "autograde-Makefile", "autolab.mk");
    return kit_fill_hosted(kit, timeout) &&
           pack_into(kit->arena, &files, "autograde.tar", PACK_TAR, &kit->files, kit->error) &&
           pack_write_folder(&files, kit->options->out, kit->error);
}

static Bytes question_info(const Kit *kit, int timeout) {
    g_autofree char *uuid = g_uuid_string_random();
    json_t *info = json_pack(
        "{ss ss ss ss sb ss s{sb ss ss si}}", "uuid", uuid, "title",
        kit->prepared->assignment->title, "topic", "Programming", "type", "v3", "singleVariant",
        true, "gradingMethod", "External", "externalGradingOptions", "enabled", true, "image",
        "prairielearn/grader-c", "entrypoint", "/grade/tests/run.sh", "timeout", timeout);
    const char *text = arena_own(kit->arena, json_dumps(info, JSON_INDENT(2)), free);
    json_decref(info);
    return bytes_of(arena_printf(kit->arena, "%s\n", text));
}

static Bytes question_page(const Kit *kit) {
    g_autofree char *names = g_strjoinv(",", (char **)kit->prepared->assignment->submit);
    g_autofree char *escaped = g_markup_escape_text(names, -1);
    g_autoptr(GString) page =
        g_string_new(asset("author/assets/package/prairielearn_question.html").data);
    g_string_replace(page, "@FILES@", escaped, 1);
    return arena_bytes(kit->arena, bytes_of(page->str));
}

/* The instructor edits such a file, and PrairieLearn knows a question by the id in one. */
static void add_unless_there(const Kit *kit, Files *files, const char *name, Bytes content) {
    if (g_file_test(in_out(kit, name), G_FILE_TEST_EXISTS)) {
        ADVISE(kit, "Kept %s as it was.\n", in_out(kit, name));
    } else {
        files_add(kit->arena, files, name, content);
    }
}

static bool package_prairielearn(Kit *kit) {
    int timeout = timeout_of(kit, 60, 600);
    ADVISE(kit,
           "Put %s in the course's questions folder, and describe the task in question.html.\n"
           "In info.json the timeout must be %d, and the image needs: %s.\n",
           kit->options->out, timeout, kit_packages(kit));
    Files files = {0};
    add_unless_there(kit, &files, "info.json", question_info(kit, timeout));
    add_unless_there(kit, &files, "question.html", question_page(kit));
    kit_add_asset(kit, &files, "tests/run.sh", "prairielearn_run.sh");
    return kit_fill_hosted(kit, timeout) &&
           pack_into(kit->arena, &files, "tests/grader.tar", PACK_TAR, &kit->files, kit->error) &&
           pack_write_folder(&files, kit->options->out, kit->error);
}

static bool package_repository(Kit *kit, const char *workflow, const char *source) {
    ADVISE(kit,
           "Commit all of %s, hidden files too, as the repository that students copy.\n"
           "It has only the visible cases: give the real mark with 'cgrade class'.\n",
           kit->options->out);
    Files files = {0};
    kit_add_asset(kit, &files, workflow, source);
    return kit_fill_repository(kit, handout_max_score(kit->prepared)) &&
           handout_write(kit->prepared, kit->options->out, kit->error) &&
           pack_write_folder(&kit->files, in_out(kit, ".cgrade"), kit->error) &&
           pack_write_folder(&files, kit->options->out, kit->error);
}

static bool package_github(Kit *kit) {
    return package_repository(kit, ".github/workflows/grade.yml", "github.yml");
}

static bool package_gitlab(Kit *kit) {
    return package_repository(kit, ".gitlab-ci.yml", "gitlab.yml");
}

struct Platform {
    const char *name;
    bool (*write)(Kit *kit);
};

static const Platform PLATFORMS[] = {
    {"gradescope", package_gradescope},
    {"autolab", package_autolab},
    {"prairielearn", package_prairielearn},
    {"github", package_github},
    {"gitlab", package_gitlab},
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
    return platform->write(&(Kit){arena, platform->name, prepared, options, {0}, advice, error});
}
