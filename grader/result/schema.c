#include "result/schema.h"

/* A member's JSON key is the name of its C field. */
#define AT(type, field) .key = #field, .offset = offsetof(type, field)
#define REQUIRED .is_required = true
#define LIST_OF(type, field, count, ...)                                                           \
    AT(type, field), .kind = MEMBER_LIST, .count_offset = offsetof(type, count),                   \
                     .size = sizeof *((type *)NULL)->field, .item = &(const JsonMember) {          \
        .key = #field, REQUIRED, __VA_ARGS__                                                       \
    }
#define OBJECT(table) .kind = MEMBER_OBJECT, .members = (table)

_Static_assert(sizeof(Verdict) == sizeof(unsigned) && sizeof(Feedback) == sizeof(unsigned) &&
                   sizeof(ResultStatus) == sizeof(unsigned),
               "a choice is stored as an unsigned");

static const char *verdict_name(unsigned value) {
    return value < VERDICT_COUNT ? verdict_id((Verdict)value) : NULL;
}

static const char *feedback_name(unsigned value) {
    static const char *const NAMES[] = {
        [FEEDBACK_FULL] = "full", [FEEDBACK_VERDICT] = "verdict", [FEEDBACK_HIDDEN] = "hidden"};
    return value < G_N_ELEMENTS(NAMES) ? NAMES[value] : NULL;
}

static const char *status_name(unsigned value) {
    return value < RESULT_STATUS_COUNT ? result_status_id((ResultStatus)value) : NULL;
}

static const JsonMember LOCATION[] = {
    {AT(Location, file), .kind = MEMBER_LINE},    {AT(Location, line), .kind = MEMBER_COUNT},
    {AT(Location, column), .kind = MEMBER_COUNT}, {AT(Location, function), .kind = MEMBER_LINE},
    {AT(Location, text), .kind = MEMBER_TEXT},    {0},
};

static const JsonMember DIAGNOSTIC[] = {
    {AT(Diagnostic, is_error), .kind = MEMBER_BOOL},
    {AT(Diagnostic, message), .kind = MEMBER_TEXT, REQUIRED},
    {AT(Diagnostic, advice), .kind = MEMBER_TEXT},
    {AT(Diagnostic, where), OBJECT(LOCATION)},
    {0},
};

static const JsonMember EXHIBIT[] = {
    {AT(Exhibit, label), .kind = MEMBER_LINE},
    {AT(Exhibit, text), .kind = MEMBER_TEXT},
    {0},
};

static const JsonMember LINE_RANGE[] = {
    {AT(LineRange, file), .kind = MEMBER_LINE, REQUIRED},
    {AT(LineRange, first), .kind = MEMBER_COUNT},
    {AT(LineRange, last), .kind = MEMBER_COUNT},
    {0},
};

static const JsonMember FAILURE[] = {
    {AT(Failure, verdict), .kind = MEMBER_CHOICE, .choice = verdict_name, REQUIRED},
    {AT(Failure, case_number), .kind = MEMBER_COUNT},
    {AT(Failure, title), .kind = MEMBER_TEXT},
    {AT(Failure, call), .kind = MEMBER_TEXT},
    {LIST_OF(Failure, inputs, input_count, OBJECT(EXHIBIT))},
    {AT(Failure, summary), .kind = MEMBER_TEXT},
    {AT(Failure, expected), OBJECT(EXHIBIT)},
    {AT(Failure, actual), OBJECT(EXHIBIT)},
    {AT(Failure, difference), .kind = MEMBER_TEXT},
    {LIST_OF(Failure, trace, trace_count, OBJECT(LOCATION))},
    {LIST_OF(Failure, outputs, output_count, OBJECT(EXHIBIT))},
    {LIST_OF(Failure, diagnostics, diagnostic_count, OBJECT(DIAGNOSTIC))},
    {AT(Failure, hint), .kind = MEMBER_TEXT},
    {AT(Failure, cause), .kind = MEMBER_LINE},
    {AT(Failure, cause_title), .kind = MEMBER_LINE},
    {LIST_OF(Failure, variables, variable_count, OBJECT(EXHIBIT))},
    {LIST_OF(Failure, calls, call_count, OBJECT(EXHIBIT))},
    {AT(Failure, function), OBJECT(LOCATION)},
    {LIST_OF(Failure, lines_run, lines_run_count, OBJECT(LINE_RANGE))},
    {0},
};

static const JsonMember FAILED_CASE[] = {
    {AT(FailedCase, case_number), .kind = MEMBER_COUNT},
    {AT(FailedCase, title), .kind = MEMBER_LINE},
    {AT(FailedCase, verdict), .kind = MEMBER_CHOICE, .choice = verdict_name, REQUIRED},
    {0},
};

static const JsonMember GROUP[] = {
    {AT(GroupResult, name), .kind = MEMBER_LINE, REQUIRED},
    {AT(GroupResult, feedback), .kind = MEMBER_CHOICE, .choice = feedback_name, REQUIRED},
    {AT(GroupResult, score), .kind = MEMBER_POINTS, REQUIRED},
    {AT(GroupResult, max_score), .kind = MEMBER_POINTS, REQUIRED},
    {AT(GroupResult, cases), .kind = MEMBER_COUNT},
    {AT(GroupResult, total_cases), .kind = MEMBER_COUNT},
    {AT(GroupResult, failure), .kind = MEMBER_LINK, .members = FAILURE, .size = sizeof(Failure)},
    {AT(GroupResult, advice), .kind = MEMBER_TEXT},
    {LIST_OF(GroupResult, failed_cases, failed_case_count, OBJECT(FAILED_CASE))},
    {0},
};

