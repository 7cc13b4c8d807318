#include "class/mark.h"

#include "base/text.h"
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

/* Moodle's number for a group can also be a participant's. */
const char *mark_decision_id(Arena *arena, const Cohort *cohort, const Student *student) {
    return student->is_group && g_hash_table_contains(cohort->by_id, student->id)
               ? arena_printf(arena, "group %s", student->id)
               : student->id;
}

GPtrArray *mark_decisions(const ClassFolder *folder, const Student *student) {
    g_autoptr(Arena) arena = arena_new();
    GPtrArray *standing = g_ptr_array_new();
    for (const Student *one = first_partner(student); one != NULL; one = one->next_partner) {
        decisions_of(folder->course->decisions, mark_decision_id(arena, folder->cohort, one),
                     standing);
    }
    return standing;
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

Result *mark_work(const ClassFolder *folder, const Student *student) {
    const Student *work = student->hands_in_with;
    Result *result = current_result(folder, work != NULL ? work : student);
    if (work != NULL) {
        result_add_note(result, "This is the work that your group handed in.", false);
    }
    g_autoptr(GPtrArray) standing = mark_decisions(folder, student);
    review_apply(&folder->course->policy.rubric, standing, result);
    return result;
}

static const char *on_one_line(Arena *arena, GString *sentences) {
    return sentences->len > 0 ? arena_strdup(arena, g_strdelimit(sentences->str, "\n\t", ' '))
                              : NULL;
}

static void add_flags_of_work(const Result *result, GString *out) {
    text_list(out, " ", result->cause);
    for (size_t i = 0; i < result->note_count; i++) {
        text_list(out, " ", result->notes[i].needs_human ? result->notes[i].text : NULL);
    }
    text_list(out, " ", out->len == 0 ? phrase_nothing_ran(result->arena, result) : NULL);
}

static void add_flags_of_student(const Student *student, GString *out) {
    text_list(out, " ", student->doubt);
    text_list(out, " ", student->is_unlisted ? "Not on the roster." : NULL);
}

/* A reviewer who is done has looked at the work, but not at the roster. */
static void find_attention(const Student *student, StudentMark *mark) {
    g_autoptr(GString) flags = g_string_new("");
    add_flags_of_work(mark->result, flags);
    bool is_seen = mark->review.is_done && mark->result->status == RESULT_GRADED;
    g_autoptr(GString) attention = g_string_new(is_seen ? "" : flags->str);
    add_flags_of_student(student, flags);
    add_flags_of_student(student, attention);
    text_list(attention, " ",
              mark->review.is_changed ? "Their files have changed since they were reviewed."
                                      : NULL);
    text_list(attention, " ",
              mark->review.is_disputed ? "Two reviews give a criterion different marks." : NULL);
    mark->flags = on_one_line(mark->result->arena, flags);
    mark->attention = on_one_line(mark->result->arena, attention);
}

StudentMark mark_student(const ClassFolder *folder, const Student *student) {
    const ClassPolicy *policy = &folder->course->policy;
    g_autoptr(GPtrArray) standing = mark_decisions(folder, student);
    Result *result = mark_work(folder, student);
    result->student = student->id;
    StudentMark mark = {result, work_digest(result), mark_text(result),
                        .own_notes = result->note_count};
    mark.review = review_state(&policy->rubric, standing, mark.work);
    mark.review.is_changed &= result->status != RESULT_UNGRADED; /* its files are not known */
    mark.is_set_by_hand = policy_apply(policy, student, result);
    if (!mark.is_set_by_hand) {
        find_attention(student, &mark);
    } else if (result->review != NULL) {
        result->review->is_provisional = false;
    }
    return mark;
}

void mark_clear(StudentMark *mark) {
    result_free(mark->result);
}
