/* Draws linked data. A list is `1 -> 2 -> NULL`, with `<->` where the next node points back. Other
 * data gets a line for each branch. A node that comes up again is labelled "#1: " the first time,
 * and is just "#1" elsewhere. */
#include "value/extent.h"
#include "value/line.h"

enum { MAX_LINES = 40, SHORTEST_FOLD = 3 };

static bool is_right_back_link(const Line *line, const Type *record, const Value *fields,
                               size_t index) {
    return record->fields[index].type->link == LINK_BACK && record->is_node &&
           link_is_as_implied(&line->nodes->table, record, fields, index);
}

bool is_worth_showing(const Line *line, const Type *record, const Value *fields, size_t index) {
    const Type *type = record->fields[index].type;
    /* A list's data is drawn as a struct that is no node, with its links blanked. */
    bool is_blanked = !record->is_node && is_self_link(record, index);
    bool is_absent = fields[index].kind == VALUE_UNSET && type->is_ignored;
    return !is_blanked && !is_absent && field_counts(record, fields, index) &&
           !is_right_back_link(line, record, fields, index);
}

static bool is_beside_next(const Line *line, const Type *record, const Value *fields,
                           size_t index) {
    return (int)index != next_field(record) && is_worth_showing(line, record, fields, index);
}

static bool is_beside_branches(const Line *line, const Type *record, const Value *fields,
                               size_t index) {
    return !record->fields[index].type->has_nodes && is_worth_showing(line, record, fields, index);
}

/* Writes the node's label, if it needs one. False if the label is all that is to be drawn here. */
static bool begin_node(const Line *line, const Type *type, const Value *value) {
    NodeLabels *nodes = line->nodes;
    size_t index = (size_t)(nodes_lookup(&nodes->table, value->items) - nodes->table.items);
    bool is_elsewhere = nodes->is_drawn[index] ||
                        (value->kind == VALUE_LINK && nodes->table.items[index].is_in_place) ||
                        (type->link != LINK_PLAIN && index < nodes->table.forward_count);
    nodes->needs_label[index] |= is_elsewhere;
    if (!is_elsewhere && nodes->needs_label[index] && nodes->labels[index] == 0) {
        nodes->labels[index] = ++nodes->label_count;
    }
    if (is_elsewhere && nodes->labels[index] == 0) {
        g_string_append(line->out, "(a node that is not shown)");
    } else if (nodes->labels[index] != 0) {
        g_string_append_printf(line->out, "#%zu%s", nodes->labels[index], is_elsewhere ? "" : ": ");
    }
    nodes->is_drawn[index] |= !is_elsewhere;
    return !is_elsewhere;
}

/* If only its data field is shown, that stands for the node, unless it is a link. */
static void append_data(const Line *line, const Type *record, const Value *fields,
                        FieldFilter *is_shown) {
    size_t shown = 0;
    size_t last = 0;
    for (size_t i = 0; i < record->field_count; i++) {
        if (is_shown(line, record, fields, i)) {
            shown++;
            last = i;
        }
    }
    if (shown == 1 && record->is_node && !record->fields[last].type->has_nodes) {
        append_value(line, record->fields[last].type, &fields[last], true);
    } else {
        append_fields(line, record, fields, is_shown);
    }
}

static bool points_back(const Type *record, const Value *from, const Value *to) {
    bool does = false;
    for (size_t i = 0; value_is_node(to) && i < record->field_count; i++) {
        does |= record->fields[i].type->link == LINK_BACK && value_is_node(&to->items[i]) &&
                to->items[i].items == from->items;
    }
    return does;
}

void append_node(const Line *line, const Type *type, const Value *value) {
    const Type *record = record_of(type);
    int next = next_field(record);
    for (; value_is_node(value); value = &value->items[next], type = record->fields[next].type) {
        if (line->out->len > LINE_ROOM) {
            g_string_append(line->out, "...");
            return;
        }
        if (!begin_node(line, type, value)) {
            return;
        }
        append_data(line, record, value->items, is_beside_next);
        if (next == NO_FIELD) {
            return;
        }
        g_string_append(line->out,
                        points_back(record, value, &value->items[next]) ? " <-> " : " -> ");
    }
    append_value(line, type, value, false);
}

typedef struct {
    Line line; /* the one that is being written */
    GString *picture;
    size_t line_count;
} Branches;

static void end_line(Branches *branches) {
    g_string_append_printf(branches->picture, "%s%s", branches->line_count++ > 0 ? "\n" : "",
                           g_strchomp(branches->line.out->str));
    g_string_truncate(branches->line.out, 0);
}

/* Whether all the links among these items lead to nodes that are drawn in their own place. */
static bool has_only_labels(const Line *line, const Value *value) {
    bool has = true;
    for (const Value *item = value->items; has && item < value->items + value->count; item++) {
        has = item->kind == VALUE_LINK ? nodes_lookup(&line->nodes->table, item->items)->is_in_place
              : item->kind == VALUE_LIST ? has_only_labels(line, item)
                                         : item->kind != VALUE_NODE;
    }
    return has;
}

/* Whether a field is short to write on the line of the list that holds it. */
static bool is_short_field(const Line *line, const Type *type, const Value *value) {
    if (!type->has_nodes || !value_is_node(value)) {
        return !type->has_nodes || !value_has_data(value);
    }
    const LinkedNode *node = nodes_lookup(&line->nodes->table, value->items);
    return line->nodes->is_drawn[node - line->nodes->table.items] || is_plain_list(node->type) ||
           (value->kind == VALUE_LINK && node->is_in_place);
}

