/* Warns of a policy that is valid, but surely not what was meant. */
#include "class/policy.h"

#include "base/text.h"
#include "intake/moment.h"
#include "intake/platform.h"

/* Dates that are further apart than this most likely differ by a slip in the year. */
static const GTimeSpan HALF_YEAR = 183 * G_TIME_SPAN_DAY;

typedef struct {
    const ClassPolicy *policy;
    const Cohort *cohort;
    GString *warnings;
} PolicyReview;

G_GNUC_PRINTF(3, 4)
static void warn(const PolicyReview *review, const Node *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_printf(review->warnings, "%s:%zu: ", node->file, node->line);
    g_string_append_vprintf(review->warnings, format, arguments);
    g_string_append(review->warnings, ".\n");
    va_end(arguments);
}

/* In the zone database and in POSIX, a number after a name counts westwards. */
static void review_zone(const PolicyReview *review) {
    const Node *node = node_get(review->policy->root, "timezone");
    const char *name = g_time_zone_get_identifier(review->policy->zone);
    g_autoptr(GDateTime) now = g_date_time_new_now(review->policy->zone);
    g_autofree char *offset = g_date_time_format(now, "%:z");
    if (!node_is_given(node)) {
        return;
    }
    if (g_regex_match_simple("^[A-Za-z/]+[+-]0?[1-9][\\d:]*$", name, 0, 0)) {
        warn(review, node, "%s means UTC%s, as the sign is reversed in such a name", name, offset);
    } else if (strcmp(name, "EST") == 0 || strcmp(name, "MST") == 0) {
        warn(review, node,
             "%s means UTC%s even in summer; a name such as America/New_York follows the clocks",
             name, offset);
    }
}

static void review_penalty(const PolicyReview *review) {
    const ClassPolicy *policy = review->policy;
    const Node *late = node_get(policy->root, "late");
    Points max_score = review->cohort->max_score;
    Points once = amount_times(policy->penalty, 1, max_score);
    bool is_whole =
        policy->penalty.is_percentage ? once > max_score : once + (policy->period > 0) > max_score;
    if (is_whole) {
        warn(review, late,
             "a penalty of %s takes the whole mark of %s at once; a percentage looks like 10%%",
             node_get(late, "penalty")->text.data, points_text(max_score).text);
    } else if (once == 0) {
        warn(review, late, "the penalty comes to 0 points");
    } else if (amount_times(policy->at_most, 1, max_score) < once) {
        warn(review, late, "'at_most' is less than one penalty");
    }
}

typedef struct {
    size_t timed, untimed;
    size_t late, early; /* of the timed: after the due time, and half a year before it */
} Timing;

static Timing count_times(const ClassPolicy *policy, const Cohort *cohort) {
    Timing timing = {0};
    for (size_t i = 0; i < cohort->students->len; i++) {
        const Student *student = cohort_student(cohort, i);
        if (student->is_group || (student->is_absent && student->hands_in_with == NULL)) {
            continue;
        }
        g_autoptr(GDateTime) moment =
            student->submitted != NULL ? moment_parse(student->submitted, policy->zone) : NULL;
        *(moment != NULL ? &timing.timed : &timing.untimed) += 1;
        GTimeSpan after =
            moment != NULL && policy->due != NULL ? g_date_time_difference(moment, policy->due) : 0;
        timing.late += after > 0;
        timing.early += after < -HALF_YEAR;
    }
    return timing;
}

static void review_times(const PolicyReview *review) {
    const ClassPolicy *policy = review->policy;
    const char *platform = review->cohort->platform;
    Timing timing = count_times(policy, review->cohort);
    const Node *due = node_get(policy->root, "due");
    if (g_strcmp0(platform, CANVAS) == 0) {
        if (policy->period > 0) {
            g_string_append(review->warnings,
                            "Canvas does not say how late, so the penalty is charged once.\n");
        }
    } else if (policy->charges && timing.untimed > 0) {
        g_string_append_printf(review->warnings,
                               "The download gives no time for %zu submission%s, so no late "
                               "penalty applies there.%s\n",
                               timing.untimed, text_plural(timing.untimed),
                               g_strcmp0(platform, MOODLE) == 0
                                   ? " Moodle's times are in its grading worksheet."
                                   : "");
    }
    if (timing.timed == 0) {
        return;
    }
    if (policy->due == NULL && (policy->charges || policy->attempts == ATTEMPTS_LATEST_ON_TIME)) {
        g_string_append_printf(review->warnings,
                               "The policy has %s but no 'due', so nobody is late.\n",
                               policy->charges ? "a late penalty" : "'latest_on_time'");
    } else if (timing.timed > 1 && timing.late == timing.timed) {
        warn(review, due, "everyone handed in after this; check the date and the time zone");
    } else if (timing.early == timing.timed) {
        warn(review, due, "everyone handed in over half a year before this; check the year");
    } else if (timing.late > 0 && !policy->charges && policy->attempts != ATTEMPTS_LATEST_ON_TIME) {
        warn(review, due, "%zu handed in after this, but with no 'late' that costs nothing",
             timing.late);
    }
}

static void review_extension(const PolicyReview *review, const Node *key) {
    const ClassPolicy *policy = review->policy;
    const char *id = key->text.data;
    const Extension *extension = g_hash_table_lookup(policy->extensions, id);
    if (extension->due == NULL || policy->due == NULL) {
        return;
    }
    GTimeSpan added = g_date_time_difference(extension->due, policy->due);
    if (added <= 0) {
        warn(review, key, "the extension for %s ends %s the due date, so it gives %s time", id,
             added < 0 ? "before" : "on", added < 0 ? "less" : "no more");
    } else if (added > HALF_YEAR) {
        warn(review, key, "the extension for %s is over half a year long; check the year", id);
    }
}

static void review_override(const PolicyReview *review, const Node *key) {
    const char *id = key->text.data;
    const Override *override = g_hash_table_lookup(review->policy->overrides, id);
    const Student *student = g_hash_table_lookup(review->cohort->by_id, id);
    if (override->is_relative && !student->has_mark && !student->is_provisional) {
        warn(review, key, "'adjust' has no effect, since %s has no mark; 'score' gives one", id);
    } else if (ABS(override->points) > review->cohort->max_score) {
        warn(review, key, "'%s: %s' for %s is more than the maximum of %s",
             override->is_relative ? "adjust" : "score", points_text(override->points).text, id,
             points_text(review->cohort->max_score).text);
    } else if (override->is_relative && override->points == 0) {
        warn(review, key, "'adjust: 0' leaves the mark of %s as it is; 'score' sets one", id);
    }
}

static void review_by_student(const PolicyReview *review, const char *list, const char *what,
                              void (*review_one)(const PolicyReview *review, const Node *key)) {
    const Node *map = node_get(review->policy->root, list);
    for (size_t i = 0; map != NULL && i < map->count; i++) {
        const Node *key = map->keys[i];
        if (g_hash_table_contains(review->cohort->by_id, key->text.data)) {
            review_one(review, key);
        } else {
            warn(review, key, "the %s has no effect, since no student has the id '%s'", what,
                 key->text.data);
        }
    }
}

void policy_review(const ClassPolicy *policy, const Cohort *cohort, GString *warnings) {
    PolicyReview review = {policy, cohort, warnings};
    review_zone(&review);
    if (policy->charges) {
        review_penalty(&review);
    }
    review_times(&review);
    if (cohort->shard_count == 1) {
        review_by_student(&review, "extensions", "extension", review_extension);
        review_by_student(&review, "overrides", "override", review_override);
    }
}
