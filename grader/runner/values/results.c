/* Encodes values from memory that student code has written. Before a pointer is followed, it is
 * checked against the garbage pattern, the stack frames that have returned, and what
 * AddressSanitizer knows to be unreadable. A bad one ends the case with a fault that says which it
 * was. The address range (Span) of each array that the caller owns is recorded, to catch two rows
 * or two results that share memory. */
#include "runner/values/results.h"

#include "runner/fault.h"
#include "runner/heap.h"
#include "runner/image.h"
#include "runner/message.h"
#include "runner/sanitizers.h"
#include "runner/scratch.h"
#include "runner/values/found_nodes.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Span Span;
struct Span {
    Span *next;
    uintptr_t start, end;
    ptrdiff_t owner;
};

static Span *owned_spans;

typedef struct {
    ptrdiff_t owner;
    FoundNodes *nodes;
    const Type *whole;   /* of the part that is being read; NULL for arguments */
    Cursor unread;       /* of the value that is being read; it has no place if all is read */
    uint64_t owned_walk; /* under the shape `owned`, a number for heap_visit(); else 0 */
} ResultReader;

/* Steps into the list of what is unread in each item. */
static Cursor first_unread(Cursor unread) {
    return unread.at != NULL && take_head(&unread).kind == VALUE_LIST ? unread : (Cursor){0};
}

static Cursor next_unread(Cursor unread) {
    if (unread.at != NULL) {
        skip_value(&unread);
    }
    return unread;
}

static const WayStep *way_here; /* to what is being read */

static _Noreturn void refuse_result(BadResult problem) {
    way_spell(way_here, job.state->fault.detail, sizeof job.state->fault.detail);
    fault_bad_result(problem);
}

static bool result_is_readable(const void *address, size_t size) {
    return __asan_region_is_poisoned == NULL ||
           __asan_region_is_poisoned((void *)address, size) == NULL;
}

static bool is_garbage(const void *address, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (((const unsigned char *)address)[i] != GARBAGE) {
            return false;
        }
    }
    return true;
}

/* Refuses a pointer that was never set, or that points into the stack below the runner's own frame,
 * where the local variables of the student's functions were. */
static void require_alive(const void *pointer) {
    enum { RETURNED_FRAMES_SIZE = 1 << 20 };
    if (is_garbage(&pointer, sizeof pointer)) {
        refuse_result(BAD_UNSET);
    }
    if (job.stack_top - (uintptr_t)pointer < RETURNED_FRAMES_SIZE) {
        refuse_result(BAD_LOCAL);
    }
}

static void require_readable(const char *address, size_t size) {
    if (!result_is_readable(address, size)) {
        heap_locate(__asan_region_is_poisoned((void *)address, size));
        job.state->fault.size = size;
        refuse_result(BAD_POINTER);
    }
}

static void put_text(const char *text, size_t room) {
    size_t size = 0;
    for (;; size++) {
        if (size == 0 && room > 0) {
            require_readable(text, 1);
        }
        if (size == room || !result_is_readable(text + size, 1)) {
            refuse_result(BAD_UNTERMINATED);
        }
        if (text[size] == '\0') {
            break;
        }
    }
    memcpy(put_string(size), text, size);
}

static void put_value(const ResultReader *reader, const Type *type, const char *address,
                      const LiveSiblings *scope);

static size_t count_to_sentinel(const Type *type, const Extent *end, const char *first,
                                size_t room) {
    Field place = sentinel_place(type, end);
    for (size_t count = 0; count < room; count++) {
        const char *address = first + count * type->element->size + place.offset;
        if (count > 0 && !result_is_readable(address, place.type->size)) {
            refuse_result(BAD_NO_SENTINEL);
        }
        require_readable(address, place.type->size);
        if (load_integer(place.type, address) == end->constant) {
            return count;
        }
    }
    return room;
}

static size_t count_of(const Type *type, const Extent *extent, const char *first, size_t room,
                       const LiveSiblings *scope) {
    return extent->has_sentinel ? count_to_sentinel(type, extent, first, room)
           : extent->is_given   ? (size_t)extent_value(extent, scope)
                                : room;
}

static void put_integers(const Type *array, const char *first, size_t count) {
    put_head(VALUE_LIST, count);
    for (size_t i = 0; i < count; i++) {
        put_head(VALUE_INT,
                 (uint64_t)load_integer(array->element, first + i * array->element->size));
    }
}

