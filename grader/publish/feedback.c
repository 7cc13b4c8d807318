#include "publish/feedback.h"

#include "base/error.h"
#include "base/packing.h"
#include "base/text.h"
#include "base/version.h"
#include "class/store.h"
#include "gradebook/sheet.h"
#include "publish/feedback_file.h"
#include "result/json.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

static const char ZIP[] = "feedback.zip", DIGEST[] = "raw/feedback.json";

enum { LARGEST_PAGE = 256 << 20 };

typedef struct {
    const ClassFolder *folder;
    const char *out;
    const Cohort *cohort;
    GHashTable *shared; /* from work whose one upload will reach a whole group, to a member */
} Returner;

/* One report can stand for a group once its members have the same, finished review. */
static bool is_group_ready(const Student *work) {
    const Student *one = first_partner(work);
    while (one != NULL && !one->is_provisional && !one->lags_partner) {
        one = one->next_partner;
    }
    return one == NULL;
}

/* Whether there is a report to give back under this student's name. */
static bool is_returned(const Returner *returner, const Student *student) {
    const Student *work = student->hands_in_with != NULL ? student->hands_in_with : student;
    const Student *member = g_hash_table_lookup(returner->shared, student);
    if (work->is_absent || work->fault != NULL ||
        (work != student && feedback_is_shared(returner->cohort))) {
        return false;
    }
    return member != NULL ? !member->is_ungraded && is_group_ready(student)
                          : !student->is_group && !student->is_ungraded && !student->is_provisional;
}

/* A member's extension or override is their own affair, so a group gets the result without them. */
static Result *group_result(const Returner *returner, const Student *member) {
    Result *result = mark_work(returner->folder, member).result;
    result->student = NULL;
    result_redact(result);
    result_add_note(result,
                    "This is the mark for your group's work. Your own, in the gradebook, also has "
                    "any penalty for lateness and any adjustment.",
                    false);
    return result;
}

static Result *shown_result(const Returner *returner, const Student *student, GError **error) {
    const Student *member = g_hash_table_lookup(returner->shared, student);
    if (member != NULL) {
        return group_result(returner, student->is_group ? member : student);
    }
    g_autoptr(Arena) arena = arena_new();
    Bytes text;
    const char *path = arena_printf(arena, "%s/%s", returner->out,
                                    store_name(arena, "students", student->id, ".json"));
    if (!file_read(arena, path, LARGEST_PAGE, &text, error)) {
        return NULL;
    }
    json_auto_t *json = json_loadb(text.data, text.size, 0, NULL);
    Result *result = result_from_json(json, NULL);
    if (result == NULL) {
        g_set_error(error, CGRADE_ERROR, STATUS_FAULT, "%s is damaged; run 'cgrade class' again",
                    path);
    }
    return result;
}

static bool pack_student(const Returner *returner, const Student *student, Packer *packer,
                         GError **error) {
    g_autoptr(Arena) arena = arena_new();
    FeedbackEntry entry = feedback_entry(arena, returner->cohort, student);
    if (!is_returned(returner, student) || entry.name == NULL) {
        return true;
    }
    Files files = {0};
    if (entry.form == FEEDBACK_AS_PAGE && !g_hash_table_contains(returner->shared, student)) {
        files_add(arena, &files, entry.name, bytes_of(""));
        const char *page = store_name(arena, "students", student->id, ".html");
        if (!file_read(arena, arena_printf(arena, "%s/%s", returner->out, page), LARGEST_PAGE,
                       &files.items->content, error)) {
            return false;
        }
    } else {
        g_autoptr(Result) result = shown_result(returner, student, error);
        if (result == NULL || !feedback_file_add(arena, &entry, result, &files, error)) {
            return false;
        }
    }
    packer_add(packer, files.items);
    return true;
}

static bool pack_class(const Returner *returner, GError **error) {
    g_autofree char *scratch = g_strconcat(returner->out, "/raw/scratch/", ZIP, NULL);
    g_autofree char *path = g_strconcat(returner->out, "/", ZIP, NULL);
    int descriptor = open(scratch, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return fail_fault(error, "cannot write %s: %s", scratch, g_strerror(errno));
    }
    Packer *packer = packer_open(PACK_ZIP, descriptor);
    bool is_whole = true;
    for (size_t i = 0; is_whole && i < returner->cohort->students->len; i++) {
        is_whole = pack_student(returner, cohort_student(returner->cohort, i), packer, error);
    }
    is_whole = packer_close(packer, path, is_whole ? error : NULL) && is_whole;
    bool is_closed = close(descriptor) == 0;
    return is_whole && ((is_closed && g_rename(scratch, path) == 0) ||
                        fail_fault(error, "cannot write %s: %s", path, g_strerror(errno)));
}

