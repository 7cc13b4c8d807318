#include "review/overview.h"

#include "base/text.h"
#include "class/partners.h"
#include "publish/rubric_remarks.h"
#include "render/phrases.h"

enum { MOST_MISTAKES = 100, MOST_COMMENTS = 500, MOST_ACTIONS = 50 };

/* The entry's other members, or NULL if it has none. */
static json_t *partners_of(const SessionEntry *entry) {
    json_t *partners = NULL;
    for (const Student *one = first_partner(entry->student); one != NULL; one = one->next_partner) {
        if (one != entry->student && !one->is_group) {
            partners = partners != NULL ? partners : json_array();
            json_array_append_new(partners,
                                  json_pack("{ss ss*}", "id", one->id, "name", student_name(one)));
        }
    }
    return partners;
}

/* Each partner must be done, and it takes only one to need a look. */
json_t *overview_of_entry(const Session *session, const SessionEntry *entry) {
    g_autoptr(GPtrArray) each = session_counted(session, entry);
    g_autoptr(GPtrArray) all = session_decisions(session, entry);
    const Rubric *rubric = &session->course.policy.rubric;
    bool is_done = true;
    bool is_changed = false;
    bool is_disputed = false;
    for (guint i = 0; i < each->len; i++) {
        const GPtrArray *counted = each->pdata[i];
        ReviewState state = review_state(rubric, counted, entry->work);
        is_done &= state.is_done && !(state.is_unmarked && entry->needs_criteria);
        is_changed |= state.is_changed && !entry->is_ungraded;
        is_disputed |= state.is_disputed || partners_lacks_any(rubric, all, counted);
    }
    const char *progress = is_changed                ? "changed"
                           : is_done && !is_disputed ? "done"
                           : all->len > 0            ? "begun"
                                                     : "new";
    return json_pack("{ss ss ss* so* ss sb}", "handle", entry->handle, "id", entry->student->id,
                     "name", student_name(entry->student), "partners", partners_of(entry),
                     "progress", progress, "needs_look",
                     entry->is_flagged || is_changed || is_disputed);
}

json_t *overview_name_mistake(const Mistake *mistake) {
    return json_pack("{ss ss? ss++ si}", "key", mistake->key, "step", mistake->step_title, "claim",
                     mistake_lead(mistake), " ", mistake->claim, "count",
                     (int)mistake->students->len);
}

json_t *overview_of_mistake(const Session *session, const Mistake *mistake) {
    g_autoptr(Arena) arena = arena_new();
    json_t *students = json_array();
    for (guint i = 0; i < mistake->students->len; i++) {
        const Location *place = &g_array_index(mistake->places, Location, i);
        json_array_append_new(students, json_pack("{ss si ss?}", "handle",
                                                  mistake_entry(session, mistake, i)->handle,
                                                  "line", (int)place->line, "code", place->text));
    }
    json_t *json = overview_name_mistake(mistake);
    json_object_update_new(json, json_pack("{ss so}", "revision",
                                           session_mistake_revision(arena, session, mistake),
                                           "students", students));
    return json;
}

/* Mistakes that the very same students make would be the same queue. */
static json_t *queues_of_mistakes(const Session *session) {
    json_t *queues = json_array();
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    for (guint i = 0; i < session->mistakes->len && listed->len < MOST_MISTAKES; i++) {
        Mistake *mistake = session->mistakes->pdata[i];
        if (mistakes_any_has_same_students(listed, mistake)) {
            continue;
        }
        json_t *students = json_array();
        for (guint j = 0; j < mistake->students->len; j++) {
            json_array_append_new(students,
                                  json_integer(g_array_index(mistake->students, guint, j)));
        }
        json_t *queue = overview_name_mistake(mistake);
        json_object_set_new(queue, "students", students);
        json_array_append_new(queues, queue);
        g_ptr_array_add(listed, mistake);
    }
    return queues;
}

/* By their text: the latest first, each with the item that it last gave and how often it stands. */
static json_t *earlier_comments(const Decisions *decisions) {
    const GPtrArray *actions = decisions_actions(decisions);
    json_auto_t *by_text = json_object();
    json_t *comments = json_array();
    for (guint i = actions->len; i-- > 0;) {
        const ReviewAction *action = actions->pdata[i];
        for (size_t j = 0; j < action->added_count; j++) {
            const Decision *comment = &action->added[j];
            if (comment->text == NULL || !decisions_stands(decisions, comment)) {
                continue;
            }
            json_t *count = json_object_get(by_text, comment->text);
            if (count == NULL && json_array_size(comments) < MOST_COMMENTS) {
                count = json_integer(0);
                json_object_set(by_text, comment->text, count);
                json_array_append_new(comments, json_pack("{ss ss? so}", "text", comment->text,
                                                          "item", comment->entry, "count", count));
            }
            json_integer_set(count, json_integer_value(count) + 1);
        }
    }
    return comments;
}

