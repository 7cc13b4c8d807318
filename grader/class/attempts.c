#include "class/attempts.h"

#include "base/error.h"
#include "intake/platform.h"

/* The attempt's score less its late penalty. An override applies to whichever counts. */
static Points worth_of(const ClassPolicy *policy, const Cohort *cohort, const Student *student,
                       const StudentAttempt *attempt) {
    if (attempt->score == NOTHING_TO_GRADE) {
        return NOTHING_TO_GRADE;
    }
    Student then = *student;
    then.submitted = attempt->submitted;
    then.is_late = attempt->is_late;
    return MAX(attempt->score - policy_late_cost(policy, &then, cohort->max_score), 0);
}

/* Of equals, the later counts. So the latest does if none is on time. */
size_t attempts_choose(const ClassPolicy *policy, const Cohort *cohort, const Student *student) {
    size_t chosen = 0;
    Points most = NOTHING_TO_GRADE;
    for (size_t i = 0; i < student->attempt_count; i++) {
        const StudentAttempt *attempt = &student->attempts[i];
        Points merit = 0;
        if (policy->attempts == ATTEMPTS_LATEST_ON_TIME) {
            merit = policy_is_late(policy, student, attempt->submitted, attempt->is_late) ? 0 : 1;
        } else if (policy->attempts == ATTEMPTS_BEST) {
            if (!attempt->has_score) {
                return ATTEMPT_UNKNOWN;
            }
            merit = worth_of(policy, cohort, student, attempt);
        }
        chosen = merit >= most ? i : chosen;
        most = MAX(most, merit);
    }
    return chosen;
}

static bool is_stale(const ClassPolicy *policy, const Cohort *cohort, const Student *student) {
    if (student->is_absent || student->key == NULL) {
        return false;
    }
    /* The first release took the latest, and stored neither the attempts nor `handed_in`. */
    if (student->handed_in == NULL) {
        return policy->attempts != ATTEMPTS_LATEST && cohort->platform != NULL;
    }
    return student->attempt_count > 1 &&
           attempts_choose(policy, cohort, student) != student->counted;
}

bool attempts_check(const ClassPolicy *policy, const Cohort *cohort, GError **error) {
    const char *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < cohort->students->len; i++) {
        const Student *student = cohort_student(cohort, i);
        if (is_stale(policy, cohort, student) && count++ == 0) {
            first = student->id;
        }
    }
    g_autofree char *others = count > 1 ? g_strdup_printf(" and %zu more", count - 1) : NULL;
    return count == 0 ||
           fail_usage(error,
                      "under this policy another attempt may count for %s%s, so nothing was "
                      "written; run 'cgrade class' again with it, which grades only what it must",
                      first, others != NULL ? others : "");
}

void attempts_review(const ClassPolicy *policy, const Cohort *cohort, GString *warnings) {
    bool has_times = false;
    for (size_t i = 0; i < cohort->students->len; i++) {
        has_times = has_times || cohort_student(cohort, i)->submitted != NULL;
    }
    if (has_times && cohort->platform == NULL) {
        g_string_append(warnings, "The times are those of each clone's last commit, which a "
                                  "student can set to anything.\n");
    }
    bool is_canvas = g_strcmp0(cohort->platform, CANVAS) == 0;
    if (policy->attempts != ATTEMPTS_LATEST &&
        (is_canvas || cohort->platform == NULL || strcmp(cohort->platform, MOODLE) == 0)) {
        g_string_append(warnings,
                        is_canvas ? "A download from Canvas has only each student's latest "
                                    "attempt, so 'attempts' chooses among the downloads given.\n"
                                  : "There is one attempt for each student here, so 'attempts' has "
                                    "no effect.\n");
    } else if (policy->attempts == ATTEMPTS_LATEST_ON_TIME && (!has_times || policy->due == NULL)) {
        g_string_append_printf(warnings, "%s, so the latest attempt counts as on time.\n",
                               has_times ? "The policy has no 'due'"
                                         : "The download gives no times");
    }
}
