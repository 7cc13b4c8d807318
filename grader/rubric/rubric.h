/* The `rubric` of a class's policy.yaml: what staff can give by hand. docs/review.md has the
 * syntax. */
#pragma once

#include "base/points.h"
#include "yaml/yaml.h"

typedef struct {
    const char *id, *title; /* printable */
    Points points;          /* what an item adds, which may be negative; a criterion's maximum */
} RubricEntry;

typedef struct {
    RubricEntry *entries;
    size_t count;
} RubricList;

typedef struct {
    RubricList items, criteria;
    Points max_score; /* what the criteria add to the assignment's */
} Rubric;

/* `node` may be NULL, for an empty rubric. The rubric lives in the arena. */
bool rubric_parse(Arena *arena, const Node *node, Rubric *rubric, GError **error);

/* NULL if the list has no such entry, or `id` is NULL. */
const RubricEntry *rubric_find(const RubricList *list, const char *id);

static inline bool rubric_is_empty(const Rubric *rubric) {
    return rubric->items.count + rubric->criteria.count == 0;
}

/* Appends the ids and points, on which marks depend. */
void rubric_describe(const Rubric *rubric, GString *out);
