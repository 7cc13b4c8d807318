/* Workflow commands for GitHub Actions: annotations at the student's lines, then the mark. GitHub
 * obeys any line that starts with "::", so line feeds are escaped, and a student's text can never
 * start a line. */
#include "render/phrases.h"
#include "render/text_failure.h"
#include "report/plain.h"
#include "report/report.h"

/* GitHub shows 4096 characters of an annotation, and ten of each level from one step. */
enum { TEXT_LIMIT = 4000, LEVEL_LIMIT = 10 };

typedef enum { ERROR, WARNING, NOTICE, LEVEL_COUNT } Level;
static const char *const LEVEL_NAMES[] = {
    [ERROR] = "error", [WARNING] = "warning", [NOTICE] = "notice"};

typedef struct {
    GString *out;
    Arena *arena;
    const Result *result;
    const char *folder;
    size_t counts[LEVEL_COUNT];
    size_t left_out;
} Log;

static void write_escaped(GString *out, const char *text, const char *reserved) {
    for (const char *at = text; *at != '\0'; at++) {
        if (strchr(reserved, *at) != NULL) {
            g_string_append_printf(out, "%%%02X", (unsigned)*at);
        } else if (*at == '[' && at - text >= 2 && at[-1] == '#' && at[-2] == '#') {
            /* The older form of command, "##[name]", counts anywhere in a line. */
            g_string_append(out, "\\x5b");
        } else {
            g_string_append_c(out, *at);
        }
    }
}

static void write_property(GString *out, const char *name, const char *value) {
    g_string_append(out, name);
    write_escaped(out, value, "%\r\n:,");
}

static const Source *find_source(const Result *result, const char *name) {
    for (size_t i = 0; name != NULL && i < result->source_count; i++) {
        if (strcmp(result->sources[i].name, name) == 0) {
            return &result->sources[i];
        }
    }
    return NULL;
}

static void write_place(const Log *log, Location where) {
    const Source *source = find_source(log->result, where.file);
    if (source == NULL) {
        return;
    }
    bool has_folder = log->folder != NULL && strcmp(log->folder, ".") != 0;
    g_autofree char *path = g_build_filename(has_folder ? log->folder : "", source->origin, NULL);
    write_property(log->out, "file=", g_str_has_prefix(path, "./") ? path + 2 : path);
    if (where.line > 0) {
        g_string_append_printf(log->out, ",line=%zu", where.line);
    }
    if (where.line > 0 && where.column > 0) {
        g_string_append_printf(log->out, ",col=%zu", where.column);
    }
    g_string_append_c(log->out, ',');
}

static void annotate(Log *log, Level level, Location where, const char *title, const char *text) {
    if (log->counts[level]++ >= LEVEL_LIMIT) {
        log->left_out++;
        return;
    }
    g_string_append_printf(log->out, "::%s ", LEVEL_NAMES[level]);
    write_place(log, where);
    write_property(log->out, "title=", title);
    g_string_append(log->out, "::");
    write_escaped(log->out, plain_clip(log->arena, text, TEXT_LIMIT), "%\r\n");
    g_string_append_c(log->out, '\n');
}

static Location place_of(const Failure *failure) {
    if (failure->trace_count > 0) {
        return failure->trace[0];
    }
    for (size_t i = 0; i < failure->diagnostic_count; i++) {
        if (failure->diagnostics[i].is_error) {
            return failure->diagnostics[i].where;
        }
    }
    return failure->function;
}

/* Only a step's first failure is annotated, so that GitHub's ten annotations can cover ten
 * steps. */
static void annotate_step(Log *log, const StepResult *step) {
    for (size_t i = 0; i < step->group_count; i++) {
        const GroupResult *group = &step->groups[i];
        if (group->failure != NULL) {
            const char *title = arena_printf(log->arena, "%s (%s%s)", step->title,
                                             phrase_score(log->arena, step->score, step->max_score),
                                             step->bonus ? " bonus" : "");
            annotate(log, step->bonus ? WARNING : ERROR, place_of(group->failure), title,
                     plain_group(log->arena, group));
            return;
        }
    }
}

static void annotate_diagnostics(Log *log, bool errors) {
    for (size_t i = 0; i < log->result->diagnostic_count; i++) {
        const Diagnostic *diagnostic = &log->result->diagnostics[i];
        if (diagnostic->is_error == errors) {
            annotate(log, errors ? ERROR : WARNING, diagnostic->where,
                     errors ? "Build error" : "Compiler warning",
                     plain_diagnostic(log->arena, diagnostic));
        }
    }
}

void write_github(GString *out, const Result *result, const ReportOptions *options) {
    g_autoptr(Arena) arena = arena_new();
    Log log = {.out = out, .arena = arena, .result = result, .folder = options->source_folder};
    annotate_diagnostics(&log, true);
    for (size_t i = 0; i < result->step_count; i++) {
        annotate_step(&log, &result->steps[i]);
    }
    annotate_diagnostics(&log, false);

    Result rest = *result;
    rest.diagnostic_count = 0;
    annotate(&log, result->status == RESULT_GRADED ? NOTICE : ERROR, (Location){0}, "cgrade",
             plain_overview(arena, &rest));
    if (log.left_out > 0) {
        annotate(&log, NOTICE, (Location){0}, "cgrade",
                 arena_printf(arena, "The summary has %zu more.", log.left_out));
    }
}
