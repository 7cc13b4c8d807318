#include "class/mark.h"

#include "base/text.h"
#include "class/partners.h"
#include "class/store.h"
#include "render/phrases.h"

const char *mark_status(const Result *result) {
    return result_is_provisional(result) ? "provisional" : result_status_id(result->status);
}

const char *mark_text(const Result *result) {
    return result->status == RESULT_GRADED && !result_is_provisional(result)
               ? arena_strdup(result->arena, points_text(result->score).text)
               : mark_status(result);
}

/* The student's stored result, or a new one that says why there is no mark. A stored result with
 * another key is from an earlier run: its score is mentioned in a note, but does not count. */
static Result *current_result(const ClassFolder *folder, const Student *student) {
    const char *key = NULL;
    g_autoptr(Result) stored =
        student->is_absent ? NULL : store_read_result(folder->out, student->id, &key);
    if (stored != NULL && g_strcmp0(key, student->key) == 0) {
        return g_steal_pointer(&stored);
    }
    Result *result = result_new();
    result->assignment = folder->cohort->assignment;
    result->title = folder->cohort->title;
    result->max_score = folder->cohort->max_of_steps;
    const char *fault = student->fault != NULL
                            ? student->fault
                            : "The stored result is missing or damaged; run 'cgrade class' again.";
    result_set_status(result, student->is_absent ? RESULT_MISSING : RESULT_UNGRADED,
                      student->is_absent ? "Nothing was handed in." : fault);
    if (stored != NULL && stored->status == RESULT_GRADED) {
        result_add_note(result,
                        arena_printf(result->arena,
                                     "An earlier run gave %s, which may be out of date.",
                                     points_text(stored->score).text),
                        true);
    }
    return result;
}

StudentMark mark_work(const ClassFolder *folder, const Student *student) {
    const Rubric *rubric = &folder->course->policy.rubric;
    const Student *work = student->hands_in_with;
    Result *result = current_result(folder, work != NULL ? work : student);
    if (work != NULL) {
        result_add_note(result, "This is the work that your group handed in.", false);
    }
    StudentMark mark = {result, work_digest(result), .own_notes = result->note_count};
    g_autoptr(GPtrArray) all =
        partners_decisions(folder->cohort, folder->course->decisions, student);
    g_autoptr(GPtrArray) counted = partners_counted(folder->cohort, all, student, mark.work);
    review_apply(rubric, counted, result);
    mark.earned = mark_text(result);
    mark.review = review_state(rubric, counted, mark.work);
    mark.lags_partner = partners_lacks_any(rubric, all, counted);
    mark.review.is_changed &= result->status != RESULT_UNGRADED; /* its files are not known */
    return mark;
}

static void find_attention(const Student *student, StudentMark *mark) {
    const Result *result = mark->result;
    g_autoptr(GString) out = g_string_new(result->cause);
    for (size_t i = 0; i < result->note_count; i++) {
        text_list(out, " ", result->notes[i].needs_human ? result->notes[i].text : NULL);
    }
    text_list(out, " ", out->len == 0 ? phrase_nothing_ran(result->arena, result) : NULL);
    text_list(out, " ", student->doubt);
    text_list(out, " ", student->is_unlisted ? "Not on the roster." : NULL);
    mark->is_flagged = out->len > 0;
    text_list(out, " ",
              mark->review.is_changed ? "Their files have changed since they were reviewed."
                                      : NULL);
    text_list(out, " ",
              mark->review.is_disputed ? "Two reviews give a criterion different marks." : NULL);
    text_list(out, " ",
              mark->lags_partner ? "A partner has a reviewer's decision that they lack." : NULL);
    mark->attention =
        out->len > 0 ? arena_strdup(result->arena, g_strdelimit(out->str, "\n\t", ' ')) : NULL;
}

StudentMark mark_student(const ClassFolder *folder, const Student *student) {
    StudentMark mark = mark_work(folder, student);
    mark.result->student = student->id;
    mark.is_set_by_hand = policy_apply(&folder->course->policy, student, mark.result);
    if (!mark.is_set_by_hand) {
        find_attention(student, &mark);
    } else if (mark.result->review != NULL) {
        mark.result->review->is_provisional = false;
    }
    return mark;
}

void mark_clear(StudentMark *mark) {
    result_free(mark->result);
}
