#include "review/change.h"

#include "base/text.h"
#include "render/places.h"

enum { LONGEST_COMMENT = 5000 }; /* characters */

typedef struct {
    Arena *arena;
    const Session *session;
    ReviewAction *action;
    GError **error;
} ChangeReader;

static const char *string_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void add(const ChangeReader *reader, const SessionEntry *entry, Decision decision) {
    decision.work = entry->work;
    for (const Student *one = first_partner(entry->student); one != NULL; one = one->next_partner) {
        if (session_is_member(entry, one)) {
            decision.student = one->id;
            decision.name = one->name;
            *ARENA_PUSH(reader->arena, reader->action->added, reader->action->added_count) =
                decision;
        }
    }
}

static void remove_decision(const ChangeReader *reader, const Decision *decision) {
    *ARENA_PUSH(reader->arena, reader->action->removed, reader->action->removed_count) =
        decision->id;
}

static bool read_removal(const ChangeReader *reader, const GPtrArray *standing, const json_t *id) {
    const Decision *old = json_is_string(id) ? decisions_find(reader->session->course.decisions,
                                                              json_string_value(id))
                                             : NULL;
    size_t count_before = reader->action->removed_count;
    for (guint i = 0; old != NULL && i < standing->len; i++) {
        if (decisions_are_copies(old, standing->pdata[i])) {
            remove_decision(reader, standing->pdata[i]);
        }
    }
    return reader->action->removed_count > count_before ||
           refuse(reader->error, REFUSED_INVALID, "This student has no such decision.");
}

static bool read_words(const ChangeReader *reader, const json_t *json, Decision *comment) {
    const char *text = string_at(json, "text");
    text = text != NULL ? g_strstrip(arena_strdup(reader->arena, text)) : "";
    comment->text = *text != '\0' ? text_printable(reader->arena, bytes_of(text)) : NULL;
    comment->entry = string_at(json, "entry");
    if (g_utf8_strlen(text, -1) > LONGEST_COMMENT) {
        return refuse(reader->error, REFUSED_INVALID, "A comment can have at most %d characters.",
                      LONGEST_COMMENT);
    }
    if (comment->entry == NULL) {
        return comment->text != NULL ||
               refuse(reader->error, REFUSED_INVALID, "Write a comment, or choose an item.");
    }
    return rubric_find(&reader->session->course.policy.rubric.items, comment->entry) != NULL ||
           refuse(reader->error, REFUSED_CONFLICT, "The rubric has no item '%s'.", comment->entry);
}

static bool read_place(const ChangeReader *reader, const SessionEntry *entry, const json_t *json,
                       Decision *comment) {
    const char *file = string_at(json, "file");
    size_t line = (size_t)json_integer_value(json_object_get(json, "line"));
    if (file == NULL) {
        return true;
    }
    g_auto(StudentMark) mark = mark_work(&reader->session->folder, entry->student);
    comment->where = source_place(reader->arena, mark.result, file, line);
    comment->where.file = file;
    return (line > 0 && comment->where.line == line) ||
           refuse(reader->error, REFUSED_INVALID, "The student's files have no such line.");
}

static bool read_mark(const ChangeReader *reader, const json_t *json, Decision *mark) {
    const char *points = string_at(json, "points");
    const RubricEntry *criterion =
        rubric_find(&reader->session->course.policy.rubric.criteria, string_at(json, "entry"));
    if (criterion == NULL) {
        return refuse(reader->error, REFUSED_INVALID, "The rubric has no such criterion.");
    }
    mark->entry = criterion->id;
    mark->out_of = criterion->points;
    return (points != NULL && points_parse(points, &mark->points) && mark->points >= 0 &&
            mark->points <= mark->out_of) ||
           refuse(reader->error, REFUSED_INVALID,
                  "%s takes a number from 0 to %s, with at most two decimals.", criterion->title,
                  points_text(criterion->points).text);
}

/* A criterion's mark, or "done", takes the place of the one before. */
static bool read_addition(const ChangeReader *reader, const SessionEntry *entry,
                          const GPtrArray *standing, const json_t *json) {
    Decision decision = {0};
    if (!decision_kind_parse(string_at(json, "kind"), &decision.kind)) {
        return refuse(reader->error, REFUSED_INVALID, "There is no such kind of decision.");
    }
    if ((decision.kind == DECISION_CRITERION && !read_mark(reader, json, &decision)) ||
        (decision.kind == DECISION_COMMENT &&
         !(read_words(reader, json, &decision) && read_place(reader, entry, json, &decision)))) {
        return false;
    }
    for (guint i = 0; decision.kind != DECISION_COMMENT && i < standing->len; i++) {
        const Decision *old = standing->pdata[i];
        if (old->kind == decision.kind && g_strcmp0(old->entry, decision.entry) == 0) {
            remove_decision(reader, old);
        }
    }
    add(reader, entry, decision);
    return true;
}

