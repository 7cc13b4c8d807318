#include "class/partners.h"

/* Moodle's number for a group can also be a participant's. Only the name then tells them apart,
 * since the group may have been reviewed before any worksheet showed that it was one. */
const Student *decision_owner(const Cohort *cohort, const Decision *decision) {
    const Student *person = g_hash_table_lookup(cohort->by_id, decision->student);
    const Student *group = g_hash_table_lookup(cohort->groups_by_id, decision->student);
    return group != NULL && (person == NULL || g_strcmp0(group->name, decision->name) == 0)
               ? group
               : person;
}

GPtrArray *partners_decisions(const Cohort *cohort, const Decisions *decisions,
                              const Student *student) {
    GPtrArray *all = g_ptr_array_new();
    for (const Student *one = first_partner(student); one != NULL; one = one->next_partner) {
        g_autoptr(GPtrArray) named = g_ptr_array_new();
        decisions_of(decisions, one->id, named);
        for (guint i = 0; i < named->len; i++) {
            if (decision_owner(cohort, named->pdata[i]) == one) {
                g_ptr_array_add(all, named->pdata[i]);
            }
        }
    }
    return all;
}

static bool had_own_copy(const Cohort *cohort, const Student *student, const Decision *decision) {
    const ReviewAction *action = decision->action;
    for (const Decision *one = action->added; one < action->added + action->added_count; one++) {
        if (strcmp(one->student, student->id) == 0 && decision_owner(cohort, one) == student) {
            return true;
        }
    }
    return false;
}

GPtrArray *partners_counted(const Cohort *cohort, const GPtrArray *all, const Student *student,
                            const char *work) {
    GPtrArray *counted = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        const Decision *decision = all->pdata[i];
        if (decisions_hold_copy(counted, decision)) {
            continue;
        }
        const Student *owner = decision_owner(cohort, decision);
        if (owner == student || owner->is_group ||
            (strcmp(decision->work, work) == 0 && !had_own_copy(cohort, student, decision))) {
            g_ptr_array_add(counted, all->pdata[i]);
        }
    }
    return counted;
}

bool partners_lacks_any(const Rubric *rubric, const GPtrArray *all, const GPtrArray *counted) {
    for (guint i = 0; i < all->len; i++) {
        const Decision *decision = all->pdata[i];
        bool is_shown = decision->kind == DECISION_COMMENT ||
                        rubric_find(&rubric->criteria, decision->entry) != NULL;
        if (is_shown && !decisions_hold_copy(counted, decision)) {
            return true;
        }
    }
    return false;
}
