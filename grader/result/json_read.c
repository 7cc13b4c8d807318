/* Reads a result by walking the tables of schema.c. A stored result may be damaged, edited or from
 * a later version, so every field is checked and every string is made printable again. */
#include "result/json.h"

#include "base/error.h"
#include "base/text.h"
#include "result/schema.h"

static bool read_member(Arena *arena, const JsonMember *member, json_t *json, char *owner,
                        GError **error);

static bool refuse(const JsonMember *member, const char *wanted, GError **error) {
    return fail_usage(error, "'%s' must be %s", member->key, wanted);
}

static void store_pointer(void *at, const void *pointer) {
    memcpy(at, &pointer, sizeof pointer);
}

static bool read_string(Arena *arena, const JsonMember *member, json_t *json, void *at,
                        GError **error) {
    if (!json_is_string(json)) {
        return refuse(member, "a string", error);
    }
    Bytes bytes = {json_string_value(json), json_string_length(json)};
    store_pointer(at, member->kind == MEMBER_LINE ? text_one_line(arena, bytes)
                                                  : text_printable(arena, bytes));
    return true;
}

static bool read_points(const JsonMember *member, json_t *json, Points *points, GError **error) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.15g", json_number_value(json));
    return (json_is_number(json) && points_parse(text, points)) ||
           refuse(member, "a number of points, with at most two decimal places", error);
}

static bool read_choice(const JsonMember *member, json_t *json, unsigned *value, GError **error) {
    for (*value = 0; member->choice(*value) != NULL; ++*value) {
        if (g_strcmp0(member->choice(*value), json_string_value(json)) == 0) {
            return true;
        }
    }
    return fail_usage(error, "'%s' must be a known name, such as \"%s\"", member->key,
                      member->choice(0));
}

static bool read_object(Arena *arena, const JsonMember *member, json_t *json, char *object,
                        GError **error) {
    bool ok = json_is_object(json) || refuse(member, "an object", error);
    for (const JsonMember *inner = member->members; ok && inner->key != NULL; inner++) {
        ok = read_member(arena, inner, json_object_get(json, inner->key), object, error);
    }
    return ok;
}

/* The list is grown as ARENA_PUSH would grow it, so that notes and penalties can be pushed
 * later. */
static bool read_list(Arena *arena, const JsonMember *member, json_t *json, char *owner,
                      GError **error) {
    bool ok = json_is_array(json) || refuse(member, "a list", error);
    char *items = NULL;
    size_t count = 0;
    for (; ok && count < json_array_size(json); count++) {
        items = arena_grow(arena, items, count, member->size);
        ok = read_member(arena, member->item, json_array_get(json, count),
                         items + count * member->size, error);
    }
    store_pointer(owner + member->offset, items);
    *(size_t *)(owner + member->count_offset) = count;
    return ok;
}

static bool read_member(Arena *arena, const JsonMember *member, json_t *json, char *owner,
                        GError **error) {
    if (json == NULL || json_is_null(json)) {
        return !member->is_required || fail_usage(error, "'%s' is missing", member->key);
    }
    void *at = owner + member->offset;
    switch (member->kind) {
    case MEMBER_LINE:
    case MEMBER_TEXT:
        return read_string(arena, member, json, at, error);
    case MEMBER_BOOL:
        *(bool *)at = json_is_true(json);
        return json_is_boolean(json) || refuse(member, "true or false", error);
    case MEMBER_COUNT:
        *(size_t *)at = (size_t)json_integer_value(json);
        return (json_is_integer(json) && json_integer_value(json) >= 0) ||
               refuse(member, "a whole number from 0", error);
    case MEMBER_POINTS:
        return read_points(member, json, at, error);
    case MEMBER_CHOICE:
        return read_choice(member, json, at, error);
    case MEMBER_OBJECT:
        return read_object(arena, member, json, at, error);
    case MEMBER_LINK: {
        char *object = arena_alloc(arena, 1, member->size);
        store_pointer(at, object);
        return read_object(arena, member, json, object, error);
    }
    case MEMBER_LIST:
        break;
    }
    return read_list(arena, member, json, owner, error);
}

static bool check_format(json_t *json, GError **error) {
    json_int_t format = json_integer_value(json_object_get(json, "format"));
    if (format > RESULT_FORMAT) {
        return fail_usage(error,
                          "this result has format %" JSON_INTEGER_FORMAT
                          ", from a newer cgrade; this one reads format %d",
                          format, RESULT_FORMAT);
    }
    return format == RESULT_FORMAT ||
           fail_usage(error, "this is not a result of cgrade: it has no \"format\": %d",
                      RESULT_FORMAT);
}

/* An absent score must never read as a mark of zero. */
static bool check_score(const Result *result, json_t *json, GError **error) {
    bool has_score = json_is_number(json_object_get(json, "score"));
    if (result->status != RESULT_GRADED) {
        return !has_score || fail_usage(error, "'score' must be null unless 'status' is graded");
    }
    return (has_score && result->score >= 0) ||
           fail_usage(error, "a graded result must have a 'score' from 0");
}

static void default_titles(Result *result) {
    result->title = result->title != NULL ? result->title : result->assignment;
    for (size_t i = 0; i < result->step_count; i++) {
        StepResult *step = &result->steps[i];
        step->title = step->title != NULL ? step->title : step->id;
    }
}

Result *result_from_json(json_t *json, GError **error) {
    g_autoptr(Result) result = result_new();
    result->title = NULL;
    if (!check_format(json, error) ||
        !read_member(result->arena, &RESULT_SCHEMA, json, (char *)result, error) ||
        !check_score(result, json, error)) {
        return NULL;
    }
    default_titles(result);
    return g_steal_pointer(&result);
}
