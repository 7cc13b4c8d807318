/* Standard input, output and files: what a call is given, and what it must leave. */
#include "spec/loader.h"

enum { MAX_OUTPUT_FILES = 64 };

static bool read_content(const Node *node, Bytes *content, GError **error) {
    *content = node != NULL ? node->text : bytes_of("");
    return node == NULL || node->kind == NODE_SCALAR || node_fail_wanted(node, "a text", error);
}

static bool read_files(const Loader *loader, const Node *map, Files *files) {
    if (map != NULL && map->kind != NODE_MAP) {
        return node_fail_wanted(map, "file names, each with its content", loader->error);
    }
    for (size_t i = 0; map != NULL && i < map->count; i++) {
        Bytes content = {0};
        if (!node_file_name(map->keys[i], loader->error) ||
            !read_content(map->items[i], &content, loader->error)) {
            return false;
        }
        files_add(loader->arena, files, map->keys[i]->text.data, content);
    }
    return true;
}

bool streams_read(const Loader *loader, const Keys *keys, Call *call) {
    return read_content(keys_get(keys, "stdin"), &call->input, loader->error) &&
           read_files(loader, keys_get(keys, "files"), &call->input_files);
}

bool expected_text(const AnswerReader *reader, const Node *node, Value *value) {
    *value = value_string(node->text);
    if (reader->comparison->text != TEXT_PATTERN) {
        return node->kind == NODE_SCALAR || node_fail_wanted(node, "a text", reader->error);
    }
    const char *pattern = NULL;
    if (!node_text(node, &pattern, reader->error)) {
        return false;
    }
    size_t length = strlen(pattern);
    while (length > 0 && strchr("\r\n", pattern[length - 1]) != NULL) {
        length--;
    }
    /* It is matched inside a group, whose end a comment or an open \Q would swallow. */
    g_autofree char *grouped = g_strdup_printf("(?:%.*s)", (int)length, pattern);
    GRegexCompileFlags flags = g_utf8_validate(pattern, -1, NULL) ? 0 : G_REGEX_RAW;
    g_autoptr(GError) cause = NULL;
    g_autoptr(GRegex) alone = g_regex_new(pattern, flags, 0, &cause);
    g_autoptr(GRegex) regex = alone != NULL ? g_regex_new(grouped, flags, 0, &cause) : NULL;
    return regex != NULL || node_fail(node, reader->error, "bad pattern: %s", cause->message);
}

/* The first `writes` of a call says which files are collected. */
static bool read_file_names(const AnswerReader *reader, const Node *node, size_t count) {
    Call *call = reader->call;
    bool is_first = call->output_files == NULL;
    if (is_first) {
        call->output_files = ARENA_NEW(reader->loader->arena, const char *, count + 1);
    }
    for (size_t i = 0; i < count; i++) {
        const Node *name = node->kind == NODE_MAP ? node->keys[i] : node_item(node, i);
        if (!node_file_name(name, reader->error)) {
            return false;
        }
        if (!g_strv_contains(call->output_files, name->text.data)) {
            if (!is_first) {
                count = 0;
                break;
            }
            call->output_files[call->output_file_count++] = name->text.data;
        }
    }
    return (count > 0 && count == call->output_file_count) ||
           node_fail(node, reader->error,
                     "name each file once, and the same files in every right answer");
}

bool expected_files(const AnswerReader *reader, const Node *node, Value *value) {
    size_t count = node->kind == NODE_MAP ? node->count : node_item_count(node);
    if (count > MAX_OUTPUT_FILES) {
        return node_fail(node, reader->error, "past the limit of %d files", MAX_OUTPUT_FILES);
    }
    if (!read_file_names(reader, node, count)) {
        return false;
    }
    Value *items = ARENA_NEW(reader->loader->arena, Value, count);
    *value = value_list(items, count);
    for (size_t i = 0; i < count; i++) {
        const Node *content = node_get(node, reader->call->output_files[i]);
        if (content == NULL) {
            items[i].kind = VALUE_REFERENCE;
        } else if (node_is_null(content) && content->text.size > 0) {
            items[i].kind = VALUE_NULL;
        } else if (!expected_text(reader, content, &items[i])) {
            return false;
        }
    }
    return true;
}
