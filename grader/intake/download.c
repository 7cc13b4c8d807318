/* download_read() lists the download's items (contents.c) and reads a Label from each item's name
 * (platform.c), which Blackboard's receipts or Gradescope's metadata may correct. It then files
 * each item under a student and an attempt. The student's files are chosen only later, when a
 * worker calls download_submission(). */
#include "intake/download.h"

#include "base/error.h"
#include "base/text.h"
#include "intake/blackboard.h"
#include "intake/gradescope.h"
#include "intake/intake.h"
#include "intake/moment.h"

#include <stdlib.h>

enum { STRAYS_NAMED = 5 };

typedef struct AttemptItem AttemptItem;
struct AttemptItem {
    const Item *item;
    const char *name; /* the student's own name for it */
    AttemptItem *next;
};

/* A student's attempts are listed latest first, and one whose time is unknown counts as latest. */
struct StudentAttempt {
    const char *stamp; /* "" on a platform that keeps only one attempt */
    const char *submitted;
    gint64 time;
    AttemptItem *first, *last;
    StudentAttempt *earlier;
};

typedef struct {
    Cohort *cohort;
    const char *const *submit;
    const char *out; /* the output folder's real path, with a final slash */
    GHashTable *uploads;
    GString *strays;
    size_t stray_count;
} Download;

static gint64 time_of(const char *submitted) {
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) moment = submitted != NULL ? moment_parse(submitted, utc) : NULL;
    return moment != NULL ? g_date_time_to_unix(moment) : G_MAXINT64;
}

static StudentAttempt *find_attempt(Arena *arena, Student *student, const Label *label) {
    const char *stamp = label->attempt != NULL ? label->attempt : "";
    for (StudentAttempt *attempt = student->attempts; attempt != NULL; attempt = attempt->earlier) {
        if (strcmp(attempt->stamp, stamp) == 0) {
            return attempt;
        }
    }
    StudentAttempt *added = ARENA_NEW(arena, StudentAttempt, 1);
    *added = (StudentAttempt){.stamp = stamp, .time = time_of(label->submitted)};
    added->submitted = added->time != G_MAXINT64 ? label->submitted : NULL;
    StudentAttempt **place = &student->attempts;
    while (*place != NULL && (*place)->time >= added->time) {
        place = &(*place)->earlier;
    }
    added->earlier = *place;
    *place = added;
    student->submitted = student->attempts->submitted;
    return added;
}

static Student *assign(Download *download, const Item *item, const Label *label) {
    Cohort *cohort = download->cohort;
    Student *student = cohort_enrol(cohort, label->id);
    student->name = student->name != NULL ? student->name : cohort_text(cohort, label->name);
    student->is_late = student->is_late || label->is_late;
    cohort->platform = label->platform != NULL ? label->platform : cohort->platform;
    StudentAttempt *attempt = find_attempt(cohort->arena, student, label);
    if (label->platform == BLACKBOARD && *label->file == '\0') {
        return student;
    }
    const char *below = strchr(item->path, '/');
    AttemptItem *part = ARENA_NEW(cohort->arena, AttemptItem, 1);
    *part = (AttemptItem){
        item, path_join(cohort->arena, label->file, below != NULL ? below + 1 : ""), NULL};
    *(attempt->last != NULL ? &attempt->last->next : &attempt->first) = part;
    attempt->last = part;
    return student;
}

/* Each member of a group gets the group's work. */
static void assign_upload(Download *download, const Item *item, Label label, const Upload *upload) {
    const char *folder = label.id;
    for (size_t i = 0; i < upload->count; i++) {
        const Submitter *submitter = &upload->submitters[i];
        const char *id = submitter->sid != NULL ? submitter->sid : submitter->email;
        label = (Label){.platform = GRADESCOPE,
                        .id = id != NULL ? id : folder,
                        .name = submitter->name,
                        .attempt = folder,
                        .submitted = upload->created,
                        .file = label.file};
        assign(download, item, &label)->email = cohort_text(download->cohort, submitter->email);
    }
}

static void note_stray(Download *download, const char *name) {
    if (strcmp(name, "index.html") != 0 && strcmp(name, GRADESCOPE_METADATA) != 0 &&
        download->stray_count++ < STRAYS_NAMED) {
        g_string_append_printf(download->strays, "%s%s", download->stray_count > 1 ? ", " : "",
                               text_one_line(download->cohort->arena, bytes_of(name)));
    }
}

static bool holds_output_folder(const Download *download, const Item *item) {
    if (item->root == NULL || download->out == NULL) {
        return false;
    }
    g_autofree char *path = g_build_filename(item->root, item->path, "/", NULL);
    return g_str_has_prefix(download->out, path);
}

/* Labels an item that is in no platform's form. The student's id is the folder's name, or the
 * file's name without its extension. */
static Label plain_label(Arena *arena, const char *top, bool is_loose) {
    char *id = arena_strdup(arena, top);
    char *extension = strrchr(id, '.');
    if (is_loose && extension != NULL &&
        (is_archive_name(id) || g_ascii_strcasecmp(extension, ".c") == 0)) {
        *extension = '\0';
        id[strlen(id) - (g_str_has_suffix(id, ".tar") ? strlen(".tar") : 0)] = '\0';
    }
    return (Label){.id = id, .file = is_loose ? top : ""};
}

static Label label_of(Download *download, const Item *item) {
    Arena *arena = download->cohort->arena;
    const char *top = arena_printf(arena, "%.*s", (int)strcspn(item->path, "/"), item->path);
    bool is_loose = strchr(item->path, '/') == NULL && item->kind != ENTRY_FOLDER;
    Label label;
    if (platform_read(arena, top, &label) && (is_loose || label.platform != CANVAS)) {
        return label;
    }
    if (is_loose && (!item_is_work(item) || g_strv_contains(download->submit, top))) {
        return (Label){0};
    }
    return plain_label(arena, top, is_loose);
}