static void put_elements(const ResultReader *reader, const Type *type, const char *first,
                         const LiveSiblings *scope) {
    size_t room = count_of(type, &type->length, first, SIZE_MAX, scope);
    if (type_form(type) == FORM_STRING) {
        put_text(first, room);
        return;
    }
    size_t count = count_of(type, &type->filled, first, room == SIZE_MAX ? 1 : room, scope);
    if (count > room || count > REPLY_ROOM / 16) {
        refuse_result(BAD_LENGTH);
    }
    size_t stride = size_in(type->element, scope);
    size_t size = count * stride;
    if (type->kind == TYPE_ARRAY && type->size == 0 && scope->record != NULL) {
        require_readable(scope->fields, (size_t)(first - scope->fields) + size);
    } else if (type->kind == TYPE_POINTER) {
        require_readable(first, size);
        if (reader->owner >= 0 && type->length.is_given && !type->element->is_const && size > 0) {
            Span *span = scratch_alloc(sizeof *span);
            *span = (Span){owned_spans, (uintptr_t)first, (uintptr_t)first + size, reader->owner};
            owned_spans = span;
        }
    }
    if (type_is_integral(type->element)) {
        put_integers(type, first, count);
        return;
    }
    put_head(VALUE_LIST, count);
    WayStep step = {way_here, .is_through_pointer = type_form(type) == FORM_POINTER};
    for (way_here = &step; step.index < count; step.index++) {
        const char *address = first + step.index * stride;
        if (type_is_plain_array(type->element) && type_is_integral(type->element->element)) {
            put_integers(type->element, address, (size_t)type->element->length.constant);
        } else {
            put_value(reader, type->element, address, scope);
        }
    }
    way_here = step.outer;
}

static void put_fields(const ResultReader *reader, const Type *type, const char *address) {
    LiveSiblings fields = {.record = type, .fields = (char *)address};
    put_head(VALUE_LIST, type->field_count);
    ResultReader inner = *reader;
    inner.unread = first_unread(reader->unread);
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        const Condition *when = &field->type->when;
        const Field *tag = &type->fields[when->tag];
        if (field->type->is_ignored ||
            (inner.unread.at != NULL && peek_head(inner.unread).kind == VALUE_UNSET) ||
            (when->count > 0 &&
             !condition_holds(when, load_integer(tag->type, address + tag->offset)))) {
            put_head(VALUE_UNSET, 0);
        } else {
            WayStep step = {way_here, .field = field->name};
            way_here = &step;
            put_value(&inner, field->type, address + field->offset, &fields);
            way_here = step.outer;
        }
        inner.unread = next_unread(inner.unread);
    }
}

static void put_node(const ResultReader *reader, ValueKind kind, const Type *record,
                     const char *address) {
    require_readable(address, record->size);
    size_t known = reader->nodes->count;
    put_head(kind, found_nodes_number(reader->nodes, record, address));
    if (reader->nodes->count > known) {
        WayStep step = {way_here, .is_through_pointer = true};
        reader->nodes->items[known].way = way_keep(kind == VALUE_LINK ? &step : way_here);
    }
    if (reader->nodes->count > MAX_NODES) {
        fault_bad_result(BAD_ENDLESS);
    }
}

static void put_callback(const Type *type, const void *code) {
    for (size_t i = 0; code != NULL && i < type->enumerator_count; i++) {
        Bytes name = bytes_of(type->enumerators[i].name);
        if (image_callback(name) == code) {
            memcpy(put_string(name.size), name.data, name.size);
            return;
        }
    }
    put_head(code != NULL ? VALUE_HANDLE : VALUE_NULL, 0);
}

static void put_float(const Type *type, const void *address) {
    union {
        double real;
        uint64_t bits;
    } number = {type->size == sizeof(float) ? *(const float *)address : *(const double *)address};
    put_head(VALUE_FLOAT, number.bits);
}

/* Whether the caller could give it to free(). The blocks that hold an `out` parameter pass too. */
static void require_own_block(const char *pointer, uint64_t walk) {
    if (__sanitizer_get_ownership == NULL) {
        return;
    }
    const ArgumentBlock *argument = heap_argument(pointer);
    size_t size = heap_block_size(pointer);
    require_readable(pointer, size > 0 || __sanitizer_get_ownership(pointer) ? 0 : 1);
    if ((size == 0 && !__sanitizer_get_ownership(pointer)) ||
        (argument != NULL && argument_mode(argument) == PARAM_IN) ||
        (walk != 0 && heap_visit(pointer, walk) != size)) {
        refuse_result(BAD_NOT_OWNED);
    }
}

static bool has_no_elements(const Type *type, const LiveSiblings *scope) {
    const Extent *count = type->filled.is_given ? &type->filled : &type->length;
    return type_is_array(type) && !count->has_sentinel && extent_value(count, scope) == 0;
}

static void put_pointee(const ResultReader *reader, const Type *type, const char *pointer,
                        const LiveSiblings *scope) {
    if (pointer == NULL) {
        bool is_inner = reader->whole != NULL && type != reader->whole;
        put_head(VALUE_NULL, is_inner && has_no_elements(type, scope) ? NULL_FOR_EMPTY : 0);
        return;
    }
    require_alive(pointer);
    if (reader->owned_walk != 0 && !type->element->is_const) {
        require_own_block(pointer, type->has_nodes ? 0 : reader->owned_walk);
    }
    if (type_form(type) == FORM_LINKED) {
        put_node(reader, VALUE_LINK, type->element, pointer);
    } else {
        put_elements(reader, type, pointer, scope);
    }
}

