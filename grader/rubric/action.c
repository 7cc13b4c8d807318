#include "rubric/action.h"

#include "base/error.h"
#include "base/text.h"
#include "result/json.h"

enum { ACTION_FORMAT = 1 };

static const char *const KINDS[] = {
    [DECISION_COMMENT] = "comment", [DECISION_CRITERION] = "criterion", [DECISION_DONE] = "done"};

const char *decision_kind_id(DecisionKind kind) {
    return KINDS[kind];
}

bool decision_kind_parse(const char *id, DecisionKind *kind) {
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        if (g_strcmp0(id, KINDS[i]) == 0) {
            *kind = (DecisionKind)i;
            return true;
        }
    }
    return false;
}

bool decisions_are_copies(const Decision *a, const Decision *b) {
    return a->kind == b->kind && strcmp(a->work, b->work) == 0 &&
           g_strcmp0(a->entry, b->entry) == 0 && a->points == b->points && a->out_of == b->out_of &&
           g_strcmp0(a->text, b->text) == 0 && is_same_line(&a->where, &b->where);
}

bool decisions_hold_copy(const GPtrArray *decisions, const Decision *decision) {
    guint i = 0;
    while (i < decisions->len && !decisions_are_copies(decisions->pdata[i], decision)) {
        i++;
    }
    return i < decisions->len;
}

void action_stamp(Arena *arena, ReviewAction *action) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *digits = g_date_time_format(now, "%Y%m%d-%H%M%S-%f");
    action->id = arena_printf(arena, "%s-%08x", digits, g_random_int());
    action->time = arena_own(arena, g_date_time_format(now, "%FT%TZ"), g_free);
}

bool action_is_file_name(const char *name) {
    size_t length = strspn(name, "0123456789abcdef-");
    return length == strlen("YYYYMMDD-hhmmss-uuuuuu-xxxxxxxx") && name[8] == '-' &&
           strcmp(name + length, ".json") == 0;
}

static json_t *decision_to_json(const Decision *decision) {
    json_t *json = json_pack("{ss ss* ss ss ss* ss*}", "student", decision->student, "name",
                             decision->name, "work", decision->work, "kind", KINDS[decision->kind],
                             "entry", decision->entry, "text", decision->text);
    if (decision->kind == DECISION_CRITERION) {
        json_object_update_new(json,
                               json_pack("{ss ss}", "points", points_text(decision->points).text,
                                         "out_of", points_text(decision->out_of).text));
    }
    if (decision->where.file != NULL) {
        json_object_update_new(json, json_pack("{ss sI ss}", "file", decision->where.file, "line",
                                               (json_int_t)decision->where.line, "code",
                                               decision->where.text));
    }
    return json;
}

Bytes action_write(Arena *arena, const ReviewAction *action) {
    json_t *added = json_array();
    json_t *removed = json_array();
    for (size_t i = 0; i < action->added_count; i++) {
        json_array_append_new(added, decision_to_json(&action->added[i]));
    }
    for (size_t i = 0; i < action->removed_count; i++) {
        json_array_append_new(removed, json_string(action->removed[i]));
    }
    json_auto_t *json =
        json_pack("{si ss ss ss so so ss*}", "format", ACTION_FORMAT, "assignment",
                  action->assignment, "reviewer", action->reviewer, "time", action->time, "add",
                  added, "remove", removed, "undo", action->undone);
    GString *text = g_string_new("");
    json_append(text, json);
    return arena_take(arena, text);
}

/* NULL for what is not a string. */
static const char *text_of(Arena *arena, const json_t *json) {
    return json_is_string(json) ? text_printable(arena, bytes_of(json_string_value(json))) : NULL;
}

static bool read_points(const json_t *json, Points *points) {
    return json_is_string(json) && points_parse(json_string_value(json), points) && *points >= 0;
}

