#include "runner/values/memory.h"

#include "runner/fault.h"
#include "value/formula.h"

#include <string.h>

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

void store_integer(size_t size, void *address, uint64_t number) {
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

const Type *sibling_type(const LiveSiblings *siblings, size_t index) {
    return siblings->record != NULL ? siblings->record->fields[index].type
                                    : siblings->function->params[index].type;
}

void *sibling_address(const LiveSiblings *siblings, size_t index) {
    return siblings->record != NULL ? siblings->fields + siblings->record->fields[index].offset
                                    : siblings->args[index];
}

/* What a NULL pointer leads to counts as 0. */
static bool read_operand(const Term *term, const void *context, int64_t *number) {
    const LiveSiblings *siblings = context;
    bool is_result = term->sibling == EXTENT_RESULT;
    const Type *type =
        is_result ? siblings->function->result : sibling_type(siblings, (size_t)term->sibling);
    const char *address =
        is_result ? siblings->result : sibling_address(siblings, (size_t)term->sibling);
    if (type->kind == TYPE_POINTER && !type->is_string) {
        address = *(char *const *)address;
        type = type->element;
    }
    if (address != NULL && term->field != NO_FIELD) {
        address += type->fields[term->field].offset;
        type = type->fields[term->field].type;
    }
    if (address != NULL && type->kind == TYPE_POINTER) {
        address = *(char *const *)address;
    }
    *number = address == NULL             ? 0
              : term->kind == TERM_STRLEN ? (int64_t)strlen(address)
                                          : load_integer(type, address);
    *number = *number < 0 && !type->is_signed ? INT64_MAX : *number;
    return true;
}

int64_t extent_value(const Extent *extent, const LiveSiblings *siblings) {
    int64_t length = 0;
    formula_length(extent, read_operand, siblings, &length);
    return length;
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
