/* Gradescope's metadata holds every result of every attempt, and can be far too large to load as a
 * tree, as a spec is. So it is read as a stream of libyaml events, keeping only the depth and the
 * current key at each depth. Under each folder's name, the wanted keys are `created_at` and the
 * list `submitters`. Ruby writes the file, so a key may start with a colon. */
#include "intake/gradescope.h"

#include "base/error.h"

#include <yaml.h>

/* How deep the reader is when it is in the top map, a folder's record, its list of submitters, and
 * one submitter. */
enum { FOLDERS = 1, RECORD = 2, SUBMITTERS = 3, SUBMITTER = 4, DEPTH_LIMIT = 200 };

typedef struct {
    Arena *arena;
    const Item *item;
    size_t position;
    GHashTable *uploads, *anchors;
    size_t depth;
    char *keys[SUBMITTER + 1]; /* the key whose value is being read, in each open map */
    Upload *upload;
} MetadataReader;

static int read_more(void *context, unsigned char *buffer, size_t size, size_t *got) {
    MetadataReader *reader = context;
    ssize_t count = item_read(reader->item, reader->position, buffer, size);
    *got = (size_t)MAX(count, 0);
    reader->position += *got;
    return count >= 0;
}

static bool is_under(const MetadataReader *reader, size_t depth, const char *key) {
    const char *found = reader->keys[depth];
    return found != NULL && strcmp(found + (found[0] == ':' ? 1 : 0), key) == 0;
}

static bool is_in_submitter(const MetadataReader *reader) {
    return reader->depth == SUBMITTER && reader->upload != NULL &&
           is_under(reader, RECORD, "submitters");
}

static void take_value(MetadataReader *reader, const char *text) {
    if (reader->upload == NULL || *text == '\0') {
        return;
    }
    const char **field = NULL;
    if (reader->depth == RECORD && is_under(reader, RECORD, "created_at")) {
        field = &reader->upload->created;
    } else if (is_in_submitter(reader)) {
        Submitter *submitter = &reader->upload->submitters[reader->upload->count - 1];
        field = is_under(reader, SUBMITTER, "sid")     ? &submitter->sid
                : is_under(reader, SUBMITTER, "name")  ? &submitter->name
                : is_under(reader, SUBMITTER, "email") ? &submitter->email
                                                       : NULL;
    }
    if (field != NULL) {
        *field = arena_strdup(reader->arena, text);
    }
}

static void end_value(MetadataReader *reader) {
    if (reader->depth <= SUBMITTER) {
        g_clear_pointer(&reader->keys[reader->depth], g_free);
    }
}

static void take_text(MetadataReader *reader, const char *text) {
    if (reader->depth <= SUBMITTER && reader->keys[reader->depth] == NULL) {
        reader->keys[reader->depth] = g_strdup(text);
    } else {
        take_value(reader, text);
        end_value(reader);
    }
}

/* Ruby writes a name in base64 if it is unsure of the encoding. It writes a repeated time as an
 * alias, so the anchors are remembered. */
static void take_scalar(MetadataReader *reader, const yaml_event_t *event) {
    const char *tag = (const char *)event->data.scalar.tag;
    g_autofree char *text = g_strdup((const char *)event->data.scalar.value);
    if (tag != NULL && g_str_has_suffix(tag, "binary") && strlen(text) > 1) {
        size_t size = 0;
        g_base64_decode_inplace(text, &size);
        text[size] = '\0';
    }
    if (event->data.scalar.anchor != NULL) {
        g_hash_table_insert(reader->anchors, g_strdup((const char *)event->data.scalar.anchor),
                            g_strdup(text));
    }
    take_text(reader, text);
}

static void open_collection(MetadataReader *reader) {
    reader->depth++;
    if (reader->depth == RECORD && reader->keys[FOLDERS] != NULL) {
        reader->upload = ARENA_NEW(reader->arena, Upload, 1);
        g_hash_table_insert(reader->uploads, arena_strdup(reader->arena, reader->keys[FOLDERS]),
                            reader->upload);
    } else if (is_in_submitter(reader)) {
        *ARENA_PUSH(reader->arena, reader->upload->submitters, reader->upload->count) =
            (Submitter){0};
    }
}

static void take_event(MetadataReader *reader, const yaml_event_t *event) {
    if (event->type == YAML_SCALAR_EVENT) {
        take_scalar(reader, event);
    } else if (event->type == YAML_ALIAS_EVENT) {
        const char *text = g_hash_table_lookup(reader->anchors, event->data.alias.anchor);
        take_text(reader, text != NULL ? text : "");
    } else if (event->type == YAML_MAPPING_START_EVENT ||
               event->type == YAML_SEQUENCE_START_EVENT) {
        open_collection(reader);
    } else if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT) {
        end_value(reader);
        reader->depth--;
        end_value(reader);
    }
}

bool gradescope_read(Arena *arena, const Item *metadata, GHashTable *uploads, GError **error) {
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    MetadataReader reader = {
        .arena = arena, .item = metadata, .uploads = uploads, .anchors = anchors};
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input(&parser, read_more, &reader);
    bool is_whole = false;
    yaml_event_t event;
    while (!is_whole && reader.depth < DEPTH_LIMIT && yaml_parser_parse(&parser, &event)) {
        take_event(&reader, &event);
        is_whole = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    is_whole =
        is_whole || fail_usage(error, "%s:%zu: %s", metadata->path, parser.mark.line + 1,
                               parser.problem != NULL ? parser.problem : "nested too deeply");
    yaml_parser_delete(&parser);
    for (size_t depth = 0; depth <= SUBMITTER; depth++) {
        g_free(reader.keys[depth]);
    }
    return is_whole;
}