static const JsonMember LINE_EDIT[] = {
    {AT(LineEdit, file), .kind = MEMBER_LINE, REQUIRED},
    {AT(LineEdit, line), .kind = MEMBER_COUNT},
    {AT(LineEdit, before), .kind = MEMBER_TEXT, REQUIRED},
    {AT(LineEdit, after), .kind = MEMBER_TEXT},
    {0},
};

static const JsonMember STEP[] = {
    {AT(StepResult, id), .kind = MEMBER_LINE, REQUIRED},
    {AT(StepResult, title), .kind = MEMBER_LINE},
    {AT(StepResult, score), .kind = MEMBER_POINTS, REQUIRED},
    {AT(StepResult, max_score), .kind = MEMBER_POINTS, REQUIRED},
    {AT(StepResult, bonus), .kind = MEMBER_BOOL},
    {LIST_OF(StepResult, borrowed, borrowed_count, .kind = MEMBER_LINE)},
    {LIST_OF(StepResult, groups, group_count, OBJECT(GROUP))},
    {LIST_OF(StepResult, fix, fix_count, OBJECT(LINE_EDIT)), .is_null_if_empty = true},
    {LIST_OF(StepResult, shown_fix, shown_fix_count, OBJECT(LINE_EDIT)), .is_null_if_empty = true},
    {LIST_OF(StepResult, suspects, suspect_count, OBJECT(LOCATION))},
    {0},
};

static const JsonMember PENALTY[] = {
    {AT(Penalty, reason), .kind = MEMBER_TEXT, REQUIRED},
    {AT(Penalty, points), .kind = MEMBER_POINTS, REQUIRED},
    {0},
};

static const JsonMember NOTE[] = {
    {AT(Note, text), .kind = MEMBER_TEXT, REQUIRED},
    {AT(Note, needs_human), .kind = MEMBER_BOOL},
    {0},
};

static const JsonMember SOURCE[] = {
    {AT(Source, name), .kind = MEMBER_LINE, REQUIRED},
    {AT(Source, origin), .kind = MEMBER_LINE},
    {AT(Source, text), .kind = MEMBER_TEXT, REQUIRED},
    {0},
};

static const JsonMember RUBRIC_MARK[] = {
    {AT(RubricMark, id), .kind = MEMBER_LINE, REQUIRED},
    {AT(RubricMark, title), .kind = MEMBER_LINE, REQUIRED},
    {AT(RubricMark, is_marked), .kind = MEMBER_BOOL},
    {AT(RubricMark, points), .kind = MEMBER_POINTS},
    {AT(RubricMark, max_points), .kind = MEMBER_POINTS},
    {0},
};

static const JsonMember REVIEW_COMMENT[] = {
    {AT(ReviewComment, text), .kind = MEMBER_TEXT},
    {AT(ReviewComment, item), .kind = MEMBER_LINE},
    {AT(ReviewComment, where), OBJECT(LOCATION)},
    {0},
};

static const JsonMember REVIEW[] = {
    {AT(Review, is_provisional), .kind = MEMBER_BOOL},
    {LIST_OF(Review, marks, mark_count, OBJECT(RUBRIC_MARK))},
    {LIST_OF(Review, comments, comment_count, OBJECT(REVIEW_COMMENT))},
    {0},
};

static const JsonMember RESULT[] = {
    {AT(Result, assignment), .kind = MEMBER_LINE, REQUIRED},
    {AT(Result, title), .kind = MEMBER_LINE},
    {AT(Result, student), .kind = MEMBER_LINE},
    {AT(Result, status), .kind = MEMBER_CHOICE, .choice = status_name, REQUIRED},
    {AT(Result, cause), .kind = MEMBER_TEXT},
    {AT(Result, score), .kind = MEMBER_POINTS},
    {AT(Result, max_score), .kind = MEMBER_POINTS, REQUIRED},
    {AT(Result, cases), .kind = MEMBER_COUNT},
    {AT(Result, withheld), .kind = MEMBER_COUNT},
    {LIST_OF(Result, steps, step_count, OBJECT(STEP))},
    {LIST_OF(Result, penalties, penalty_count, OBJECT(PENALTY))},
    {AT(Result, did_not_compile), .kind = MEMBER_BOOL},
    {AT(Result, searched_for_fixes), .kind = MEMBER_BOOL},
    {LIST_OF(Result, diagnostics, diagnostic_count, OBJECT(DIAGNOSTIC))},
    {LIST_OF(Result, notes, note_count, OBJECT(NOTE))},
    {LIST_OF(Result, sources, source_count, OBJECT(SOURCE))},
    {LIST_OF(Result, protections, protection_count, .kind = MEMBER_LINE)},
    {AT(Result, compiler), .kind = MEMBER_LINE},
    {LIST_OF(Result, flags, flag_count, .kind = MEMBER_LINE)},
    {AT(Result, review), .kind = MEMBER_LINK, .members = REVIEW, .size = sizeof(Review)},
    {0},
};

const JsonMember RESULT_SCHEMA = {.key = "result", OBJECT(RESULT), REQUIRED};