static void put_value(const ResultReader *reader, const Type *type, const char *address,
                      const LiveSiblings *scope) {
    switch (type_form(type)) {
    case FORM_INTEGER:
        put_head(VALUE_INT, (uint64_t)load_integer(type, address));
        break;
    case FORM_REAL:
        put_float(type, address);
        break;
    case FORM_STRING:
    case FORM_ARRAY:
    case FORM_POINTER:
    case FORM_LINKED:
        if (type->kind == TYPE_POINTER) {
            put_pointee(reader, type, *(const char *const *)address, scope);
        } else {
            put_elements(reader, type, address, scope);
        }
        break;
    case FORM_STRUCT:
        if (type->is_node) {
            put_node(reader, VALUE_NODE, type, address);
        } else {
            put_fields(reader, type, address);
        }
        break;
    case FORM_FUNCTION:
        put_callback(type, *(const void *const *)address);
        break;
    case FORM_HANDLE:
        put_head(*(const void *const *)address != NULL ? VALUE_HANDLE : VALUE_NULL, 0);
        break;
    case FORM_NONE:
        put_head(VALUE_UNSET, 0);
        break;
    }
}

static int by_start(const void *a, const void *b) {
    uintptr_t left = ((const Span *)a)->start;
    uintptr_t right = ((const Span *)b)->start;
    return (left > right) - (left < right);
}

static void require_separate_spans(void) {
    size_t count = 0;
    Span *sorted = scratch_alloc(0);
    for (const Span *span = owned_spans; span != NULL; span = span->next) {
        sorted[count++] = *span;
    }
    qsort(sorted, count, sizeof *sorted, by_start);
    for (size_t i = 1; i < count; i++) {
        if (sorted[i].start < sorted[i - 1].end) {
            bool is_one_result = sorted[i].owner == sorted[i - 1].owner;
            fault_bad_result(is_one_result ? BAD_SHARED : BAD_REUSED);
        }
    }
}

static void put_nodes(ResultReader *reader) {
    reader->unread = (Cursor){0};
    for (size_t i = 0; i < reader->nodes->count; i++) {
        way_here = reader->nodes->items[i].way;
        put_fields(reader, reader->nodes->items[i].type, reader->nodes->items[i].address);
    }
    way_here = NULL;
}

void arguments_put(const LiveSiblings *call) {
    ResultReader reader = {-1, .nodes = &(FoundNodes){0}};
    put_head(VALUE_GRAPH, 0);
    put_head(VALUE_LIST, call->function->param_count);
    for (size_t i = 0; i < call->function->param_count; i++) {
        if (call->args[i] == NULL) {
            put_head(VALUE_UNSET, 0);
        } else {
            put_value(&reader, sibling_type(call, i), call->args[i], call);
        }
    }
    put_nodes(&reader);
}

void result_put(const LiveSiblings *call, size_t part, Cursor unread, ptrdiff_t owner) {
    const Param *param = part_param(call->function, part);
    const Type *type = param != NULL ? param->type : call->function->result;
    ResultReader reader = {owner, &(FoundNodes){0}, type, first_unread(unread),
                           type->is_owned ? heap_new_walk() : 0};
    for (size_t i = 0; i < part && reader.unread.at != NULL; i++) {
        reader.unread = next_unread(reader.unread);
    }
    if (type->has_nodes) {
        put_head(VALUE_GRAPH, 0);
    }
    put_value(&reader, type, param != NULL ? call->args[part - PART_PARAMS] : call->result, call);
    put_nodes(&reader);
    if (owner >= 0) {
        require_separate_spans();
    }
}

bool result_is_unwritten(const Type *type, const void *address, const LiveSiblings *siblings) {
    const char *block = *(const char *const *)address;
    size_t count = type->length.is_given ? (size_t)extent_value(&type->length, siblings) : 1;
    if (type->filled.is_given && !type->filled.has_sentinel &&
        extent_value(&type->filled, siblings) == 0) {
        return false;
    }
    bool holds_pointers = type->element->kind == TYPE_POINTER && count > 0;
    size_t size = count * size_in(type->element, siblings);
    return block != NULL && (type_form(type) == FORM_STRING || holds_pointers) &&
           result_is_readable(block, size) && is_garbage(block, size);
}

void results_release(ptrdiff_t owner) {
    for (Span **link = &owned_spans; *link != NULL;) {
        if (owner < 0 || (*link)->owner == owner) {
            *link = (*link)->next;
        } else {
            link = &(*link)->next;
        }
    }
}
