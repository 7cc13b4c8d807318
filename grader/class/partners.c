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

GPtrArray *partners_counted(const Cohort *cohort, const GPtrArray *all, const Student *student,
                            const char *work) {
    GPtrArray *counted = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        const Decision *decision = all->pdata[i];
        const Student *owner = decision_owner(cohort, decision);
        if ((owner == student || owner == student->hands_in_with ||
             strcmp(decision->work, work) == 0) &&
            !decisions_hold_copy(counted, decision)) {
            g_ptr_array_add(counted, all->pdata[i]);
        }
    }
    return counted;
}
