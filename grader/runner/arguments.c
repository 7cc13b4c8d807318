/* Lays a call's arguments out in memory. */
#include "runner/runner.h"

#include <stdlib.h>

static Given *givens; /* of this case, newest first */

typedef struct {
    Cursor cursor;
    Given origin; /* whose blocks are being made */
} Builder;

static char *give_block(const Builder *builder, size_t count, size_t element_size) {
    Given *given = job_scratch(sizeof *given);
    *given = builder->origin;
    given->element_size = element_size;
    if (__builtin_mul_overflow(count, element_size, &given->size) ||
        (given->address = malloc(given->size > 0 ? given->size : 1)) == NULL) {
        fault_raise(FAULT_MEMORY, 0);
    }
    given->next = givens;
    givens = given;
    heap_add((Block){.address = given->address, .size = given->size, .given = given});
    return given->address;
}

static void store_integer(size_t size, void *address, uint64_t number) {
    switch (size) {
    case 1:
        *(uint8_t *)address = (uint8_t)number;
        break;
    case 2:
        *(uint16_t *)address = (uint16_t)number;
        break;
    case 4:
        *(uint32_t *)address = (uint32_t)number;
        break;
    default:
        *(uint64_t *)address = number;
    }
}

static void store_float(size_t size, void *address, uint64_t bits) {
    union {
        uint64_t bits;
        double real;
    } number = {bits};
    if (size == sizeof(float)) {
        *(float *)address = (float)number.real;
    } else {
        *(double *)address = number.real;
    }
}

static void build_value(Builder *builder, const Type *type, char *address,
                        const LiveSiblings *scope);

static bool is_length_like(const Type *type) {
    bool points_to_one = type->kind == TYPE_POINTER && !type->length.is_given && !type->is_string;
    return (points_to_one ? type->element : type)->kind <= TYPE_FLOAT;
}

static bool has_spare_room(const Type *type) {
    return type->length.is_given && (type->is_string || type->filled.is_given);
}

static bool needs_lengths(const LiveSiblings *siblings, size_t count) {
    bool needs = siblings->record != NULL;
    for (size_t i = 0; i < count && !needs; i++) {
        const Param *param = &siblings->function->params[i];
        needs = param->mode == PARAM_OUT;
        for (const Type *type = param->type; type != NULL; type = type->element) {
            needs |= has_spare_room(type);
        }
    }
    return needs;
}

/* Numbers go first where the room for an array may depend on one that comes after it. */
static void build_siblings(Builder *builder, const LiveSiblings *siblings, size_t count) {
    Cursor start = builder->cursor;
    int passes = needs_lengths(siblings, count) ? 2 : 1;
    for (int pass = 0; pass < passes; pass++) {
        builder->cursor = start;
        for (size_t i = 0; i < count; i++) {
            const Type *type = sibling_type(siblings, i);
            if (passes == 2 && is_length_like(type) != (pass == 0)) {
                skip_value(&builder->cursor);
                continue;
            }
            if (siblings->record == NULL) {
                builder->origin.param = i;
                builder->origin.row = -1;
            }
            build_value(builder, type, sibling_address(siblings, i), siblings);
        }
    }
}

static void build_elements(Builder *builder, const Type *element, char *address, size_t count,
                           const LiveSiblings *scope) {
    if (element->kind < TYPE_FLOAT) {
        for (size_t i = 0; i < count; i++) {
            store_integer(element->size, address + i * element->size,
                          take_head(&builder->cursor).number);
        }
        return;
    }
    bool are_rows = builder->origin.row == -1;
    for (size_t i = 0; i < count; i++) {
        builder->origin.row = are_rows ? (ptrdiff_t)i : builder->origin.row;
        build_value(builder, element, address + i * size_in(element, scope), scope);
    }
}

static size_t room_for(const Type *type, size_t count, const LiveSiblings *scope) {
    size_t room = has_spare_room(type) ? (size_t)extent_value(&type->length, scope) : 0;
    return room > count ? room : count;
}

/* The caller provides an inner array only if its length is known before the call. */
static bool is_provided(const Type *type, const LiveSiblings *scope) {
    for (size_t i = 0; i < type->length.factor_count; i++) {
        int factor = type->length.factors[i];
        if (factor == EXTENT_RESULT || scope->function->params[factor].mode == PARAM_OUT) {
            return false;
        }
    }
    return type->kind == TYPE_POINTER && type->length.is_given;
}

