/* download_read() lists the downloads' items (contents.c) and reads a Label from each item's name
 * (recognise.c), which Gradescope's metadata may correct. It then files each item under a student
 * and an attempt (handin.c). The student's files are chosen only later, in a worker. */
#include "intake/download.h"

#include "base/error.h"
#include "base/text.h"
#include "intake/commit.h"
#include "intake/gradescope.h"
#include "intake/handin.h"

#include <stdlib.h>

enum { MOST_NAMED = 5 };

typedef struct {
    Cohort *cohort;
    const DownloadRequest *request;
    GArray *listings;
    GHashTable *uploads; /* Gradescope's, by folder */
    GHashTable *handins; /* by Student */
    GPtrArray *strays;
} Download;

static bool holds_folder(const Item *item, const char *folder) {
    if (item->root == NULL || folder == NULL) {
        return false;
    }
    g_autofree char *path = g_build_filename(item->root, item->path, NULL);
    return g_str_has_prefix(folder, path) && strchr("/", folder[strlen(path)]) != NULL;
}

static bool list_one(Download *download, size_t source, GError **error) {
    Arena *arena = download->cohort->arena;
    const DownloadRequest *request = download->request;
    const char *path = request->paths[source];
    if (path_is_same(path, request->out)) {
        return fail_usage(error, "%s holds the submissions; choose another --out", request->out);
    }
    Contents contents;
    if (!contents_list(arena, path, request->submit, &contents, error)) {
        return false;
    }
    g_autofree char *out = realpath(request->out, NULL);
    Listing one = {.source = source, .top = ""};
    for (const Item *item = contents.items; item < contents.items + contents.count; item++) {
        size_t length = strcspn(item->path, "/");
        bool is_loose = item->path[length] == '\0' && item->kind != ENTRY_FOLDER;
        /* Neighbours in one folder share the string, and so are labelled once. */
        if (is_loose || one.is_loose ||
            !bytes_equal(bytes_of(one.top), (Bytes){item->path, length})) {
            one.top = arena_bytes(arena, (Bytes){item->path, length}).data;
        }
        one.item = item;
        one.is_loose = is_loose;
        if (!holds_folder(item, out)) {
            g_array_append_val(download->listings, one);
        }
    }
    return true;
}

static Student *assign(Download *download, const Listing *one) {
    Cohort *cohort = download->cohort;
    Student *student = cohort_enrol(cohort, one->label.id);
    student->name = student->name != NULL ? student->name : cohort_text(cohort, one->label.name);
    student->email = one->label.platform == AUTOLAB ? student->id : student->email;
    Handin *handins = g_hash_table_lookup(download->handins, student);
    handin_add(cohort->arena, &handins, one);
    g_hash_table_insert(download->handins, student, handins);
    return student;
}

/* Each member of a group gets the group's work. */
static void assign_upload(Download *download, Listing one, const Upload *upload) {
    const char *folder = one.label.id;
    for (size_t i = 0; i < upload->count; i++) {
        const Submitter *submitter = &upload->submitters[i];
        const char *id = submitter->sid != NULL ? submitter->sid : submitter->email;
        one.label = (Label){.platform = GRADESCOPE,
                            .id = id != NULL ? id : folder,
                            .name = submitter->name,
                            .attempt = folder,
                            .submitted = upload->created,
                            .file = one.label.file};
        assign(download, &one)->email = cohort_text(download->cohort, submitter->email);
    }
}

static void assign_item(Download *download, const Listing *one) {
    const Label *label = &one->label;
    /* A path that leads out of the archive is blamed on a student only if it starts in the folder
     * of one who is already known. */
    if (label->id == NULL || (one->item->kind == ENTRY_ESCAPE &&
                              !g_hash_table_contains(download->cohort->by_id, label->id))) {
        if (strcmp(one->top, "index.html") != 0 && strcmp(one->top, GRADESCOPE_METADATA) != 0) {
            g_ptr_array_add(download->strays, (void *)one->item->path);
        }
        return;
    }
    const Upload *upload =
        g_hash_table_lookup(download->uploads, *label->file != '\0' ? label->file : label->id);
    if (upload != NULL && upload->count > 0) {
        assign_upload(download, *one, upload);
    } else {
        assign(download, one);
    }
}

