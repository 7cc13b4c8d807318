#include "value/extent.h"

#include <inttypes.h>

size_t sibling_count(const Siblings *siblings) {
    return siblings->record != NULL ? siblings->record->field_count
                                    : siblings->function->param_count;
}

const char *sibling_name(const Siblings *siblings, int index) {
    if (index == EXTENT_RESULT) {
        return "returns";
    }
    return siblings->record != NULL ? siblings->record->fields[index].name
                                    : siblings->function->params[index].name;
}

const Type *sibling_type(const Siblings *siblings, int index) {
    if (index == EXTENT_RESULT) {
        return siblings->function->result;
    }
    return siblings->record != NULL ? siblings->record->fields[index].type
                                    : siblings->function->params[index].type;
}

static const Value *sibling_value(const Siblings *siblings, int index) {
    if (index == EXTENT_RESULT) {
        return siblings->result;
    }
    if (siblings->changed != NULL && siblings->changed[index].kind != VALUE_UNSET) {
        return &siblings->changed[index];
    }
    return siblings->values != NULL ? &siblings->values[index] : NULL;
}

bool sibling_number(const Siblings *siblings, int index, int64_t *number) {
    const Value *value = sibling_value(siblings, index);
    if (value == NULL) {
        return false;
    }
    const Type *type = sibling_type(siblings, index);
    if (type_form(type) == FORM_POINTER && value->kind == VALUE_LIST && value->count == 1) {
        type = type->element;
        value = value->items;
    }
    if (value->kind != VALUE_INT) {
        return false;
    }
    *number = value->integer < 0 && !type->is_signed ? INT64_MAX : value->integer;
    return true;
}

bool extent_length(const Extent *extent, const Siblings *siblings, size_t *length) {
    if (!extent->is_given || extent_is_any(extent)) {
        return false;
    }
    int64_t total = extent->factor_count > 0 ? 1 : 0;
    bool overflowed = false;
    for (size_t i = 0; i < extent->factor_count; i++) {
        int64_t factor = 0;
        if (!sibling_number(siblings, extent->factors[i], &factor)) {
            return false;
        }
        overflowed |= __builtin_mul_overflow(total, factor, &total);
    }
    overflowed |= __builtin_add_overflow(total, extent->constant, &total);
    *length = overflowed ? SIZE_MAX : (size_t)MAX(total, 0);
    return true;
}

const char *extent_text(Arena *arena, const Extent *extent, const Siblings *siblings) {
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0; i < extent->factor_count; i++) {
        g_string_append_printf(text, "%s%s", i > 0 ? "*" : "",
                               sibling_name(siblings, extent->factors[i]));
    }
    if (extent->factor_count == 0) {
        g_string_append_printf(text, "%" PRId64, extent->constant);
    } else if (extent->constant != 0) {
        g_string_append_printf(text, "%+" PRId64, extent->constant);
    }
    return arena_strdup(arena, text->str);
}
