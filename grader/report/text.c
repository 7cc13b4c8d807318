/* The report for a terminal: a line for each step, the failures under it, and the mark last.
 *
 * One mistake often fails many groups, so nothing is explained twice. A group that fails for the
 * same cause as an earlier one only refers to it (see render/repeats.h), and `Report.shown` keeps
 * each compiler diagnostic from appearing again. */
#include "render/fixes.h"
#include "render/phrases.h"
#include "render/repeats.h"
#include "render/text_failure.h"
#include "report/report.h"

enum { DEFAULT_WIDTH = 100, STEP_INDENT = 6, MOST_REMAINING_DIAGNOSTICS = 5, MANY_STEPS = 3 };

typedef struct {
    const Result *result;
    GPtrArray *shown; /* the diagnostics written so far */
    size_t title_columns;
} Report;

/* Records that the diagnostic is being shown. Returns false if it has been shown before. */
static bool mark_as_shown(const Report *report, const Diagnostic *diagnostic) {
    for (guint i = 0; i < report->shown->len; i++) {
        if (diagnostics_equal(report->shown->pdata[i], diagnostic)) {
            return false;
        }
    }
    g_ptr_array_add(report->shown, (void *)diagnostic);
    return true;
}

static void put_failure(const Screen *screen, const Report *report, const Failure *failure) {
    Failure fresh = *failure;
    fresh.diagnostics = ARENA_NEW(screen->arena, Diagnostic, failure->diagnostic_count);
    fresh.diagnostic_count = 0;
    const Diagnostic *old_error = NULL;
    for (size_t i = 0; i < failure->diagnostic_count; i++) {
        const Diagnostic *diagnostic = &failure->diagnostics[i];
        if (mark_as_shown(report, diagnostic)) {
            fresh.diagnostics[fresh.diagnostic_count++] = *diagnostic;
        } else if (diagnostic->is_error && old_error == NULL) {
            old_error = diagnostic;
        }
    }
    screen_failure(screen, &fresh);
    if (old_error != NULL) {
        screen_prose(screen, STYLE_PLAIN,
                     "See the error above: ", phrase_place(screen->arena, &old_error->where));
    }
}

/* Lists the groups of this step that fail for the same cause as `original`, so that they can share
 * one line. Returns NULL unless `group` is the first of them. */
static const char *repeating_names(Arena *arena, const Result *result, const StepResult *step,
                                   const GroupResult *group, const GroupResult *original) {
    const char **names = ARENA_NEW(arena, const char *, step->group_count);
    size_t count = 0;
    for (const GroupResult *other = step->groups; other < step->groups + step->group_count;
         other++) {
        if (other->failure != NULL && other->failed_case_count == 0 &&
            first_with_same_cause(result, other).group == original) {
            if (other < group) {
                return NULL;
            }
            names[count++] = other->name;
        }
    }
    return phrase_list(arena, names, count);
}

static void put_repeat(const Screen *screen, const Report *report, GroupRef at, GroupRef original) {
    /* A group whose cases earn their own shares has more to say, and so has its own line. */
    const char *names =
        at.group->failed_case_count > 0
            ? at.group->name
            : repeating_names(screen->arena, report->result, at.step, at.group, original.group);
    if (names != NULL) {
        screen_prose(
            screen, STYLE_BAD, "- ",
            arena_printf(screen->arena, "%s: %s, as in \"%s\"", names,
                         verdict_title(at.group->failure->verdict),
                         original.step == at.step ? original.group->name : original.step->title));
    }
}

static void put_failing_group(const Screen *screen, const Report *report, const StepResult *step,
                              const GroupResult *group) {
    GroupRef original = first_with_same_cause(report->result, group);
    if (original.group != NULL) {
        put_repeat(screen, report, (GroupRef){step, group}, original);
    } else {
        screen_prose(screen, STYLE_BAD, "- ",
                     arena_printf(screen->arena, "%s: %s", group->name,
                                  phrase_verdict(screen->arena, group)));
    }
    Failure to_show = original.group == NULL ? *group->failure : (Failure){0};
    to_show.hint = hint_if_new(step, group);
    Screen inner = screen_indented(screen, 4);
    size_t before = screen->out->len;
    put_failure(&inner, report, &to_show);
    screen_prose(&inner, STYLE_WARNING, "", phrase_credit(screen->arena, group));
    if (screen->out->len > before) {
        screen_gap(screen);
    }
}

