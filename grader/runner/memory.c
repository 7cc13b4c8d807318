#include "runner/memory.h"

#include "runner/fault.h"

int64_t load_integer(const Type *type, const void *address) {
    switch (type->size) {
    case 1:
        return type->is_signed ? (int64_t)(*(const int8_t *)address) : *(const uint8_t *)address;
    case 2:
        return type->is_signed ? (int64_t)(*(const int16_t *)address) : *(const uint16_t *)address;
    case 4:
        return type->is_signed ? (int64_t)(*(const int32_t *)address) : *(const uint32_t *)address;
    default:
        return *(const int64_t *)address;
    }
}

const Type *sibling_type(const LiveSiblings *siblings, size_t index) {
    return siblings->record != NULL ? siblings->record->fields[index].type
                                    : siblings->function->params[index].type;
}

void *sibling_address(const LiveSiblings *siblings, size_t index) {
    return siblings->record != NULL ? siblings->fields + siblings->record->fields[index].offset
                                    : siblings->args[index];
}

static int64_t factor_value(int factor, const LiveSiblings *siblings) {
    bool is_result = factor == EXTENT_RESULT;
    const Type *type =
        is_result ? siblings->function->result : sibling_type(siblings, (size_t)factor);
    const void *address = is_result ? siblings->result : sibling_address(siblings, (size_t)factor);
    if (type->kind == TYPE_POINTER) {
        address = *(void *const *)address;
        type = type->element;
    }
    return address != NULL ? load_integer(type, address) : 0;
}

/* A negative length, such as a returned -1, is no elements. */
int64_t extent_value(const Extent *extent, const LiveSiblings *siblings) {
    int64_t length = extent->factor_count > 0 ? 1 : 0;
    bool overflows = false;
    for (size_t i = 0; i < extent->factor_count; i++) {
        int64_t factor = factor_value(extent->factors[i], siblings);
        overflows |= __builtin_mul_overflow(length, factor, &length);
    }
    overflows |= __builtin_add_overflow(length, extent->constant, &length);
    if (overflows) {
        return INT64_MAX;
    }
    return length > 0 ? length : 0;
}

size_t size_in(const Type *type, const LiveSiblings *siblings) {
    size_t size = type->size;
    if (type->kind == TYPE_ARRAY && size == 0 &&
        __builtin_mul_overflow(extent_value(&type->length, siblings),
                               size_in(type->element, siblings), &size)) {
        fault_raise(FAULT_MEMORY);
    }
    return size;
}
