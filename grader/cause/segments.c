#include "cause/segments.h"

#include <stdlib.h>

Segments segments_words(Arena *arena, Bytes text) {
    Segments words = {0};
    for (size_t i = 0; i < text.size; i++) {
        if (g_ascii_isspace(text.data[i])) {
            continue;
        }
        if (words.count == 0 || g_ascii_isspace(text.data[i - 1])) {
            ARENA_PUSH(arena, words.items, words.count)->data = text.data + i;
        }
        words.items[words.count - 1].size++;
    }
    return words;
}

Bytes line_around(Bytes text, size_t offset) {
    size_t start = MIN(offset, text.size);
    size_t end = start;
    while (start > 0 && text.data[start - 1] != '\n') {
        start--;
    }
    while (end < text.size && text.data[end] != '\n') {
        end++;
    }
    return (Bytes){text.data + start, end - start};
}

Segments segments_lines(Arena *arena, Bytes text) {
    Segments lines = {0};
    for (size_t offset = 0; offset < text.size;) {
        Bytes line = line_around(text, offset);
        offset += line.size + 1;
        while (line.size > 0 && g_ascii_isspace(line.data[line.size - 1])) {
            line.size--;
        }
        *ARENA_PUSH(arena, lines.items, lines.count) = line;
    }
    while (lines.count > 0 && lines.items[lines.count - 1].size == 0) {
        lines.count--;
    }
    return lines;
}

static Segments slice(Segments segments, size_t before, size_t after) {
    return (Segments){segments.count > 0 ? segments.items + before : NULL,
                      segments.count - before - after};
}

Stretch segments_compare(Segments expected, Segments actual) {
    size_t most = MIN(expected.count, actual.count);
    size_t before = 0;
    size_t after = 0;
    while (before < most && bytes_equal(expected.items[before], actual.items[before])) {
        before++;
    }
    while (before + after < most && bytes_equal(expected.items[expected.count - 1 - after],
                                                actual.items[actual.count - 1 - after])) {
        after++;
    }
    return (Stretch){slice(expected, before, after), slice(actual, before, after), before, after};
}

Bytes segments_span(Segments segments) {
    const Bytes *last = &segments.items[segments.count - 1];
    return (Bytes){segments.items->data, (size_t)(last->data + last->size - segments.items->data)};
}

static int by_bytes(const void *a, const void *b) {
    const Bytes *left = a;
    const Bytes *right = b;
    int order = memcmp(left->data, right->data, MIN(left->size, right->size));
    return order != 0 ? order : (left->size > right->size) - (left->size < right->size);
}

static Segments sorted(Arena *arena, Segments segments) {
    Bytes *copy = ARENA_NEW(arena, Bytes, segments.count);
    for (size_t i = 0; i < segments.count; i++) {
        copy[i] = segments.items[i];
    }
    qsort(copy, segments.count, sizeof *copy, by_bytes);
    return (Segments){copy, segments.count};
}

bool segments_are_same_set(Arena *arena, Segments a, Segments b) {
    return a.count == b.count &&
           segments_compare(sorted(arena, a), sorted(arena, b)).before == a.count;
}

/* Past the blanks that start here, if nothing else follows them on their line. */
static size_t past_final_blanks(Bytes text, size_t offset) {
    size_t end = offset;
    while (end < text.size && text.data[end] != '\n' && g_ascii_isspace(text.data[end])) {
        end++;
    }
    return end == text.size || text.data[end] == '\n' ? end : offset;
}

Offsets first_difference(Bytes expected, Bytes actual) {
    for (Offsets at = {0, 0};; at = (Offsets){at.expected + 1, at.actual + 1}) {
        if (at.expected == expected.size || at.actual == actual.size ||
            expected.data[at.expected] != actual.data[at.actual]) {
            at = (Offsets){past_final_blanks(expected, at.expected),
                           past_final_blanks(actual, at.actual)};
        }
        if (at.expected == expected.size || at.actual == actual.size ||
            expected.data[at.expected] != actual.data[at.actual]) {
            return at;
        }
    }
}
