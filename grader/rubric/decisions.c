#include "rubric/decisions.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

#include <errno.h>

enum { LARGEST_ACTION = 256 << 20 };

struct Decisions {
    Arena *arena;
    GPtrArray *actions;
    GHashTable *folders;    /* from the name of each action's file, to where it was first found */
    GHashTable *by_id;      /* of Decision */
    GHashTable *by_student; /* of arrays of Decision */
    GHashTable *removers;   /* from a decision's id, to an array of ReviewAction */
    GHashTable *undone;     /* a set of actions' ids */
};

static GHashTable *new_table(Arena *arena, GDestroyNotify free_value) {
    return arena_own(arena, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_value),
                     (GDestroyNotify)g_hash_table_unref);
}

Decisions *decisions_new(Arena *arena) {
    GDestroyNotify free_array = (GDestroyNotify)g_ptr_array_unref;
    Decisions *decisions = ARENA_NEW(arena, Decisions, 1);
    *decisions = (Decisions){.arena = arena,
                             .actions = arena_own(arena, g_ptr_array_new(), free_array),
                             .folders = new_table(arena, NULL),
                             .by_id = new_table(arena, NULL),
                             .by_student = new_table(arena, free_array),
                             .removers = new_table(arena, free_array),
                             .undone = new_table(arena, NULL)};
    return decisions;
}

static void add_under(GHashTable *table, const char *key, void *value) {
    if (!g_hash_table_contains(table, key)) {
        g_hash_table_insert(table, (void *)key, g_ptr_array_new());
    }
    g_ptr_array_add(g_hash_table_lookup(table, key), value);
}

static void add_action(Decisions *decisions, ReviewAction *action, const char *folder) {
    g_ptr_array_add(decisions->actions, action);
    g_hash_table_insert(decisions->folders, arena_printf(decisions->arena, "%s.json", action->id),
                        (void *)g_intern_string(folder));
    for (size_t i = 0; i < action->added_count; i++) {
        g_hash_table_insert(decisions->by_id, (void *)action->added[i].id, &action->added[i]);
        add_under(decisions->by_student, action->added[i].student, &action->added[i]);
    }
    for (size_t i = 0; i < action->removed_count; i++) {
        add_under(decisions->removers, action->removed[i], action);
    }
    if (action->undone != NULL) {
        g_hash_table_add(decisions->undone, (void *)action->undone);
    }
}

static const char *path_of(Arena *arena, const char *folder, const char *name) {
    return arena_printf(arena, "%s/review/%s", folder, name);
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool decisions_read(Decisions *decisions, const char *folder, GError **error) {
    g_autoptr(Arena) scratch = arena_new();
    const char *place = path_of(scratch, folder, "");
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) listing = g_dir_open(place, 0, &cause);
    if (listing == NULL) {
        return cause->code == G_FILE_ERROR_NOENT || cause->code == G_FILE_ERROR_NOTDIR ||
               fail_usage(error, "%s", cause->message);
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing)) != NULL;) {
        if (!g_hash_table_contains(decisions->folders, name) && action_is_file_name(name)) {
            g_ptr_array_add(names, g_strdup(name));
        }
    }
    g_ptr_array_sort(names, by_name);
    for (guint i = 0; i < names->len; i++) {
        arena_reset(scratch);
        const char *path = path_of(scratch, folder, names->pdata[i]);
        Bytes text;
        ReviewAction *action =
            file_read(scratch, path, LARGEST_ACTION, &text, error)
                ? action_read(decisions->arena, path, text_from_saved(scratch, text), error)
                : NULL;
        if (action == NULL) {
            return false;
        }
        add_action(decisions, action, folder);
    }
    return true;
}