static void put_step_line(const Screen *screen, const Report *report, const StepResult *step) {
    static const char *const WORDS[] = {
        [STANDING_FULL] = "ok  ", [STANDING_PART] = "PART", [STANDING_NONE] = "FAIL"};
    static const Style STYLES[] = {
        [STANDING_FULL] = STYLE_GOOD, [STANDING_PART] = STYLE_WARNING, [STANDING_NONE] = STYLE_BAD};
    Standing standing = step_standing(step);
    size_t columns = screen_columns(step->title);
    screen_picture(screen, STYLE_PLAIN,
                   arena_printf(screen->arena, "%s  %s%*s  %s%s",
                                screen_styled(screen, STYLES[standing], WORDS[standing]),
                                step->title, (int)(MAX(report->title_columns, columns) - columns),
                                "", phrase_score(screen->arena, step->score, step->max_score),
                                step->bonus ? " bonus" : ""));
}

static void put_step(const Screen *screen, const Report *report, const StepResult *step) {
    put_step_line(screen, report, step);
    Screen inner = screen_indented(screen, STEP_INDENT);
    screen_prose(&inner, STYLE_WARNING, "", phrase_borrowed(screen->arena, step));
    for (size_t i = 0; i < step->group_count; i++) {
        const GroupResult *group = &step->groups[i];
        if (group->failure != NULL) {
            put_failing_group(&inner, report, step, group);
        }
        if (advice_is_new(report->result, group)) {
            screen_prose(&inner, STYLE_WARNING, "Advice: ", group->advice);
        }
    }
    screen_prose(&inner, STYLE_HINT, "", fix_sentence(screen->arena, report->result, step));
    if (!fix_is_repeated(report->result, step)) {
        screen_picture(&inner, STYLE_PLAIN,
                       fix_difference(screen->arena, step->fix, step->fix_count));
    }
    if (step_standing(step) != STANDING_FULL) {
        screen_gap(screen);
    }
}

/* Writes the diagnostics that were not shown with any failure, errors first. */
static void put_remaining_diagnostics(const Screen *screen, const Report *report) {
    g_autoptr(GPtrArray) remaining = g_ptr_array_new();
    gint errors = 0;
    for (size_t i = 0; i < report->result->diagnostic_count; i++) {
        Diagnostic *diagnostic = &report->result->diagnostics[i];
        if (mark_as_shown(report, diagnostic)) {
            g_ptr_array_insert(remaining, diagnostic->is_error ? errors++ : -1, diagnostic);
        }
    }
    screen_gap(screen);
    screen_prose(screen, STYLE_STRONG, "", remaining->len > 0 ? "From the compiler:" : NULL);
    Screen inner = screen_indented(screen, 2);
    for (guint i = 0; i < MIN(remaining->len, MOST_REMAINING_DIAGNOSTICS); i++) {
        screen_diagnostic(&inner, remaining->pdata[i]);
        screen_gap(screen);
    }
    if (remaining->len > MOST_REMAINING_DIAGNOSTICS) {
        screen_prose(&inner, STYLE_PLAIN, "",
                     arena_printf(screen->arena, "And %u more.",
                                  remaining->len - MOST_REMAINING_DIAGNOSTICS));
    }
}

/* In a long report the first failure has scrolled off the screen, and it is the one to work on. */
static void put_where_to_start(const Screen *screen, const Result *result) {
    const StepResult *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < result->step_count; i++) {
        if (step_standing(&result->steps[i]) != STANDING_FULL && count++ == 0) {
            first = &result->steps[i];
        }
    }
    if (count >= MANY_STEPS) {
        screen_prose(screen, STYLE_PLAIN, "",
                     arena_printf(screen->arena,
                                  "%zu steps lose points. Start with the first: %s (step %s).",
                                  count, first->title, first->id));
    }
}

