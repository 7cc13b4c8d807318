#include "class/policy.h"

#include "base/text.h"
#include "intake/moment.h"

Points amount_times(Amount amount, gint64 count, Points max_score) {
    Points total = MIN(amount.value * MIN(count, G_MAXINT32), G_MAXINT32);
    return amount.is_percentage ? total * max_score / (100 * POINT) : total;
}

static void charge(Result *result, Points points, const char *reason) {
    points = MIN(points, result->score);
    if (points == 0) {
        result_add_note(result, reason, false);
        return;
    }
    *ARENA_PUSH(result->arena, result->penalties, result->penalty_count) =
        (Penalty){text_printable(result->arena, bytes_of(reason)), points};
    result->score -= points;
}

static const char *moment_text(Arena *arena, GDateTime *moment, GTimeZone *zone) {
    g_autoptr(GDateTime) local = g_date_time_to_timezone(moment, zone);
    return arena_own(arena, g_date_time_format(local != NULL ? local : moment, "%F %R %Z"), g_free);
}

/* The number of late periods that have begun. Each ends when an extension of that many would, so a
 * day on which the clocks change is one period of 23 or 25 hours. */
static gint64 periods_begun(const ClassPolicy *policy, GDateTime *due, GDateTime *submitted) {
    enum { CLOCK_CHANGE = 2 * 60 * 60 }; /* the greatest */
    gint64 start = g_date_time_to_unix(due);
    gint64 time = g_date_time_to_unix(submitted) - policy->grace;
    if (time <= start || policy->period == 0) {
        return time > start ? 1 : 0;
    }
    for (gint64 periods = MAX((time - start - CLOCK_CHANGE) / policy->period, 1);; periods++) {
        g_autoptr(GDateTime) end = moment_add(due, periods * policy->period);
        if (g_date_time_to_unix(end) >= time || end == due) { /* the latter is past the year 9999 */
            return periods;
        }
    }
}

static GDateTime *due_for(const ClassPolicy *policy, const Student *student) {
    const Extension *extension = g_hash_table_lookup(policy->extensions, student->id);
    return extension != NULL ? extension->due : policy->due;
}

static gint64 periods_late(const ClassPolicy *policy, const Student *student, const char *submitted,
                           bool is_flagged) {
    GDateTime *due = due_for(policy, student);
    g_autoptr(GDateTime) moment = submitted != NULL ? moment_parse(submitted, policy->zone) : NULL;
    return moment != NULL && due != NULL
               ? periods_begun(policy, due, moment)
               : is_flagged && !g_hash_table_contains(policy->extensions, student->id);
}

bool policy_is_late(const ClassPolicy *policy, const Student *student, const char *submitted,
                    bool is_flagged) {
    return periods_late(policy, student, submitted, is_flagged) > 0;
}

Points policy_late_cost(const ClassPolicy *policy, const Student *student, Points max_score) {
    gint64 periods = periods_late(policy, student, student->submitted, student->is_late);
    return MIN(amount_times(policy->penalty, periods, max_score),
               amount_times(policy->at_most, 1, max_score));
}

static void apply_lateness(const ClassPolicy *policy, const Student *student, Result *result) {
    bool is_extended = g_hash_table_contains(policy->extensions, student->id);
    if (!policy_is_late(policy, student, student->submitted, student->is_late)) {
        if (is_extended) {
            result_add_note(result, "An extension was granted, and there is no late penalty.",
                            false);
        }
        return;
    }
    GDateTime *due = due_for(policy, student);
    g_autoptr(GDateTime) submitted =
        student->submitted != NULL ? moment_parse(student->submitted, policy->zone) : NULL;
    charge(result, policy_late_cost(policy, student, result->max_score),
           submitted == NULL || due == NULL
               ? "Handed in late."
               : arena_printf(result->arena, "Late: handed in %s, and due %s%s.",
                              moment_text(result->arena, submitted, policy->zone),
                              is_extended ? "with the extension " : "",
                              moment_text(result->arena, due, policy->zone)));
}

static void set_score(Result *result, Points score, const char *reason) {
    if (result->status == RESULT_GRADED && score <= result->score) {
        charge(result, result->score - score, reason);
        return;
    }
    result_add_note(result, reason, false);
    result->status = RESULT_GRADED;
    result->cause = NULL;
    result->score = score;
}

static void adjust_score(Result *result, const Override *override) {
    Points points = MAX(override->points, -result->score);
    const char *what =
        arena_printf(result->arena, "%s %s", override->points < 0 ? "took off" : "added",
                     points_text(ABS(points)).text);
    if (points != override->points) {
        what = arena_printf(result->arena, "%s, since a deduction of %s cannot take a mark below 0",
                            points == 0 ? "took nothing off" : what,
                            points_text(-override->points).text);
    }
    set_score(result, result->score + points,
              arena_printf(result->arena, "The instructor %s: %s", what, override->reason));
}

bool policy_apply(const ClassPolicy *policy, const Student *student, Result *result) {
    const Override *override = g_hash_table_lookup(policy->overrides, student->id);
    if (override != NULL && !override->is_relative) {
        set_score(result, override->points,
                  arena_printf(result->arena, "The instructor set the mark to %s: %s",
                               points_text(override->points).text, override->reason));
        return true;
    }
    if (result->status != RESULT_GRADED) {
        return false;
    }
    apply_lateness(policy, student, result);
    if (override != NULL) {
        adjust_score(result, override);
    }
    return false;
}
