#include "base/text.h"
#include "class/workers.h"
#include "cli/cli.h"
#include "cli/outputs.h"
#include "fix/fix.h"
#include "intake/intake.h"
#include "report/report.h"

#include <errno.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

typedef struct {
    char **formats, **outputs;
    char *step, *fail_under;
    gboolean show_hidden, fixes, trust;
    const char *spec, *submission;
    Points threshold;
} GradeArguments;

static void request_clear(GradeArguments *request) {
    g_strfreev(request->formats);
    g_strfreev(request->outputs);
    g_free(request->step);
    g_free(request->fail_under);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GradeArguments, request_clear)

static char *format_names(void) {
    GString *names = g_string_new(NULL);
    for (const Format *format = FORMATS; format->name != NULL; format++) {
        g_string_append_printf(names, "%s%s", format > FORMATS ? ", " : "", format->name);
    }
    return g_string_free(names, FALSE);
}

/* The nth --format goes to the nth --output. The last format may have none, and goes to standard
 * output. */
static bool check_request(GradeArguments *request, GError **error) {
    request->formats = request->formats != NULL ? request->formats : g_strsplit("text", ",", 0);
    request->outputs = request->outputs != NULL ? request->outputs : g_new0(char *, 1);
    for (char **name = request->formats; *name != NULL; name++) {
        if (format_find(*name) == NULL) {
            g_autofree char *names = format_names();
            return fail_usage(error, "unknown format '%s'; the formats are %s", *name, names);
        }
    }
    guint spare = g_strv_length(request->formats) - g_strv_length(request->outputs);
    if (spare > 1) {
        return fail_usage(error, "give each --format its own --output; '-' is standard output");
    }
    return request->fail_under == NULL || points_parse(request->fail_under, &request->threshold) ||
           fail_usage(error, "--fail-under needs a number of points, not '%s'",
                      request->fail_under);
}

static bool parse_request(GradeArguments *request, int argc, char **argv, GError **error) {
    g_autofree char *names = format_names();
    g_autofree char *summary = g_strdup_printf(
        "Grades one submission: a folder, a C file or an archive.\nFormats: %s.", names);
    const GOptionEntry options[] = {
        {"format", 'f', 0, G_OPTION_ARG_STRING_ARRAY, &request->formats,
         "Write this format (default text); may be repeated", "F"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME_ARRAY, &request->outputs,
         "Where the matching format goes (default standard output)", "FILE"},
        {"step", 0, 0, G_OPTION_ARG_STRING, &request->step, "Grade only this step", "ID"},
        {"fail-under", 0, 0, G_OPTION_ARG_STRING, &request->fail_under,
         "Exit with 1 if the score is lower", "N"},
        {"show-hidden", 0, 0, G_OPTION_ARG_NONE, &request->show_hidden,
         "Show everything, whatever a group's feedback level", NULL},
        {"fixes", 0, 0, G_OPTION_ARG_NONE, &request->fixes,
         "Search for a small change that would pass", NULL},
        CLI_TRUST_OPTION(&request->trust),
        {0}};
    if (!cli_parse(&(Syntax){"SPEC SUBMISSION", summary, 2, 2, options}, &argc, &argv, error)) {
        return false;
    }
    request->spec = argv[1];
    request->submission = argv[2];
    return check_request(request, error);
}

static bool check_step(const Assignment *assignment, const char *id, GError **error) {
    g_autofree const char **ids = g_new0(const char *, assignment->step_count + 1);
    for (size_t i = 0; i < assignment->step_count; i++) {
        ids[i] = assignment->steps[i].id;
    }
    g_autofree char *known = g_strjoinv(", ", (char **)ids);
    return id == NULL || g_strv_contains(ids, id) ||
           fail_usage(error, "there is no step '%s'; the steps are %s", id, known);
}

/* On a fault, `*result` still describes as much of the assignment as is known by then, so that the
 * caller can write an "ungraded" report. */
