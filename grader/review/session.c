#include "review/session.h"

#include "class/fit.h"
#include "class/groups.h"
#include "class/partners.h"
#include "class/store.h"
#include "publish/publish.h"

static const char *short_digest(Arena *arena, const char *text) {
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return arena_printf(arena, "%.16s", digest);
}

/* raw/pages.json is written by each run, and again when the search for fixes is over. */
static const char *edition_of(Arena *arena, const char *out) {
    static const char *const WATCHED[] = {"raw/class.json", "raw/unfinished", "raw/pages.json",
                                          "raw/marks.json", "policy.yaml",    "roster.csv"};
    g_autoptr(GString) identities = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(WATCHED); i++) {
        store_identify(out, WATCHED[i], identities);
    }
    return short_digest(arena, identities->str);
}

/* A group whose members are in other shards stands for itself. */
static const Student *shown_partner(const Student *first) {
    const Student *one = first;
    while (one != NULL && one->is_group) {
        one = one->next_partner;
    }
    return one != NULL ? one : first;
}

/* The sign keeps a group's handle apart from that of a participant with its number. */
static const char *handle_of(Arena *arena, const Cohort *cohort, const Student *student) {
    g_autofree char *name =
        g_strconcat(cohort->assignment, student->is_group ? "+" : " ", student->id, NULL);
    return short_digest(arena, name);
}

static void add_entry(Session *session, const Student *first, Mistakes *mistakes) {
    SessionEntry *entry = &session->entries[session->entry_count];
    entry->student = shown_partner(first);
    entry->handle = handle_of(session->arena, session->folder.cohort, entry->student);
    g_hash_table_insert(session->by_handle, (void *)entry->handle, entry);
    for (const Student *one = first; one != NULL; one = one->next_partner) {
        g_hash_table_insert(session->by_student, (void *)one, entry);
        if (!session_is_member(entry, one)) {
            continue;
        }
        g_auto(StudentMark) mark = mark_student(&session->folder, one);
        entry->is_flagged |= mark.is_flagged;
        entry->needs_criteria |= mark.result->status == RESULT_GRADED && !mark.is_set_by_hand;
        if (one == entry->student) {
            entry->work = arena_strdup(session->arena, mark.work);
            entry->is_ungraded = mark.result->status == RESULT_UNGRADED;
            mistakes_add(mistakes, mark.result, (guint)session->entry_count);
        }
    }
    session->entry_count++;
}

static GHashTable *own_table(Arena *arena, GHashTable *table) {
    return arena_own(arena, table, (GDestroyNotify)g_hash_table_unref);
}

static void add_entries(Session *session, const Cohort *cohort) {
    Arena *arena = session->arena;
    Mistakes *mistakes = arena_own(arena, mistakes_new(), (GDestroyNotify)mistakes_free);
    session->entries = ARENA_NEW(arena, SessionEntry, cohort->students->len);
    session->by_handle = own_table(arena, g_hash_table_new(g_str_hash, g_str_equal));
    session->by_student = own_table(arena, g_hash_table_new(NULL, NULL));
    for (size_t i = 0; i < cohort->students->len; i++) {
        const Student *student = cohort_student(cohort, i);
        if (student->first_partner == NULL && !student->is_absent) {
            add_entry(session, student, mistakes);
        }
    }
    session->mistakes =
        arena_own(arena, mistakes_common(mistakes), (GDestroyNotify)g_ptr_array_unref);
}

static Session *session_open(const char *out, const char *edition, GError **error) {
    Arena *arena = arena_new();
    g_autoptr(Session) session = ARENA_NEW(arena, Session, 1);
    Cohort *cohort = arena_own(arena, cohort_new(NULL), (GDestroyNotify)cohort_free);
    *session = (Session){.arena = arena,
                         .folder = {out, &session->course, cohort},
                         .edition = arena_strdup(arena, edition),
                         .published = arena_own(arena, publish_last_stamp(out), g_free)};
    if (!store_read_cohort(out, cohort, error) ||
        !course_load(arena, &(CourseOptions){0}, (const char *[]){NULL}, out, &session->course,
                     error) ||
        !course_enrol(&session->course, cohort, error)) {
        return NULL;
    }
    cohort_sort(cohort);
    groups_settle(cohort, &session->course.policy, out);
    add_entries(session, cohort);
    return g_steal_pointer(&session);
}

bool session_refresh(Session **session, const char *out, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    const char *edition = edition_of(arena, out);
    if (*session != NULL && strcmp(edition, (*session)->edition) == 0) {
        return decisions_read((*session)->course.decisions, out, error);
    }
    Session *fresh = session_open(out, edition, error);
    if (fresh != NULL) {
        session_free(*session);
        *session = fresh;
    }
    return fresh != NULL;
}

void session_free(Session *session) {
    if (session != NULL) {
        arena_free(session->arena);
    }
}

const SessionEntry *session_entry(const Session *session, const char *handle) {
    return handle != NULL ? g_hash_table_lookup(session->by_handle, handle) : NULL;
}

const Mistake *session_mistake(const Session *session, const char *key) {
    for (guint i = 0; i < session->mistakes->len; i++) {
        const Mistake *mistake = session->mistakes->pdata[i];
        if (g_strcmp0(mistake->key, key) == 0) {
            return mistake;
        }
    }
    return NULL;
}

const SessionEntry *session_entry_of(const Session *session, const Decision *decision) {
    return g_hash_table_lookup(session->by_student,
                               decision_owner(session->folder.cohort, decision));
}

GPtrArray *session_decisions(const Session *session, const SessionEntry *entry) {
    return partners_decisions(session->folder.cohort, session->course.decisions, entry->student);
}

GPtrArray *session_counted(const Session *session, const SessionEntry *entry) {
    g_autoptr(GPtrArray) all = session_decisions(session, entry);
    GPtrArray *each = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (const Student *one = first_partner(entry->student); one != NULL; one = one->next_partner) {
        if (session_is_member(entry, one)) {
            g_ptr_array_add(each, partners_counted(session->folder.cohort, all, one, entry->work));
        }
    }
    return each;
}

const char *session_entry_revision(Arena *arena, const Session *session,
                                   const SessionEntry *entry) {
    g_autoptr(GString) seen = g_string_new(entry->work);
    g_autoptr(GPtrArray) standing = session_decisions(session, entry);
    rubric_describe(&session->course.policy.rubric, seen);
    for (guint i = 0; i < standing->len; i++) {
        g_string_append(seen, ((const Decision *)standing->pdata[i])->id);
    }
    return short_digest(arena, seen->str);
}

const char *session_mistake_revision(Arena *arena, const Session *session, const Mistake *mistake) {
    g_autoptr(GString) seen = g_string_new("");
    for (guint i = 0; i < mistake->students->len; i++) {
        const SessionEntry *entry = mistake_entry(session, mistake, i);
        g_string_append_printf(seen, "%s %s %zu\n", entry->handle, entry->work,
                               g_array_index(mistake->places, Location, i).line);
    }
    return short_digest(arena, seen->str);
}

bool session_is_exported(const Session *session) {
    const Course *course = &session->course;
    g_autofree char *stamp = publish_stamp(course);
    /* A folder from before there were stamps is current unless it has been reviewed. */
    return session->published != NULL ? strcmp(stamp, session->published) == 0
                                      : decisions_actions(course->decisions)->len == 0 &&
                                            rubric_is_empty(&course->policy.rubric);
}