static bool read_for_student(const ChangeReader *reader, const json_t *request) {
    const Session *session = reader->session;
    const SessionEntry *entry = session_entry(session, string_at(request, "student"));
    if (entry == NULL) {
        return refuse(reader->error, REFUSED_UNKNOWN, "This student is no longer in the class.");
    }
    if (g_strcmp0(string_at(request, "revision"),
                  session_entry_revision(reader->arena, session, entry)) != 0) {
        return refuse(reader->error, REFUSED_CONFLICT,
                      "This student's review, files or rubric changed elsewhere. They are now "
                      "shown as they stand; repeat your change if you still want it.");
    }
    g_autoptr(GPtrArray) standing = session_decisions(session, entry);
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach(json_object_get(request, "remove"), index, item) {
        if (!read_removal(reader, standing, item)) {
            return false;
        }
    }
    json_array_foreach(json_object_get(request, "add"), index, item) {
        if (!read_addition(reader, entry, standing, item)) {
            return false;
        }
    }
    return reader->action->added_count + reader->action->removed_count > 0 ||
           refuse(reader->error, REFUSED_INVALID, "There is nothing to save.");
}

static bool has_comment(const GPtrArray *counted, const Decision *comment) {
    for (guint i = 0; i < counted->len; i++) {
        const Decision *old = counted->pdata[i];
        if (old->kind == DECISION_COMMENT && g_strcmp0(old->entry, comment->entry) == 0 &&
            g_strcmp0(old->text, comment->text) == 0) {
            return true;
        }
    }
    return false;
}

static bool all_have_comment(const Session *session, const SessionEntry *entry,
                             const Decision *comment) {
    g_autoptr(GPtrArray) each = session_counted(session, entry);
    guint i = 0;
    while (i < each->len && has_comment(each->pdata[i], comment)) {
        i++;
    }
    return i == each->len;
}

/* This only adds, so it needs no student's revision. */
static bool read_for_mistake(const ChangeReader *reader, const json_t *request) {
    const Session *session = reader->session;
    const Mistake *mistake = session_mistake(session, string_at(request, "mistake"));
    if (mistake == NULL ||
        g_strcmp0(string_at(request, "revision"),
                  session_mistake_revision(reader->arena, session, mistake)) != 0) {
        return refuse(reader->error, REFUSED_CONFLICT,
                      "A regrade has changed who makes this mistake. Open the list again.");
    }
    g_autoptr(GHashTable) excepted = g_hash_table_new(NULL, NULL);
    size_t index = 0;
    const json_t *handle = NULL;
    json_array_foreach(json_object_get(request, "except"), index, handle) {
        g_hash_table_add(excepted, (void *)session_entry(session, json_string_value(handle)));
    }
    Decision words = {.kind = DECISION_COMMENT};
    if (!read_words(reader, request, &words)) {
        return false;
    }
    for (guint i = 0; i < mistake->students->len; i++) {
        const SessionEntry *entry = mistake_entry(session, mistake, i);
        if (!g_hash_table_contains(excepted, entry) && !all_have_comment(session, entry, &words)) {
            words.where = g_array_index(mistake->places, Location, i);
            add(reader, entry, words);
        }
    }
    return reader->action->added_count > 0 ||
           refuse(reader->error, REFUSED_INVALID, "Everyone who is chosen already has this.");
}

/* Whether undoing would bring back a decision beside one that has since taken its place. */
static bool is_built_on(const Session *session, const ReviewAction *action) {
    const Decisions *decisions = session->course.decisions;
    for (size_t i = 0; action->removed_count > 0 && i < action->added_count; i++) {
        if (!decisions_stands(decisions, &action->added[i])) {
            return true;
        }
    }
    g_autoptr(GPtrArray) standing = g_ptr_array_new();
    for (size_t i = 0; i < action->removed_count; i++) {
        const Decision *old = decisions_find(decisions, action->removed[i]);
        if (old == NULL || old->kind != DECISION_CRITERION) {
            continue;
        }
        decisions_of(decisions, old->student, standing);
        for (guint j = 0; j < standing->len; j++) {
            const Decision *now = standing->pdata[j];
            if (now->action != action && now->kind == old->kind &&
                strcmp(now->entry, old->entry) == 0) {
                return true;
            }
        }
    }
    return false;
}

static bool read_undo(const ChangeReader *reader, const char *id) {
    const Decisions *decisions = reader->session->course.decisions;
    const ReviewAction *action = decisions_action(decisions, id);
    if (action == NULL || action->undone != NULL) {
        return refuse(reader->error, REFUSED_UNKNOWN, "There is no such action to undo.");
    }
    if (decisions_is_undone(decisions, action)) {
        return refuse(reader->error, REFUSED_CONFLICT, "That was already undone.");
    }
    reader->action->undone = action->id;
    return !is_built_on(reader->session, action) ||
           refuse(reader->error, REFUSED_CONFLICT,
                  "That has been changed again since, so it can no longer be undone.");
}

bool change_read(Arena *arena, const Session *session, const json_t *request, ReviewAction *action,
                 GError **error) {
    ChangeReader reader = {arena, session, action, error};
    if (string_at(request, "undo") != NULL) {
        return read_undo(&reader, string_at(request, "undo"));
    }
    return string_at(request, "mistake") != NULL ? read_for_mistake(&reader, request)
                                                 : read_for_student(&reader, request);
}
