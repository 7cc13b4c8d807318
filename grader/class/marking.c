/* The workers make three passes over the class. The first only finds the students whose stored
 * results are still current. The second grades the rest, and so its progress bar knows how many
 * there are. The third searches for fixes, once the marks are out. It stores each result again
 * under the same key, so it can be stopped at any moment. If the best attempt is to count, one more
 * pass comes before them all, and finds the score of each attempt.
 *
 * A worker writes each result to the store itself. Its answer to the parent is one of the
 * characters below, followed by the result's key or the cause of a fault. It is empty if the first
 * pass found no current result. */
#include "class/marking.h"

#include "class/attempts.h"
#include "class/progress.h"
#include "class/store.h"
#include "class/workers.h"
#include "fix/fix.h"
#include "intake/handin.h"
#include "prepare/digest.h"

enum { FAULT = '!', FINISHED = '.', WANTS_FIXES = '?' };

typedef struct {
    const Marking *marking;
    Cohort *cohort;
    GPtrArray *students; /* those whom it concerns */
    Progress progress;
    size_t found; /* students with a fix */
} Pass;

static const char *key_of(Arena *arena, const Prepared *prepared, const Student *student,
                          const Submission *submission) {
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add(digest, bytes_of(arena_printf(arena, "%s %zu %s", prepared->fingerprint,
                                             submission->file_count, student->id)));
    for (size_t i = 0; i < submission->file_count; i++) {
        digest_add(digest, bytes_of(submission->files[i].name));
        digest_add(digest, bytes_of(submission->files[i].origin));
        digest_add(digest, submission->files[i].content);
    }
    for (size_t i = 0; i < submission->note_count; i++) {
        digest_add(digest, bytes_of(submission->notes[i].text));
    }
    return arena_strdup(arena, g_checksum_get_string(digest));
}

static Submission counted_submission(Arena *arena, const Prepared *prepared,
                                     const Student *student) {
    return handin_submission(arena, prepared->assignment, student, student->counted);
}

static void answer_with_key(GString *answer, const Result *result, const char *key) {
    g_string_printf(answer, "%c%s", fixes_are_wanted(result) ? WANTS_FIXES : FINISHED, key);
}

static void check_one(size_t item, Sandbox *sandbox G_GNUC_UNUSED, GString *answer, void *context) {
    const Pass *pass = context;
    const Prepared *prepared = pass->marking->prepared;
    const Student *student = g_ptr_array_index(pass->students, item);
    const char *stored_key = NULL;
    g_autoptr(Result) stored = store_read_result(pass->marking->out, student->id, &stored_key);
    if (stored != NULL) {
        Submission submission = counted_submission(stored->arena, prepared, student);
        if (strcmp(key_of(stored->arena, prepared, student, &submission), stored_key) == 0) {
            answer_with_key(answer, stored, stored_key);
        }
    }
}

static void grade_one(size_t item, Sandbox *sandbox, GString *answer, void *context) {
    const Pass *pass = context;
    const Prepared *prepared = pass->marking->prepared;
    const Student *student = g_ptr_array_index(pass->students, item);
    g_autoptr(Arena) arena = arena_new();
    Submission submission = counted_submission(arena, prepared, student);
    const char *key = key_of(arena, prepared, student, &submission);
    g_autoptr(Result) result = grade_submission(prepared, &submission, &(GradeOptions){0}, sandbox);
    result->student = student->id;
    g_autoptr(GError) error = NULL;
    if (result->status == RESULT_UNGRADED) {
        g_string_printf(answer, "%c%s", FAULT, result->cause);
    } else if (!store_write_result(pass->marking->out, key, result, &error)) {
        g_string_printf(answer, "%c%s", FAULT, error->message);
    } else {
        answer_with_key(answer, result, key);
    }
}

static bool collect(size_t item, Bytes answer, const char *failure, void *context,
                    GError **error G_GNUC_UNUSED) {
    Pass *pass = context;
    Student *student = g_ptr_array_index(pass->students, item);
    const char *fault = answer.data[0] == FAULT ? answer.data + 1 : failure;
    student->fault = cohort_text(pass->cohort, fault);
    student->key =
        fault == NULL && answer.size > 0 ? cohort_text(pass->cohort, answer.data + 1) : NULL;
    student->wants_fixes = answer.data[0] == WANTS_FIXES;
    progress_advance(&pass->progress);
    return true;
}

/* Its answer is FINISHED and each attempt's score. The scores are kept by their keys beside the
 * student's result, so that no attempt is graded for its score twice. */
static void score_one(size_t item, Sandbox *sandbox, GString *answer, void *context) {
    const Pass *pass = context;
    const Prepared *prepared = pass->marking->prepared;
    const Student *student = g_ptr_array_index(pass->students, item);
    g_autoptr(Arena) names = arena_new();
    const char *name = store_name(names, "raw/results", student->id, ".scores");
    json_auto_t *known = store_read_json(pass->marking->out, name, NULL);
    json_auto_t *scores = json_object();
    g_string_append_c(answer, FINISHED);
    for (size_t i = 0; i < student->attempt_count; i++) {
        g_autoptr(Arena) arena = arena_new();
        Submission submission = handin_submission(arena, prepared->assignment, student, i);
        const char *key = key_of(arena, prepared, student, &submission);
        Points score = json_integer_value(json_object_get(known, key));
        if (!json_is_integer(json_object_get(known, key))) {
            g_autoptr(Result) result =
                grade_submission(prepared, &submission, &(GradeOptions){0}, sandbox);
            if (result->status == RESULT_UNGRADED) {
                g_string_printf(answer, "%cIn attempt %zu: %s", FAULT, i + 1, result->cause);
                return;
            }
            score = result->status == RESULT_GRADED ? result->score : NOTHING_TO_GRADE;
        }
        json_object_set_new(scores, key, json_integer(score));
        g_string_append_printf(answer, " %" G_GINT64_FORMAT, (gint64)score);
    }
    store_write_json(pass->marking->out, name, json_incref(scores), NULL);
}

