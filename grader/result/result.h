/* The result of grading one submission, from which every report is written.
 *
 * Everything lives in the result's arena. Every string is printable (see text_printable) but may
 * hold any markup, so each writer escapes it for its own format. A string is NULL where there is
 * nothing to say. docs/results.md describes the fields, and schema.c maps them to JSON. */
#pragma once

#include "base/arena.h"
#include "base/points.h"

typedef enum {
    VERDICT_WRONG_RESULT,
    VERDICT_WRONG_OUTPUT,
    VERDICT_CHANGED_INPUT,
    VERDICT_MISSING_FUNCTION,
    VERDICT_BUILD_ERROR,
    VERDICT_CRASH,
    VERDICT_MEMORY_ERROR,
    VERDICT_UNDEFINED_BEHAVIOUR,
    VERDICT_RUNAWAY_RECURSION,
    VERDICT_LEAK,
    VERDICT_EXITED,
    VERDICT_CPU_LIMIT,
    VERDICT_WALL_LIMIT,
    VERDICT_MEMORY_LIMIT,
    VERDICT_OUTPUT_LIMIT,
    VERDICT_FILE_LIMIT,
    VERDICT_PROCESS_LIMIT,
    VERDICT_DEADLINE,
    VERDICT_GARBLED,  /* the runner's messages made no sense */
    VERDICT_WITHHELD, /* a hidden group failed, and the student is not told how */
    VERDICT_BROKEN_RULE,
    VERDICT_COUNT,
} Verdict;

const char *verdict_id(Verdict verdict);    /* "cpu_limit": stable, for programs */
const char *verdict_title(Verdict verdict); /* "ran for too long": for people */

/* How much a student is told about a group. */
typedef enum { FEEDBACK_FULL, FEEDBACK_VERDICT, FEEDBACK_HIDDEN } Feedback;

/* A place in the student's files. */
typedef struct {
    const char *file; /* NULL if there is no such place */
    size_t line;
    size_t column; /* 0 if unknown */
    const char *function;
    const char *text; /* the source text of that line */
} Location;

static inline bool is_same_line(const Location *a, const Location *b) {
    return a->line == b->line && g_strcmp0(a->file, b->file) == 0;
}

typedef struct {
    bool is_error;
    const char *message;
    const char *advice; /* the message explained for a beginner */
    Location where;
} Diagnostic;

/* A named value or text. It may have several lines, which need a fixed-width font. */
typedef struct {
    const char *label;
    const char *text;
} Exhibit;

/* Lines `first` to `last` of one of the student's files. */
typedef struct {
    const char *file;
    size_t first, last;
} LineRange;

/* The first failing case of a group. The fields are in roughly the order in which reports show
 * them. */
typedef struct {
    Verdict verdict;
    const char *title; /* of the case */
    const char *call;  /* "trace(grid, 3)"; a line for each call of a sequence */
    Exhibit *inputs;   /* what `call` names and does not spell out: grids, standard input, files */
    size_t input_count;
    const char *summary; /* the likeliest cause, then what happened; a check's reason */
    /* The kind of cause, as an id and in words that fit anyone who has it. NULL if it is unknown.
     */
    const char *cause, *cause_title;
    Exhibit expected, actual; /* to stand side by side; either text may be NULL */
    const char *difference;   /* fixed-width lines that point at the first differing place */
    Location *trace;          /* where it happened, then the calls that led there */
    size_t trace_count;
    Exhibit *variables; /* at the trace's first line: the label is a name, and the text its value */
    size_t variable_count;
    Exhibit *calls; /* that led there, innermost first: the label is a function, the text "n = 3, i
                       = 0" */
    size_t call_count;
    Location function;    /* the heading of the student's function that the case calls */
    LineRange *lines_run; /* by this case; none if that is unknown */
    size_t lines_run_count;
    Exhibit *outputs; /* what it printed, or the dialogue with the input where it was typed */
    size_t output_count;
    Diagnostic *diagnostics; /* the compiler's words on the functions involved */
    size_t diagnostic_count;
    const char *hint;
    size_t case_number; /* in the group, from 1; 0 if no case was reached or it is withheld */
} Failure;

typedef struct {
    size_t case_number;
    const char *title;
    Verdict verdict;
} FailedCase;