static const char *describe_decision(Arena *arena, const Rubric *rubric, const Decision *decision) {
    const RubricEntry *entry = rubric_find(
        decision->kind == DECISION_CRITERION ? &rubric->criteria : &rubric->items, decision->entry);
    const char *title = entry != NULL ? entry->title : decision->entry;
    switch (decision->kind) {
    case DECISION_CRITERION:
        return arena_printf(arena, "%s, %s", title,
                            phrase_score(arena, decision->points, decision->out_of));
    case DECISION_COMMENT:
        return decision->text == NULL
                   ? title
                   : arena_printf(arena, "%s%s\"%s\"", title != NULL ? title : "",
                                  title != NULL ? ", " : "", decision->text);
    case DECISION_DONE:
        break;
    }
    return "Done";
}

/* The decisions for one entry stand together, and so do the copies of each. */
static size_t count_entries(const Session *session, const ReviewAction *action) {
    size_t count = 1;
    for (size_t i = 1; i < action->added_count; i++) {
        count += session_entry_of(session, &action->added[i]) !=
                 session_entry_of(session, &action->added[i - 1]);
    }
    return count;
}

json_t *overview_of_action(const Session *session, const ReviewAction *action) {
    const Rubric *rubric = &session->course.policy.rubric;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) words = g_string_new("");
    size_t count = count_entries(session, action);
    const Decision *first = action->added_count > 0 ? action->added : NULL;
    for (size_t i = 0; i < (count > 1 ? 1 : action->added_count); i++) {
        if (i == 0 || !decisions_are_copies(&action->added[i], &action->added[i - 1])) {
            text_list(words, "; ", describe_decision(arena, rubric, &action->added[i]));
        }
    }
    const Decision *old = action->removed_count > 0
                              ? decisions_find(session->course.decisions, action->removed[0])
                              : NULL;
    if (old != NULL && first == NULL) {
        g_string_printf(words, "Removed: %s", describe_decision(arena, rubric, old));
        first = old;
    } else if (old != NULL && old->kind == DECISION_COMMENT && old->entry != NULL &&
               g_strcmp0(old->entry, first->entry) != 0) {
        g_string_append_printf(words, ", and no longer %s",
                               describe_decision(arena, rubric, &(Decision){.entry = old->entry}));
    }
    const SessionEntry *entry = first != NULL ? session_entry_of(session, first) : NULL;
    return json_pack("{ss ss ss ss ss? si}", "id", action->id, "reviewer", action->reviewer, "time",
                     action->time, "words", words->str, "student",
                     entry != NULL ? entry->handle : NULL, "count", (int)count);
}

json_t *overview_of_edited(const Session *session, const ReviewAction *undone) {
    json_t *handles = json_array();
    const SessionEntry *last = NULL;
    for (size_t i = 0; undone != NULL && i < undone->added_count; i++) {
        const SessionEntry *entry = session_entry_of(session, &undone->added[i]);
        if (entry != NULL && entry != last &&
            decisions_is_replaced(session->course.decisions, &undone->added[i])) {
            json_array_append_new(handles, json_string(entry->handle));
            last = entry;
        }
    }
    return handles;
}

static json_t *latest_actions(const Session *session) {
    const GPtrArray *actions = decisions_actions(session->course.decisions);
    json_t *latest = json_array();
    for (guint i = actions->len; i-- > 0 && json_array_size(latest) < MOST_ACTIONS;) {
        const ReviewAction *action = actions->pdata[i];
        if (action->undone == NULL && !decisions_is_undone(session->course.decisions, action)) {
            json_array_append_new(latest, overview_of_action(session, action));
        }
    }
    return latest;
}

json_t *overview_of_class(const Session *session) {
    const Cohort *cohort = session->folder.cohort;
    g_autoptr(GString) unused = g_string_new("");
    rubric_remark_on_unused(&session->folder, unused);
    json_t *students = json_array();
    for (size_t i = 0; i < session->entry_count; i++) {
        json_array_append_new(students, overview_of_entry(session, &session->entries[i]));
    }
    return json_pack("{ss ss ss sb sb so so so so}", "title", cohort->title, "unused", unused->str,
                     "edition", session->edition, "is_shard", cohort->shard_count > 1,
                     "is_exported", session_is_exported(session), "students", students, "mistakes",
                     queues_of_mistakes(session), "comments",
                     earlier_comments(session->course.decisions), "actions",
                     latest_actions(session));
}
