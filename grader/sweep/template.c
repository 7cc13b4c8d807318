#include "sweep/template.h"

#include "literal/maps.h"
#include "yaml/setting.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

static const Type WHOLE = {TYPE_INT, "a whole number", sizeof(int64_t), .is_signed = true};
static const Type REAL = {TYPE_FLOAT, "a number", .size = sizeof(double)};
static const Type LETTER = {TYPE_CHAR, "a character", 1, .is_signed = CHAR_MIN < 0};
static const Type WORD = {TYPE_POINTER, "a word", sizeof(char *), .element = &LETTER,
                          .is_string = true};

static bool has_placeholder(const Node *node) {
    return node != NULL && node->kind == NODE_SCALAR && strchr(node->text.data, '{') != NULL;
}

bool input_sweep_is_meant(const Node *description) {
    return node_get(description, "stdin") != NULL || has_placeholder(node_get(description, "args"));
}

/* Its sentinel is never written. It only leaves the length free, and no choice can equal it. */
static const Type *list_of(Arena *arena, const Type *element) {
    Type *type = ARENA_NEW(arena, Type, 1);
    *type =
        (Type){TYPE_POINTER, "a list", sizeof(void *), .element = element, .length = UNTIL_NULL};
    type->length.constant = INT64_MIN;
    return type;
}

static bool matches(const char *pattern, const Node *node) {
    return node->kind == NODE_SCALAR &&
           g_regex_match_simple(pattern, node->text.data, G_REGEX_RAW, 0);
}

/* Choices are words, and so appear just as they were written, unless all are whole numbers. */
static const Type *type_of_choices(const Node *node) {
    if (matches("^([^0-9])\\.\\.[^0-9]$", node)) {
        return &LETTER;
    }
    if (matches("^[^.]+(\\.\\d+)?\\.\\.[^.]+(\\.\\d+)?$", node)) {
        return matches("\\d\\.\\d", node) ? &REAL : &WHOLE;
    }
    bool are_whole = true;
    for (size_t i = 0; i < node_item_count(node); i++) {
        are_whole = are_whole && matches("^(0|-?[1-9]\\d{0,17})$", node_item(node, i));
    }
    return are_whole ? &WHOLE : &WORD;
}

/* A description says by its own shape what it describes. */
static const Type *type_of(Arena *arena, const Node *node) {
    if (node->kind != NODE_MAP) {
        return type_of_choices(node);
    }
    const Node *of = node_get(node, "of");
    if (of != NULL) {
        const Type *list = list_of(arena, type_of(arena, of));
        bool is_grid = node_get(node, "length") == NULL && node->count > 1;
        return is_grid ? list_of(arena, list) : list;
    }
    Field *fields = ARENA_NEW(arena, Field, node->count);
    for (size_t i = 0; i < node->count; i++) {
        fields[i] = (Field){node->keys[i]->text.data, .type = type_of(arena, node->items[i])};
    }
    Type *record = ARENA_NEW(arena, Type, 1);
    *record = (Type){TYPE_STRUCT, "a line", .fields = fields, .field_count = node->count};
    return record;
}

/* "{name}" or "{name:style}". */
typedef struct {
    Bytes before, name, style;
    bool has_style;
} Placeholder;

/* Takes the text up to the next placeholder, and that. `{{` and `}}` give a brace, and no name. */
static Placeholder take_placeholder(Bytes *rest) {
    size_t open = strcspn(rest->data, "{}");
    bool is_doubled = open < rest->size && rest->data[open + 1] == rest->data[open];
    const char *close =
        is_doubled || rest->data[open] != '{' ? NULL : strchr(rest->data + open, '}');
    Placeholder found = {{rest->data, close != NULL ? open : MIN(open + 1, rest->size)},
                         .name = {0}};
    size_t taken = found.before.size + is_doubled;
    if (close != NULL) {
        const char *name = rest->data + open + 1;
        found.name = (Bytes){name, strcspn(name, ":}")};
        found.has_style = name[found.name.size] == ':';
        found.style = (Bytes){name + found.name.size + found.has_style,
                              (size_t)(close - name) - found.name.size - found.has_style};
        taken = (size_t)(close + 1 - rest->data);
    }
    *rest = (Bytes){rest->data + taken, rest->size - taken};
    return found;
}