static bool grade(const GradeArguments *request, Result **result, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Assignment) assignment = spec_open(request->spec, error);
    *result = assignment_result(assignment);
    g_autoptr(GError) refusal = NULL;
    if (!outputs_check((const char *const *)request->outputs, request->spec, assignment,
                       request->submission, &refusal)) {
        g_clear_error(error);
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    Submission submission;
    g_autoptr(Sandbox) sandbox = NULL;
    if (assignment == NULL ||
        !intake_submission(arena, assignment, request->submission, &submission, error) ||
        (sandbox = sandbox_open(request->trust, error)) == NULL) {
        return false;
    }
    g_autoptr(Prepared) prepared = prepare_assignment(g_steal_pointer(&assignment), sandbox, error);
    if (prepared == NULL || !check_step(prepared->assignment, request->step, error)) {
        return false;
    }
    result_free(*result);
    *result = assignment_result(prepared->assignment);
    if (!sandbox_prove(sandbox, prepared->secrets, error)) {
        return false;
    }
    result_free(*result);
    *result = grade_submission(
        prepared, &submission,
        &(GradeOptions){.step = request->step, .uses_two_cores = workers_cores() > 1}, sandbox);
    if (request->fixes) {
        fixes_find(prepared, &submission, request->show_hidden, sandbox, *result);
    }
    return (*result)->status != RESULT_UNGRADED || fail_fault(error, "%s", (*result)->cause);
}

/* The file is opened rather than replaced, so that a device, a pipe or a link works as it would
 * after
 * ">" in a shell. */
static bool write_to(const char *path, const char *mode, const GString *text, GError **error) {
    bool is_stdout = strcmp(path, "-") == 0;
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    FILE *stream = is_stdout ? stdout : fopen(path, mode);
    bool written = stream != NULL && fwrite(text->str, 1, text->len, stream) == text->len;
    written = stream != NULL && (is_stdout ? fflush(stream) : fclose(stream)) == 0 && written;
    return written || fail_fault(error, "cannot write %s: %s", is_stdout ? "the report" : path,
                                 g_strerror(errno));
}

static ReportOptions report_options(const char *path, const char *source_folder) {
    struct winsize size = {0};
    bool is_terminal = strcmp(path, "-") == 0 && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0;
    const char *no_colour = g_getenv("NO_COLOR");
    bool colour = is_terminal && (no_colour == NULL || *no_colour == '\0') &&
                  g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return (ReportOptions){.colour = colour, .width = size.ws_col, .source_folder = source_folder};
}

static bool write_report(const GradeArguments *request, const Result *result, const char *format,
                         const char *path, const char *mode, GError **error) {
    g_autofree char *folder = g_file_test(request->submission, G_FILE_TEST_IS_DIR)
                                  ? g_strdup(request->submission)
                                  : g_path_get_dirname(request->submission);
    ReportOptions options = report_options(path, folder);
    g_autoptr(GString) text = g_string_new(NULL);
    format_find(format)->write(text, result, &options);
    return write_to(path, mode, text, error);
}

static bool write_reports(const GradeArguments *request, const Result *result, GError **error) {
    for (size_t i = 0; request->formats[i] != NULL; i++) {
        const char *path = request->outputs[i] != NULL ? request->outputs[i] : "-";
        if (!write_report(request, result, request->formats[i], path, "w", error)) {
            return false;
        }
    }
    const char *summary = g_getenv("GITHUB_STEP_SUMMARY");
    return summary == NULL || *summary == '\0' ||
           !g_strv_contains((const char *const *)request->formats, "github") ||
           write_report(request, result, "markdown", summary, "a", error);
}

ExitStatus command_grade(int argc, char **argv) {
    g_auto(GradeArguments) request = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(Result) result = NULL;
    if (!parse_request(&request, argc, argv, &error) ||
        (!grade(&request, &result, &error) && error_status(error) == STATUS_USAGE)) {
        return cli_fail(error);
    }
    if (error != NULL) {
        cli_fail(error);
        result_set_status(result, RESULT_UNGRADED, error->message);
        g_clear_error(&error);
    }
    if (!request.show_hidden) {
        result_redact(result);
    }
    if (!write_reports(&request, result, &error)) {
        return cli_fail(error);
    }
    if (result->status == RESULT_UNGRADED) {
        return STATUS_FAULT;
    }
    return request.fail_under != NULL && result->score < request.threshold ? STATUS_FAILED
                                                                           : STATUS_OK;
}
