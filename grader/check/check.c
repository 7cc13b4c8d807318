/* Grades the reference and the template as if they were submissions, and traces each surprise back
 * to its line of the spec. */
#include "check/check.h"

#include "base/error.h"
#include "base/text.h"
#include "check/chance.h"
#include "check/copies.h"
#include "check/echo.h"
#include "check/names.h"
#include "check/texts.h"
#include "grade/grade.h"
#include "intake/intake.h"
#include "render/phrases.h"
#include "render/text_failure.h"
#include "rules/graph.h"
#include "source/paths.h"

enum { MAX_TEMPLATE_SIZE = 8 << 20 };

/* The reference must pass within this share of each time limit. The rest is left for a slower
 * machine, or for a right answer that is less efficient. */
static const double SHARE_OF_TIME = 1.0 / 3;

typedef struct {
    const Prepared *prepared;
    const Assignment *assignment;
    Sandbox *sandbox;
    Arena *arena;
    GString *report;
    size_t problems;
} Proof;

typedef enum { ADVICE, PROBLEM } Severity;

/* Adds a finding to the report, at a place in the spec. `detail` is printable text, or NULL. */
static void add_finding(Proof *proof, Severity severity, const Node *where, const char *text,
                        const char *detail) {
    proof->problems += severity == PROBLEM ? 1 : 0;
    const char *line =
        arena_printf(proof->arena, "%s:%zu:%zu: %s: %s", where->file, where->line, where->column,
                     severity == PROBLEM ? "problem" : "advice", text);
    g_string_append_printf(proof->report, "%s\n", text_one_line(proof->arena, bytes_of(line)));
    g_auto(GStrv) lines = g_strsplit(detail != NULL ? detail : "", "\n", -1);
    for (char **next = lines; *next != NULL; next++) {
        g_string_append_printf(proof->report, "%s%s\n", **next != '\0' ? "    " : "", *next);
    }
}

/* Reports each compiler message. `whose` is "reference" or "template", which is also the spec's key
 * for that folder. */
static void review_build(Proof *proof, const Result *result, const char *whose) {
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        const Diagnostic *diagnostic = &result->diagnostics[i];
        add_finding(proof, diagnostic->is_error ? PROBLEM : ADVICE,
                    node_get(proof->assignment->root, whose),
                    arena_printf(proof->arena, "the %s %s", whose,
                                 diagnostic->is_error ? "does not build" : "draws a warning"),
                    plain_diagnostic(proof->arena, diagnostic));
    }
}

/* Finds the group of a step's result number `index`. A cmocka group has one result for each of its
 * tests, and any other group has just one. */
static const Group *group_of(const Proof *proof, const Step *step, size_t index) {
    const Group *group = step->groups;
    for (; group + 1 < step->groups + step->group_count; group++) {
        size_t count =
            group->kind == GROUP_CMOCKA ? prepared_case_count(proof->prepared, group) : 1;
        if (index < count) {
            break;
        }
        index -= count;
    }
    return group;
}

static const char *reference_problem(Verdict verdict, bool is_listed) {
    switch (verdict) {
    case VERDICT_WRONG_RESULT:
    case VERDICT_WRONG_OUTPUT:
        return is_listed ? "the reference disagrees with this case"
                         : "the reference gives a wrong answer in this group";
    case VERDICT_CPU_LIMIT:
    case VERDICT_WALL_LIMIT:
        return "the reference needs over a third of the time limit here; raise it under 'limits'";
    case VERDICT_BROKEN_RULE:
        return "the reference does not keep this group's rules";
    default:
        return "the reference fails here";
    }
}

static void review_reference_group(Proof *proof, const Group *group, const GroupResult *result) {
    const Failure *failure = result->failure;
    if (result->advice != NULL) {
        add_finding(proof, ADVICE, group->node, "the reference passes this group, with a remark",
                    result->advice);
    }
    if (failure == NULL) {
        return;
    }
    bool is_listed = group->kind == GROUP_LISTED && failure->case_number > 0;
    const Case *test = is_listed ? &group->cases[failure->case_number - 1] : NULL;
    const char *problem =
        is_listed && expects_echo(proof->arena, test, failure)
            ? "the expected output includes what is typed, but input is not echoed; leave it out"
            : reference_problem(failure->verdict, is_listed);
    add_finding(proof, PROBLEM, is_listed ? test->node : group->node,
                arena_printf(proof->arena, "%s (%s)", problem, verdict_title(failure->verdict)),
                plain_failure(proof->arena, failure));
}

