#include "render/phrases.h"

Standing step_standing(const StepResult *step) {
    bool is_full = step->score >= step->max_score;
    for (size_t i = 0; i < step->group_count; i++) {
        is_full = is_full && step->groups[i].failure == NULL;
    }
    if (is_full) {
        return STANDING_FULL;
    }
    return step->score > 0 ? STANDING_PART : STANDING_NONE;
}

const char *phrase_score(Arena *arena, Points score, Points max_score) {
    return arena_printf(arena, "%s of %s", points_text(score).text, points_text(max_score).text);
}

const char *phrase_count(Arena *arena, size_t count) {
    return count < 1000
               ? arena_printf(arena, "%zu", count)
               : arena_printf(arena, "%s,%03zu", phrase_count(arena, count / 1000), count % 1000);
}

const char *phrase_list(Arena *arena, const char *const *items, size_t count) {
    GString *list = g_string_new(count > 0 ? items[0] : "");
    for (size_t i = 1; i < count; i++) {
        g_string_append_printf(list, "%s%s", i + 1 < count ? ", " : " and ", items[i]);
    }
    return arena_take(arena, list).data;
}

const char *phrase_place(Arena *arena, const Location *where) {
    if (where->file == NULL) {
        return NULL;
    }
    const char *place =
        where->line > 0 ? arena_printf(arena, "%s:%zu", where->file, where->line) : where->file;
    return where->function != NULL ? arena_printf(arena, "%s, in %s", place, where->function)
                                   : place;
}

const char *phrase_verdict(Arena *arena, const GroupResult *group) {
    const char *title = verdict_title(group->failure->verdict);
    if (group->feedback == FEEDBACK_VERDICT && group->failure->summary == NULL) {
        bool is_rule = group->failure->verdict == VERDICT_BROKEN_RULE;
        return arena_printf(arena, "%s (the %s is not shown)", title, is_rule ? "rule" : "case");
    }
    if (group->failure->case_number == 0 || group->total_cases <= 1) {
        return title;
    }
    return arena_printf(arena, "%s on case %s of %s", title,
                        phrase_count(arena, group->failure->case_number),
                        phrase_count(arena, group->total_cases));
}

/* Of the cases after the first that have this verdict: "cases 4 "empty", 7 and 12 more". */
static const char *cases_with(Arena *arena, const GroupResult *group, Verdict verdict) {
    enum { MOST_NAMED = 8 };
    const char *names[MOST_NAMED + 1] = {NULL};
    size_t count = 0;
    for (const FailedCase *test = group->failed_cases + 1;
         test < group->failed_cases + group->failed_case_count; test++) {
        if (test->verdict == verdict && count++ < MOST_NAMED) {
            names[count - 1] = test->title != NULL ? arena_printf(arena, "%zu \"%s\"",
                                                                  test->case_number, test->title)
                                                   : arena_printf(arena, "%zu", test->case_number);
        }
    }
    names[MOST_NAMED] =
        count > MOST_NAMED ? arena_printf(arena, "%zu more", count - MOST_NAMED) : NULL;
    return count > 0 ? arena_printf(arena, "case%s %s", count > 1 ? "s" : "",
                                    phrase_list(arena, names, MIN(count, MOST_NAMED + 1)))
                     : NULL;
}

const char *phrase_credit(Arena *arena, const GroupResult *group) {
    const char *score = phrase_score(arena, group->score, group->max_score);
    if (group->failed_case_count == 0 || group->total_cases <= 1) {
        return group->failure != NULL && group->score > 0
                   ? arena_printf(arena, "The cases that pass earn %s.", score)
                   : NULL;
    }
    size_t passed = group->total_cases - MIN(group->failed_case_count, group->total_cases);
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%s of %s cases pass%s, which earns %s.", phrase_count(arena, passed),
                    phrase_count(arena, group->total_cases), passed == 1 ? "es" : "", score);
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        const char *cases = cases_with(arena, group, verdict);
        if (cases != NULL) {
            g_string_append_printf(out, " Also failing (%s): %s.", verdict_title(verdict), cases);
        }
    }
    return arena_take(arena, out).data;
}

const char *phrase_borrowed(Arena *arena, const StepResult *step) {
    if (step->borrowed_count == 0) {
        return NULL;
    }
    return arena_printf(arena, "Earned with the reference's %s in place of yours.",
                        phrase_list(arena, step->borrowed, step->borrowed_count));
}

const char *phrase_withheld(Arena *arena, const Result *result) {
    if (result->withheld == 0 || result->status != RESULT_GRADED) {
        return NULL;
    }
    return arena_printf(arena, "%s more %s run when this is marked.",
                        phrase_count(arena, result->withheld),
                        result->withheld == 1 ? "case is" : "cases are");
}

static bool is_blank(const Result *result) {
    for (size_t i = 0; i < result->source_count; i++) {
        const char *text = result->sources[i].text;
        if (text[strspn(text, " \t\n")] != '\0') {
            return false;
        }
    }
    return result->source_count > 0;
}

