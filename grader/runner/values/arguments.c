/* Decodes a request's values straight into memory, where the function under test will find them.
 * Requests come from cgrade and are trusted. */
#include "runner/values/arguments.h"

#include "runner/image.h"
#include "runner/job.h"
#include "runner/scratch.h"
#include "runner/unwritten.h"
#include "runner/values/blocks.h"
#include "runner/values/given_nodes.h"

typedef struct {
    Cursor cursor;
    ArgumentBlock origin; /* the call, parameter and row that new blocks belong to */
    const LiveSiblings *calls;
    GivenNodes nodes;
    GivenParams given;
} ArgumentBuilder;

static char *new_argument_block(const ArgumentBuilder *builder, size_t count, size_t element_size) {
    return argument_block_new(&builder->origin, count, element_size);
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

static void build_nodes(ArgumentBuilder *builder);

/* Whether the block may be larger than the value that it starts with. */
static bool has_spare_room(const Type *type) {
    return type->length.is_given && !type->length.has_sentinel &&
           (type_form(type) == FORM_STRING || type->filled.is_given);
}

static bool needs_lengths(const LiveSiblings *siblings, size_t index) {
    bool needs = siblings->record == NULL && siblings->function->params[index].mode == PARAM_OUT;
    for (const Type *type = sibling_type(siblings, index); type != NULL; type = type->element) {
        needs |= has_spare_room(type) || (type->kind == TYPE_ARRAY && type->size == 0);
    }
    return needs;
}

/* A field that is not given is zero. A global variable that is not given is left alone. */
static void build_sibling(ArgumentBuilder *builder, const LiveSiblings *siblings, size_t index) {
    const Type *type = sibling_type(siblings, index);
    char *address = sibling_address(siblings, index);
    bool is_param = siblings->record == NULL;
    bool is_global = is_param && siblings->function->params[index].is_global;
    if ((is_global || !is_param) && peek_head(builder->cursor).kind == VALUE_UNSET) {
        take_head(&builder->cursor);
        memset(address, 0,
               !is_param && siblings->record->fields[index].union_number == 0 ? type->size : 0);
        return;
    }
    if (is_param) {
        builder->origin.param = index;
        builder->origin.row = -1;
        builder->given.globals |= (uint32_t)is_global << index;
    }
    build_value(builder, type, address, siblings);
    if (is_param && builder->nodes.count > 0) {
        build_nodes(builder);
    }
}

/* Builds a struct's fields or a call's arguments. The room for an array may depend on a sibling
 * that comes after it. So the values may be read three times: for numbers, for others, and for
 * those. */
static void build_siblings(ArgumentBuilder *builder, const LiveSiblings *siblings, size_t count) {
    Cursor start = builder->cursor;
    int passes = 1;
    for (size_t i = 0; i < count && passes == 1; i++) {
        passes = needs_lengths(siblings, i) ? 3 : 1;
    }
    for (int pass = 0; pass < passes; pass++) {
        builder->cursor = start;
        for (size_t i = 0; i < count; i++) {
            if (passes == 1 || pass == (type_is_number(type_dereferenced(sibling_type(siblings, i)))
                                            ? 0
                                            : 1 + needs_lengths(siblings, i))) {
                build_sibling(builder, siblings, i);
            } else {
                skip_value(&builder->cursor);
            }
        }
    }
}

static void build_elements(ArgumentBuilder *builder, const Type *element, char *address,
                           size_t count, const LiveSiblings *scope) {
    if (type_is_integral(element)) {
        /* Locals, since the compiler must assume that a store could change anything else. */
        Cursor cursor = builder->cursor;
        size_t size = element->size;
        for (size_t i = 0; i < count; i++) {
            store_integer(size, address + i * size, take_head(&cursor).number);
        }
        builder->cursor = cursor;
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
    return room > count ? room : count + type->length.has_sentinel;
}

/* The size of the value that starts at `cursor`, which a flexible array member adds to. */
static size_t size_of_given(const Type *type, Cursor cursor, const LiveSiblings *scope) {
    const Field *flexible = flexible_member(type);
    if (flexible == NULL) {
        return size_in(type, scope);
    }
    LiveSiblings numbers = {.record = type,
                            .fields = memset(scratch_alloc(type->size), 0, type->size)};
    take_head(&cursor);
    for (const Field *field = type->fields; field < flexible; field++, skip_value(&cursor)) {
        if (peek_head(cursor).kind == VALUE_INT) {
            store_integer(field->type->size, numbers.fields + field->offset,
                          peek_head(cursor).number);
        }
    }
    Head last = take_head(&cursor);
    size_t size = flexible->offset +
                  room_for(flexible->type, last.number + (last.kind == VALUE_STRING), &numbers) *
                      flexible->type->element->size;
    return size > type->size ? size : type->size;
}

/* Whether the runner allocates the rows of an `out` parameter. It can do so only if their length is
 * known before the call; otherwise the function allocates them. */
static bool is_provided(const Type *type, const LiveSiblings *scope) {
    const Extent *length = &type->length;
    for (size_t i = 0; i < length->factor_count + length->term_count; i++) {
        Term term = length->term_count > 0 ? length->terms[i]
                                           : (Term){TERM_SIBLING, length->factors[i], NO_FIELD, 0};
        bool is_operand = term.kind == TERM_SIBLING || term.kind == TERM_STRLEN;
        if (is_operand && (term.sibling == EXTENT_RESULT ||
                           scope->function->params[term.sibling].mode == PARAM_OUT)) {
            return false;
        }
    }
    return type->kind == TYPE_POINTER && length->is_given && !length->has_sentinel;
}

static char *build_output(ArgumentBuilder *builder, const Type *type, const LiveSiblings *scope) {
    size_t count = type->length.is_given ? (size_t)extent_value(&type->length, scope) : 1;
    char *block = new_argument_block(builder, count, size_in(type->element, scope));
    memset(block, type->is_zeroed ? 0 : GARBAGE, count * size_in(type->element, scope));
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
    address[size] = '\0';
}

static void build_array(ArgumentBuilder *builder, const Type *type, char *address, size_t count,
                        const LiveSiblings *scope) {
    size_t room = type->length.is_given ? room_for(type, count, scope) : count;
    size_t stride = count == 1 && type->element->kind == TYPE_STRUCT
                        ? size_of_given(type->element, builder->cursor, scope)
                        : size_in(type->element, scope);
    if (type->kind == TYPE_POINTER) {
        address = *(char **)address = new_argument_block(builder, room, stride);
    }
    const Extent *end = type->length.has_sentinel ? &type->length : &type->filled;
    if (end->has_sentinel && count < room) {
        Field place = sentinel_place(type, end);
        memset(address + count * stride, 0, stride);
        store_integer(place.type->size, address + count * stride + place.offset,
                      (uint64_t)end->constant);
    }
    build_elements(builder, type->element, address, count, scope);
}

/* A check's parameters have no shapes, so any pointer may be sent any number of elements. */
static void build_list(ArgumentBuilder *builder, const Type *type, char *address, size_t count,
                       const LiveSiblings *scope) {
    if (type->kind == TYPE_STRUCT) {
        build_siblings(builder, &(LiveSiblings){.record = type, .fields = address}, count);
    } else if (type_is_plain_array(type)) {
        build_elements(builder, type->element, address, count, scope);
    } else {
        build_array(builder, type, address, count, scope);
    }
}

/* `address` is where it lies in place, or NULL to give it a block of its own. */
static void place_node(ArgumentBuilder *builder, GivenNode *node, const Type *record,
                       char *address) {
    node->type = record;
    node->param = builder->origin.param;
    node->address = address != NULL
                        ? address
                        : new_argument_block(builder, 1, size_of_given(record, node->body, NULL));
    given_nodes_queue(&builder->nodes, node);
}

/* A node that several parameters lead to belongs to one that may change it. */
static void build_mention(ArgumentBuilder *builder, const Type *type, char *address, Head head) {
    GivenNode *node = &builder->nodes.items[head.number];
    const Param *params = builder->origin.function->params;
    size_t param = builder->origin.param;
    if (node->address == NULL && (head.kind == VALUE_NODE || !node->is_in_place)) {
        place_node(builder, node, head.kind == VALUE_NODE ? type : type->element,
                   head.kind == VALUE_NODE ? address : NULL);
    } else if (node->address != NULL && params[node->param].mode == PARAM_IN &&
               params[param].mode != PARAM_IN) {
        argument_blocks_move(builder->origin.call, node->param, param);
        node->param = param;
    }
    given_nodes_mention(&builder->nodes, node, type, address);
}

static void build_nodes(ArgumentBuilder *builder) {
    Cursor after = builder->cursor;
    builder->origin.row = 0;
    for (const GivenNode *node = NULL; (node = given_nodes_next(&builder->nodes)) != NULL;) {
        builder->cursor = node->body;
        build_list(builder, node->type, node->address, take_head(&builder->cursor).number, NULL);
    }
    builder->cursor = after;
}

static void build_named(ArgumentBuilder *builder, const Type *type, char *address, Named named) {
    const LiveSiblings *owner = &builder->calls[named.call];
    char *source =
        named.part == PART_RESULT ? owner->result : owner->args[named.part - PART_PARAMS];
    bool is_result =
        named.part == PART_RESULT && (owner->function->release != RELEASE_NONE ||
                                      type_form(owner->function->result) != FORM_HANDLE);
    builder->given.named |= 1U << builder->origin.param;
    builder->given.results |= (uint32_t)is_result << builder->origin.param;
    if (named.passing == PASS_ADDRESS) {
        *(char **)address = source;
    } else {
        memcpy(address, named.passing == PASS_TARGET ? *(char **)source : source, type->size);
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
        if (type->kind == TYPE_CALLBACK) {
            *(void **)address = image_callback((Bytes){builder->cursor.at, head.number});
            builder->cursor.at += head.number;
        } else {
            build_string(builder, type, address, head.number, scope);
        }
        break;
    case VALUE_LINK:
    case VALUE_NODE:
        build_mention(builder, type, address, head);
        break;
    case VALUE_LIST:
        build_list(builder, type, address, head.number, scope);
        break;
    case VALUE_NAMED:
        build_named(builder, type, address, named_unpack((int64_t)head.number));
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
    case VALUE_GRAPH:
        *(void **)address = NULL;
        break;
    }
}

GivenParams arguments_build(Cursor *cursor, const LiveSiblings *calls, size_t number) {
    const LiveSiblings *call = &calls[number];
    /* Field by field: zeroing a struct of this size costs as much as a small call. */
    ArgumentBuilder builder;
    builder.cursor = *cursor;
    builder.origin = (ArgumentBlock){.function = call->function, .call = number};
    builder.calls = calls;
    builder.nodes = (GivenNodes){0};
    builder.given = (GivenParams){0};
    Head head = take_head(&builder.cursor);
    bool has_nodes = head.kind == VALUE_GRAPH;
    if (has_nodes) {
        *cursor = given_nodes_read(&builder.nodes, builder.cursor, head.number);
        head = take_head(&builder.cursor);
    }
    build_siblings(&builder, call, head.number);
    *cursor = has_nodes ? *cursor : builder.cursor;
    /* What is left is a node whose place can be reached only through the node itself. */
    for (size_t i = 0; i < builder.nodes.count; i++) {
        GivenNode *node = &builder.nodes.items[i];
        if (node->address == NULL && node->type != NULL) {
            place_node(&builder, node, node->type, NULL);
            build_nodes(&builder);
        }
    }
    given_nodes_link(&builder.nodes);
    arguments_watch(call, number, builder.given.named);
    return builder.given;
}