static void review_reference(Proof *proof, const Result *result) {
    const Assignment *assignment = proof->assignment;
    size_t before = proof->problems;
    review_build(proof, result, "reference");
    for (size_t i = 0; i < result->step_count; i++) {
        for (size_t j = 0; j < result->steps[i].group_count; j++) {
            review_reference_group(proof, group_of(proof, &assignment->steps[i], j),
                                   &result->steps[i].groups[j]);
        }
    }
    for (size_t i = 0; i < result->penalty_count; i++) {
        add_finding(proof, PROBLEM, node_get(assignment->root, "reference"),
                    "the reference is penalised", result->penalties[i].reason);
    }
    if (proof->problems == before) {
        g_string_append_printf(
            proof->report,
            "ok: the reference scores %s on %s case%s, in a third of the time limits\n",
            phrase_score(proof->arena, result->score, result->max_score),
            phrase_count(proof->arena, result->cases), text_plural(result->cases));
    }
}

static bool passes_whole_suite(const Proof *proof, const StepResult *result, const Step *step,
                               const Group *suite) {
    bool passes = suite->kind == GROUP_CMOCKA;
    for (size_t i = 0; passes && i < result->group_count; i++) {
        passes = group_of(proof, step, i) != suite || result->groups[i].failure == NULL;
    }
    return passes;
}

/* This looks at each group's score, because a penalty could cancel those points in the total. */
static void review_template(Proof *proof, const Result *result) {
    size_t before = proof->problems;
    review_build(proof, result, "template");
    for (size_t i = 0; i < result->step_count; i++) {
        for (size_t j = 0; j < result->steps[i].group_count; j++) {
            const Step *step = &proof->assignment->steps[i];
            const Group *source = group_of(proof, step, j);
            const GroupResult *group = &result->steps[i].groups[j];
            if (step->points > 0 && passes_whole_suite(proof, &result->steps[i], step, source)) {
                add_finding(
                    proof, PROBLEM, source->node,
                    "the untouched template passes every test of this suite; does the suite "
                    "hold or include a copy of the solution?",
                    phrase_borrowed(proof->arena, &result->steps[i]));
                j += prepared_case_count(proof->prepared, source) - 1;
            } else if (group->score > 0) {
                add_finding(
                    proof, PROBLEM, source->node,
                    arena_printf(
                        proof->arena, "the untouched template earns %s for '%s'; %s",
                        points_text(group->score).text, group->name,
                        source->credits_each
                            ? "move the cases that it passes to a group without 'credit: each'"
                            : "add a case that it fails"),
                    phrase_borrowed(proof->arena, &result->steps[i]));
            }
        }
    }
    if (proof->problems == before) {
        g_string_append(proof->report, "ok: the template builds and scores 0\n");
    }
}

static bool grade_files(Proof *proof, const Files *files, double time_scale,
                        void (*review)(Proof *, const Result *), GError **error) {
    Submission submission = {.file_count = files->count};
    submission.files = ARENA_NEW(proof->arena, SubmittedFile, files->count);
    for (size_t i = 0; i < files->count; i++) {
        const File *file = &files->items[i];
        submission.files[i] = (SubmittedFile){file->name, file->name, file->content};
    }
    g_autoptr(Result) result = grade_submission(
        proof->prepared, &submission, &(GradeOptions){.time_scale = time_scale}, proof->sandbox);
    if (result->status != RESULT_GRADED) {
        return fail_fault(error, "%s", result->cause);
    }
    review(proof, result);
    return true;
}

static bool check_template(Proof *proof, GError **error) {
    const Assignment *assignment = proof->assignment;
    if (paths_have_pattern(assignment->submit)) {
        Files matched = intake_template(proof->arena, assignment);
        return matched.count == 0 || grade_files(proof, &matched, 1, review_template, error);
    }
    Files files = {0};
    for (const char **name = assignment->submit; *name != NULL; name++) {
        g_autofree char *path = g_build_filename(assignment->template_folder, *name, NULL);
        g_autoptr(GError) cause = NULL;
        Bytes content = {0};
        if (!file_read(proof->arena, path, MAX_TEMPLATE_SIZE, &content, &cause)) {
            add_finding(proof, PROBLEM, node_get(assignment->root, "template"), cause->message,
                        NULL);
            return true;
        }
        files_add(proof->arena, &files, *name, content);
    }
    return grade_files(proof, &files, 1, review_template, error);
}

/* Whether it is handed memory that it may have to free, which no constant would do. */
static bool may_have_to_free(const Function *function) {
    bool may = false;
    for (const Param *param = function->params; param < function->params + function->param_count;
         param++) {
        may |= param->mode == PARAM_TAKEN || param->type->is_emptied ||
               (param->mode == PARAM_INOUT && param->type->has_nodes);
    }
    return may;
}

