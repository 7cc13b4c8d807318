/* Works out lengths from the arrays that they describe: given `list: [4, 5]` with the shape "[n]",
 * n is 2. This takes three rounds over the siblings. The first solves what a single array shows.
 * The second solves products such as rows*cols, with what the first has found. The third makes
 * guesses where nothing shows a length for sure, such as 0 for a NULL pointer. Then every length is
 * checked against its array, whether it was written or worked out. */
#include "literal/lengths.h"

#include "base/text.h"
#include "value/shape.h"

#include <math.h>

typedef struct {
    Arena *arena;
    const Siblings *siblings;
    Value *values;
    bool may_guess; /* also take a length from NULL, from absent rows or from a string */
} Inference;

static void set_length(const Inference *inference, int index, int64_t number) {
    const Type *type = sibling_type(inference->siblings, index);
    if (type->kind != TYPE_POINTER && type_holds(type, number)) {
        inference->values[index] = value_int(number);
    } else if (type->kind == TYPE_POINTER && type_holds(type->element, number)) {
        Value *target = ARENA_NEW(inference->arena, Value, 1);
        *target = value_int(number);
        inference->values[index] = value_list(target, 1);
    }
}

static bool is_unset(const Inference *inference, int index) {
    return index != EXTENT_RESULT && inference->values[index].kind == VALUE_UNSET;
}

/* Sets the extent's unset factor so that it comes to `count`. If no whole number does that, the
 * nearest is taken, and check() reports the mismatch. */
static void solve(const Inference *inference, const Extent *extent, size_t count) {
    int64_t product = MAX((int64_t)count - extent->constant, 0);
    for (size_t i = 0; i < extent->factor_count; i++) {
        int factor = extent->factors[i];
        int other = extent->factors[extent->factor_count - 1 - i];
        int64_t known = 0;
        if (!is_unset(inference, factor)) {
            continue;
        }
        if (extent->factor_count == 1 || (product == 0 && inference->may_guess)) {
            set_length(inference, factor, product);
        } else if (other == factor) {
            set_length(inference, factor, llround(sqrt((double)product)));
        } else if (sibling_number(inference->siblings, other, &known) && known > 0) {
            set_length(inference, factor, product / known);
        }
    }
}

/* Whether `filled` says how many elements are given. For a parameter it speaks of afterwards. */
static bool is_partly_filled(const Siblings *siblings, const Type *type) {
    return type->filled.is_given && (siblings->record != NULL || type->kind == TYPE_ARRAY);
}

static void infer(const Inference *inference, const Type *type, const Value *value) {
    static const Value NOTHING = {.kind = VALUE_NULL};
    if (type->element == NULL) {
        return;
    }
    bool is_partial = is_partly_filled(inference->siblings, type);
    if (value->kind == VALUE_LIST) {
        solve(inference, is_partial ? &type->filled : &type->length, value->count);
        for (size_t i = 0; i < value->count; i++) {
            infer(inference, type->element, &value->items[i]);
        }
    }
    bool is_given =
        value->kind == VALUE_LIST || value->kind == VALUE_STRING || value->kind == VALUE_NULL;
    if (inference->may_guess && is_given) {
        size_t count = value->count + (value->kind == VALUE_STRING);
        solve(inference, &type->length, count);
        if (count == 0) {
            solve(inference, is_partial ? &type->filled : &type->length, 0);
            infer(inference, type->element, &NOTHING);
        }
    }
}

static bool fail_length(const Siblings *siblings, const char *name, const Value *value,
                        const Extent *extent, size_t length, const Node *where, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    const char *text = extent_text(arena, extent, siblings);
    if (!extent_is_constant(extent)) {
        text = arena_printf(arena, "%s, which is %zu", text, length);
    }
    if (value->kind == VALUE_STRING) {
        return node_fail(where, error,
                         "'%s' needs room for %zu characters with its NUL, but has %s", name,
                         value->count + 1, text);
    }
    return node_fail(where, error, "'%s' has %zu element%s where its shape says %s", name,
                     value->count, text_plural(value->count), text);
}

static bool check(const Siblings *siblings, const char *name, const Type *type, const Value *value,
                  const Node *where, GError **error) {
    if (type->element == NULL || (value->kind != VALUE_LIST && value->kind != VALUE_STRING)) {
        return true;
    }
    bool is_partial = is_partly_filled(siblings, type);
    size_t length = 0;
    if (is_partial && extent_length(&type->filled, siblings, &length) && value->count != length) {
        return fail_length(siblings, name, value, &type->filled, length, where, error);
    }
    if (extent_length(&type->length, siblings, &length) &&
        (type_form(type) == FORM_STRING ? value->count >= length
         : type->filled.is_given        ? value->count > length
                                        : value->count != length)) {
        return fail_length(siblings, name, value, &type->length, length, where, error);
    }
    for (size_t i = 0; value->kind == VALUE_LIST && i < value->count; i++) {
        if (!check(siblings, name, type->element, &value->items[i], where, error)) {
            return false;
        }
    }
    return true;
}

bool lengths_settle(Arena *arena, const Siblings *siblings, Value *values, const Node *where,
                    GError **error) {
    int count = (int)sibling_count(siblings);
    for (int round = 1; round <= 3; round++) {
        Inference inference = {arena, siblings, values, round == 3};
        for (int i = 0; i < count; i++) {
            infer(&inference, sibling_type(siblings, i), &values[i]);
        }
    }
    for (int i = 0; i < count; i++) {
        if (!check(siblings, sibling_name(siblings, i), sibling_type(siblings, i), &values[i],
                   where, error)) {
            return false;
        }
    }
    return true;
}
