#include "result/json.h"

#include "result/schema.h"

#include <stdlib.h>

static json_t *points_to_json(Points points) {
    return points % POINT == 0 ? json_integer(points / POINT) : json_real((double)points / POINT);
}

static json_t *member_to_json(const JsonMember *member, const char *owner);

static json_t *object_to_json(const JsonMember *members, const char *object) {
    json_t *json = json_object();
    for (const JsonMember *member = members; member->key != NULL; member++) {
        json_object_set_new(json, member->key, member_to_json(member, object));
    }
    return json;
}

static json_t *list_to_json(const JsonMember *member, const char *items, size_t count) {
    json_t *json = count == 0 && member->is_null_if_empty ? json_null() : json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(json, member_to_json(member->item, items + i * member->size));
    }
    return json;
}

static const char *pointer_at(const void *at) {
    const char *pointer;
    memcpy(&pointer, at, sizeof pointer);
    return pointer;
}

static json_t *member_to_json(const JsonMember *member, const char *owner) {
    const void *at = owner + member->offset;
    switch (member->kind) {
    case MEMBER_LINE:
    case MEMBER_TEXT:
        return pointer_at(at) != NULL ? json_string(pointer_at(at)) : json_null();
    case MEMBER_BOOL:
        return json_boolean(*(const bool *)at);
    case MEMBER_COUNT:
        return json_integer((json_int_t)(*(const size_t *)at));
    case MEMBER_POINTS:
        return points_to_json(*(const Points *)at);
    case MEMBER_CHOICE:
        return json_string(member->choice(*(const unsigned *)at));
    case MEMBER_OBJECT:
        return object_to_json(member->members, at);
    case MEMBER_LINK:
        return pointer_at(at) != NULL ? object_to_json(member->members, pointer_at(at))
                                      : json_null();
    case MEMBER_LIST:
        break;
    }
    return list_to_json(member, pointer_at(at), *(const size_t *)(owner + member->count_offset));
}

json_t *result_to_json(const Result *result) {
    json_t *json = json_pack("{si}", "format", RESULT_FORMAT);
    json_object_update_new(json, member_to_json(&RESULT_SCHEMA, (const char *)result));
    if (result->status != RESULT_GRADED) {
        json_object_set_new(json, "score", json_null());
    }
    return json;
}

void json_append(GString *out, const json_t *json) {
    char *text = json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    g_string_append(out, text);
    g_string_append_c(out, '\n');
    free(text);
}
