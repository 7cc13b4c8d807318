/* Decodes a request's values straight into memory, where the function under test will find them.
 * Requests come from cgrade and are trusted. Every block that is allocated for an argument is
 * recorded with its call and parameter, so that the runner can later tell whether a read-only
 * argument was changed or freed, and whether a result points into one. */
#include "runner/arguments.h"

#include "runner/fault.h"
#include "runner/job.h"
#include "runner/scratch.h"
#include "runner/unwritten.h"

#include <stdlib.h>

static ArgumentBlock *argument_blocks; /* of this case, newest first */

/* A block of an earlier call's result, as it was before the latest call took it as const. */
typedef struct Snapshot Snapshot;
struct Snapshot {
    Snapshot *next;
    size_t param;
    const char *address;
    Bytes before;
};

static Snapshot *snapshots;

typedef struct {
    Cursor cursor;
    ArgumentBlock origin; /* the call, parameter and row that new blocks belong to */
    void *const *results;
    uint32_t named; /* a bit for each parameter that is given an earlier result */
} ArgumentBuilder;

static char *new_argument_block(const ArgumentBuilder *builder, size_t count, size_t element_size) {
    ArgumentBlock *argument = scratch_alloc(sizeof *argument);
    *argument = builder->origin;
    argument->element_size = element_size;
    if (__builtin_mul_overflow(count, element_size, &argument->size) ||
        (argument->address = malloc(argument->size > 0 ? argument->size : 1)) == NULL) {
        fault_raise(FAULT_MEMORY);
    }
    argument->next = argument_blocks;
    argument_blocks = argument;
    heap_add((Block){.address = argument->address, .size = argument->size, .argument = argument});
    return argument->address;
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

static void build_value(ArgumentBuilder *builder, const Type *type, char *address,
                        const LiveSiblings *scope);

/* Whether the block may be larger than the value that it starts with. */
static bool has_spare_room(const Type *type) {
    return type->length.is_given && (type_form(type) == FORM_STRING || type->filled.is_given);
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

/* Builds a struct's fields or a call's arguments. The room for an array may depend on a number that
 * comes after it. In that case the values are read twice: first the numbers, then the rest. */
static void build_siblings(ArgumentBuilder *builder, const LiveSiblings *siblings, size_t count) {
    Cursor start = builder->cursor;
    int passes = needs_lengths(siblings, count) ? 2 : 1;
    for (int pass = 0; pass < passes; pass++) {
        builder->cursor = start;
        for (size_t i = 0; i < count; i++) {
            const Type *type = sibling_type(siblings, i);
            if (passes == 2 && type_is_number(type_dereferenced(type)) != (pass == 0)) {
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

static void build_elements(ArgumentBuilder *builder, const Type *element, char *address,
                           size_t count, const LiveSiblings *scope) {
    if (type_is_integral(element)) {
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

/* Whether the runner allocates the rows of an `out` parameter. It can do so only if their length is
 * known before the call; otherwise the function allocates them. */
static bool is_provided(const Type *type, const LiveSiblings *scope) {
    for (size_t i = 0; i < type->length.factor_count; i++) {
        int factor = type->length.factors[i];
        if (factor == EXTENT_RESULT || scope->function->params[factor].mode == PARAM_OUT) {
            return false;
        }
    }
    return type->kind == TYPE_POINTER && type->length.is_given;
}

static char *build_output(ArgumentBuilder *builder, const Type *type, const LiveSiblings *scope) {
    size_t count = type->length.is_given ? (size_t)extent_value(&type->length, scope) : 1;
    char *block = new_argument_block(builder, count, size_in(type->element, scope));
    memset(block, GARBAGE, count * size_in(type->element, scope));
    if (job.settings->fills.has_outputs && is_varied_output(type)) {
        unwritten_fill(
            (Unwritten){UNWRITTEN_OUTPUT, (uint32_t)(builder->origin.function->index * MAX_PARAMS +
                                                     builder->origin.param)},
            block, type->element->size,
            type_is_integral(type->element) ? MEMORY_SIGNED : MEMORY_REAL);
    }
    for (size_t i = 0; i < count && is_provided(type->element, scope); i++) {
        builder->origin.row = (ptrdiff_t)i;
        ((char **)block)[i] = build_output(builder, type->element, scope);
    }
    return block;
}

static void build_string(ArgumentBuilder *builder, const Type *type, char *address, size_t size,
                         const LiveSiblings *scope) {
    if (type->kind == TYPE_POINTER) {
        address = *(char **)address = new_argument_block(builder, room_for(type, size + 1, scope),
                                                         size_in(type->element, scope));
    } else {
        memset(address, 0, type->size);
    }
    memcpy(address, builder->cursor.at, size);
    builder->cursor.at += size;
    if (type->kind == TYPE_POINTER) {
        address[size] = '\0';
    }
}

static void build_array(ArgumentBuilder *builder, const Type *type, char *address, size_t count,
                        const LiveSiblings *scope) {
    if (type->kind == TYPE_POINTER) {
        size_t ends = extent_is_any(&type->length);
        address = *(char **)address = new_argument_block(
            builder, room_for(type, count, scope) + ends, size_in(type->element, scope));
        memset(address + count * type->element->size, 0, ends * sizeof(char *));
    }
    build_elements(builder, type->element, address, count, scope);
}

/* A check's parameters have no shapes, so any pointer may be sent any number of elements. */
static void build_list(ArgumentBuilder *builder, const Type *type, char *address, size_t count,
                       const LiveSiblings *scope) {
    switch (type_form(type)) {
    case FORM_STRUCT:
        build_siblings(builder, &(LiveSiblings){.record = type, .fields = address}, count);
        break;
    case FORM_STRING:
    case FORM_ARRAY:
    case FORM_POINTER:
    case FORM_LINKED:
        build_array(builder, type, address, count, scope);
        break;
    case FORM_NONE:
    case FORM_INTEGER:
    case FORM_REAL:
    case FORM_HANDLE:
        break;
    }
}

static void build_value(ArgumentBuilder *builder, const Type *type, char *address,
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
        builder->named |=
            (uint32_t)(scope->record == NULL && address == scope->args[builder->origin.param])
            << builder->origin.param;
        memcpy(address, builder->results[head.number], type->size);
        break;
    case VALUE_UNSET:
        *(char **)address = build_output(builder, type, scope);
        break;
    case VALUE_HANDLE: /* A check can only ask whether a handle is NULL, so any address will do. */
        *(void **)address = address;
        break;
    case VALUE_NULL:
    case VALUE_ALIAS:
    case VALUE_REFERENCE:
        *(void **)address = NULL;
        break;
    }
}

static Snapshot **add_snapshot(Snapshot **end, const void *address, size_t param, uint64_t walk) {
    size_t size = heap_visit(address, walk);
    if (size == 0 || heap_is_vast(size)) {
        return end;
    }
    *end = scratch_alloc(sizeof **end);
    **end = (Snapshot){NULL, param, address, {memcpy(scratch_alloc(size), address, size), size}};
    return &(*end)->next;
}

/* Adds the block at `root` to the list that ends at `end`, and if `is_deep` all that it leads to.
 */
static Snapshot **add_snapshots(Snapshot **end, const void *root, size_t param, bool is_deep,
                                uint64_t walk) {
    Snapshot **next = end;
    end = add_snapshot(end, root, param, walk);
    for (; is_deep && *next != NULL; next = &(*next)->next) {
        void *const *words = (void *const *)(*next)->before.data;
        for (size_t i = 0; i < (*next)->before.size / sizeof *words; i++) {
            end = add_snapshot(end, words[i], param, walk);
        }
    }
    return end;
}

static bool takes_as_const(const Param *param) {
    const Type *type = param->type;
    return param->mode == PARAM_IN &&
           (type->is_const_handle || (type->kind == TYPE_POINTER && type->element->is_const));
}

/* What the call can also reach through a parameter that is not const may change. So may what a
 * handle leads to, such as a cache: only its own block is const. */
static void take_snapshots(const LiveSiblings *call, uint32_t named) {
    static uint64_t walk;
    const Function *function = call->function;
    uint32_t watched = 0;
    for (size_t i = 0; i < function->param_count; i++) {
        watched |= (named >> i & takes_as_const(&function->params[i])) << i;
    }
    walk++;
    for (uint32_t is_const = 0; is_const < 2 && watched != 0; is_const++) {
        Snapshot **end = &snapshots;
        snapshots = NULL;
        for (size_t i = 0; i < function->param_count; i++) {
            TypeKind kind = function->params[i].type->kind;
            if ((watched >> i & 1) == is_const && (kind == TYPE_POINTER || kind == TYPE_HANDLE)) {
                end = add_snapshots(end, *(void **)call->args[i], i,
                                    !is_const || kind == TYPE_POINTER, walk);
            }
        }
    }
}

void arguments_build(Cursor *cursor, const LiveSiblings *call, size_t number,
                     void *const *results) {
    const Function *function = call->function;
    ArgumentBuilder builder = {*cursor, {.function = function, .call = number}, results, 0};
    build_siblings(&builder, call, take_head(&builder.cursor).number);
    *cursor = builder.cursor;
    snapshots = NULL;
    if (builder.named != 0 && function->role == ROLE_GRADED) {
        take_snapshots(call, builder.named);
    }
    for (ArgumentBlock *argument = argument_blocks; argument != NULL && argument->call == number;
         argument = argument->next) {
        if (function->role == ROLE_GRADED && function->params[argument->param].mode == PARAM_IN) {
            argument->original =
                memcpy(scratch_alloc(argument->size), argument->address, argument->size);
        }
    }
}

bool argument_changed(size_t call, size_t param) {
    for (const Snapshot *taken = snapshots; taken != NULL; taken = taken->next) {
        if (taken->param == param &&
            (heap_block_size(taken->address) != taken->before.size ||
             memcmp(taken->address, taken->before.data, taken->before.size) != 0)) {
            return true;
        }
    }
    for (const ArgumentBlock *argument = argument_blocks;
         argument != NULL && argument->call == call; argument = argument->next) {
        if (argument->param == param && argument->original != NULL &&
            (argument->address == NULL ||
             memcmp(argument->address, argument->original, argument->size) != 0)) {
            return true;
        }
    }
    return false;
}

const ArgumentBlock *argument_holding(size_t call, const void *address) {
    for (const ArgumentBlock *argument = argument_blocks;
         argument != NULL && argument->call == call; argument = argument->next) {
        bool is_own_block = argument->row == -1 && argument->address != NULL;
        if (is_own_block && (uintptr_t)address - (uintptr_t)argument->address <= argument->size &&
            argument_mode(argument) != PARAM_TAKEN) {
            return argument;
        }
    }
    return NULL;
}

const ArgumentBlock *argument_freed(void) {
    for (const ArgumentBlock *argument = argument_blocks; argument != NULL;
         argument = argument->next) {
        if (argument->original != NULL && argument->address == NULL) {
            return argument;
        }
    }
    return NULL;
}

void arguments_free(void) {
    for (; argument_blocks != NULL; argument_blocks = argument_blocks->next) {
        if (argument_blocks->address != NULL) {
            heap_free(argument_blocks->address, 0);
        }
    }
}
