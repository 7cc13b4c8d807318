/* Writes a case back as YAML, the reverse of literal/ and spec/case.c. Each value that is written
 * is read again and compared, so that a handout never holds a case that means something else. */
#include "handout/case.h"

#include "handout/streams.h"
#include "literal/literal.h"
#include "value/compare.h"
#include "value/shape.h"
#include "value/show.h"
#include "yaml/write.h"

#include <inttypes.h>
#include <math.h>

typedef struct {
    Arena *arena;
    const GridStyle *grid;
    const Case *item;
    bool reads_back;
} CaseWriter;

static const Node *value_node(CaseWriter *writer, const Type *type, const Value *value);

static const Node *real_node(CaseWriter *writer, const Type *type, const Value *value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    const char *shown = value_show(writer->arena, writer->grid, type, value);
    if (!isfinite(value->real)) {
        shown = isnan(value->real) ? ".nan" : value->real > 0 ? ".inf" : "-.inf";
    } else if (value_is_unwritten(type, value)) {
        shown = g_ascii_dtostr(text, sizeof text, value->real);
    }
    return node_plain(writer->arena, shown);
}

static const Node *integer_node(CaseWriter *writer, const Type *type, const Value *value) {
    Arena *arena = writer->arena;
    const char *shown = element_show(arena, writer->grid, type, value);
    char c = (char)value->integer;
    if (shown[0] == '\'' && g_ascii_isprint(c) &&
        (type->kind == TYPE_CHAR || !g_ascii_isdigit(c))) {
        return node_quoted(arena, (Bytes){&c, 1});
    }
    if (type->kind == TYPE_CHAR) {
        shown = arena_printf(arena, "0x%02x", (unsigned char)c);
    } else if (shown[0] == '\'' || shown[0] == '?') {
        shown = arena_printf(arena, type->is_signed ? "%" PRId64 : "%" PRIu64, value->integer);
    }
    return node_plain(arena, shown);
}

/* `link` is a field to leave out, or -1. */
static const Node *struct_node(CaseWriter *writer, const Type *type, const Value *value, int link) {
    Node *map = node_new(writer->arena, NODE_MAP);
    for (size_t i = 0; i < value->count; i++) {
        if ((int)i != link) {
            node_put(writer->arena, map, type->fields[i].name,
                     value_node(writer, type->fields[i].type, &value->items[i]));
        }
    }
    return map;
}

static const Node *array_node(CaseWriter *writer, const Type *type, const Value *value) {
    Node *list = node_new(writer->arena, NODE_LIST);
    for (size_t i = 0; i < value->count; i++) {
        node_append(writer->arena, list, value_node(writer, type->element, &value->items[i]));
    }
    return list;
}

static const Node *linked_node(CaseWriter *writer, const Type *type, const Value *value) {
    int link = type_link_field(type);
    Node *list = node_new(writer->arena, NODE_LIST);
    for (; value->kind == VALUE_LIST; value = &value->items->items[link]) {
        node_append(writer->arena, list, struct_node(writer, type->element, value->items, link));
    }
    return list;
}

static const Node *value_node(CaseWriter *writer, const Type *type, const Value *value) {
    /* A linked list that is NULL is written as []. */
    if (!value_has_data(value) && type_form(type) != FORM_LINKED) {
        return node_plain(writer->arena, "null");
    }
    switch (type_form(type)) {
    case FORM_INTEGER:
        return integer_node(writer, type, value);
    case FORM_REAL:
        return real_node(writer, type, value);
    case FORM_STRING:
        return node_quoted(writer->arena, value_bytes(value));
    case FORM_ARRAY:
        return array_node(writer, type, value);
    case FORM_POINTER:
        return value_node(writer, type->element, value->items);
    case FORM_LINKED:
        return linked_node(writer, type, value);
    case FORM_STRUCT:
        return struct_node(writer, type, value, -1);
    case FORM_NONE:
    case FORM_HANDLE:
        break;
    }
    return node_plain(writer->arena, "null");
}

static const Node *literal_node(CaseWriter *writer, const Type *type, const Value *value) {
    if (value->kind == VALUE_UNSET) {
        return NULL;
    }
    if (value->kind == VALUE_NAMED || value->kind == VALUE_HANDLE) {
        return value->kind == VALUE_HANDLE
                   ? node_plain(writer->arena, "not_null")
                   : node_quoted(writer->arena, bytes_of(writer->item->calls[value->integer].name));
    }
    const Node *node = value_node(writer, type, value);
    Value read = {0};
    writer->reads_back = writer->reads_back &&
                         literal_read(writer->arena, writer->grid, type, node, &read, NULL) &&
                         values_match(type, &read, value, &(Comparison){.tolerance = 0});
    return node;
}

static const Node *text_node(const CaseWriter *writer, const char *text) {
    return text != NULL ? node_quoted(writer->arena, bytes_of(text)) : NULL;
}

static const Node *output_node(const CaseWriter *writer, const Value *value) {
    return expected_node(writer->arena, writer->item, value);
}

static const Node *unless_empty(const Node *map) {
    return map->count > 0 ? map : NULL;
}

