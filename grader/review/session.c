#include "review/session.h"

#include "class/groups.h"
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

static void add_entry(Session *session, const Student *first, Mistakes *mistakes) {
    Arena *arena = session->arena;
    const Cohort *cohort = session->folder.cohort;
    const Student *student = shown_partner(first);
    g_auto(StudentMark) mark = mark_student(&session->folder, student);
    SessionEntry *entry = &session->entries[session->entry_count];
    *entry = (SessionEntry){
        .student = student,
        .handle = short_digest(arena, arena_printf(mark.result->arena, "%s %s", cohort->assignment,
                                                   mark_decision_id(arena, cohort, student))),
        .work = arena_strdup(arena, mark.work),
        .is_flagged = mark.flags != NULL,
        .is_ungraded = mark.result->status == RESULT_UNGRADED,
        .needs_criteria = mark.result->status == RESULT_GRADED && !mark.is_set_by_hand};
    g_hash_table_insert(session->by_handle, (void *)entry->handle, entry);
    for (const Student *one = first; one != NULL; one = one->next_partner) {
        g_hash_table_insert(session->by_decision_id, (void *)mark_decision_id(arena, cohort, one),
                            entry);
    }
    mistakes_add(mistakes, mark.result, (guint)session->entry_count++);
}

static GHashTable *new_table(Arena *arena) {
    return arena_own(arena, g_hash_table_new(g_str_hash, g_str_equal),
                     (GDestroyNotify)g_hash_table_unref);
}

static void add_entries(Session *session, const Cohort *cohort) {
    Arena *arena = session->arena;
    Mistakes *mistakes = arena_own(arena, mistakes_new(), (GDestroyNotify)mistakes_free);
    session->entries = ARENA_NEW(arena, SessionEntry, cohort->students->len);
    session->by_handle = new_table(arena);
    session->by_decision_id = new_table(arena);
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
                         .published = arena_own(arena, publish_last_review_stamp(out), g_free)};
    if (!store_read_cohort(out, cohort, error) ||
        !course_load(arena, &(CourseOptions){0}, (const char *[]){NULL}, out, &session->course,
                     error) ||
        !course_fit(&session->course, cohort, error)) {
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

const char *session_entry_revision(Arena *arena, const Session *session,
                                   const SessionEntry *entry) {
    g_autoptr(GString) seen = g_string_new(entry->work);
    g_autoptr(GPtrArray) standing = mark_decisions(&session->folder, entry->student);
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
    g_autofree char *stamp = publish_review_stamp(&session->course);
    return strcmp(stamp, session->published) == 0;
}
