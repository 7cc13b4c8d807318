#include "review/view.h"

#include "render/phrases.h"
#include "review/findings.h"
#include "review/overview.h"

#include <stdlib.h>

static json_t *number_of(Points points) {
    return json_real((double)points / POINT);
}

/* Each partner has a policy of their own, and so a score. */
static json_t *people_of(const Session *session, const SessionEntry *entry) {
    const Student *student = entry->student;
    json_t *people = json_array();
    for (const Student *one = first_partner(student); one != NULL; one = one->next_partner) {
        json_t *person = json_pack("{ss ss? ss? ss?}", "id", one->id, "name", one->name,
                                   "listed_name", one->listed_name, "email", one->email);
        if (one != student && !one->is_group) {
            g_auto(StudentMark) mark = mark_student(&session->folder, one);
            const Result *result = mark.result;
            json_object_set_new(
                person, "score",
                json_string(phrase_score(result->arena, result->score, result->max_score)));
        }
        json_array_append_new(people, person);
    }
    return people;
}

static json_t *sources_of(const Result *result) {
    json_t *sources = json_array();
    for (size_t i = 0; i < result->source_count; i++) {
        json_array_append_new(sources, json_pack("{ss ss}", "name", result->sources[i].name, "text",
                                                 result->sources[i].text));
    }
    return sources;
}

static json_t *steps_of(const Result *result) {
    static const char *const STANDINGS[] = {
        [STANDING_FULL] = "full", [STANDING_PART] = "part", [STANDING_NONE] = "none"};
    json_t *steps = json_array();
    for (size_t i = 0; i < result->step_count; i++) {
        const StepResult *step = &result->steps[i];
        json_array_append_new(
            steps, json_pack("{ss ss? ss sb ss}", "id", step->id, "title", step->title, "score",
                             phrase_score(result->arena, step->score, step->max_score), "bonus",
                             step->bonus, "standing", STANDINGS[step_standing(step)]));
    }
    return steps;
}

/* The penalties and notes that the attention does not already hold. */
static json_t *notes_of(const StudentMark *mark) {
    const Result *result = mark->result;
    json_t *notes = json_array();
    for (size_t i = 0; i < result->penalty_count; i++) {
        json_array_append_new(
            notes, json_sprintf("%s %s", phrase_penalty(result->arena, &result->penalties[i]),
                                result->penalties[i].reason));
    }
    for (size_t i = 0; i < result->note_count; i++) {
        if (mark->attention == NULL || strstr(mark->attention, result->notes[i].text) == NULL) {
            json_array_append_new(notes, json_string(result->notes[i].text));
        }
    }
    return notes;
}

/* Null unless every partner has that same mark. */
static json_t *common_mark(const RubricEntry *criterion, const GPtrArray *each) {
    Points first = 0;
    bool is_common = criterion_mark(criterion, each->pdata[0], &first);
    for (guint i = 1; is_common && i < each->len; i++) {
        Points other = 0;
        is_common = criterion_mark(criterion, each->pdata[i], &other) && other == first;
    }
    return is_common ? number_of(first) : json_null();
}

/* `each` is NULL for the items, which have no marks. */
static json_t *rubric_list_of(const RubricList *list, const GPtrArray *each) {
    json_t *entries = json_array();
    for (size_t i = 0; i < list->count; i++) {
        const RubricEntry *entry = &list->entries[i];
        json_array_append_new(entries,
                              json_pack("{ss ss so so*}", "id", entry->id, "title", entry->title,
                                        "points", number_of(entry->points), "mark",
                                        each != NULL ? common_mark(entry, each) : NULL));
    }
    return entries;
}

/* The id of its owner if it does not count for all the partners, and otherwise NULL. */
static const char *only_for(const Decision *decision, const GPtrArray *each) {
    for (guint i = 0; i < each->len; i++) {
        if (!decisions_hold_copy(each->pdata[i], decision)) {
            return decision->student;
        }
    }
    return NULL;
}

static json_t *decisions_in(const Session *session, const SessionEntry *entry, const Result *result,
                            const GPtrArray *each) {
    g_autoptr(GPtrArray) all = session_decisions(session, entry);
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    json_t *decisions = json_array();
    for (guint i = 0; i < all->len; i++) {
        const Decision *decision = all->pdata[i];
        if (decisions_hold_copy(shown, decision)) {
            continue;
        }
        g_ptr_array_add(shown, all->pdata[i]);
        Location place = comment_place(result, decision);
        json_array_append_new(decisions,
                              json_pack("{ss ss ss? ss? ss? si ss? so sb ss? so}", "id",
                                        decision->id, "kind", decision_kind_id(decision->kind),
                                        "entry", decision->entry, "text", decision->text, "file",
                                        place.file, "line", (int)place.line, "code", place.text,
                                        "points", number_of(decision->points), "is_old",
                                        strcmp(decision->work, entry->work) != 0, "only_for",
                                        only_for(decision, each), "action",
                                        overview_of_action(session, decision->action)));
    }
    return decisions;
}

static int compare_indexes(const void *a, const void *b) {
    return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

/* Two that the very same students make at one line are offered once. */
static json_t *mistakes_of(const Session *session, const SessionEntry *entry) {
    guint index = (guint)(entry - session->entries);
    json_t *mistakes = json_array();
    const Mistake *last = NULL;
    const Location *last_place = NULL;
    for (guint i = 0; i < session->mistakes->len; i++) {
        const Mistake *mistake = session->mistakes->pdata[i];
        const guint *students = &g_array_index(mistake->students, guint, 0);
        const guint *found =
            bsearch(&index, students, mistake->students->len, sizeof index, compare_indexes);
        const Location *place =
            found != NULL ? &g_array_index(mistake->places, Location, found - students) : NULL;
        if (place == NULL || (last != NULL && is_same_line(last_place, place) &&
                              mistakes_have_same_students(last, mistake))) {
            continue;
        }
        json_t *json = overview_name_mistake(mistake);
        json_object_update_new(
            json, json_pack("{ss? si}", "file", place->file, "line", (int)place->line));
        json_array_append_new(mistakes, json);
        last = mistake;
        last_place = place;
    }
    return mistakes;
}

json_t *view_of(const Session *session, const SessionEntry *entry) {
    const Rubric *rubric = &session->course.policy.rubric;
    g_auto(StudentMark) mark = mark_student(&session->folder, entry->student);
    g_autoptr(GPtrArray) each = session_counted(session, entry);
    const Result *result = mark.result;
    json_t *view = overview_of_entry(session, entry);
    json_object_update_new(
        view,
        json_pack("{ss ss ss ss ss? sb sb ss? so so}", "revision",
                  session_entry_revision(result->arena, session, entry), "edition",
                  session->edition, "status", mark_status(result), "score",
                  phrase_score(result->arena, result->score, result->max_score), "bonus",
                  phrase_bonus(result->arena, result), "needs_criteria", entry->needs_criteria,
                  "is_set_by_hand", mark.is_set_by_hand, "attention", mark.attention, "people",
                  people_of(session, entry), "notes", notes_of(&mark)));
    json_object_update_new(
        view, json_pack("{so so so so so so so}", "sources", sources_of(result), "steps",
                        steps_of(result), "findings", findings_of(result), "mistakes",
                        mistakes_of(session, entry), "items", rubric_list_of(&rubric->items, NULL),
                        "criteria", rubric_list_of(&rubric->criteria, each), "decisions",
                        decisions_in(session, entry, result, each)));
    return view;
}
