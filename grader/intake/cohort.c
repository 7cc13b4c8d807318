#include "intake/cohort.h"

#include "base/error.h"
#include "base/text.h"
#include "intake/platform.h"

Cohort *cohort_new(const Prepared *prepared) {
    Arena *arena = arena_new();
    Cohort *cohort = ARENA_NEW(arena, Cohort, 1);
    *cohort = (Cohort){.arena = arena, .shard = 1, .shard_count = 1};
    cohort->students = g_ptr_array_new();
    cohort->by_id = g_hash_table_new(g_str_hash, g_str_equal);
    cohort->groups_by_id = g_hash_table_new(g_str_hash, g_str_equal);
    if (prepared == NULL) {
        return cohort;
    }
    const Assignment *assignment = prepared->assignment;
    g_autoptr(Result) blank = assignment_result(assignment);
    cohort->assignment = arena_strdup(arena, blank->assignment);
    cohort->title = arena_strdup(arena, blank->title);
    cohort->max_score = cohort->max_of_steps = blank->max_score;
    cohort->spec_digest = arena_strdup(arena, prepared->spec_digest);
    for (size_t i = 0; i < assignment->step_count; i++) {
        *ARENA_PUSH(arena, cohort->steps, cohort->step_count) =
            arena_strdup(arena, assignment->steps[i].id);
    }
    return cohort;
}

void cohort_free(Cohort *cohort) {
    if (cohort != NULL) {
        g_ptr_array_unref(cohort->students);
        g_hash_table_unref(cohort->by_id);
        g_hash_table_unref(cohort->groups_by_id);
        arena_free(cohort->arena);
    }
}

/* Gradescope gives each member a copy of the group's upload. */
const char *cohort_group_of(const Cohort *cohort, const Student *student) {
    bool is_upload = g_strcmp0(cohort->platform, GRADESCOPE) == 0 && student->handed_in != NULL;
    return student->group == NULL && is_upload ? student->handed_in[0] : student->group;
}

const char *cohort_text(Cohort *cohort, const char *text) {
    return text != NULL && *text != '\0' ? text_one_line(cohort->arena, bytes_of(text)) : NULL;
}

Student *cohort_enrol(Cohort *cohort, const char *id) {
    char *printable = text_one_line(cohort->arena, bytes_of(id));
    Student *student = g_hash_table_lookup(cohort->by_id, printable);
    if (student == NULL) {
        student = ARENA_NEW(cohort->arena, Student, 1);
        student->id = printable;
        g_ptr_array_add(cohort->students, student);
        g_hash_table_insert(cohort->by_id, printable, student);
    }
    return student;
}

static int compare_ids(const void *a, const void *b) {
    return strcmp((*(const Student *const *)a)->id, (*(const Student *const *)b)->id);
}

void cohort_sort(Cohort *cohort) {
    g_ptr_array_sort(cohort->students, compare_ids);
}

/* With this hash, consecutive ids go to the shards in turn, and other ids spread evenly. */
static size_t shard_of(const char *id, size_t shard_count) {
    enum { PRIME = 1000003 };
    uint64_t remainder = 0;
    for (; *id != '\0'; id++) {
        remainder = (remainder * PRIME + (unsigned char)*id) % shard_count;
    }
    return (size_t)remainder + 1;
}

void cohort_keep_shard(Cohort *cohort, size_t shard, size_t shard_count) {
    g_autoptr(GChecksum) ids = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GPtrArray) all = cohort->students;
    cohort->students = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        Student *student = g_ptr_array_index(all, i);
        if (!student->is_absent) {
            g_checksum_update(ids, (const guchar *)student->id, (gssize)strlen(student->id) + 1);
        }
        if (shard_of(student->id, shard_count) == shard) {
            g_ptr_array_add(cohort->students, student);
        } else {
            g_hash_table_remove(cohort->by_id, student->id);
        }
    }
    cohort->shard = shard;
    cohort->shard_count = shard_count;
    cohort->class_digest = arena_strdup(cohort->arena, g_checksum_get_string(ids));
}

/* A file's name may be any bytes and JSON holds only UTF-8, so the others are written as %XX. */
static json_t *names_to_json(const char *const *names) {
    json_t *list = names != NULL ? json_array() : NULL;
    for (; names != NULL && *names != NULL; names++) {
        g_autofree char *escaped = g_uri_escape_string(*names, " ,@()", TRUE);
        json_array_append_new(list, json_string(escaped));
    }
    return list;
}

static const char **names_from_json(Arena *arena, json_t *list) {
    const char **names =
        json_is_array(list) ? ARENA_NEW(arena, const char *, json_array_size(list) + 1) : NULL;
    for (size_t i = 0; i < json_array_size(list); i++) {
        g_autofree char *name =
            g_uri_unescape_string(json_string_value(json_array_get(list, i)), "/");
        names[i] = name != NULL ? arena_strdup(arena, name) : NULL;
    }
    return names;
}

