#include "base/text.h"
#include "cli/cli.h"
#include "cli/downloads.h"
#include "gradebook/roster.h"
#include "gradebook/worksheet.h"
#include "similar/outputs.h"
#include "similar/pair_page.h"
#include "similar/shared.h"

#include <stdio.h>

enum { USUAL_COMMON = 50, MOST_PRINTED = 5 };

typedef struct {
    const char *const *paths;
    const char *from, *earlier_from;
    char *out, *export, **earlier;
    CourseOptions course;
    int jobs, common;
    gboolean trust;
} SimilarArguments;

/* Flags of `cgrade class` that concern only marks. They are taken so that its command line works.
 */
#define UNUSED_FLAG(name, flag)                                                                    \
    { name, 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, flag, NULL, NULL }

static bool is_named(const char *folder) {
    return folder == NULL || *folder != '\0';
}

static bool check_request(const SimilarArguments *request, GError **error) {
    return (((request->out != NULL || request->export != NULL) && is_named(request->out) &&
             is_named(request->export)) ||
            fail_usage(error,
                       "--out DIR or --export DIR is needed; see 'cgrade similar --help'")) &&
           ((request->common >= 1 && request->common <= 100) ||
            fail_usage(error, "--common takes a percentage from 1 to 100, not %d",
                       request->common)) &&
           cli_check_jobs(request->jobs, error) &&
           similar_check_outputs(request->out, request->export, error);
}

static bool parse_request(int *argc, char ***argv, SimilarArguments *request, GError **error) {
    g_autofree char *from = NULL;
    g_autofree char *earlier_from = NULL;
    g_autofree char *column = NULL;
    gboolean unused = FALSE;
    const GOptionEntry options[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &request->out,
         "The folder for similar.html and similar.csv", "DIR"},
        {"export", 0, 0, G_OPTION_ARG_FILENAME, &request->export,
         "Write a folder for each student, for JPlag, Dolos or MOSS", "DIR"},
        {"earlier", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request->earlier,
         "An earlier term's download (may be repeated)", "PATH"},
        {"common", 0, 0, G_OPTION_ARG_INT, &request->common,
         "Leave out what over N% of the class has (default: 50)", "N"},
        {"roster", 0, 0, G_OPTION_ARG_FILENAME, &request->course.roster,
         "The students' names and groups", "CSV"},
        {"gradebook", 0, 0, G_OPTION_ARG_FILENAME, &request->course.gradebook,
         "Moodle's worksheet, or Canvas's export for its ids", "CSV"},
        {"policy", 0, 0, G_OPTION_ARG_FILENAME, &request->course.policy,
         "Says which attempt counts", "YAML"},
        DOWNLOADS_FROM_OPTION(&from),
        {"earlier-from", 0, 0, G_OPTION_ARG_STRING, &earlier_from, "The same for the earlier terms",
         "PLATFORM"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &request->jobs, "Use N cores (default: all)", "N"},
        CLI_TRUST_OPTION(&request->trust),
        {"column", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &column, NULL, NULL},
        UNUSED_FLAG("scale", &unused),
        UNUSED_FLAG("no-scale", &unused),
        UNUSED_FLAG("comments", &unused),
        UNUSED_FLAG("no-comments", &unused),
        UNUSED_FLAG("show-hidden", &unused),
        UNUSED_FLAG("no-fixes", &unused),
        {0},
    };
    Syntax syntax = {
        "SPEC PATH... --out DIR",
        "Lists the pairs of submissions that are most alike, and shows each side by side.\n"
        "PATH is as for 'cgrade class'. It changes no mark. It needs sim_c, from the package\n"
        "similarity-tester, unless only --export is given.",
        2, G_MAXINT, options};
    return cli_parse(&syntax, argc, argv, error) &&
           downloads_parse_from("--from", from, &request->from, error) &&
           downloads_parse_from("--earlier-from", earlier_from, &request->earlier_from, error) &&
           check_request(request, error);
}

static const char *main_folder(const SimilarArguments *request) {
    return request->out != NULL ? request->out : request->export;
}

/* Only names and groups matter here, so nothing is asked of the gradebook's columns. */
static bool apply_lists(const Course *course, Cohort *cohort, GError **error) {
    const Sheet *export = &course->gradebook.sheet;
    Worksheet worksheet;
    bool is_worksheet =
        export->path != NULL &&
        worksheet_read(export, g_strcmp0(cohort->platform, MOODLE) == 0, &worksheet);
    return (!is_worksheet || roster_apply(cohort, export, error)) &&
           (course->roster.path == NULL || roster_apply(cohort, &course->roster, error));
}

