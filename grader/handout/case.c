/* Writes a case back as YAML, the reverse of spec/cases/case.c. */
#include "handout/case.h"

#include "handout/streams.h"
#include "handout/value.h"
#include "literal/path.h"
#include "yaml/write.h"

#include <inttypes.h>

typedef struct {
    Arena *arena;
    const GridStyle *grid;
    const Case *item;
    bool reads_back;
} CaseWriter;

static const Node *literal_node(CaseWriter *writer, const Type *type, const Value *value) {
    if (value->kind == VALUE_UNSET) {
        return NULL;
    }
    if (value->kind == VALUE_NAMED) {
        Named named = named_unpack(value->integer);
        return node_quoted(writer->arena,
                           bytes_of(call_name(&writer->item->calls[named.call], named.part)));
    }
    const Node *node = value->kind == VALUE_HANDLE
                           ? node_plain(writer->arena, "not_null")
                           : value_as_node(writer->arena, writer->grid, type, value);
    writer->reads_back = writer->reads_back && node != NULL;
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
    bool is_unchanged = false;
    for (size_t i = 0; i < function->param_count; i++) {
        const Param *param = &function->params[i];
        is_unchanged |= parts[PART_PARAMS + i].kind == AS_GIVEN;
        node_put(arena, after, param->name,
                 is_unchanged ? NULL : literal_node(writer, param->type, &parts[PART_PARAMS + i]));
    }
    Node *writes = node_new(arena, NODE_MAP);
    for (size_t i = 0; parts[PART_FILES].kind == VALUE_LIST && i < call->output_file_count; i++) {
        node_put(arena, writes, call->output_files[i],
                 written_node(arena, writer->item, &parts[PART_FILES].items[i]));
    }
    bool is_program = function->role == ROLE_PROGRAM;
    put_key(writer, map, function,
            is_program                    ? "status"
            : function->role == ROLE_LOOK ? "is"
                                          : "returns",
            is_program && parts[PART_RESULT].kind == VALUE_UNSET
                ? node_plain(arena, "any")
                : result_node(writer, function, &parts[PART_RESULT]));
    put_key(writer, map, function, "after",
            is_unchanged ? node_plain(arena, "unchanged") : unless_empty(after));
    put_key(writer, map, function, "stdout", output_node(writer, &parts[PART_STDOUT]));
    put_key(writer, map, function, "stderr", output_node(writer, &parts[PART_STDERR]));
    put_key(writer, map, function, "writes", unless_empty(writes));
    put_key(writer, map, function, "errno", literal_node(writer, &ERRNO_TYPE, &parts[PART_ERRNO]));
}

static const Node *names_node(const CaseWriter *writer, const Call *call) {
    if (call->argument_names == NULL) {
        return text_node(writer, call->name);
    }
    Node *map = node_new(writer->arena, NODE_MAP);
    node_put(writer->arena, map, "returns", text_node(writer, call->name));
    for (size_t i = 0; i < call->function->param_count; i++) {
        node_put(writer->arena, map, call->function->params[i].name,
                 text_node(writer, call->argument_names[i]));
    }
    return map;
}

static void put_inputs(CaseWriter *writer, Node *map, const Call *call) {
    Arena *arena = writer->arena;
    const Function *function = call->function;
    if (function->role == ROLE_GRADED) {
        put_key(writer, map, function, "call", text_node(writer, function->name));
        put_key(writer, map, function, "shapes", call->shapes);
    }
    for (size_t i = 0; i < function->param_count; i++) {
        const Param *param = &function->params[i];
        const char *path = path_to_argument(arena, function, call->args, NULL, i);
        node_put(arena, map, param->name,
                 path != NULL ? node_plain(arena, path + strspn(path, "&(*"))
                              : literal_node(writer, param->type, &call->args[i]));
    }
    Node *files = node_new(arena, NODE_MAP);
    for (size_t i = 0; i < call->input_files.count; i++) {
        const File *file = &call->input_files.items[i];
        node_put(arena, files, file->name, content_node(arena, file->content));
    }
    put_key(writer, map, function, "as", names_node(writer, call));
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
    Node *failure = node_new(writer->arena, NODE_MAP);
    if (call->failure != NULL) {
        put_answer(writer, failure, call, call->failure);
    }
    put_key(writer, map, call->function, "out_of_memory", call->may_lack_memory ? failure : NULL);
    if (item->check != NULL && call == &item->calls[item->call_count - 1]) {
        put_key(writer, map, call->function, "check",
                text_node(writer, item->check->function->name));
    }
}

const Node *case_node(Arena *arena, const GridStyle *grid, const Case *item) {
    CaseWriter writer = {arena, grid, item, true};
    bool is_sequence =
        item->call_count > 1 || item->calls->name != NULL || item->calls->argument_names != NULL;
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
