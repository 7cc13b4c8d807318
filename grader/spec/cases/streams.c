/* Standard input, output and files: what a call is given, and what it must leave. */
#include "spec/loader.h"

#include "base/binary.h"
#include "base/error.h"
#include "spec/files/contents.h"

enum { MAX_OUTPUT_FILES = 64 };

static bool add_file(const Loader *loader, const Node *where, File file, Files *files) {
    if (files_find(files, file.name) != NULL) {
        return node_fail(where, loader->error, "two files are called %s", file.name);
    }
    files_add(loader->arena, files, file.name, file.content);
    return true;
}

static bool read_path(const Loader *loader, const Node *path, Files *files) {
    File file = {arena_own(loader->arena, g_path_get_basename(path->text.data), g_free), {0}};
    g_autoptr(GError) cause = NULL;
    return content_at(loader->assignment, path, &file.content, &cause)
               ? add_file(loader, path, file, files)
               : fail_usage(loader->error, "%s; 'files' has paths, or names, each with its content",
                            cause->message);
}

/* A path, a map of names, or a list of those. */
static bool read_files(const Loader *loader, const Node *node, Files *files) {
    bool ok = node->kind != NODE_SCALAR || read_path(loader, node, files);
    for (size_t i = 0; ok && i < node->count; i++) {
        Value content;
        ok = node->kind == NODE_LIST
                 ? read_files(loader, node->items[i], files)
                 : node_file_name(node->keys[i], loader->error) &&
                       content_read(loader->assignment, node->items[i], &content, loader->error) &&
                       add_file(loader, node->keys[i],
                                (File){node->keys[i]->text.data, value_bytes(&content)}, files);
    }
    return ok;
}

/* The `by` of a file, at any depth of `writes` and `one_of`. */
static const Node *find_by(const Node *node) {
    const Node *by = NULL;
    for (size_t i = 0; node != NULL && i < node->count && by == NULL; i++) {
        const Node *item = node->items[i];
        by = node->kind == NODE_MAP && node_get(item, "by") != NULL ? item : find_by(item);
    }
    return by;
}

static bool has_needed_check(const Keys *keys, GError **error) {
    const Node *answers = keys_get(keys, "one_of");
    const Node *by = find_by(keys_get(keys, "writes"));
    for (size_t i = 0; i < node_item_count(answers) && by == NULL; i++) {
        by = find_by(node_get(node_item(answers, i), "writes"));
    }
    const Node *calls = node_get(keys->sequence, "calls");
    bool is_last = calls == NULL || keys->own == calls->items[calls->count - 1];
    return by == NULL || (is_last && keys_get(keys, "check") != NULL) ||
           node_fail(by, error, "this call has no 'check', so nothing would judge the file");
}

bool streams_read(const Loader *loader, const Keys *keys, Call *call) {
    const Node *input = keys_get(keys, "stdin");
    const Node *files = keys_get(keys, "files");
    Value content = value_string(bytes_of(""));
    bool ok = input == NULL || content_read(loader->assignment, input, &content, loader->error);
    call->input = value_bytes(&content);
    return ok && (files == NULL || read_files(loader, files, &call->input_files)) &&
           has_needed_check(keys, loader->error);
}

static bool check_pattern(const Node *node, Bytes text, GError **error) {
    const char *pattern = text.data;
    if (strlen(pattern) != text.size) {
        return node_fail(node, error, "this cannot hold a NUL");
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
    return regex != NULL || node_fail(node, error, "bad pattern: %s", cause->message);
}

bool expected_text(const AnswerReader *reader, const Node *node, Value *value) {
    if (!content_read(reader->loader->assignment, node, value, reader->error)) {
        return false;
    }
    /* Even where the case has patterns, a binary file is none. */
    value->is_binary |= node->kind == NODE_MAP && bytes_are_binary(value_bytes(value));
    return reader->comparison->text != TEXT_PATTERN || value->is_binary ||
           check_pattern(node, value_bytes(value), reader->error);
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
        } else if (setting(content, "by") != NULL) {
            if (!node_check_keys(content, WORDS("by"), reader->error) ||
                !setting_choice(content, "by", WORDS("check"), &(size_t){0}, reader->error)) {
                return false;
            }
        } else if (!expected_text(reader, content, &items[i])) {
            return false;
        }
    }
    return true;
}
