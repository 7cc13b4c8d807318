#include "review/overview.h"

#include "base/text.h"
#include "render/phrases.h"

enum { MOST_MISTAKES = 100, MOST_COMMENTS = 500, MOST_ACTIONS = 50 };

static const char *name_of(const Student *student) {
    return student->listed_name != NULL ? student->listed_name : student->name;
}

static const char *progress_of(const SessionEntry *entry, ReviewState state, bool has_decisions) {
    if (state.is_changed && !entry->is_ungraded) {
        return "changed";
    }
    if (state.is_done && !(state.is_unmarked && entry->needs_criteria)) {
        return "done";
    }
    return has_decisions ? "begun" : "new";
}

json_t *overview_of_entry(const Session *session, const SessionEntry *entry) {
    g_autoptr(GPtrArray) standing = mark_decisions(&session->folder, entry->student);
    ReviewState state = review_state(&session->course.policy.rubric, standing, entry->work);
    return json_pack("{ss ss ss* ss sb}", "handle", entry->handle, "id", entry->student->id, "name",
                     name_of(entry->student), "progress",
                     progress_of(entry, state, standing->len > 0), "needs_look",
                     entry->is_flagged || state.is_changed || state.is_disputed);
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

static gboolean have_same_students(const void *a, const void *b) {
    return mistakes_have_same_students(a, b);
}

/* Mistakes that the very same students make would be the same queue. */
static json_t *queues_of_mistakes(const Session *session) {
    json_t *queues = json_array();
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    for (guint i = 0; i < session->mistakes->len && listed->len < MOST_MISTAKES; i++) {
        Mistake *mistake = session->mistakes->pdata[i];
        if (g_ptr_array_find_with_equal_func(listed, mistake, have_same_students, NULL)) {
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

static bool is_for_several(const ReviewAction *action) {
    return action->added_count > 1 &&
           strcmp(action->added[0].student, action->added[1].student) != 0;
}

json_t *overview_of_action(const Session *session, const ReviewAction *action) {
    const Rubric *rubric = &session->course.policy.rubric;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) words = g_string_new("");
    const Decision *first = action->added_count > 0 ? action->added : NULL;
    for (size_t i = 0; i < (is_for_several(action) ? 1 : action->added_count); i++) {
        text_list(words, "; ", describe_decision(arena, rubric, &action->added[i]));
    }
    if (first == NULL && action->removed_count > 0) {
        first = decisions_find(session->course.decisions, action->removed[0]);
        g_string_printf(words, "Removed: %s",
                        first != NULL ? describe_decision(arena, rubric, first) : "a decision");
    }
    const SessionEntry *entry =
        first != NULL ? g_hash_table_lookup(session->by_decision_id, first->student) : NULL;
    return json_pack("{ss ss ss ss ss? si}", "id", action->id, "reviewer", action->reviewer, "time",
                     action->time, "words", words->str, "student",
                     entry != NULL ? entry->handle : NULL, "count",
                     is_for_several(action) ? (int)action->added_count : 1);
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
    json_t *students = json_array();
    for (size_t i = 0; i < session->entry_count; i++) {
        json_array_append_new(students, overview_of_entry(session, &session->entries[i]));
    }
    return json_pack(
        "{ss ss sb sb so so so so}", "title", cohort->title, "edition", session->edition,
        "is_shard", cohort->shard_count > 1, "is_exported", session_is_exported(session),
        "students", students, "mistakes", queues_of_mistakes(session), "comments",
        earlier_comments(session->course.decisions), "actions", latest_actions(session));
}
