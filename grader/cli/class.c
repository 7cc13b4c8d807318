#include "base/text.h"
#include "class/fit.h"
#include "class/marking.h"
#include "class/store.h"
#include "cli/downloads.h"
#include "cli/reporting.h"

#include <stdio.h>

enum { SHARD_LIMIT = 10000 };

typedef struct {
    Reporting reporting;
    const char *const *paths;
    const char *from;
    int jobs;
    gboolean trust, skips_fixes;
    guint64 shard, shard_count;
} ClassArguments;

static bool parse_shard(const char *text, ClassArguments *request, GError **error) {
    g_auto(GStrv) numbers = g_strsplit(text != NULL ? text : "1/1", "/", 2);
    return (g_strv_length(numbers) == 2 &&
            g_ascii_string_to_unsigned(numbers[1], 10, 1, SHARD_LIMIT, &request->shard_count,
                                       NULL) &&
            g_ascii_string_to_unsigned(numbers[0], 10, 1, request->shard_count, &request->shard,
                                       NULL)) ||
           fail_usage(error, "--shard takes K/N, with K from 1 to N and N at most %d, not '%s'",
                      SHARD_LIMIT, text);
}

static bool parse_request(int *argc, char ***argv, ClassArguments *request, GError **error) {
    g_autofree char *shard = NULL;
    g_autofree char *from = NULL;
    const GOptionEntry options[] = {
        DOWNLOADS_FROM_OPTION(&from),
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &request->jobs,
         "Grade N at a time (default: one on each core)", "N"},
        {"shard", 0, 0, G_OPTION_ARG_STRING, &shard,
         "Grade only share K of N, for 'cgrade report' to merge", "K/N"},
        {"no-fixes", 0, 0, G_OPTION_ARG_NONE, &request->skips_fixes,
         "Do not search for small changes that would pass", NULL},
        CLI_TRUST_OPTION(&request->trust),
        {0},
    };
    Syntax syntax = {"SPEC PATH... --out DIR",
                     "Grades a class. PATH is a folder with a folder for each student, or a "
                     "download from Canvas,\n"
                     "Moodle, Blackboard, Brightspace, Gradescope or Autolab, zipped or not.\n"
                     "A rerun grades what changed.",
                     2, G_MAXINT, options};
    return reporting_parse(syntax, &request->reporting, argc, argv, error) &&
           parse_shard(shard, request, error) &&
           downloads_parse_from("--from", from, &request->from, error) &&
           cli_check_jobs(request->jobs, error) &&
           (request->shard_count == 1 || request->reporting.course.gradebook == NULL ||
            fail_usage(error, "give --gradebook to 'cgrade report' when it merges the shards"));
}

/* Other students' work and marks are as secret as the reference. */
static const char *const *list_secrets(Arena *arena, const ClassArguments *request,
                                       const Prepared *prepared) {
    const char *const *lists[] = {prepared->secrets, request->paths,
                                  (const char *[]){request->reporting.out, NULL}};
    const char **secrets = NULL;
    size_t count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (const char *const *path = lists[i]; *path != NULL; path++) {
            *ARENA_PUSH(arena, secrets, count) =
                arena_own(arena, g_canonicalize_filename(*path, NULL), g_free);
        }
    }
    *ARENA_PUSH(arena, secrets, count) = NULL;
    return secrets;
}

static void describe_run(const Cohort *cohort, size_t graded_count, GString *summary) {
    size_t count = 0;
    for (size_t i = 0; i < cohort->students->len; i++) {
        count += cohort_student(cohort, i)->is_absent ? 0 : 1;
    }
    g_string_append_printf(summary, "%zu submission%s", count, text_plural(count));
    if (cohort->platform != NULL) {
        g_string_append_printf(summary, " from %s", cohort->platform);
    }
    if (cohort->shard_count > 1) {
        g_string_append_printf(summary, " in shard %zu/%zu", cohort->shard, cohort->shard_count);
    }
    g_string_append_printf(summary, ": %zu run now, %zu unchanged.\n", graded_count,
                           count - graded_count);
}