/* A rule is judged from the source, so breaking one does not show that any code ran. */
static bool is_unbuilt(const Result *result) {
    size_t unbuilt = 0;
    for (const StepResult *step = result->steps; step < result->steps + result->step_count;
         step++) {
        for (size_t i = 0; i < step->group_count; i++) {
            const Failure *failure = step->groups[i].failure;
            if (failure != NULL && (failure->verdict == VERDICT_BUILD_ERROR ||
                                    failure->verdict == VERDICT_MISSING_FUNCTION)) {
                unbuilt++;
            } else if (failure != NULL ? failure->verdict != VERDICT_BROKEN_RULE
                                       : step->groups[i].score > 0) {
                return false;
            }
        }
    }
    return unbuilt > 0;
}

const char *phrase_nothing_ran(Arena *arena, const Result *result) {
    if (is_blank(result)) {
        return result->source_count == 1
                   ? arena_printf(arena, "%s is empty.", result->sources->name)
                   : "Every file is empty.";
    }
    return is_unbuilt(result)
               ? "No case could be run: what each one needs is missing or does not build."
               : NULL;
}

const char *phrase_penalty(Arena *arena, const Penalty *penalty) {
    return arena_printf(arena, "Penalty of %s:", points_text(penalty->points).text);
}

Summary phrase_summary(Arena *arena, const Failure *failure) {
    char *prose = arena_strdup(arena, failure->summary);
    char *feed = prose != NULL ? strchr(prose, '\n') : NULL;
    if (feed == NULL) {
        return (Summary){prose, NULL};
    }
    *feed = '\0';
    return (Summary){prose, feed[1] != '\0' ? feed + 1 : NULL};
}

const char *phrase_bonus(Arena *arena, const Result *result) {
    Points bonus = 0;
    for (size_t i = 0; i < result->step_count; i++) {
        bonus += result->steps[i].bonus ? result->steps[i].score : 0;
    }
    /* A mark that a penalty or an override has cut to less than the bonus does not hold it. */
    return bonus > 0 && bonus <= result->score
               ? arena_printf(arena, "with %s bonus", points_text(bonus).text)
               : NULL;
}

const char *phrase_headline(Arena *arena, const Result *result) {
    if (result->status != RESULT_GRADED) {
        return result->status == RESULT_MISSING ? "No mark: the submission is missing"
                                                : "No mark: this could not be graded";
    }
    const char *bonus = phrase_bonus(arena, result);
    return arena_printf(arena, "%s: %s%s%s",
                        result_is_provisional(result) ? "Provisional mark" : "Mark",
                        phrase_score(arena, result->score, result->max_score),
                        bonus != NULL ? ", " : "", bonus != NULL ? bonus : "");
}

const char *phrase_rubric_mark(Arena *arena, const RubricMark *mark) {
    if (mark->max_points == 0) {
        return arena_printf(arena, "%s%s", mark->points > 0 ? "+" : "",
                            points_text(mark->points).text);
    }
    return mark->is_marked
               ? phrase_score(arena, mark->points, mark->max_points)
               : arena_printf(arena, "not marked yet, of %s", points_text(mark->max_points).text);
}

const char *phrase_comment_place(Arena *arena, const ReviewComment *comment) {
    const Location *where = &comment->where;
    if (where->file == NULL || where->line > 0) {
        return phrase_place(arena, where);
    }
    return arena_printf(arena, "an earlier %s, at \"%s\"", where->file,
                        g_strstrip(arena_strdup(arena, where->text != NULL ? where->text : "")));
}

static bool shows_unwritten(const char *value) {
    return g_regex_match_simple("^\\?|[{ ]\\?[,} ]", value, 0, 0);
}

const char *phrase_variables(Arena *arena, const Failure *failure) {
    enum { WIDTH = 72 };
    g_autoptr(GString) out = g_string_new(NULL);
    size_t line_start = 0;
    bool has_unwritten = false;
    for (size_t i = 0; i < failure->variable_count; i++) {
        const Exhibit *variable = &failure->variables[i];
        const char *item = arena_printf(arena, "%s = %s", variable->label, variable->text);
        bool fits = out->len - line_start + strlen(item) < WIDTH;
        g_string_append(out, i == 0 ? "" : fits ? ", " : "\n");
        line_start = fits ? line_start : out->len;
        g_string_append(out, item);
        has_unwritten |= shows_unwritten(variable->text);
    }
    g_string_append(out, has_unwritten ? "\n(? means that it was never given a value)" : "");
    return out->len > 0 ? arena_strdup(arena, out->str) : NULL;
}

const char *phrase_calls(Arena *arena, const Failure *failure) {
    g_autoptr(GString) out = g_string_new(NULL);
    for (size_t i = 0; i < failure->call_count; i++) {
        g_string_append_printf(out, "%s %s(%s)", i == 0 ? "In" : "\ncalled from",
                               failure->calls[i].label, failure->calls[i].text);
    }
    return out->len > 0 ? arena_strdup(arena, out->str) : NULL;
}