/* A list is drawn as one, unless its nodes hold data that needs branches of its own. */
static bool is_drawn_as_list(const Line *line, const Type *record, const Value *node) {
    int next = next_field(record);
    bool is = next != NO_FIELD;
    for (size_t n = 0; is && n < MAX_LINES && value_is_node(node); n++, node = &node->items[next]) {
        for (size_t i = 0; is && i < record->field_count; i++) {
            is = is_self_link(record, i) ||
                 is_short_field(line, record->fields[i].type, &node->items[i]);
        }
    }
    return is;
}

static bool fits_on_a_line(const Line *line, const Type *type, const Value *value) {
    return (value->kind == VALUE_NODE && has_only_labels(line, value)) || !type->has_nodes ||
           !value_has_data(value) || value->count == 0 ||
           (value_is_node(value) && is_drawn_as_list(line, record_of(type), value));
}

/* The items that get lines of their own. The NULL links of a leaf do not. */
static GArray *branches_of(const Line *line, const Type *type, const Value *value) {
    GArray *items = g_array_new(FALSE, FALSE, sizeof(size_t));
    bool is_leaf = value_is_node(value);
    for (size_t i = 0; is_leaf && i < value->count; i++) {
        const Type *item = type_of_item(type, i);
        is_leaf = !item->has_nodes || item->link != LINK_PLAIN || !value_has_data(&value->items[i]);
    }
    for (size_t i = 0; i < value->count; i++) {
        const Type *item = type_of_item(type, i);
        if (type_is_array(type) || (item->has_nodes && !(is_leaf && item->link == LINK_PLAIN) &&
                                    is_worth_showing(line, record_of(type), value->items, i))) {
            g_array_append_val(items, i);
        }
    }
    return items;
}

static void draw_branch(Branches *branches, const Type *type, const Value *value,
                        const char *indent);

/* The last element of a long run of NULLs that starts at `first`; else `first`. */
static size_t end_of_fold(const Value *array, size_t first) {
    size_t end = first;
    while (end < array->count && array->items[end].kind == VALUE_NULL) {
        end++;
    }
    return end - first >= SHORTEST_FOLD ? end - 1 : first;
}

static void draw_items(Branches *branches, const Type *type, const Value *value,
                       const char *indent) {
    const Line *line = &branches->line;
    g_autoptr(GArray) items = branches_of(line, type, value);
    for (guint n = 0; n < items->len && branches->line_count < MAX_LINES; n++) {
        size_t i = g_array_index(items, size_t, n);
        const Type *item = type_of_item(type, i);
        size_t last = type_is_array(type) ? end_of_fold(value, i) : i;
        n += (guint)(last - i);
        bool is_last = n + 1 == items->len;
        g_string_append_printf(line->out, "%s%s", indent, is_last ? "`- " : "|- ");
        if (last > i) {
            g_string_append_printf(line->out, "[%zu] to [%zu] ", i, last);
        } else if (type_is_array(type)) {
            g_string_append_printf(line->out, "[%zu] ", i);
        } else {
            g_string_append_printf(line->out, "%s: ", record_of(type)->fields[i].name);
        }
        if (item->link == LINK_LAST && value_is_node(&value->items[i]) &&
            link_is_as_implied(&line->nodes->table, record_of(type), value->items, i)) {
            g_string_append(line->out, "(the last node)");
            end_line(branches);
        } else {
            draw_branch(branches, item, &value->items[i],
                        arena_printf(line->arena, "%s%s", indent, is_last ? "   " : "|  "));
        }
    }
}

static void draw_branch(Branches *branches, const Type *type, const Value *value,
                        const char *indent) {
    const Line *line = &branches->line;
    for (; type_form(type) == FORM_POINTER && value->kind == VALUE_LIST; value = value->items) {
        type = type->element;
    }
    if (fits_on_a_line(line, type, value)) {
        append_value(line, type, value, false);
        end_line(branches);
        return;
    }
    bool is_drawn_here = !value_is_node(value) || begin_node(line, type, value);
    if (type_is_array(type)) {
        g_string_append_printf(line->out, "(%zu in all)", value->count);
    } else if (is_drawn_here) {
        append_data(line, record_of(type), value->items, is_beside_branches);
    }
    end_line(branches);
    if (is_drawn_here) {
        draw_items(branches, type, value, indent);
    }
}

const char *linked_show(Line line, const Type *type, const Value *value, bool is_element,
                        bool on_one_line) {
    NodeLabels nodes = {.table = nodes_find(line.arena, type, value_content(value))};
    nodes.needs_label = ARENA_NEW(line.arena, bool, nodes.table.count);
    g_autoptr(GString) out = g_string_new("");
    Branches branches = {{line.arena, line.grid, out, &nodes}, g_string_new(""), 0};
    for (int pass = 0; pass < 3; pass++) {
        nodes.labels = pass < 2 ? ARENA_NEW(line.arena, size_t, nodes.table.count) : nodes.labels;
        nodes.label_count = pass < 2 ? 0 : nodes.label_count;
        nodes.is_drawn = ARENA_NEW(line.arena, bool, nodes.table.count);
        g_string_truncate(branches.picture, 0);
        branches.line_count = 0;
        if (on_one_line || !value_has_data(value_content(value))) {
            append_value(&branches.line, type, value, is_element);
            end_line(&branches);
        } else {
            draw_branch(&branches, type, value_content(value), "");
        }
    }
    g_string_append(branches.picture, branches.line_count >= MAX_LINES ? "\n..." : "");
    return arena_take(line.arena, branches.picture).data;
}