static json_t *attempts_to_json(const Student *student) {
    json_t *list = student->attempt_count > 1 ? json_array() : NULL;
    for (size_t i = 0; list != NULL && i < student->attempt_count; i++) {
        const StudentAttempt *attempt = &student->attempts[i];
        json_array_append_new(list,
                              json_pack("{ss* so* so* so*}", "submitted", attempt->submitted,
                                        "late", attempt->is_late ? json_true() : NULL, "hundredths",
                                        attempt->has_score ? json_integer(attempt->score) : NULL,
                                        "counts", i == student->counted ? json_true() : NULL));
    }
    return list;
}

json_t *cohort_to_json(const Cohort *cohort) {
    json_t *steps = json_array();
    for (size_t i = 0; i < cohort->step_count; i++) {
        json_array_append_new(steps, json_string(cohort->steps[i]));
    }
    json_t *students = json_array();
    for (size_t i = 0; i < cohort->students->len; i++) {
        const Student *student = cohort_student(cohort, i);
        if (!student->is_absent) {
            json_array_append_new(
                students,
                json_pack("{ss ss* ss* ss* so* ss* ss* so* so*}", "id", student->id, "name",
                          student->name, "email", student->email, "submitted", student->submitted,
                          "late", student->is_late ? json_true() : NULL, "key", student->key,
                          "fault", student->fault, "handed_in", names_to_json(student->handed_in),
                          "attempts", attempts_to_json(student)));
        }
    }
    return json_pack("{ss ss ss sI ss* s[II] ss so so}", "assignment", cohort->assignment, "title",
                     cohort->title, "spec_digest", cohort->spec_digest, "max_hundredths",
                     (json_int_t)cohort->max_of_steps, "platform", cohort->platform, "shard",
                     (json_int_t)cohort->shard, (json_int_t)cohort->shard_count, "class_digest",
                     cohort->class_digest, "steps", steps, "students", students);
}

static const char *text_at(Cohort *cohort, json_t *object, const char *key) {
    return cohort_text(cohort, json_string_value(json_object_get(object, key)));
}

static void read_attempts(Cohort *cohort, json_t *list, Student *student) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *attempt = json_array_get(list, i);
        json_t *score = json_object_get(attempt, "hundredths");
        *ARENA_PUSH(cohort->arena, student->attempts, student->attempt_count) = (StudentAttempt){
            text_at(cohort, attempt, "submitted"), json_is_true(json_object_get(attempt, "late")),
            json_is_integer(score), json_integer_value(score), NULL};
        student->counted = json_is_true(json_object_get(attempt, "counts")) ? i : student->counted;
    }
}

static bool add_student(Cohort *cohort, json_t *json, GError **error) {
    const char *id = json_string_value(json_object_get(json, "id"));
    if (id == NULL || *id == '\0') {
        return fail_usage(error, "a student has no id");
    }
    if (g_hash_table_contains(cohort->by_id, id)) {
        return fail_usage(error, "the student %s is there twice", id);
    }
    Student *student = cohort_enrol(cohort, id);
    student->name = text_at(cohort, json, "name");
    student->email = text_at(cohort, json, "email");
    student->submitted = text_at(cohort, json, "submitted");
    student->is_late = json_is_true(json_object_get(json, "late"));
    student->key = text_at(cohort, json, "key");
    student->fault = text_at(cohort, json, "fault");
    student->handed_in = names_from_json(cohort->arena, json_object_get(json, "handed_in"));
    read_attempts(cohort, json_object_get(json, "attempts"), student);
    return true;
}

static bool read_steps(Cohort *cohort, json_t *steps) {
    cohort->step_count = 0;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const char *id = cohort_text(cohort, json_string_value(json_array_get(steps, i)));
        if (id == NULL) {
            return false;
        }
        *ARENA_PUSH(cohort->arena, cohort->steps, cohort->step_count) = id;
    }
    return json_is_array(steps);
}

bool cohort_add_json(Cohort *cohort, json_t *json, GError **error) {
    json_int_t max_score = 0;
    int shard = 0;
    int shard_count = 0;
    json_t *students = json_object_get(json, "students");
    json_unpack(json, "{sI s[ii]}", "max_hundredths", &max_score, "shard", &shard, &shard_count);
    cohort->assignment = text_at(cohort, json, "assignment");
    cohort->title = text_at(cohort, json, "title");
    cohort->spec_digest = text_at(cohort, json, "spec_digest");
    cohort->class_digest = text_at(cohort, json, "class_digest");
    cohort->platform = text_at(cohort, json, "platform");
    if (cohort->assignment == NULL || cohort->spec_digest == NULL || cohort->class_digest == NULL ||
        shard < 1 || shard > shard_count || !json_is_array(students) ||
        !read_steps(cohort, json_object_get(json, "steps"))) {
        return fail_usage(error, "a part of the list of the class is missing or damaged");
    }
    cohort->title = cohort->title != NULL ? cohort->title : cohort->assignment;
    cohort->max_score = cohort->max_of_steps = max_score;
    cohort->shard = (size_t)shard;
    cohort->shard_count = (size_t)shard_count;
    for (size_t i = 0; i < json_array_size(students); i++) {
        if (!add_student(cohort, json_array_get(students, i), error)) {
            return false;
        }
    }
    return true;
}