static char *build_output(Builder *builder, const Type *type, const LiveSiblings *scope) {
    size_t count = type->length.is_given ? (size_t)extent_value(&type->length, scope) : 1;
    char *block = give_block(builder, count, size_in(type->element, scope));
    memset(block, GARBAGE, count * size_in(type->element, scope));
    for (size_t i = 0; i < count && is_provided(type->element, scope); i++) {
        builder->origin.row = (ptrdiff_t)i;
        ((char **)block)[i] = build_output(builder, type->element, scope);
    }
    return block;
}

static void build_string(Builder *builder, const Type *type, char *address, size_t size,
                         const LiveSiblings *scope) {
    if (type->kind == TYPE_POINTER) {
        address = *(char **)address =
            give_block(builder, room_for(type, size + 1, scope), size_in(type->element, scope));
    } else {
        memset(address, 0, type->size);
    }
    memcpy(address, builder->cursor.at, size);
    builder->cursor.at += size;
    if (type->kind == TYPE_POINTER) {
        address[size] = '\0';
    }
}

static void build_list(Builder *builder, const Type *type, char *address, size_t count,
                       const LiveSiblings *scope) {
    if (type->kind == TYPE_STRUCT) {
        build_siblings(builder, &(LiveSiblings){.record = type, .fields = address}, count);
        return;
    }
    if (type->kind == TYPE_POINTER) {
        size_t ends = extent_is_any(&type->length);
        address = *(char **)address =
            give_block(builder, room_for(type, count, scope) + ends, size_in(type->element, scope));
        memset(address + count * type->element->size, 0, ends * sizeof(char *));
    }
    build_elements(builder, type->element, address, count, scope);
}

static void build_value(Builder *builder, const Type *type, char *address,
                        const LiveSiblings *scope) {
    Head head = take_head(&builder->cursor);
    switch (head.kind) {
    case VALUE_INT:
        store_integer(type->size, address, head.number);
        break;
    case VALUE_FLOAT:
        store_float(type->size, address, head.number);
        break;
    case VALUE_STRING:
        build_string(builder, type, address, head.number, scope);
        break;
    case VALUE_LIST:
        build_list(builder, type, address, head.number, scope);
        break;
    case VALUE_NAMED:
        memcpy(address, named_result(head.number), type->size);
        break;
    case VALUE_UNSET:
        *(char **)address = build_output(builder, type, scope);
        break;
    default: /* a check learns of a handle only whether it is NULL */
        *(void **)address = head.kind == VALUE_HANDLE ? address : NULL;
    }
}

void arguments_build(Cursor *cursor, const LiveSiblings *call, size_t number) {
    const Function *function = call->function;
    Builder builder = {*cursor, {.function = function, .call = number}};
    build_siblings(&builder, call, take_head(&builder.cursor).number);
    *cursor = builder.cursor;
    for (Given *given = givens; given != NULL && given->call == number; given = given->next) {
        if (function->role == ROLE_GRADED && function->params[given->param].mode == PARAM_IN) {
            given->original = memcpy(job_scratch(given->size), given->address, given->size);
        }
    }
}

bool argument_changed(size_t call, size_t param) {
    for (const Given *given = givens; given != NULL && given->call == call; given = given->next) {
        if (given->param == param && given->original != NULL &&
            (given->address == NULL || memcmp(given->address, given->original, given->size) != 0)) {
            return true;
        }
    }
    return false;
}

const Given *argument_holding(size_t call, const void *address) {
    for (const Given *given = givens; given != NULL && given->call == call; given = given->next) {
        bool is_own_block = given->row == -1 && given->address != NULL;
        if (is_own_block && (uintptr_t)address - (uintptr_t)given->address <= given->size &&
            given->function->params[given->param].mode != PARAM_TAKEN) {
            return given;
        }
    }
    return NULL;
}

const Given *argument_freed(void) {
    for (const Given *given = givens; given != NULL; given = given->next) {
        if (given->original != NULL && given->address == NULL) {
            return given;
        }
    }
    return NULL;
}

void arguments_free(void) {
    for (; givens != NULL; givens = givens->next) {
        if (givens->address != NULL) {
            heap_free(givens->address, 0);
        }
    }
}