static void assign_item(Download *download, const Item *item, const Label *label) {
    if (holds_output_folder(download, item)) {
        return;
    }
    /* A path that leads out of the archive is blamed on a student only if it starts in the folder
     * of one who is already known. */
    if (label->id == NULL || (item->kind == ENTRY_ESCAPE &&
                              !g_hash_table_contains(download->cohort->by_id, label->id))) {
        note_stray(download, item->path);
        return;
    }
    const Upload *upload =
        g_hash_table_lookup(download->uploads, *label->file != '\0' ? label->file : label->id);
    if (upload != NULL && upload->count > 0) {
        assign_upload(download, item, *label, upload);
    } else {
        assign(download, item, label);
    }
}

/* Gradescope's export has no folder for a student who handed in no files, but its metadata lists
 * them. */
static void enrol_all_submitters(Download *download) {
    static const Item NOTHING = {.path = "", .kind = ENTRY_FOLDER};
    GHashTableIter uploads;
    g_hash_table_iter_init(&uploads, download->uploads);
    for (void *folder, *upload; g_hash_table_iter_next(&uploads, &folder, &upload);) {
        assign_upload(download, &NOTHING, (Label){.id = folder, .file = ""}, upload);
    }
}

static bool read_one(Download *download, const char *path, GError **error) {
    Arena *arena = download->cohort->arena;
    Contents contents;
    if (!contents_list(arena, path, download->submit, &contents, error)) {
        return false;
    }
    g_autofree Label *labels = g_new(Label, contents.count);
    for (size_t i = 0; i < contents.count; i++) {
        const Item *item = &contents.items[i];
        if (strcmp(item->path, GRADESCOPE_METADATA) == 0 &&
            !gradescope_read(arena, item, download->uploads, error)) {
            g_prefix_error(error, "%s: ", path);
            return false;
        }
        labels[i] = label_of(download, item);
    }
    blackboard_correct(arena, &contents, labels);
    for (size_t i = 0; i < contents.count; i++) {
        assign_item(download, &contents.items[i], &labels[i]);
    }
    return true;
}

static const char **top_names(Arena *arena, const StudentAttempt *attempt) {
    const char **names = NULL;
    size_t count = 0;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const AttemptItem *part = attempt->first; part != NULL; part = part->next) {
        char *top = g_strndup(part->item->path, strcspn(part->item->path, "/"));
        if (g_hash_table_add(seen, top) && *top != '\0') {
            *ARENA_PUSH(arena, names, count) = arena_strdup(arena, top);
        }
    }
    *ARENA_PUSH(arena, names, count) = NULL;
    return names;
}

bool download_read(Cohort *cohort, const char *const *paths, const char *const *submit,
                   const char *out, GString *warnings, GError **error) {
    g_autoptr(GHashTable) uploads = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) strays = g_string_new("");
    g_autofree char *real_out = realpath(out, NULL);
    Download download = {cohort, submit, NULL, uploads, strays, 0};
    download.out = real_out != NULL ? arena_printf(cohort->arena, "%s/", real_out) : NULL;
    for (const char *const *path = paths; *path != NULL; path++) {
        if (path_is_same(*path, out)) {
            return fail_usage(error, "%s holds the submissions; choose another --out", out);
        }
        if (!read_one(&download, *path, error)) {
            return false;
        }
    }
    enrol_all_submitters(&download);
    if (download.stray_count > 0) {
        g_string_append_printf(warnings, "Skipped, as no student's work: %s%s.\n", strays->str,
                               download.stray_count > STRAYS_NAMED ? " and more" : "");
    }
    cohort_sort(cohort);
    for (size_t i = 0; i < cohort->students->len; i++) {
        Student *student = cohort_student(cohort, i);
        student->handed_in = top_names(cohort->arena, student->attempts);
    }
    return cohort->students->len > 0 ||
           fail_usage(error,
                      "%s holds no submissions: give a platform's download, or a folder with a "
                      "folder, archive or C file for each student ('cgrade grade' takes one)",
                      paths[0]);
}

static void note_attempts(Arena *arena, const StudentAttempt *latest, Submission *submission) {
    size_t count = 0;
    for (const StudentAttempt *attempt = latest; attempt != NULL; attempt = attempt->earlier) {
        count++;
    }
    if (count > 1) {
        bool is_unsure = latest->submitted == NULL;
        *ARENA_PUSH(arena, submission->notes, submission->note_count) = (Note){
            arena_printf(arena,
                         is_unsure ? "There are %zu attempts, and which is the latest is unknown, "
                                     "so the files of all were considered."
                                   : "This is the latest of %zu attempts.",
                         count),
            is_unsure || submission->file_count == 0};
    }
}

Submission download_submission(Arena *arena, const Assignment *assignment, const Student *student) {
    Gathered gathered = {.arena = arena, .submit = assignment->submit};
    const StudentAttempt *latest = student->attempts;
    bool takes_all = latest->submitted == NULL && latest->earlier != NULL;
    for (const StudentAttempt *attempt = latest; attempt != NULL;
         attempt = takes_all ? attempt->earlier : NULL) {
        for (const AttemptItem *part = attempt->first; part != NULL; part = part->next) {
            item_gather(part->item, path_join(arena, takes_all ? attempt->stamp : "", part->name),
                        &gathered);
        }
    }
    Submission submission = intake_choose(assignment, &gathered);
    note_attempts(arena, latest, &submission);
    return submission;
}