/* The marks are out by now. The pages and the dashboard are then written again. */
static bool add_fixes(const ClassArguments *request, const Marking *marking, const Course *course,
                      Cohort *cohort, GError **error) {
    Publication publication = {marking->out, course, request->reporting.shows_hidden};
    g_autoptr(GString) summary = g_string_new("");
    FixCounts counts;
    size_t ungraded_count = 0;
    fflush(stdout);
    if (!marking_find_fixes(marking, cohort, &counts, error) ||
        (counts.searched > 0 && !publish(&publication, cohort, summary, &ungraded_count, error))) {
        return false;
    }
    if (counts.searched > 0) {
        printf("\nSearched %zu submission%s for a small change that would pass, and found one for "
               "%zu.\n",
               counts.searched, text_plural(counts.searched), counts.found);
    }
    return true;
}

static ExitStatus grade_class(Arena *arena, const ClassArguments *request, const Prepared *prepared,
                              Course *course, Sandbox *sandbox) {
    const char *out = request->reporting.out;
    g_autoptr(Cohort) cohort = cohort_new(prepared);
    g_autoptr(GString) summary = g_string_new("");
    g_autoptr(GError) error = NULL;
    DownloadRequest download = {request->paths, prepared->assignment->submit, out,
                                .from = request->from};
    if (!downloads_read(download, course, cohort, summary, &error) ||
        !course_fit(course, cohort, &error)) {
        return cli_fail(error);
    }
    cohort_keep_shard(cohort, request->shard, request->shard_count);
    Marking marking = {prepared,
                       out,
                       (size_t)request->jobs,
                       request->trust,
                       list_secrets(arena, request, prepared),
                       &course->policy};
    size_t graded_count = 0;
    if (!reporting_open(arena, &request->reporting, course, cohort, &error) ||
        !sandbox_prove(sandbox, marking.secrets, &error) || !store_begin(out, &error) ||
        !marking_run(&marking, cohort, &graded_count, &error)) {
        return cli_fail(error);
    }
    describe_run(cohort, graded_count, summary);
    ExitStatus status = reporting_finish(&request->reporting, course, cohort, summary);
    if (!request->skips_fixes && status != STATUS_USAGE &&
        !add_fixes(request, &marking, course, cohort, &error)) {
        return cli_fail(error);
    }
    reporting_say_uploads(&request->reporting, course, cohort);
    return status;
}

static ExitStatus run_request(const ClassArguments *request, const char *spec) {
    const char *out = request->reporting.out;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GError) error = NULL;
    Course course;
    if (!course_load(arena, &request->reporting.course, (const char *[]){NULL}, out, &course,
                     &error)) {
        return cli_fail(error);
    }
    g_autoptr(Sandbox) sandbox = sandbox_open(request->trust, &error);
    g_autoptr(Prepared) prepared = sandbox != NULL ? cli_prepare(spec, sandbox, &error) : NULL;
    if (prepared != NULL) {
        return grade_class(arena, request, prepared, &course, sandbox);
    }
    ExitStatus status = cli_fail(error);
    if (store_has(out, "grades.csv")) {
        fprintf(stderr, "cgrade: nothing was graded; %s still has the marks of the run before\n",
                text_one_line(arena, bytes_of(out)));
    }
    return status;
}

ExitStatus command_class(int argc, char **argv) {
    ClassArguments request = {0};
    g_autoptr(GError) error = NULL;
    bool is_parsed = parse_request(&argc, &argv, &request, &error);
    request.paths = is_parsed ? (const char *const *)argv + 2 : NULL;
    ExitStatus status = is_parsed ? run_request(&request, argv[1]) : cli_fail(error);
    reporting_clear(&request.reporting);
    return status;
}