/* Gradescope's export has no folder for a student who handed in no files, but its metadata lists
 * them. */
static bool read_uploads(Download *download, const Listings *listings, GError **error) {
    EACH_LISTING(one, listings) {
        if (strcmp(one->item->path, GRADESCOPE_METADATA) == 0 &&
            !gradescope_read(download->cohort->arena, one->item, download->uploads, error)) {
            g_prefix_error(error, "%s: ", download->request->paths[one->source]);
            return false;
        }
    }
    GHashTableIter uploads;
    g_hash_table_iter_init(&uploads, download->uploads);
    for (void *folder, *upload; g_hash_table_iter_next(&uploads, &folder, &upload);) {
        assign_upload(download, (Listing){.label = {.id = folder, .file = ""}}, upload);
    }
    return true;
}

static void warn_about(Arena *arena, const char *heading, const GPtrArray *names,
                       GString *warnings) {
    for (guint i = 0; i < MIN(names->len, MOST_NAMED); i++) {
        g_string_append_printf(warnings, "%s %s", i > 0 ? "," : heading,
                               text_one_line(arena, bytes_of(g_ptr_array_index(names, i))));
    }
    if (names->len > 0) {
        g_string_append(warnings, names->len > MOST_NAMED ? " and more.\n" : ".\n");
    }
}

static void read_commit_times(Cohort *cohort, GString *warnings) {
    g_autoptr(GPtrArray) untimed = g_ptr_array_new();
    for (size_t i = 0; i < cohort->students->len; i++) {
        Student *student = cohort_student(cohort, i);
        const char *folder = handin_folder(cohort->arena, student);
        g_autoptr(GError) cause = NULL;
        if (folder != NULL && is_clone(folder)) {
            student->submitted = commit_time(cohort->arena, folder, &cause);
        }
        if (cause != NULL) {
            g_ptr_array_add(untimed,
                            arena_printf(cohort->arena, "%s (%s)", student->id, cause->message));
        }
    }
    warn_about(cohort->arena, "The last commit has no time that can be read:", untimed, warnings);
}

bool download_read(Cohort *cohort, const DownloadRequest *request, GString *warnings,
                   GError **error) {
    g_autoptr(GArray) listed = g_array_sized_new(FALSE, FALSE, sizeof(Listing), 1);
    g_autoptr(GHashTable) uploads = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) handins = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) strays = g_ptr_array_new();
    Download download = {cohort, request, listed, uploads, handins, strays};
    for (size_t i = 0; request->paths[i] != NULL; i++) {
        if (!list_one(&download, i, error)) {
            return false;
        }
    }
    Listings listings = {&g_array_index(listed, Listing, 0), listed->len};
    const char *platform = NULL;
    if (!recognise(cohort->arena, request, &listings, &platform, warnings, error) ||
        (platform == GRADESCOPE && !read_uploads(&download, &listings, error))) {
        return false;
    }
    cohort->platform = platform != PLAIN_FOLDER ? platform : NULL;
    EACH_LISTING(one, &listings) {
        assign_item(&download, one);
    }
    warn_about(cohort->arena, "Skipped, as no student's work:", strays, warnings);
    cohort_sort(cohort);
    for (size_t i = 0; i < cohort->students->len; i++) {
        Student *student = cohort_student(cohort, i);
        handin_finish(cohort->arena, g_hash_table_lookup(handins, student), student);
    }
    if (platform == PLAIN_FOLDER) {
        read_commit_times(cohort, warnings);
    }
    return cohort->students->len > 0 ||
           fail_usage(error,
                      "%s holds no submissions: give a platform's download, or a folder with a "
                      "folder, archive or C file for each student ('cgrade grade' takes one)",
                      request->paths[0]);
}
