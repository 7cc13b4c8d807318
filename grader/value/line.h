/* What the files that draw values share. */
#pragma once

#include "value/nodes.h"
#include "value/shape.h"

/* Once a line is this long, what remains of each list is left out. */
enum { LINE_ROOM = 240 };

/* Linked data is drawn three times: to learn which nodes come up again and need a label, to
 * number those, and for good. */
typedef struct {
    NodeTable table;
    bool *is_drawn, *needs_label;
    size_t *labels; /* from 1, in the order in which the nodes are drawn; or 0 */
    size_t label_count;
} NodeLabels;

typedef struct {
    Arena *arena;
    const GridStyle *grid;
    GString *out;
    NodeLabels *nodes; /* NULL if there are none */
} Line;

/* show.c */
void append_value(const Line *line, const Type *type, const Value *value, bool is_element);

/* Draws the fields that `is_shown` accepts, in braces. */
typedef bool FieldFilter(const Line *line, const Type *record, const Value *fields, size_t index);
void append_fields(const Line *line, const Type *record, const Value *fields,
                   FieldFilter *is_shown);

/* show_linked.c: whether a field is worth showing. A back link that is right is not. */
FieldFilter is_worth_showing;

/* Draws a link or a node in place, and what it leads to, on one line. */
void append_node(const Line *line, const Type *type, const Value *value);

/* Draws a value that has nodes. Unless `on_one_line`, each branch gets a line. In the arena. */
const char *linked_show(Line line, const Type *type, const Value *value, bool is_element,
                        bool on_one_line);
