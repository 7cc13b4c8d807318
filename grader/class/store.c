#include "class/store.h"

#include "base/error.h"
#include "result/json.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STORE_FORMAT = 1, STORED_LIMIT = 256 << 20, LONGEST_ID = 200 };

static const char LIST[] = "raw/class.json", UNFINISHED[] = "raw/unfinished";

static void close_descriptor(void *descriptor) {
    close(GPOINTER_TO_INT(descriptor));
}

static bool make_folder(const char *folder, const char *name, int mode, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_mkdir_with_parents(path, mode) == 0 ||
           fail_usage(error, "cannot create %s: %s", path, g_strerror(errno));
}

/* Files are written in raw/scratch and then renamed, so a killed run may have left some there. */
static void empty_scratch(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "raw/scratch", NULL);
    g_autoptr(GDir) scratch = g_dir_open(path, 0, NULL);
    for (const char *name; scratch != NULL && (name = g_dir_read_name(scratch)) != NULL;) {
        store_remove(path, name);
    }
}

static bool is_empty_folder(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    return listing != NULL && g_dir_read_name(listing) == NULL;
}

/* In a folder that no run has written to, anything with the name of an output is the user's. Their
 * policy and roster are welcome there, and course.c keeps those safe. */
static bool check_unclaimed(const char *folder, GError **error) {
    static const char *const OUTPUTS[] = {"grades.csv",   "gradebook.csv", "index.html",
                                          "feedback.zip", "students",      "staff",
                                          "raw/results",  "raw/scratch"};
    for (size_t i = 0; i < G_N_ELEMENTS(OUTPUTS); i++) {
        if (store_has(folder, OUTPUTS[i]) && !is_empty_folder(folder, OUTPUTS[i]) &&
            !store_has(folder, LIST) && !store_has(folder, "raw/lock")) {
            return fail_usage(error,
                              "%s/%s is not from cgrade, and could be overwritten; move it or "
                              "choose another --out",
                              folder, OUTPUTS[i]);
        }
    }
    return true;
}

bool store_lock(Arena *arena, const char *folder, GError **error) {
    if (!check_unclaimed(folder, error) || !make_folder(folder, "", 0777, error) ||
        !make_folder(folder, "students", 0777, error) ||
        !make_folder(folder, "staff", 0777, error) ||
        !make_folder(folder, "raw/results", 0777, error) ||
        !make_folder(folder, "raw/scratch", 0777, error)) {
        return false;
    }
    int lock = open(arena_printf(arena, "%s/raw/lock", folder), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0) {
        return fail_usage(error, "cannot write in %s: %s", folder, g_strerror(errno));
    }
    arena_own(arena, GINT_TO_POINTER(lock), close_descriptor);
    /* The forked workers do not inherit a lockf() lock. If the file system has no locks, the run
     * goes on without one. */
    if (lockf(lock, F_TLOCK, 0) != 0 && (errno == EAGAIN || errno == EACCES)) {
        return fail_usage(error, "another run is writing to %s; each shard needs its own --out",
                          folder);
    }
    empty_scratch(folder);
    return true;
}

bool store_write(const char *folder, const char *name, Bytes content, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    const char *path = arena_printf(arena, "%s/%s", folder, name);
    Bytes old;
    if (file_read(arena, path, content.size, &old, NULL) && bytes_equal(old, content)) {
        return true;
    }
    const char *scratch = arena_printf(arena, "%s/raw/scratch/%d", folder, (int)getpid());
    return g_file_set_contents_full(scratch, content.data, (gssize)content.size,
                                    G_FILE_SET_CONTENTS_NONE, 0666, error) &&
           (g_rename(scratch, path) == 0 ||
            fail_fault(error, "cannot write %s: %s", path, g_strerror(errno)));
}

bool store_has(const char *folder, const char *name) {
    g_autofree char *path = g_strconcat(folder, "/", name, NULL);
    struct stat status;
    return lstat(path, &status) == 0;
}

void store_remove(const char *folder, const char *name) {
    g_autofree char *path = g_strconcat(folder, "/", name, NULL);
    g_unlink(path);
}

