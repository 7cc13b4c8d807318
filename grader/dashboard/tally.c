#include "dashboard/tally.h"

#include "base/text.h"
#include "render/fixes.h"
#include "render/phrases.h"

Dashboard *dashboard_new(void) {
    Arena *arena = arena_new();
    Dashboard *dashboard = ARENA_NEW(arena, Dashboard, 1);
    *dashboard = (Dashboard){.arena = arena,
                             .title = "",
                             .students = g_array_new(FALSE, FALSE, sizeof(StudentTally)),
                             .mistakes = mistakes_new()};
    return dashboard;
}

void dashboard_free(Dashboard *dashboard) {
    if (dashboard != NULL) {
        mistakes_free(dashboard->mistakes);
        g_array_unref(dashboard->students);
        arena_free(dashboard->arena);
    }
}

static size_t step_index(Dashboard *dashboard, const StepResult *step) {
    for (size_t i = 0; i < dashboard->step_count; i++) {
        if (strcmp(dashboard->steps[i].id, step->id) == 0) {
            return i;
        }
    }
    Arena *arena = dashboard->arena;
    *ARENA_PUSH(arena, dashboard->steps, dashboard->step_count) =
        (StepTally){.id = arena_strdup(arena, step->id),
                    .title = arena_strdup(arena, step->title),
                    .bonus = step->bonus,
                    .max_score = step->max_score};
    dashboard->max_bonus += step->bonus ? step->max_score : 0;
    return dashboard->step_count - 1;
}

static void tally_steps(Dashboard *dashboard, const Result *result, StudentTally *student) {
    bool is_complete = result->step_count > 0;
    for (size_t i = 0; i < result->step_count; i++) {
        size_t index = step_index(dashboard, &result->steps[i]);
        bool has_passed = step_standing(&result->steps[i]) == STANDING_FULL;
        dashboard->steps[index].graded++;
        dashboard->steps[index].passed += has_passed ? 1 : 0;
        is_complete = is_complete && (has_passed || result->steps[i].bonus);
    }
    dashboard->complete += is_complete ? 1 : 0;
    student->step_count = dashboard->step_count;
    student->step_scores = ARENA_NEW(dashboard->arena, Points, student->step_count);
    for (size_t i = 0; i < student->step_count; i++) {
        student->step_scores[i] = NO_SCORE;
    }
    for (size_t i = 0; i < result->step_count; i++) {
        student->step_scores[step_index(dashboard, &result->steps[i])] = result->steps[i].score;
    }
}

static void tally_fix(Dashboard *dashboard, const Result *result, StudentTally *student) {
    g_autoptr(Arena) scratch = arena_new();
    const char **changes = ARENA_NEW(scratch, const char *, result->step_count);
    const char *best = NULL;
    for (size_t s = 0; s < result->step_count; s++) {
        changes[s] = fix_difference(scratch, result->steps[s].fix, result->steps[s].fix_count);
        Points gain = 0;
        for (size_t i = 0; changes[s] != NULL && i <= s; i++) {
            gain += g_strcmp0(changes[i], changes[s]) == 0
                        ? result->steps[i].max_score - result->steps[i].score
                        : 0;
        }
        best = gain > student->fix_gain ? changes[s] : best;
        student->fix_gain = MAX(student->fix_gain, gain);
    }
    student->fix = arena_strdup(dashboard->arena, best);
}

static const char *printable_copy(Dashboard *dashboard, const char *text) {
    g_autoptr(Arena) scratch = arena_new();
    return text != NULL && *text != '\0'
               ? arena_strdup(dashboard->arena, text_printable(scratch, bytes_of(text)))
               : NULL;
}

static void tally_adjustment(Dashboard *dashboard, const Result *result, size_t policy_notes,
                             StudentTally *student) {
    g_autoptr(GString) reasons = g_string_new("");
    Points earned = 0;
    Points charged = 0;
    for (size_t i = 0; i < result->step_count; i++) {
        earned += result->steps[i].score;
    }
    size_t mark_count = result->review != NULL ? result->review->mark_count : 0;
    for (size_t i = 0; i < mark_count; i++) {
        const RubricMark *mark = &result->review->marks[i];
        g_string_append_printf(reasons, "%s: %s\n", mark->title,
                               phrase_rubric_mark(result->arena, mark));
    }
    for (size_t i = 0; i < result->penalty_count; i++) {
        const Penalty *penalty = &result->penalties[i];
        if (result->penalty_count + policy_notes + mark_count > 1) {
            g_string_append_printf(reasons, "-%s: ", points_text(penalty->points).text);
        }
        g_string_append_printf(reasons, "%s\n", penalty->reason);
        charged += penalty->points;
    }
    if (charged > earned + review_points(result->review)) {
        g_string_append(reasons, "Penalties stop at a mark of 0.\n");
    }
    for (size_t i = result->note_count - policy_notes; i < result->note_count; i++) {
        g_string_append_printf(reasons, "%s\n", result->notes[i].text);
    }
    student->adjustment = result->score - earned;
    student->reasons = printable_copy(dashboard, g_strchomp(reasons->str));
}

void dashboard_add(Dashboard *dashboard, const Result *result, const DashboardRow *row) {
    if (*dashboard->title == '\0') {
        dashboard->title = arena_strdup(dashboard->arena, result->title);
    }
    dashboard->max_score = MAX(dashboard->max_score, result->max_score);
    g_autofree char *url = g_uri_escape_string(row->page, "/", FALSE);
    StudentTally student = {.id = arena_strdup(dashboard->arena, result->student),
                            .name = printable_copy(dashboard, row->name),
                            .attention = printable_copy(dashboard, row->attention),
                            .url = arena_strdup(dashboard->arena, url),
                            .status = result->status,
                            .did_not_compile = result->did_not_compile,
                            .score = result->status == RESULT_GRADED ? result->score : NO_SCORE};
    dashboard->not_compiling += result->did_not_compile ? 1 : 0;
    dashboard->provisional += result_is_provisional(result) ? 1 : 0;
    tally_steps(dashboard, result, &student);
    tally_adjustment(dashboard, result, row->policy_notes, &student);
    if (!row->is_set_by_hand) {
        tally_fix(dashboard, result, &student);
    }
    mistakes_add(dashboard->mistakes, result, dashboard->students->len);
    g_array_append_val(dashboard->students, student);
}
