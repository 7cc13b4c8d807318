/* The workers make two passes over the class. The first only finds the students whose stored
 * results are still current. The second grades the rest, and so its progress bar knows how many
 * there are.
 *
 * A worker writes each result to the store itself. Its answer to the parent is the result's key, or
 * the character FAULT and the cause, or nothing if the first pass found no current result. */
#include "class/marking.h"

#include "class/progress.h"
#include "class/store.h"
#include "class/workers.h"
#include "intake/download.h"
#include "prepare/digest.h"

enum { FAULT = '!' };

typedef struct {
    const Marking *marking;
    Cohort *cohort;
    GPtrArray *students; /* those who have no key yet */
    Progress progress;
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

static void check_one(size_t item, Sandbox *sandbox G_GNUC_UNUSED, GString *answer, void *context) {
    const Pass *pass = context;
    const Prepared *prepared = pass->marking->prepared;
    const Student *student = g_ptr_array_index(pass->students, item);
    const char *stored_key = NULL;
    g_autoptr(Result) stored = store_read_result(pass->marking->out, student->id, &stored_key);
    if (stored != NULL) {
        Submission submission = download_submission(stored->arena, prepared->assignment, student);
        if (strcmp(key_of(stored->arena, prepared, student, &submission), stored_key) == 0) {
            g_string_append(answer, stored_key);
        }
    }
}

static void grade_one(size_t item, Sandbox *sandbox, GString *answer, void *context) {
    const Pass *pass = context;
    const Prepared *prepared = pass->marking->prepared;
    const Student *student = g_ptr_array_index(pass->students, item);
    g_autoptr(Arena) arena = arena_new();
    Submission submission = download_submission(arena, prepared->assignment, student);
    const char *key = key_of(arena, prepared, student, &submission);
    g_autoptr(Result) result = grade_submission(prepared, &submission, &(GradeOptions){0}, sandbox);
    result->student = student->id;
    g_autoptr(GError) error = NULL;
    if (result->status == RESULT_UNGRADED) {
        g_string_printf(answer, "%c%s", FAULT, result->cause);
    } else if (!store_write_result(pass->marking->out, key, result, &error)) {
        g_string_printf(answer, "%c%s", FAULT, error->message);
    } else {
        g_string_append(answer, key);
    }
}

static bool collect(size_t item, Bytes answer, const char *failure, void *context,
                    GError **error G_GNUC_UNUSED) {
    Pass *pass = context;
    Student *student = g_ptr_array_index(pass->students, item);
    const char *fault = answer.data[0] == FAULT ? answer.data + 1 : failure;
    student->fault = cohort_text(pass->cohort, fault);
    student->key = fault == NULL ? cohort_text(pass->cohort, answer.data) : NULL;
    progress_advance(&pass->progress);
    return true;
}

static bool run_pass(const Marking *marking, Cohort *cohort, bool grades, size_t *count,
                     GError **error) {
    g_autoptr(GPtrArray) students = g_ptr_array_new();
    for (size_t i = 0; i < cohort->students->len; i++) {
        Student *student = cohort_student(cohort, i);
        if (!student->is_absent && student->key == NULL) {
            g_ptr_array_add(students, student);
        }
    }
    *count = students->len;
    Pass pass = {marking, cohort, students,
                 progress_start(grades ? "Grading" : "Comparing", *count)};
    Workers workers = {*count,
                       marking->worker_count,
                       marking->trust,
                       grades ? marking->secrets : NULL,
                       grades ? grade_one : check_one,
                       collect,
                       &pass};
    bool is_done = workers_run(&workers, error);
    progress_clear(&pass.progress);
    return is_done;
}

bool marking_run(const Marking *marking, Cohort *cohort, size_t *graded_count, GError **error) {
    return run_pass(marking, cohort, false, graded_count, error) &&
           run_pass(marking, cohort, true, graded_count, error);
}