/* A key takes a dot where a parameter has its name. */
static void put_key(const CaseWriter *writer, Node *map, const Function *function, const char *key,
                    const Node *value) {
    for (size_t i = 0; function != NULL && i < function->param_count; i++) {
        if (strcmp(function->params[i].name, key) == 0) {
            key = arena_printf(writer->arena, ".%s", key);
        }
    }
    node_put(writer->arena, map, key, value);
}

static const Node *result_node(CaseWriter *writer, const Function *function, const Value *result) {
    if (result->kind != VALUE_ALIAS) {
        return literal_node(writer, function->result, result);
    }
    Arena *arena = writer->arena;
    Node *map = node_new(arena, NODE_MAP);
    int64_t offset = result->items[ALIAS_OFFSET].integer;
    node_put(arena, map, "same_as",
             text_node(writer, function->params[result->items[ALIAS_PARAM].integer].name));
    if (offset != 0) {
        node_put(arena, map, "offset", node_plain(arena, arena_printf(arena, "%" PRId64, offset)));
    }
    return map;
}

static void put_answer(CaseWriter *writer, Node *map, const Call *call, const Value *parts) {
    Arena *arena = writer->arena;
    const Function *function = call->function;
    Node *after = node_new(arena, NODE_MAP);
    for (size_t i = 0; i < function->param_count; i++) {
        const Param *param = &function->params[i];
        node_put(arena, after, param->name,
                 literal_node(writer, param->type, &parts[PART_PARAMS + i]));
    }
    Node *writes = node_new(arena, NODE_MAP);
    for (size_t i = 0; parts[PART_FILES].kind == VALUE_LIST && i < call->output_file_count; i++) {
        node_put(arena, writes, call->output_files[i],
                 written_node(arena, writer->item, &parts[PART_FILES].items[i]));
    }
    bool is_program = function->role == ROLE_PROGRAM;
    put_key(writer, map, function, is_program ? "status" : "returns",
            is_program && parts[PART_RESULT].kind == VALUE_UNSET
                ? node_plain(arena, "any")
                : result_node(writer, function, &parts[PART_RESULT]));
    put_key(writer, map, function, "after", unless_empty(after));
    put_key(writer, map, function, "stdout", output_node(writer, &parts[PART_STDOUT]));
    put_key(writer, map, function, "stderr", output_node(writer, &parts[PART_STDERR]));
    put_key(writer, map, function, "writes", unless_empty(writes));
}

static void put_inputs(CaseWriter *writer, Node *map, const Call *call) {
    Arena *arena = writer->arena;
    const Function *function = call->function;
    if (function->role != ROLE_PROGRAM) {
        put_key(writer, map, function, "call", text_node(writer, function->name));
    }
    for (size_t i = 0; i < function->param_count; i++) {
        const Param *param = &function->params[i];
        node_put(arena, map, param->name, literal_node(writer, param->type, &call->args[i]));
    }
    Node *files = node_new(arena, NODE_MAP);
    for (size_t i = 0; i < call->input_files.count; i++) {
        const File *file = &call->input_files.items[i];
        node_put(arena, files, file->name, content_node(arena, file->content));
    }
    put_key(writer, map, function, "as", text_node(writer, call->name));
    put_key(writer, map, function, "stdin",
            call->input.size > 0 ? content_node(arena, call->input) : NULL);
    put_key(writer, map, function, "files", unless_empty(files));
}

static void put_call(CaseWriter *writer, Node *map, const Call *call) {
    const Case *item = writer->item;
    put_inputs(writer, map, call);
    Node *answers = node_new(writer->arena, NODE_LIST);
    for (size_t i = 0; i < call->answer_count; i++) {
        Node *answer = call->answer_count > 1 ? node_new(writer->arena, NODE_MAP) : map;
        put_answer(writer, answer, call, call->answers[i]);
        node_append(writer->arena, answers, answer);
    }
    put_key(writer, map, call->function, "one_of", answers->count > 1 ? answers : NULL);
    if (item->check != NULL && call == &item->calls[item->call_count - 1]) {
        put_key(writer, map, call->function, "check",
                text_node(writer, item->check->function->name));
    }
}

const Node *case_node(Arena *arena, const GridStyle *grid, const Case *item) {
    CaseWriter writer = {arena, grid, item, true};
    bool is_sequence = item->call_count > 1 || item->calls->name != NULL;
    const Function *function = is_sequence ? NULL : item->calls->function;
    Node *map = node_new(arena, NODE_MAP);
    Node *calls = node_new(arena, NODE_LIST);
    put_key(&writer, map, function, "title", text_node(&writer, item->title));
    for (size_t i = 0; i < item->call_count; i++) {
        Node *call = is_sequence ? node_new(arena, NODE_MAP) : map;
        put_call(&writer, call, &item->calls[i]);
        node_append(arena, calls, call);
    }
    node_put(arena, map, "calls", is_sequence ? calls : NULL);
    put_key(&writer, map, function, "compare", comparison_node(arena, &item->comparison));
    put_key(&writer, map, function, "hint", text_node(&writer, item->hint));
    return writer.reads_back ? map : NULL;
}
