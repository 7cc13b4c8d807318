#include "class/merge.h"

#include "base/error.h"
#include "class/store.h"
#include "intake/entry.h"

enum { MISSING_NAMED = 20 };

static bool check_alike(const Cohort *first, const Cohort *other, const char *const names[2],
                        GError **error) {
    if (strcmp(first->assignment, other->assignment) != 0) {
        return fail_usage(error,
                          "%s and %s hold different assignments, '%s' and '%s'; only the marks "
                          "for one can be merged",
                          names[0], names[1], first->assignment, other->assignment);
    }
    if (strcmp(first->spec_digest, other->spec_digest) != 0) {
        return fail_usage(error,
                          "%s and %s were graded with different specs; grade the older one again",
                          names[0], names[1]);
    }
    if (first->shard_count != other->shard_count) {
        return fail_usage(error, "%s is shard %zu/%zu, but %s is shard %zu/%zu", names[0],
                          first->shard, first->shard_count, names[1], other->shard,
                          other->shard_count);
    }
    return first->shard_count == 1 || strcmp(first->class_digest, other->class_digest) == 0 ||
           fail_usage(error,
                      "%s and %s are shards of downloads with different students; grade the older "
                      "one again",
                      names[0], names[1]);
}

static bool check_complete(GHashTable *shards, size_t shard_count, GError **error) {
    g_autoptr(GString) names = g_string_new("");
    size_t missing = 0;
    for (size_t shard = 1; shard <= shard_count && missing <= MISSING_NAMED; shard++) {
        if (g_hash_table_contains(shards, GSIZE_TO_POINTER(shard))) {
            continue;
        }
        g_string_append(names, missing++ > 0 ? ", " : "");
        g_string_append_printf(names, missing > MISSING_NAMED ? "and more" : "%zu/%zu", shard,
                               shard_count);
    }
    return missing == 0 ||
           fail_usage(error, "missing shard%s: %s", missing > 1 ? "s" : "", names->str);
}

static bool add_folder(Cohort *whole, const char *folder, GHashTable *shards, const char *previous,
                       GError **error) {
    g_autoptr(Cohort) part = cohort_new(NULL);
    if (!store_read_cohort(folder, part, error) ||
        (previous != NULL &&
         !check_alike(whole, part, (const char *[]){previous, folder}, error))) {
        return false;
    }
    const char *duplicate = g_hash_table_lookup(shards, GSIZE_TO_POINTER(part->shard));
    if (duplicate != NULL && part->shard_count > 1) {
        return fail_usage(error, "%s and %s are both shard %zu/%zu", duplicate, folder, part->shard,
                          part->shard_count);
    }
    g_hash_table_insert(shards, GSIZE_TO_POINTER(part->shard), (void *)folder);
    size_t start = whole->students->len;
    if (!store_read_cohort(folder, whole, error)) {
        return false;
    }
    for (size_t i = start; i < whole->students->len; i++) {
        cohort_student(whole, i)->folder = folder;
    }
    return true;
}

Cohort *merge_read(const char *const *folders, GError **error) {
    g_autoptr(Cohort) whole = cohort_new(NULL);
    g_autoptr(GHashTable) shards = g_hash_table_new(NULL, NULL);
    for (const char *const *folder = folders; *folder != NULL; folder++) {
        if (!add_folder(whole, *folder, shards, folder != folders ? folder[-1] : NULL, error)) {
            return NULL;
        }
    }
    if (!check_complete(shards, whole->shard_count, error)) {
        return NULL;
    }
    cohort_sort(whole);
    cohort_keep_shard(whole, 1, 1);
    return g_steal_pointer(&whole);
}

bool merge_results(const Cohort *cohort, const char *out, GError **error) {
    for (size_t i = 0; i < cohort->students->len; i++) {
        const Student *student = cohort_student(cohort, i);
        if (student->folder == NULL || path_is_same(student->folder, out)) {
            continue;
        }
        const char *key = NULL;
        g_autoptr(Result) result = store_read_result(student->folder, student->id, &key);
        if (result != NULL) {
            result->student = student->id;
            if (!store_write_result(out, key, result, error)) {
                return false;
            }
        }
    }
    return true;
}
