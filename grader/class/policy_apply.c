#include "class/policy.h"

#include "base/text.h"
#include "intake/moment.h"
#include "intake/platform.h"

/* The points that `count` times the amount comes to, rounded down in the student's favour. */
static Points amount_times(Amount amount, gint64 count, Points max_score) {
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

static void charge_lateness(const ClassPolicy *policy, Result *result, gint64 periods,
                            const char *reason) {
    charge(result,
           MIN(amount_times(policy->penalty, periods, result->max_score),
               amount_times(policy->at_most, 1, result->max_score)),
           reason);
}

static const char *moment_text(Arena *arena, GDateTime *moment, GTimeZone *zone) {
    g_autoptr(GDateTime) local = g_date_time_to_timezone(moment, zone);
    return arena_own(arena, g_date_time_format(local != NULL ? local : moment, "%F %R %Z"), g_free);
}

/* The number of late periods that have begun. Days are counted by the local clock, so the day on
 * which the clocks go back is one period of 25 hours. */
static gint64 periods_late(const ClassPolicy *policy, GDateTime *due, GDateTime *submitted) {
    gint64 seconds = g_date_time_to_unix(submitted) - g_date_time_to_unix(due) - policy->grace;
    if (seconds <= 0 || policy->period == 0) {
        return seconds > 0 ? 1 : 0;
    }
    gint64 periods = (seconds + policy->period - 1) / policy->period;
    g_autoptr(GDateTime) last_start = moment_add(due, (periods - 1) * policy->period);
    bool has_begun =
        g_date_time_to_unix(submitted) - policy->grace > g_date_time_to_unix(last_start);
    return has_begun ? periods : periods - 1;
}

bool policy_is_late(const ClassPolicy *policy, const Student *student, const char *submitted,
                    bool is_flagged) {
    const Extension *extension = g_hash_table_lookup(policy->extensions, student->id);
    GDateTime *due = extension != NULL ? extension->due : policy->due;
    g_autoptr(GDateTime) moment = submitted != NULL ? moment_parse(submitted, policy->zone) : NULL;
    return moment != NULL && due != NULL ? periods_late(policy, due, moment) > 0
                                         : is_flagged && extension == NULL;
}

static void apply_lateness(const ClassPolicy *policy, const Student *student, Result *result) {
    const Extension *extension = g_hash_table_lookup(policy->extensions, student->id);
    GDateTime *due = extension != NULL ? extension->due : policy->due;
    g_autoptr(GDateTime) submitted =
        student->submitted != NULL ? moment_parse(student->submitted, policy->zone) : NULL;
    gint64 periods = submitted != NULL && due != NULL ? periods_late(policy, due, submitted) : 0;
    if (periods > 0) {
        charge_lateness(policy, result, periods,
                        arena_printf(result->arena, "Late: handed in %s, and due %s%s.",
                                     moment_text(result->arena, submitted, policy->zone),
                                     extension != NULL ? "with the extension " : "",
                                     moment_text(result->arena, due, policy->zone)));
    } else if (extension != NULL) {
        result_add_note(result, "An extension was granted, and there is no late penalty.", false);
    } else if (student->is_late) {
        charge_lateness(policy, result, 1, "Handed in late.");
    }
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
        set_score(result, MAX(result->score + override->points, 0),
                  arena_printf(result->arena, "The instructor %s %s: %s",
                               override->points < 0 ? "took off" : "added",
                               points_text(ABS(override->points)).text, override->reason));
    }
    return false;
}

static int compare_ids(const void *a, const void *b) {
    return strcmp(a, b);
}

static void review_ids(GHashTable *table, const Cohort *cohort, const char *what,
                       GString *warnings) {
    g_autoptr(GList) ids = g_list_sort(g_hash_table_get_keys(table), compare_ids);
    for (const GList *id = ids; id != NULL; id = id->next) {
        /* An Extension and an Override both start with their node. */
        const Node *node = *(const Node **)g_hash_table_lookup(table, id->data);
        if (!g_hash_table_contains(cohort->by_id, id->data)) {
            g_string_append_printf(
                warnings, "%s:%zu: the %s has no effect, since no student has the id '%s'.\n",
                node->file, node->line, what, (const char *)id->data);
        }
    }
}

void policy_review(const ClassPolicy *policy, const Cohort *cohort, GString *warnings) {
    size_t timed = 0;
    size_t untimed = 0;
    for (size_t i = 0; i < cohort->students->len; i++) {
        const Student *student = cohort_student(cohort, i);
        timed += student->submitted != NULL ? 1 : 0;
        untimed += student->submitted == NULL && !student->is_absent ? 1 : 0;
    }
    if (g_strcmp0(cohort->platform, CANVAS) == 0) {
        if (policy->period > 0) {
            g_string_append(warnings,
                            "Canvas does not say how late, so the penalty is charged once.\n");
        }
    } else if (policy->charges && untimed > 0) {
        g_string_append_printf(
            warnings,
            "The download gives no time for %zu submission%s, so no late penalty applies there.\n",
            untimed, text_plural(untimed));
    }
    if (policy->charges && policy->due == NULL && timed > 0) {
        g_string_append(warnings,
                        "The policy has a late penalty but no 'due', so nobody is late.\n");
    }
    if (cohort->shard_count == 1) {
        review_ids(policy->extensions, cohort, "extension", warnings);
        review_ids(policy->overrides, cohort, "override", warnings);
    }
}