void store_identify(const char *folder, const char *name, GString *out) {
    g_autofree char *path = g_strconcat(folder, "/", name, NULL);
    struct stat status = {0};
    stat(path, &status);
    g_string_append_printf(out, "%ju %jd %jd %ld\n", (uintmax_t)status.st_ino,
                           (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec,
                           status.st_mtim.tv_nsec);
}

bool store_write_json(const char *folder, const char *name, json_t *json, GError **error) {
    json_auto_t *versioned = json_pack("{si}", "format", STORE_FORMAT);
    bool is_whole = json_object_update_new(versioned, json) == 0;
    g_autofree char *text = json_dumps(versioned, JSON_COMPACT | JSON_REAL_PRECISION(15));
    return is_whole && text != NULL ? store_write(folder, name, bytes_of(text), error)
                                    : fail_fault(error, "cannot express %s as JSON", name);
}

json_t *store_read_json(const char *folder, const char *name, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    const char *path = arena_printf(arena, "%s/%s", folder, name);
    Bytes text;
    if (!file_read(arena, path, STORED_LIMIT, &text, error)) {
        return NULL;
    }
    json_error_t cause;
    json_auto_t *json = json_loadb(text.data, text.size, 0, &cause);
    bool is_known = json != NULL || fail_usage(error, "%s is damaged: %s", path, cause.text);
    is_known =
        is_known && (json_integer_value(json_object_get(json, "format")) == STORE_FORMAT ||
                     fail_usage(error, "%s is not in format %d, the one that this cgrade reads",
                                path, STORE_FORMAT));
    return is_known ? json_incref(json) : NULL;
}

char *store_name(Arena *arena, const char *place, const char *id, const char *ending) {
    if (id[0] != '.' && strpbrk(id, "/\\") == NULL && strlen(id) <= LONGEST_ID) {
        return arena_printf(arena, "%s/%s%s", place, id, ending);
    }
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, id, -1);
    char *plain = g_strcanon(arena_strdup(arena, id), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    return arena_printf(arena, "%s/%.40s-%.16s%s", place, plain, digest, ending);
}

bool store_write_result(const char *folder, const char *key, const Result *result, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    return store_write_json(folder, store_name(arena, "raw/results", result->student, ".json"),
                            json_pack("{ss so}", "key", key, "result", result_to_json(result)),
                            error);
}

Result *store_read_result(const char *folder, const char *id, const char **key) {
    g_autoptr(Arena) arena = arena_new();
    json_auto_t *json =
        store_read_json(folder, store_name(arena, "raw/results", id, ".json"), NULL);
    const char *stored_key = json_string_value(json_object_get(json, "key"));
    Result *result =
        stored_key != NULL ? result_from_json(json_object_get(json, "result"), NULL) : NULL;
    if (result != NULL) {
        *key = arena_strdup(result->arena, stored_key);
    }
    return result;
}

bool store_begin(const char *folder, GError **error) {
    return store_write(folder, UNFINISHED, bytes_of(""), error);
}

bool store_finish(const char *folder, const Cohort *cohort, GError **error) {
    if (!store_write_json(folder, LIST, cohort_to_json(cohort), error)) {
        return false;
    }
    store_remove(folder, UNFINISHED);
    return true;
}

bool store_is_unfinished(const char *folder) {
    return store_has(folder, UNFINISHED);
}

bool store_read_cohort(const char *folder, Cohort *cohort, GError **error) {
    if (store_is_unfinished(folder)) {
        return fail_usage(error,
                          "the last run in %s did not finish, so its marks may be out of date; "
                          "repeat that command, which carries on where it stopped",
                          folder);
    }
    if (!store_has(folder, LIST)) {
        return fail_usage(error, "%s is not a folder that 'cgrade class' wrote: it has no %s",
                          folder, LIST);
    }
    json_auto_t *json = store_read_json(folder, LIST, error);
    if (json != NULL && !cohort_add_json(cohort, json, error)) {
        g_prefix_error(error, "%s/%s: ", folder, LIST);
        return false;
    }
    return json != NULL;
}

bool store_check_fit(const char *folder, const Cohort *cohort, GError **error) {
    json_auto_t *json = store_read_json(folder, LIST, NULL);
    const char *assignment = NULL;
    int shard = 0;
    int count = 0;
    if (json_unpack(json, "{ss s[ii]}", "assignment", &assignment, "shard", &shard, &count) != 0) {
        return true;
    }
    if (strcmp(assignment, cohort->assignment) != 0) {
        return fail_usage(error, "%s holds the marks for '%s'; give '%s' another --out", folder,
                          assignment, cohort->assignment);
    }
    if ((size_t)shard == cohort->shard && (size_t)count == cohort->shard_count) {
        return true;
    }
    return count == 1
               ? fail_usage(error, "%s holds a whole class; give a shard its own --out", folder)
               : fail_usage(error, "%s holds shard %d/%d; choose another --out", folder, shard,
                            count);
}