/* Describes all that the zip is made from, and lists those for whom it has no place. */
static void survey(const Returner *returner, GString *description, GString *left_out) {
    for (size_t i = 0; i < returner->cohort->students->len; i++) {
        g_autoptr(Arena) arena = arena_new();
        const Student *student = cohort_student(returner->cohort, i);
        if (!is_returned(returner, student)) {
            continue;
        }
        const char *name = feedback_entry(arena, returner->cohort, student).name;
        if (name == NULL) {
            text_list(left_out, ", ",
                      student->is_group && student->name != NULL ? student->name : student->id);
        } else {
            g_string_append_printf(description, "%s\n", name);
            const Student *member = g_hash_table_lookup(returner->shared, student);
            const char *id = (member != NULL ? member : student)->id;
            store_identify(returner->out, store_name(arena, "students", id, ".json"), description);
            store_identify(returner->out, store_name(arena, "students", id, ".html"), description);
        }
    }
}

static char *digest_with_zip(const Returner *returner, const GString *description) {
    g_autoptr(GString) all = g_string_new(description->str);
    store_identify(returner->out, ZIP, all);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all->str, -1);
}

/* If Canvas grades a group's members individually, its download has the same file under each one's
 * name. It still gives what is uploaded for any of them to all. */
static void find_shared(const Cohort *cohort, GHashTable *shared) {
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; feedback_is_shared(cohort) && i < cohort->students->len; i++) {
        g_autoptr(Arena) arena = arena_new();
        Student *student = cohort_student(cohort, i);
        if (student->hands_in_with != NULL) {
            g_hash_table_insert(shared, (void *)student->hands_in_with, student);
        }
        const char *file_id = feedback_entry(arena, cohort, student).file_id;
        Student *owner = file_id != NULL ? g_hash_table_lookup(owners, file_id) : NULL;
        if (owner != NULL) {
            g_hash_table_insert(shared, owner, owner);
            g_hash_table_insert(shared, student, student);
        } else if (file_id != NULL) {
            g_hash_table_insert(owners, g_strdup(file_id), student);
        }
    }
}

/* Work that is not under its group's name may be from a group that only the roster knows of. */
static void remark_on_partners(const Cohort *cohort, GString *remarks) {
    g_autoptr(GString) partners = g_string_new("");
    for (size_t i = 0; feedback_is_shared(cohort) && i < cohort->students->len; i++) {
        const Student *student = cohort_student(cohort, i);
        const Student *work = student->hands_in_with;
        if (work != NULL && !work->is_group &&
            (work->name == NULL || !heading_equal(work->name, work->group))) {
            text_list(partners, ", ", student->id);
        }
    }
    if (partners->len > 0) {
        g_string_append_printf(
            remarks,
            "%s reaches these students only if this is a group assignment in %s; "
            "otherwise give them their pages yourself: %s\n",
            ZIP, cohort->platform, partners->str);
    }
}

bool feedback_write(const ClassFolder *folder, GString *remarks, GError **error) {
    const char *out = folder->out;
    const Cohort *cohort = folder->cohort;
    g_autoptr(GHashTable) shared = g_hash_table_new(NULL, NULL);
    find_shared(cohort, shared);
    remark_on_partners(cohort, remarks);
    Returner returner = {folder, out, cohort, shared};
    g_autoptr(GString) description = g_string_new(CGRADE_VERSION);
    g_autoptr(GString) left_out = g_string_new("");
    survey(&returner, description, left_out);
    if (left_out->len > 0) {
        g_string_append_printf(remarks,
                               "%s has no way to reach these students; give them their pages from "
                               "%s/students yourself: %s\n",
                               ZIP, out, left_out->str);
    }
    json_auto_t *stored = store_read_json(out, DIGEST, NULL);
    g_autofree char *before = digest_with_zip(&returner, description);
    if (g_strcmp0(before, json_string_value(json_object_get(stored, "digest"))) == 0) {
        return true;
    }
    store_remove(out, ZIP); /* an old one must not outlast a kill */
    if (!pack_class(&returner, error)) {
        return false;
    }
    g_autofree char *after = digest_with_zip(&returner, description);
    return store_write_json(out, DIGEST, json_pack("{ss}", "digest", after), error);
}
