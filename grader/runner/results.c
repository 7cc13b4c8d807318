/* Encodes values from memory that student code has written. Before a pointer is followed, it is
 * checked against the garbage pattern, the stack frames that have returned, and what
 * AddressSanitizer knows to be unreadable. A bad one ends the case with a fault that says which it
 * was. The address range (Span) of each array that the caller owns is recorded, to catch two rows
 * or two results that share memory. */
#include "runner/results.h"

#include "runner/fault.h"
#include "runner/heap.h"
#include "runner/message.h"
#include "runner/sanitizers.h"
#include "runner/scratch.h"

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
    size_t depth;
} ResultReader;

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
        fault_bad_result(BAD_UNSET);
    }
    if (job.stack_top - (uintptr_t)pointer < RETURNED_FRAMES_SIZE) {
        fault_bad_result(BAD_LOCAL);
    }
}

static void require_readable(const char *address, size_t size) {
    if (!result_is_readable(address, size)) {
        heap_locate(__asan_region_is_poisoned((void *)address, size));
        job.state->fault.size = size;
        fault_bad_result(BAD_POINTER);
    }
}

static void put_text(const char *text, size_t room) {
    size_t size = 0;
    for (;; size++) {
        if (size == 0 && room > 0) {
            require_readable(text, 1);
        }
        if (size == room || !result_is_readable(text + size, 1)) {
            fault_bad_result(BAD_UNTERMINATED);
        }
        if (text[size] == '\0') {
            break;
        }
    }
    memcpy(put_string(size), text, size);
}

static void put_value(ResultReader reader, const Type *type, const char *address,
                      const LiveSiblings *scope);

static void put_elements(ResultReader reader, const Type *type, const char *first,
                         const LiveSiblings *scope) {
    size_t room = type->length.is_given ? (size_t)extent_value(&type->length, scope) : SIZE_MAX;
    while (extent_is_any(&type->length) && ((char *const *)first)[room] != NULL) {
        room++;
    }
    if (type_form(type) == FORM_STRING) {
        put_text(first, room);
        return;
    }
    size_t count = room == SIZE_MAX ? 1 : room;
    count = type->filled.is_given ? (size_t)extent_value(&type->filled, scope) : count;
    if (count > room || count > REPLY_ROOM / 16) {
        fault_bad_result(BAD_LENGTH);
    }
    size_t stride = size_in(type->element, scope);
    size_t size = count * stride;
    if (type->kind == TYPE_POINTER) {
        require_readable(first, size);
        if (reader.owner >= 0 && type->length.is_given && !type->element->is_const && size > 0) {
            Span *span = scratch_alloc(sizeof *span);
            *span = (Span){owned_spans, (uintptr_t)first, (uintptr_t)first + size, reader.owner};
            owned_spans = span;
        }
    }
    put_head(VALUE_LIST, count);
    for (size_t i = 0; i < count; i++) {
        put_value(reader, type->element, first + i * stride, scope);
    }
}

static void put_fields(ResultReader reader, const Type *type, const char *address) {
    LiveSiblings fields = {.record = type, .fields = (char *)address};
    put_head(VALUE_LIST, type->field_count);
    for (size_t i = 0; i < type->field_count; i++) {
        put_value(reader, type->fields[i].type, address + type->fields[i].offset, &fields);
    }
}

static void put_float(const Type *type, const void *address) {
    union {
        double real;
        uint64_t bits;
    } number = {type->size == sizeof(float) ? *(const float *)address : *(const double *)address};
    put_head(VALUE_FLOAT, number.bits);
}

static void put_pointee(ResultReader reader, const Type *type, const char *pointer,
                        const LiveSiblings *scope) {
    if (pointer == NULL) {
        put_head(VALUE_NULL, 0);
        return;
    }
    require_alive(pointer);
    put_elements(reader, type, pointer, scope);
}

static void put_value(ResultReader reader, const Type *type, const char *address,
                      const LiveSiblings *scope) {
    if (++reader.depth > WIRE_DEPTH_MAX - 8) {
        fault_bad_result(BAD_ENDLESS);
    }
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
        put_fields(reader, type, address);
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

void result_put(const Type *type, const void *address, const LiveSiblings *siblings,
                ptrdiff_t owner) {
    put_value((ResultReader){owner, 0}, type, address, siblings);
    if (owner >= 0) {
        require_separate_spans();
    }
}

bool result_is_unwritten(const Type *type, const void *address, const LiveSiblings *siblings) {
    const char *block = *(const char *const *)address;
    size_t count = type->length.is_given ? (size_t)extent_value(&type->length, siblings) : 1;
    if (type->filled.is_given && extent_value(&type->filled, siblings) == 0) {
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
