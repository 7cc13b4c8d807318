#include "case/comparison.h"

#include "base/binary.h"

Comparison comparison_of_text(const Case *test, size_t part, const Value *expected) {
    Comparison comparison = test->comparison;
    comparison.ignore_prompts &= part == PART_STDOUT;
    bool is_binary = expected->is_binary ||
                     (comparison.text != TEXT_PATTERN && bytes_are_binary(value_bytes(expected)));
    return is_binary ? (Comparison){.text = TEXT_BYTES} : comparison;
}