static bool collect_scores(size_t item, Bytes answer, const char *failure, void *context,
                           GError **error G_GNUC_UNUSED) {
    Pass *pass = context;
    Student *student = g_ptr_array_index(pass->students, item);
    student->fault = cohort_text(pass->cohort, answer.data[0] == FAULT ? answer.data + 1 : failure);
    char *next = (char *)answer.data + 1;
    for (size_t i = 0; answer.data[0] == FINISHED && i < student->attempt_count; i++) {
        student->attempts[i].score = g_ascii_strtoll(next, &next, 10);
        student->attempts[i].has_score = true;
    }
    progress_advance(&pass->progress);
    return true;
}

/* The job gives the work, the collecting and the secrets. */
static bool run_pass(Pass *pass, const char *title, Workers job, GError **error) {
    job.item_count = pass->students->len;
    job.worker_count = pass->marking->worker_count;
    job.trust = pass->marking->trust;
    job.context = pass;
    pass->progress = progress_start(title, job.item_count);
    bool is_done = workers_run(&job, error);
    progress_clear(&pass->progress);
    return is_done;
}

/* Lists the students who handed in, less those whose best attempt a fault has left unknown. */
static bool choose_attempts(Pass *pass, GError **error) {
    const Marking *marking = pass->marking;
    Cohort *cohort = pass->cohort;
    for (size_t i = 0; i < cohort->students->len; i++) {
        Student *student = cohort_student(cohort, i);
        if (student->attempt_count > 1 && marking->policy->attempts == ATTEMPTS_BEST) {
            g_ptr_array_add(pass->students, student);
        }
    }
    Workers job = {.secrets = marking->secrets, .work = score_one, .collect = collect_scores};
    if (pass->students->len > 0 && !run_pass(pass, "Grading each attempt", job, error)) {
        return false;
    }
    g_ptr_array_set_size(pass->students, 0);
    for (size_t i = 0; i < cohort->students->len; i++) {
        Student *student = cohort_student(cohort, i);
        if (student->is_absent || student->fault != NULL) {
            continue;
        }
        if (student->attempt_count > 1) {
            handin_choose(student, attempts_choose(marking->policy, cohort, student));
        }
        g_ptr_array_add(pass->students, student);
    }
    return true;
}

bool marking_run(const Marking *marking, Cohort *cohort, size_t *graded_count, GError **error) {
    g_autoptr(GPtrArray) students = g_ptr_array_new();
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    Pass pass = {marking, cohort, .students = students};
    if (!choose_attempts(&pass, error) ||
        !run_pass(&pass, "Comparing", (Workers){.work = check_one, .collect = collect}, error)) {
        return false;
    }
    for (guint i = 0; i < students->len; i++) {
        Student *student = g_ptr_array_index(students, i);
        if (student->key == NULL) {
            g_ptr_array_add(changed, student);
        }
    }
    *graded_count = changed->len;
    pass.students = changed;
    Workers job = {.secrets = marking->secrets, .work = grade_one, .collect = collect};
    return run_pass(&pass, "Grading", job, error);
}

/* Its answer is not empty if it found a fix. */
static void fix_one(size_t item, Sandbox *sandbox, GString *answer, void *context) {
    const Pass *pass = context;
    const Marking *marking = pass->marking;
    const Student *student = g_ptr_array_index(pass->students, item);
    const char *key = NULL;
    g_autoptr(Result) result = store_read_result(marking->out, student->id, &key);
    if (result == NULL) {
        return;
    }
    Submission submission = counted_submission(result->arena, marking->prepared, student);
    if (strcmp(key_of(result->arena, marking->prepared, student, &submission), key) != 0) {
        return; /* the download has changed since it was graded */
    }
    fixes_find(marking->prepared, &submission, true, sandbox, result);
    result->student = student->id;
    bool is_stored = store_write_result(marking->out, key, result, NULL);
    for (size_t i = 0; is_stored && i < result->step_count; i++) {
        g_string_append(answer, result->steps[i].fix_count > 0 ? "+" : "");
    }
}

static bool count_fix(size_t item G_GNUC_UNUSED, Bytes answer, const char *failure G_GNUC_UNUSED,
                      void *context, GError **error G_GNUC_UNUSED) {
    Pass *pass = context;
    pass->found += answer.size > 0;
    progress_advance(&pass->progress);
    return true;
}

bool marking_find_fixes(const Marking *marking, Cohort *cohort, FixCounts *counts, GError **error) {
    g_autoptr(GPtrArray) students = g_ptr_array_new();
    for (size_t i = 0; i < cohort->students->len; i++) {
        if (cohort_student(cohort, i)->wants_fixes) {
            g_ptr_array_add(students, cohort_student(cohort, i));
        }
    }
    Pass pass = {marking, cohort, .students = students};
    Workers job = {.secrets = marking->secrets, .work = fix_one, .collect = count_fix};
    bool is_done = run_pass(&pass, "Searching for fixes", job, error);
    *counts = (FixCounts){students->len, pass.found};
    return is_done;
}
