#include "class/groups.h"

#include "base/text.h"
#include "class/store.h"
#include "intake/platform.h"
#include "prepare/digest.h"

typedef struct {
    Student *student;
    bool has_work;      /* something that was graded, or that a fault kept from being */
    const char *digest; /* of the files that were graded, or NULL */
} GroupMember;

static GroupMember read_member(Arena *arena, Student *student, const char *out) {
    const char *key = NULL;
    g_autoptr(Result) result =
        student->is_absent ? NULL : store_read_result(out, student->id, &key);
    if (result == NULL || g_strcmp0(key, student->key) != 0) {
        return (GroupMember){student, !student->is_absent, NULL};
    }
    if (result->status != RESULT_GRADED) {
        return (GroupMember){student, false, NULL};
    }
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    for (size_t i = 0; i < result->source_count; i++) {
        digest_add(digest, bytes_of(result->sources[i].text));
    }
    digest_add(digest, bytes_of(points_text(result->score).text));
    return (GroupMember){student, true, arena_strdup(arena, g_checksum_get_string(digest))};
}

/* How fit a member's work is to stand for the group's. */
static int rank(const GroupMember *member) {
    return 4 * (member->digest != NULL) + 2 * member->has_work + member->student->is_group;
}

static void share(Student *student, const Student *work) {
    student->hands_in_with = work;
    student->is_late = work->is_late;
    /* Moodle's worksheet gives the time of a group's work in its members' rows. */
    if (work->submitted != NULL || !work->is_group) {
        student->submitted = work->submitted;
    }
}

static const char *doubt_lateness(Cohort *cohort, const ClassPolicy *policy,
                                  const GroupMember *members, size_t count) {
    const Student *first = NULL;
    for (size_t i = 0; policy->charges && i < count; i++) {
        const Student *student = members[i].student;
        if (student->is_group || !(members[i].has_work || student->hands_in_with != NULL)) {
            continue;
        }
        first = first != NULL ? first : student;
        if (policy_late_cost(policy, student, cohort->max_score) !=
            policy_late_cost(policy, first, cohort->max_score)) {
            bool is_extended = g_hash_table_contains(policy->extensions, first->id) ||
                               g_hash_table_contains(policy->extensions, student->id);
            return arena_printf(cohort->arena,
                                "%s and %s share their work but not their late penalty, since %s.",
                                first->id, student->id,
                                is_extended ? "an extension is for one student"
                                            : "they handed it in at different times");
        }
    }
    return NULL;
}

static void link_partners(const GroupMember *best, const GroupMember *members, size_t count) {
    Student *last = best->student;
    for (size_t i = 0; i < count; i++) {
        Student *student = members[i].student;
        bool is_same = student->hands_in_with == best->student ||
                       (best->digest != NULL && g_strcmp0(members[i].digest, best->digest) == 0);
        if (is_same && student != best->student) {
            student->first_partner = best->student;
            last = last->next_partner = student;
        }
    }
}

/* If two members' work differs, neither stands for the rest: the roster's groups may be tutorial
 * groups, and one student's mark and source would then reach a stranger. */
static void settle(Cohort *cohort, const ClassPolicy *policy, GroupMember *members, size_t count) {
    const GroupMember *best = members;
    for (size_t i = 0; i < count; i++) {
        best = rank(&members[i]) > rank(best) ? &members[i] : best;
    }
    const Student *other = NULL;
    for (size_t i = 0; other == NULL && i < count; i++) {
        bool differs = members[i].digest != NULL && g_strcmp0(members[i].digest, best->digest) != 0;
        other = differs ? members[i].student : NULL;
    }
    bool is_shared = best->student->is_group || (best->has_work && other == NULL);
    for (size_t i = 0; is_shared && i < count; i++) {
        if (!members[i].has_work && !members[i].student->is_group) {
            share(members[i].student, best->student);
        }
    }
    link_partners(best, members, count);
    const char *doubt =
        other != NULL ? arena_printf(cohort->arena,
                                     "%s and %s are in one group, and handed in different work.",
                                     best->student->id, other->id)
                      : doubt_lateness(cohort, policy, members, count);
    for (size_t i = 0; i < count; i++) {
        Student *student = members[i].student;
        bool is_passed_over = student->hands_in_with != NULL && !student->is_absent;
        student->doubt =
            doubt == NULL && is_passed_over
                ? "What they handed in had nothing to grade, so their group's work counts."
                : doubt;
    }
}

/* If Canvas grades a group's members individually, each has the same file in the download. */
static const char *shared_upload_of(Arena *arena, const Cohort *cohort, const Student *student) {
    const char *file = NULL;
    return g_strcmp0(cohort->platform, CANVAS) == 0 && student->handed_in != NULL &&
                   student->handed_in[0] != NULL
               ? canvas_file_id(arena, student->handed_in[0], student->id, &file)
               : NULL;
}

/* Lists of students: those of each group, and those in no group who have one upload. */
static GList *gather(Arena *arena, const Cohort *cohort) {
    GHashTable *lists = arena_own(
        arena,
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
        (GDestroyNotify)g_hash_table_unref);
    for (size_t i = 0; i < cohort->students->len; i++) {
        Student *student = cohort_student(cohort, i);
        const char *group = cohort_group_of(cohort, student);
        const char *name = group != NULL ? group : shared_upload_of(arena, cohort, student);
        if (name == NULL) {
            continue;
        }
        char *key = arena_printf(arena, "%s %s", group != NULL ? "group" : "upload", name);
        if (!g_hash_table_contains(lists, key)) {
            g_hash_table_insert(lists, key, g_ptr_array_new());
        }
        g_ptr_array_add(g_hash_table_lookup(lists, key), student);
    }
    return g_hash_table_get_values(lists);
}

void groups_settle(Cohort *cohort, const ClassPolicy *policy, const char *out) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GList) all = cohort->shard_count == 1 ? gather(arena, cohort) : NULL;
    for (const GList *item = all; item != NULL; item = item->next) {
        const GPtrArray *students = item->data;
        if (students->len < 2) {
            continue;
        }
        GroupMember *members = ARENA_NEW(arena, GroupMember, students->len);
        for (size_t i = 0; i < students->len; i++) {
            members[i] = read_member(arena, g_ptr_array_index(students, i), out);
        }
        if (cohort_group_of(cohort, members->student) != NULL) {
            settle(cohort, policy, members, students->len);
        } else {
            link_partners(members, members, students->len);
        }
    }
}

void groups_summarise(const Cohort *cohort, GString *summary) {
    size_t count = 0;
    for (size_t i = 0; i < cohort->students->len; i++) {
        count += cohort_student(cohort, i)->hands_in_with != NULL;
    }
    if (count > 0) {
        g_string_append_printf(summary, "Their group's work counts for %zu student%s.\n", count,
                               text_plural(count));
    }
}
