#include "publish/grades.h"

#include "gradebook/sheet.h"

typedef struct {
    Arena *arena;
    const char **items;
    size_t count;
} GradeCells;

static void add(GradeCells *cells, const char *text) {
    *ARENA_PUSH(cells->arena, cells->items, cells->count) = text;
}

static void add_points(GradeCells *cells, bool is_known, Points points) {
    add(cells, is_known ? arena_strdup(cells->arena, points_text(points).text) : NULL);
}

void grades_append_header(const ClassFolder *folder, GString *table) {
    const Rubric *rubric = &folder->course->policy.rubric;
    g_autoptr(Arena) arena = arena_new();
    GradeCells cells = {.arena = arena};
    g_string_append(table, "student,status,score,max_score,");
    sheet_append_cells(table, folder->cohort->steps, folder->cohort->step_count, ',');
    add(&cells, "adjustment");
    add(&cells, "name");
    add(&cells, "submitted");
    add(&cells, "attention");
    if (!rubric_is_empty(rubric)) {
        add(&cells, "rubric");
    }
    for (size_t i = 0; i < rubric->criteria.count; i++) {
        add(&cells, arena_printf(arena, "rubric:%s", rubric->criteria.entries[i].id));
    }
    sheet_append_row(table, cells.items, cells.count, ',');
}

/* A review's marks start with the criteria, in the rubric's order. */
static void add_rubric(GradeCells *cells, const Rubric *rubric, const Result *result,
                       bool has_mark) {
    const Review *review = result->review;
    if (!rubric_is_empty(rubric)) {
        add_points(cells, has_mark, review_points(review));
    }
    for (size_t i = 0; i < rubric->criteria.count; i++) {
        bool is_marked = review != NULL && i < review->mark_count && review->marks[i].is_marked;
        add_points(cells, is_marked, is_marked ? review->marks[i].points : 0);
    }
}

void grades_append_row(const ClassFolder *folder, const Student *student, const Result *result,
                       const DashboardRow *row, GString *table) {
    GradeCells cells = {.arena = result->arena};
    add(&cells, student->id);
    add(&cells, mark_status(result));
    add_points(&cells, student->has_mark, result->score);
    add_points(&cells, true, result->max_score);
    Points adjustment = result->score;
    for (size_t i = 0; i < folder->cohort->step_count; i++) {
        Points score = i < result->step_count ? result->steps[i].score : 0;
        add_points(&cells, i < result->step_count, score);
        adjustment -= score;
    }
    add_points(&cells, student->has_mark, adjustment);
    add(&cells, row->name);
    add(&cells, student->is_late ? "late" : student->submitted);
    add(&cells, row->attention);
    add_rubric(&cells, &folder->course->policy.rubric, result, student->has_mark);
    sheet_append_row(table, cells.items, cells.count, ',');
}
