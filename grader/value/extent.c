#include "value/extent.h"

#include "value/formula.h"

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

/* Steps through a pointer to one value, if it is one. The value need not conform. */
static const Value *dereference(const Type **type, const Value *value) {
    bool is_followed = type_form(*type) == FORM_POINTER && value != NULL &&
                       value->kind == VALUE_LIST && value->count == 1;
    *type = is_followed || type_form(*type) == FORM_LINKED ? (*type)->element : *type;
    return is_followed ? value->items : value;
}

static bool read_operand(const Term *term, const void *siblings, int64_t *number) {
    const Type *type = sibling_type(siblings, term->sibling);
    const Value *value = dereference(&type, sibling_value(siblings, term->sibling));
    if (value != NULL && term->field != NO_FIELD && value->kind != VALUE_NULL) {
        bool has_fields = (value->kind == VALUE_LIST || value_is_node(value)) &&
                          type->kind == TYPE_STRUCT && value->count == type->field_count;
        value = has_fields ? &value->items[term->field] : NULL;
        type = has_fields ? type->fields[term->field].type : type;
    }
    if (value == NULL) {
        return false;
    }
    if (term->kind == TERM_STRLEN) {
        *number = (int64_t)value_bytes(value).size;
        return value->kind == VALUE_STRING || value->kind == VALUE_NULL;
    }
    *number = value->integer < 0 && !type->is_signed ? INT64_MAX : value->integer;
    return value->kind == VALUE_INT;
}

bool sibling_number(const Siblings *siblings, int index, int64_t *number) {
    return read_operand(&(Term){TERM_SIBLING, index, NO_FIELD, 0}, siblings, number);
}

bool extent_length(const Extent *extent, const Siblings *siblings, size_t *length) {
    int64_t total = 0;
    bool has_siblings = siblings->record != NULL || siblings->function != NULL;
    if (!extent->is_given || extent->has_sentinel ||
        (!has_siblings && !extent_is_constant(extent)) ||
        !formula_length(extent, read_operand, siblings, &total)) {
        return false;
    }
    *length = total == INT64_MAX ? SIZE_MAX : (size_t)total;
    return true;
}

size_t extent_siblings(const Extent *extent, int used[MAX_TERMS]) {
    size_t count = 0;
    for (; count < extent->factor_count; count++) {
        used[count] = extent->factors[count];
    }
    for (size_t i = 0; i < extent->term_count; i++) {
        if (extent->terms[i].kind == TERM_SIBLING || extent->terms[i].kind == TERM_STRLEN) {
            used[count++] = extent->terms[i].sibling;
        }
    }
    return count;
}

bool extent_ends_at(const Extent *extent, const Value *element) {
    if (extent->has_sentinel && extent->sentinel_field != NO_FIELD && value_has_data(element)) {
        element = &element->items[extent->sentinel_field];
    }
    return extent->has_sentinel &&
           (element->kind == VALUE_NULL ||
            (element->kind == VALUE_INT && element->integer == extent->constant));
}

bool field_counts(const Type *record, const Value *fields, size_t index) {
    const Condition *when = &record->fields[index].type->when;
    return when->count == 0 || (fields[when->tag].kind == VALUE_INT &&
                                condition_holds(when, fields[when->tag].integer));
}

const char *extent_text(Arena *arena, const Extent *extent, const Siblings *siblings) {
    if (extent->term_count > 0) {
        return extent->text;
    }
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
