#include "spec/files/contents.h"

#include "spec/loader.h"

bool data_file_read(Assignment *assignment, const Node *where, const char *path, Bytes *content,
                    GError **error) {
    const File *known = files_find(&assignment->inputs, path);
    if (known != NULL) {
        *content = known->content;
        return true;
    }
    g_autoptr(GError) cause = NULL;
    if (!file_read(assignment->arena, path, MAX_DATA_FILE, content, &cause)) {
        return node_fail(where, error, "%s", cause->message);
    }
    files_add(assignment->arena, &assignment->inputs, path, *content);
    /* The runner writes the file under the student's limit. With room to spare, a copy that is a
     * little too long is shown as that. */
    Limits *limits = &assignment->limits;
    if (content->size > limits->output) {
        limits->file_size = MAX(limits->file_size, 2 * content->size);
    }
    return true;
}

bool content_at(Assignment *assignment, const Node *path, Bytes *content, GError **error) {
    const char *whole = NULL;
    return path_read(assignment, path, &whole, error) &&
           (!g_path_is_absolute(path->text.data) ||
            node_fail_wanted(path, "a path that is relative to the spec", error)) &&
           data_file_read(assignment, path, whole, content, error);
}

static bool is_among(const Node *key, const char *const *names) {
    return g_strv_contains(names, key->text.data + (*key->text.data == '.' ? 1 : 0));
}

static void gather_file(Assignment *assignment, const Node *path) {
    content_at(assignment, path, &(Bytes){0}, NULL);
}

/* `is_content` says that the node is within one of the keys that can name a file. */
static void gather(Assignment *assignment, const Node *node, bool is_content) {
    if (is_content && node_get(node, "from") != NULL) {
        gather_file(assignment, node_get(node, "from"));
    }
    for (size_t i = 0; i < node->count; i++) {
        const Node *item = node->items[i];
        const Node *key = node->kind == NODE_MAP ? node->keys[i] : NULL;
        for (size_t j = 0;
             key != NULL && is_among(key, WORDS("files")) && j < node_item_count(item); j++) {
            gather_file(assignment, node_item(item, j));
        }
        gather(assignment, item,
               is_content || (key != NULL && is_among(key, WORDS("stdin", "files", "stdout",
                                                                 "stderr", "writes"))));
    }
}

void contents_gather(Assignment *assignment, const Node *group) {
    gather(assignment, group, false);
}

bool content_read(Assignment *assignment, const Node *node, Value *value, GError **error) {
    if (node->kind == NODE_SCALAR) {
        *value = value_string(node->text);
        value->is_binary = node->is_binary;
        return true;
    }
    if (node->kind != NODE_MAP) {
        return node_fail_wanted(node, "a text, or { from: PATH }", error);
    }
    Bytes content = {0};
    if (!setting_keys(node, WORDS("from"), WORDS("from"), error) ||
        !content_at(assignment, node_get(node, "from"), &content, error)) {
        return false;
    }
    *value = value_string(content);
    return true;
}