bool decisions_check(const Decisions *decisions, const char *assignment, GError **error) {
    for (guint i = 0; i < decisions->actions->len; i++) {
        const ReviewAction *action = decisions->actions->pdata[i];
        if (strcmp(action->assignment, assignment) != 0) {
            g_autofree char *name = g_strconcat(action->id, ".json", NULL);
            return fail_usage(error, "%s/review/%s is about '%s', not '%s'; move it away",
                              (const char *)g_hash_table_lookup(decisions->folders, name), name,
                              action->assignment, assignment);
        }
    }
    return true;
}

/* Unlike a result, an action cannot be made again, so it is synced to the disk. */
static bool write_action(const char *path, Bytes text, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    return (g_mkdir_with_parents(folder, 0777) == 0 ||
            fail_fault(error, "cannot create %s: %s", folder, g_strerror(errno))) &&
           g_file_set_contents_full(path, text.data, (gssize)text.size,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    0666, error);
}

bool decisions_copy(const Decisions *decisions, const char *out, GError **error) {
    GHashTableIter each;
    void *name = NULL;
    void *folder = NULL;
    g_hash_table_iter_init(&each, decisions->folders);
    while (g_hash_table_iter_next(&each, &name, &folder)) {
        g_autoptr(Arena) scratch = arena_new();
        Bytes text;
        if (strcmp(folder, out) != 0 &&
            !(file_read(scratch, path_of(scratch, folder, name), LARGEST_ACTION, &text, error) &&
              write_action(path_of(scratch, out, name), text, error))) {
            return false;
        }
    }
    return true;
}

/* What is added is read from the file's text, so it is just what a restart would find. */
const ReviewAction *decisions_save(Decisions *decisions, const char *out, ReviewAction action,
                                   GError **error) {
    g_autoptr(Arena) scratch = arena_new();
    action_stamp(scratch, &action);
    const char *path = path_of(scratch, out, arena_printf(scratch, "%s.json", action.id));
    Bytes text = action_write(scratch, &action);
    ReviewAction *saved = action_read(decisions->arena, path, text, error);
    if (saved == NULL || !write_action(path, text, error)) {
        return NULL;
    }
    add_action(decisions, saved, out);
    return saved;
}

const GPtrArray *decisions_actions(const Decisions *decisions) {
    return decisions->actions;
}

void decisions_of(const Decisions *decisions, const char *student, GPtrArray *into) {
    const GPtrArray *all = g_hash_table_lookup(decisions->by_student, student);
    for (guint i = 0; all != NULL && i < all->len; i++) {
        if (decisions_stands(decisions, all->pdata[i])) {
            g_ptr_array_add(into, all->pdata[i]);
        }
    }
}

const ReviewAction *decisions_action(const Decisions *decisions, const char *id) {
    for (guint i = id != NULL ? decisions->actions->len : 0; i-- > 0;) {
        const ReviewAction *action = decisions->actions->pdata[i];
        if (strcmp(action->id, id) == 0) {
            return action;
        }
    }
    return NULL;
}

const Decision *decisions_find(const Decisions *decisions, const char *id) {
    return g_hash_table_lookup(decisions->by_id, id);
}

/* An action that removes it and is not undone, or NULL. */
static const ReviewAction *remover_of(const Decisions *decisions, const Decision *decision) {
    const GPtrArray *removers = g_hash_table_lookup(decisions->removers, decision->id);
    for (guint i = 0; removers != NULL && i < removers->len; i++) {
        if (!decisions_is_undone(decisions, removers->pdata[i])) {
            return removers->pdata[i];
        }
    }
    return NULL;
}

bool decisions_stands(const Decisions *decisions, const Decision *decision) {
    return remover_of(decisions, decision) == NULL &&
           !decisions_is_undone(decisions, decision->action);
}

bool decisions_is_replaced(const Decisions *decisions, const Decision *decision) {
    const ReviewAction *remover = remover_of(decisions, decision);
    return remover != NULL && remover->added_count > 0;
}

bool decisions_is_undone(const Decisions *decisions, const ReviewAction *action) {
    return g_hash_table_contains(decisions->undone, action->id);
}
