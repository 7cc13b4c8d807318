#include "publish/rubric_remarks.h"

#include "base/text.h"
#include "class/partners.h"
#include "publish/feedback_names.h"

enum { MOST_NAMED = 20 };

static void remark_on_provisional(const ClassFolder *folder, GString *summary) {
    g_autoptr(GString) ids = g_string_new("");
    size_t count = 0;
    for (size_t i = 0; i < folder->cohort->students->len; i++) {
        const Student *student = cohort_student(folder->cohort, i);
        if (student->is_provisional && count++ <= MOST_NAMED) {
            text_list(ids, ", ", count > MOST_NAMED ? "and more" : student->id);
        }
    }
    if (count > 0) {
        g_string_append_printf(summary,
                               "%zu mark%s provisional, and not exported until every criterion is "
                               "marked in 'cgrade review %s': %s\n",
                               count, count == 1 ? " is" : "s are", folder->out, ids->str);
    }
}

static void remark_on_partners(const Cohort *cohort, GString *summary) {
    g_autoptr(GString) ids = g_string_new("");
    for (size_t i = 0; feedback_is_shared(cohort) && i < cohort->students->len; i++) {
        const Student *student = cohort_student(cohort, i);
        text_list(ids, ", ", student->lags_partner ? student->id : NULL);
    }
    if (ids->len > 0) {
        g_string_append_printf(
            summary,
            "feedback.zip leaves out these students' groups until the members have "
            "the same review: %s\n",
            ids->str);
    }
}

/* What a standing decision names that the class lacks, or NULL. */
static const char *lacking(Arena *arena, const ClassFolder *folder, const Decision *decision) {
    const Rubric *rubric = &folder->course->policy.rubric;
    bool is_criterion = decision->kind == DECISION_CRITERION;
    if (decision_owner(folder->cohort, decision) == NULL) {
        return folder->cohort->shard_count == 1
                   ? arena_printf(arena, "student '%s'", decision->student)
                   : NULL;
    }
    return decision->entry != NULL && rubric_find(is_criterion ? &rubric->criteria : &rubric->items,
                                                  decision->entry) == NULL
               ? arena_printf(arena, "%s '%s'", is_criterion ? "criterion" : "item",
                              decision->entry)
               : NULL;
}

void rubric_remark_on_unused(const ClassFolder *folder, GString *summary) {
    const Decisions *decisions = folder->course->decisions;
    const GPtrArray *actions = decisions_actions(decisions);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) list = g_string_new("");
    for (guint i = 0; i < actions->len; i++) {
        const ReviewAction *action = actions->pdata[i];
        for (size_t j = 0; j < action->added_count; j++) {
            const char *what = decisions_stands(decisions, &action->added[j])
                                   ? lacking(arena, folder, &action->added[j])
                                   : NULL;
            if (what != NULL && g_hash_table_add(listed, (void *)what)) {
                text_list(list, ", ", what);
            }
        }
    }
    if (list->len > 0) {
        g_string_append_printf(summary,
                               "Some reviewers' decisions are kept but count for nothing, since "
                               "the class or its rubric has no %s.\n",
                               list->str);
    }
}

void rubric_remarks(const ClassFolder *folder, GString *summary) {
    remark_on_provisional(folder, summary);
    remark_on_partners(folder->cohort, summary);
    rubric_remark_on_unused(folder, summary);
}