/* Code that works at home may fail here, and the compiler, the standard or the optimiser may be
 * why. The page has all of the flags. */
static void put_compiler(const Screen *screen, const Result *result) {
    bool has_failed = false;
    for (size_t i = 0; i < result->step_count; i++) {
        has_failed |= step_standing(&result->steps[i]) != STANDING_FULL;
    }
    if (!has_failed || result->compiler == NULL) {
        return;
    }
    g_autoptr(GString) line = g_string_new(result->compiler);
    for (const char *const *kind = (const char *const[]){"-std=", "-O", "-fsanitize=address", NULL};
         *kind != NULL; kind++) {
        size_t last = result->flag_count;
        while (last > 0 && !g_str_has_prefix(result->flags[last - 1], *kind)) {
            last--;
        }
        if (last > 0) {
            g_string_append_printf(line, " %s", result->flags[last - 1]);
        }
    }
    screen_prose(screen, STYLE_FAINT, "Compiler: ", line->str);
}

static void put_review(const Screen *screen, const Review *review) {
    Screen inner = screen_indented(screen, 2);
    screen_prose(screen, STYLE_STRONG, "", "From the instructor:");
    for (size_t i = 0; i < review->mark_count; i++) {
        screen_prose(&inner, STYLE_PLAIN, "",
                     arena_printf(screen->arena, "%s: %s", review->marks[i].title,
                                  phrase_rubric_mark(screen->arena, &review->marks[i])));
    }
    Screen words = screen_indented(&inner, 2);
    for (size_t i = 0; i < review->comment_count; i++) {
        const char *place = phrase_comment_place(screen->arena, &review->comments[i]);
        screen_prose(&inner, STYLE_FAINT, "",
                     arena_printf(screen->arena, "On %s:", place != NULL ? place : "the whole"));
        screen_prose(&words, STYLE_STRONG, "", review->comments[i].item);
        screen_prose(&words, STYLE_PLAIN, "", review->comments[i].text);
    }
    screen_gap(screen);
}

static void put_closing(const Screen *screen, const Result *result) {
    for (size_t i = 0; i < result->note_count; i++) {
        screen_prose(screen, STYLE_WARNING, "Note: ", result->notes[i].text);
    }
    for (size_t i = 0; i < result->penalty_count; i++) {
        const Penalty *penalty = &result->penalties[i];
        screen_prose(screen, STYLE_WARNING,
                     arena_printf(screen->arena, "%s ", phrase_penalty(screen->arena, penalty)),
                     penalty->reason);
    }
    screen_prose(screen, STYLE_PLAIN, "", result->cause);
    screen_prose(screen, STYLE_PLAIN, "", phrase_withheld(screen->arena, result));
    put_where_to_start(screen, result);
    screen_gap(screen);
    put_compiler(screen, result);
    bool is_full = result->status == RESULT_GRADED && result->score >= result->max_score;
    screen_picture(screen, is_full ? STYLE_GOOD : STYLE_STRONG,
                   phrase_headline(screen->arena, result));
}

void write_text(GString *out, const Result *result, const ReportOptions *options) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    size_t width = options->width > 0 ? options->width : DEFAULT_WIDTH;
    Screen screen = {.out = out, .arena = arena, .width = width, .colour = options->colour};
    Report report = {.result = result, .shown = shown};
    for (size_t i = 0; i < result->step_count; i++) {
        size_t columns = screen_columns(result->steps[i].title);
        report.title_columns = MAX(report.title_columns, MIN(columns, width * 2 / 3));
    }
    screen_prose(&screen, STYLE_STRONG, "", result->title);
    screen_prose(&screen, STYLE_PLAIN, "Student: ", result->student);
    screen_gap(&screen);
    for (size_t i = 0; i < result->step_count; i++) {
        put_step(&screen, &report, &result->steps[i]);
    }
    put_remaining_diagnostics(&screen, &report);
    screen_gap(&screen);
    if (result->review != NULL) {
        put_review(&screen, result->review);
    }
    put_closing(&screen, result);
}