static bool read_class(const SimilarArguments *request, WorkPool *pool, GError **error) {
    g_autoptr(Cohort) cohort = cohort_new(NULL);
    DownloadRequest download = {request->paths, pool->assignment->submit, main_folder(request),
                                .from = request->from};
    Course course;
    if (!course_load(pool->arena, &request->course, (const char *[]){NULL}, download.out, &course,
                     error) ||
        !downloads_read(download, &course, cohort, pool->remarks, error) ||
        !apply_lists(&course, cohort, error)) {
        return false;
    }
    if (course.policy.attempts == ATTEMPTS_BEST) {
        g_string_append(
            pool->remarks,
            "Nothing is graded here, so the latest attempts are compared, not the best.\n");
    }
    pool_add(pool, cohort, &course.policy, NULL);
    return true;
}

/* Each term is a cohort of its own, since its platform and its ids owe nothing to the others'. */
static bool read_earlier(const SimilarArguments *request, WorkPool *pool, GError **error) {
    for (char **path = request->earlier; path != NULL && *path != NULL; path++) {
        g_autoptr(Cohort) cohort = cohort_new(NULL);
        DownloadRequest download = {(const char *[]){*path, NULL}, pool->assignment->submit,
                                    main_folder(request), .from = request->earlier_from};
        if (!downloads_read(download, &(Course){0}, cohort, pool->remarks, error)) {
            bool asks_for_from = strstr((*error)->message, "--from") != NULL;
            g_prefix_error(error, "--earlier%s: ",
                           asks_for_from ? " (for which --from is --earlier-from)" : "");
            return false;
        }
        pool_add(pool, cohort, &(ClassPolicy){.attempts = ATTEMPTS_LATEST}, *path);
    }
    return true;
}

static bool export(const SimilarArguments *request, const WorkPool *pool, GString *summary,
                   GError **error) {
    if (!similar_export(request->export, pool, error)) {
        return false;
    }
    g_string_append_printf(summary, "Wrote %s/submissions, with the base code in %s/template.\n",
                           request->export, request->export);
    return true;
}

static void describe_pairs(const char *out, SimilarPairs pairs, GString *summary) {
    g_string_append_printf(summary, "%zu similar pair%s%s\n", pairs.count, text_plural(pairs.count),
                           pairs.count > 0 ? ", the likeliest first:" : ".");
    for (size_t i = 0; i < MIN(pairs.count, MOST_PRINTED); i++) {
        const SimilarPair *pair = &pairs.items[i];
        g_string_append_printf(summary, "  %3d%%  %s and %s\n", share_percent(pair_share(pair)),
                               pair->work->id, pair->other->id);
    }
    g_string_append_printf(summary,
                           "Open %s/similar.html. A pair is evidence to weigh, not proof.\n", out);
}

static bool compare(const SimilarArguments *request, WorkPool *pool, GString *summary,
                    GError **error) {
    Tester tester = {(size_t)request->jobs, request->trust};
    SimilarPairs pairs;
    if (!tester_check(error) || !shared_leave_out(pool, &tester, request->common, error) ||
        !pairs_find(pool, &tester, &pairs, error) ||
        !pairs_locate(pool, &tester, pairs, MOST_SHOWN_PAIRS, error) ||
        !similar_write(request->out, pool, pairs, error)) {
        return false;
    }
    describe_pairs(request->out, pairs, summary);
    return true;
}

static bool run_request(const SimilarArguments *request, const char *spec, GError **error) {
    g_autoptr(Assignment) assignment = spec_open(spec, error);
    if (assignment == NULL) {
        return false;
    }
    g_autoptr(GString) remarks = g_string_new("");
    g_autoptr(GString) summary = g_string_new("");
    WorkPool pool = pool_new(assignment->arena, assignment, remarks);
    if (!read_class(request, &pool, error) || !read_earlier(request, &pool, error)) {
        return false;
    }
    bool is_done = (request->export == NULL || export(request, &pool, summary, error)) &&
                   (request->out == NULL || compare(request, &pool, summary, error));
    printf("%zu submission%s", pool.present_count, text_plural(pool.present_count));
    if (pool.term_count > 0) {
        printf(", and %zu from earlier terms", pool.works.count - pool.present_count);
    }
    printf(".\n%s%s", text_printable(pool.arena, bytes_of(remarks->str)),
           text_printable(pool.arena, bytes_of(summary->str)));
    fflush(stdout);
    return is_done;
}

ExitStatus command_similar(int argc, char **argv) {
    SimilarArguments request = {.common = USUAL_COMMON};
    g_autoptr(GError) error = NULL;
    bool is_parsed = parse_request(&argc, &argv, &request, &error);
    request.paths = is_parsed ? (const char *const *)argv + 2 : NULL;
    bool is_done = is_parsed && run_request(&request, argv[1], &error);
    g_free(request.out);
    g_free(request.export);
    g_strfreev(request.earlier);
    g_free(request.course.roster);
    g_free(request.course.gradebook);
    g_free(request.course.policy);
    return is_done ? STATUS_OK : cli_fail(error);
}