static int name_index(const Function *names, Bytes name) {
    g_autofree char *text = g_strndup(name.data, name.size);
    return param_index(names, text);
}

static bool check_template(Arena *arena, const Function *names, const Node *template,
                           GError **error) {
    const char *text = NULL;
    if (template == NULL || !node_text(template, &text, error)) {
        return template == NULL;
    }
    const char **known = ARENA_NEW(arena, const char *, names->param_count + 1);
    for (size_t i = 0; i < names->param_count; i++) {
        known[i] = names->params[i].name;
    }
    for (Bytes rest = template->text; rest.size > 0;) {
        Bytes name = take_placeholder(&rest).name;
        if (name.data != NULL && name_index(names, name) < 0) {
            return node_fail_unknown(template, "name", arena_bytes(arena, name).data, known, error);
        }
    }
    return true;
}

const InputSweep *input_sweep_read(Arena *arena, const GridStyle *grid, const Node *group,
                                   GError **error) {
    const Node *all = sweep_description(group);
    InputSweep *sweep = ARENA_NEW(arena, InputSweep, 1);
    *sweep = (InputSweep){NULL, node_get(all, "stdin"), node_get(all, "args")};
    Node *description = node_copy_place(arena, all, NODE_MAP);
    Function *names = ARENA_NEW(arena, Function, 1);
    Param *params = ARENA_NEW(arena, Param, all->count);
    names->params = params;
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i] != sweep->input && all->items[i] != sweep->args) {
            const Node *item = all->items[i];
            bool repeats = item->kind == NODE_SCALAR && item->is_plain &&
                           (param_index(names, item->text.data) >= 0 ||
                            matches("^(length|rows|cols|size)$", item));
            params[names->param_count++] =
                (Param){all->keys[i]->text.data, .type = repeats ? &WHOLE : type_of(arena, item)};
            node_put_entry(arena, description, all, i);
        }
    }
    SweepText text = {names, ARENA_NEW(arena, Value, all->count), .description = description};
    bool ok = check_template(arena, names, sweep->input, error) &&
              check_template(arena, names, sweep->args, error) &&
              sampling_read(group, &text.sampling, error) &&
              (sweep->sweep = sweep_of(arena, grid, &text, error)) != NULL;
    return ok ? sweep : NULL;
}

/* The style is a number of decimal places, as in ".3", or else what separates the elements. */
static void append_filling(GString *out, const Type *type, const Value *value, Placeholder place) {
    bool has_places =
        place.style.size > 1 && place.style.data[0] == '.' && g_ascii_isdigit(place.style.data[1]);
    if (value->kind == VALUE_FLOAT) {
        long places = has_places ? strtol(place.style.data + 1, NULL, 10) : 2;
        char format[16];
        char text[400];
        g_snprintf(format, sizeof format, "%%.%ldf", MIN(places, 17));
        g_string_append(out, g_ascii_formatd(text, sizeof text, format, value->real));
    } else if (value->kind == VALUE_INT && type->kind == TYPE_CHAR) {
        g_string_append_c(out, (char)value->integer);
    } else if (value->kind == VALUE_INT) {
        g_string_append_printf(out, "%" PRId64, value->integer);
    } else if (value->kind == VALUE_STRING) {
        g_string_append_len(out, value->bytes, (gssize)value->count);
    }
    for (size_t i = 0; value->kind == VALUE_LIST && i < value->count; i++) {
        const Type *item = type_of_item(type, i);
        Bytes gap = value->items[i].kind == VALUE_LIST && type_is_array(type) ? bytes_of("\n")
                    : place.has_style && !has_places                          ? place.style
                    : item->kind == TYPE_CHAR && type_is_array(type)          ? bytes_of("")
                                                                              : bytes_of(" ");
        g_string_append_len(out, gap.data, i > 0 ? (gssize)gap.size : 0);
        append_filling(out, item, &value->items[i], place);
    }
}

void input_sweep_fill(const InputSweep *sweep, Bytes template, const Value *values, GString *out) {
    const Function *names = sweep->sweep->function;
    while (template.size > 0) {
        Placeholder place = take_placeholder(&template);
        g_string_append_len(out, place.before.data, (gssize)place.before.size);
        if (place.name.data != NULL) {
            int index = name_index(names, place.name);
            append_filling(out, names->params[index].type, &values[index], place);
        }
    }
}