/* Whether the call has the same function and answer as the first, which is kept in `first`. */
static bool repeats_answer(GString *first, const Call *call) {
    g_autoptr(GString) encoded = g_string_new(call->function->name);
    for (size_t part = 0; part < part_count(call->function); part++) {
        value_encode(encoded, &call->answers[0][part]);
    }
    if (first->len == 0) {
        g_string_append_len(first, encoded->str, (gssize)encoded->len);
    }
    return g_string_equal(first, encoded);
}

/* Whether a function that always gives the same answer would pass the group. We cannot tell what a
 * check or a cmocka suite accepts, so such a group is assumed to be fine. */
static bool constant_passes(const Prepared *prepared, const Group *group) {
    g_autoptr(GString) first = g_string_new("");
    g_autoptr(Arena) arena = arena_new();
    bool passes = group->kind != GROUP_CMOCKA;
    for (size_t i = 0; passes && i < prepared_case_count(prepared, group); i++) {
        arena_reset(arena);
        Case one = prepared_case(prepared, group, i, arena);
        passes = one.check == NULL;
        for (const Call *call = one.calls; passes && call < one.calls + one.call_count; call++) {
            passes = repeats_answer(first, call) &&
                     !(group->leaks.kind == POLICY_FAIL && may_have_to_free(call->function));
        }
    }
    return passes;
}

/* There is no test for an empty group here, because prepare_assignment() has already refused one.
 */
static void check_groups(Proof *proof) {
    const Assignment *assignment = proof->assignment;
    size_t count = 0;
    for (size_t i = 0; i < assignment->step_count; i++) {
        const Step *step = &assignment->steps[i];
        for (const Group *group = step->groups; group < step->groups + step->group_count; group++) {
            count++;
            Cautions cautions = texts_review(proof->arena, proof->prepared, group);
            for (size_t j = 0; j < cautions.count; j++) {
                add_finding(proof, ADVICE, cautions.items[j].where, cautions.items[j].text, NULL);
            }
            bool is_for_speed = group->kind != GROUP_LISTED && limits_have_own_time(&group->limits);
            if (step->points > 0 && !is_for_speed && constant_passes(proof->prepared, group)) {
                add_finding(
                    proof, ADVICE, group->node,
                    "every case of this group has the same answer, so a constant earns its points",
                    NULL);
            }
        }
    }
    g_string_append_printf(proof->report, "ok: %zu group%s in %zu step%s, and none is empty\n",
                           count, text_plural(count), assignment->step_count,
                           text_plural(assignment->step_count));
}

/* What only the compiler's view of the reference shows. */
static bool check_code(Proof *proof, GError **error) {
    const Assignment *assignment = proof->assignment;
    Toolchain toolchain = {proof->arena, assignment, &proof->prepared->artifacts->compiler,
                           proof->sandbox};
    GHashTable *graph = graph_read(&toolchain, &(Program){.sources = assignment->reference}, error);
    Cautions unknown = {0};
    if (graph == NULL || !names_review(&toolchain, graph, &unknown, error)) {
        return false;
    }
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < unknown.count; i++) {
        add_finding(proof, PROBLEM, unknown.items[i].where, unknown.items[i].text, NULL);
    }
    for (const Step *step = assignment->steps; step < assignment->steps + assignment->step_count;
         step++) {
        for (const Group *group = step->groups; group < step->groups + step->group_count; group++) {
            const char *advice[] = {chance_advice(proof->arena, graph, group),
                                    copies_advice(proof->arena, graph, group, told)};
            for (size_t i = 0; i < G_N_ELEMENTS(advice); i++) {
                if (advice[i] != NULL) {
                    add_finding(proof, ADVICE, group->node, advice[i], NULL);
                }
            }
        }
    }
    return true;
}

bool check_assignment(const Prepared *prepared, Sandbox *sandbox, GString *report, size_t *problems,
                      GError **error) {
    const Assignment *assignment = prepared->assignment;
    if (assignment->reference_folder == NULL) {
        return fail_usage(error, "%s is a handout, which has no reference to check",
                          assignment->path);
    }
    g_autoptr(Arena) arena = arena_new();
    Proof proof = {prepared, assignment, sandbox, arena, report, 0};
    check_groups(&proof);
    bool ok = check_code(&proof, error) &&
              grade_files(&proof, &assignment->reference, SHARE_OF_TIME, review_reference, error) &&
              check_template(&proof, error);
    *problems = proof.problems;
    return ok;
}