typedef struct {
    const char *name;
    Feedback feedback;
    Points score, max_score;
    size_t cases; /* how many were judged; most groups stop at their first failure */
    size_t total_cases;
    Failure *failure;         /* NULL if it passed */
    const char *advice;       /* about a leak or memory error that did not fail the group */
    FailedCase *failed_cases; /* under `credit: each`, all that failed; `failure` is the first */
    size_t failed_case_count;
} GroupResult;

/* One whole line of a fix. */
typedef struct {
    const char *file;
    size_t line;
    const char *before, *after; /* `after` is NULL where a student is told only the line */
} LineEdit;

typedef struct {
    const char *id, *title;
    bool bonus;
    Points score, max_score;
    const char **borrowed; /* the reference's functions that raised its score */
    size_t borrowed_count;
    GroupResult *groups;
    size_t group_count;

    /* With these edits the step passes, and nothing else fails. See docs/fixes.md. */
    LineEdit *fix;
    size_t fix_count;
    /* What takes its place for a student: it was found from the groups with full feedback alone. */
    LineEdit *shown_fix;
    size_t shown_fix_count;
    Location *suspects; /* a few lines that ran only in failing cases of those groups */
    size_t suspect_count;
} StepResult;

typedef struct {
    const char *reason;
    Points points;
} Penalty;

typedef struct {
    const char *name;   /* as the assignment calls it */
    const char *origin; /* its path in what was handed in */
    const char *text;
} Source;

typedef struct {
    const char *text;
    bool needs_human; /* an instructor should look */
} Note;

/* A criterion of the class's rubric, or an item that the student was given. */
typedef struct {
    const char *id, *title;
    bool is_marked;
    Points points;     /* an item's may be negative */
    Points max_points; /* 0 for an item */
} RubricMark;

typedef struct {
    const char *text, *item; /* either may be NULL; `item` is a title */
    /* With no file, it is on the whole. With line 0, it was on a line that is no longer there. */
    Location where;
} ReviewComment;

/* What staff gave by hand: see docs/review.md. */
typedef struct {
    bool is_provisional; /* a criterion is not marked yet, so the score is not final */
    RubricMark *marks;
    size_t mark_count;
    ReviewComment *comments;
    size_t comment_count;
} Review;

/* The sum of its marks. `review` may be NULL. */
Points review_points(const Review *review);

typedef enum { RESULT_GRADED, RESULT_MISSING, RESULT_UNGRADED, RESULT_STATUS_COUNT } ResultStatus;

const char *result_status_id(ResultStatus status); /* "graded", "missing" or "ungraded" */

typedef struct {
    Arena *arena;
    const char *assignment, *title;
    const char *student; /* set when a class is graded */
    ResultStatus status;
    const char *cause;    /* why it is missing or ungraded; there is then no score and no step */
    Points score;         /* the steps, bonus included, less the penalties; never negative */
    Points max_score;     /* without bonus steps */
    bool did_not_compile; /* as it was handed in, whatever was then salvaged */
    bool searched_for_fixes;
    size_t cases;
    size_t withheld; /* cases that a handout's spec leaves out */
    StepResult *steps;
    size_t step_count;
    Penalty *penalties;
    size_t penalty_count;
    Diagnostic *diagnostics; /* the compiler's errors and warnings */
    size_t diagnostic_count;
    Note *notes;
    size_t note_count;
    Source *sources;
    size_t source_count;
    const char **protections;
    size_t protection_count;
    const char *compiler; /* its name and version */
    const char **flags;   /* that the submission was compiled with */
    size_t flag_count;
    Review *review; /* NULL outside a class, and in a stored result; its points are in the scores */
} Result;

static inline bool result_is_provisional(const Result *result) {
    return result->review != NULL && result->review->is_provisional;
}

/* NULL if it has no source of this name, or the name is NULL. */
const Source *result_source(const Result *result, const char *name);

/* Makes an empty result. assignment_result() makes one with an assignment's name and maximum. */
Result *result_new(void);
void result_free(Result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_free)

/* Marks the result as missing or ungraded, and drops its steps, penalties and score. */
void result_set_status(Result *result, ResultStatus status, const char *cause);

void result_add_note(Result *result, const char *text, bool needs_human);

/* Removes what the groups' feedback levels keep from a student. This is the only place that
 * enforces them: call it before a result reaches any student-facing writer. */
void result_redact(Result *result);