static bool read_decision(Arena *arena, const json_t *json, Decision *decision) {
    const char *kind = json_string_value(json_object_get(json, "kind"));
    json_int_t line = json_integer_value(json_object_get(json, "line"));
    decision->student = text_of(arena, json_object_get(json, "student"));
    decision->name = text_of(arena, json_object_get(json, "name"));
    decision->work = text_of(arena, json_object_get(json, "work"));
    decision->entry = text_of(arena, json_object_get(json, "entry"));
    decision->text = text_of(arena, json_object_get(json, "text"));
    decision->where = (Location){.file = text_of(arena, json_object_get(json, "file")),
                                 .line = (size_t)line,
                                 .text = text_of(arena, json_object_get(json, "code"))};
    if (!decision_kind_parse(kind, &decision->kind) || decision->student == NULL ||
        decision->work == NULL ||
        (decision->where.file != NULL && (line < 1 || decision->where.text == NULL))) {
        return false;
    }
    if (decision->kind == DECISION_CRITERION) {
        return decision->entry != NULL &&
               read_points(json_object_get(json, "points"), &decision->points) &&
               read_points(json_object_get(json, "out_of"), &decision->out_of) &&
               decision->out_of > 0 && decision->points <= decision->out_of;
    }
    return decision->kind == DECISION_DONE || decision->entry != NULL || decision->text != NULL;
}

static bool read_fields(Arena *arena, const json_t *json, ReviewAction *action, GError **error) {
    const json_t *added = json_object_get(json, "add");
    const json_t *removed = json_object_get(json, "remove");
    action->assignment = text_of(arena, json_object_get(json, "assignment"));
    action->reviewer = text_of(arena, json_object_get(json, "reviewer"));
    action->time = text_of(arena, json_object_get(json, "time"));
    action->undone = text_of(arena, json_object_get(json, "undo"));
    if (action->assignment == NULL || action->reviewer == NULL || action->time == NULL ||
        !json_is_array(added) || !json_is_array(removed)) {
        return fail_usage(error, "it needs 'assignment', 'reviewer', 'time', 'add' and 'remove'");
    }
    action->added_count = json_array_size(added);
    action->added = ARENA_NEW(arena, Decision, action->added_count);
    for (size_t i = 0; i < action->added_count; i++) {
        action->added[i] =
            (Decision){arena_printf(arena, "%s/%zu", action->id, i + 1), .action = action};
        if (!read_decision(arena, json_array_get(added, i), &action->added[i])) {
            return fail_usage(error, "decision %zu has a field that is missing or wrong", i + 1);
        }
    }
    for (size_t i = 0; i < json_array_size(removed); i++) {
        const char *id = text_of(arena, json_array_get(removed, i));
        if (id == NULL) {
            return fail_usage(error, "'remove' must list the ids of decisions");
        }
        *ARENA_PUSH(arena, action->removed, action->removed_count) = id;
    }
    return true;
}

ReviewAction *action_read(Arena *arena, const char *path, Bytes text, GError **error) {
    json_error_t cause;
    json_auto_t *json = json_loadb(text.data, text.size, JSON_REJECT_DUPLICATES, &cause);
    g_autofree char *name = g_path_get_basename(path);
    ReviewAction *action = ARENA_NEW(arena, ReviewAction, 1);
    action->id = arena_bytes(arena, (Bytes){name, strcspn(name, ".")}).data;
    if (json == NULL) {
        g_set_error(error, CGRADE_ERROR, STATUS_USAGE, "%s:%d: %s; restore this file, or delete it",
                    path, cause.line, cause.text);
    } else if (json_integer_value(json_object_get(json, "format")) != ACTION_FORMAT) {
        g_set_error(error, CGRADE_ERROR, STATUS_USAGE,
                    "%s is not in format %d, the one that this cgrade reads", path, ACTION_FORMAT);
    } else if (read_fields(arena, json, action, error)) {
        return action;
    } else {
        g_prefix_error(error, "%s is damaged: ", path);
    }
    return NULL;
}
