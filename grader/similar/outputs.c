#include "similar/outputs.h"

#include "base/error.h"
#include "class/store.h"
#include "gradebook/sheet.h"
#include "similar/pair_page.h"

#include <errno.h>

enum { OLD_FILE_LIMIT = 1 << 30, LONGEST_ENDING = 8 };

static const char TABLE[] = "similar.csv", PAGE[] = "similar.html";
static const char HEADER[] = "student,other,share,student_share,other_share,tokens,student_name,"
                             "other_name,earlier\n";

/* A table to which someone has added a column no longer has our header. */
static bool check_ours(const char *out, const char *name, const char *sign, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    const char *path = arena_printf(arena, "%s/%s", out, name);
    Bytes old;
    return !store_has(out, name) ||
           (file_read(arena, path, OLD_FILE_LIMIT, &old, NULL) && strstr(old.data, sign) != NULL) ||
           fail_usage(error,
                      "%s is not as cgrade wrote it, and would be overwritten; move it or choose "
                      "another --out",
                      path);
}

static bool check_empty(const char *export, GError **error) {
    g_autoptr(GDir) listing = g_dir_open(export, 0, NULL);
    bool is_free = listing != NULL ? g_dir_read_name(listing) == NULL
                                   : !g_file_test(export, G_FILE_TEST_EXISTS);
    return is_free ||
           fail_usage(error, "--export needs a new or empty folder; remove %s or name another",
                      export);
}

bool similar_check_outputs(const char *out, const char *export, GError **error) {
    return (export == NULL || check_empty(export, error)) &&
           (out == NULL || (check_ours(out, TABLE, HEADER, error) &&
                            check_ours(out, PAGE, PAIR_PAGE_SIGN, error)));
}

static bool make_folder(const char *path, GError **error) {
    return g_mkdir_with_parents(path, 0777) == 0 ||
           fail_usage(error, "cannot create %s: %s", path, g_strerror(errno));
}

static void append_pair(GString *table, const SimilarPair *pair) {
    g_autoptr(Arena) arena = arena_new();
    const char *cells[] = {
        pair->work->id,
        pair->other->id,
        arena_printf(arena, "%.3f", pair_share(pair)),
        arena_printf(arena, "%.3f", work_share(pair->work, pair->matched)),
        arena_printf(arena, "%.3f", work_share(pair->other, pair->other_matched)),
        arena_printf(arena, "%u", MIN(pair->matched, pair->other_matched)),
        pair->work->name,
        pair->other->name,
        pair->other->earlier,
    };
    sheet_append_row(table, cells, G_N_ELEMENTS(cells), ',');
}

static bool write_text(const char *out, const char *name, const GString *text, GError **error) {
    g_autofree char *path = g_build_filename(out, name, NULL);
    return file_write(path, (Bytes){text->str, text->len}, 0666, error);
}

bool similar_write(const char *out, const WorkPool *pool, SimilarPairs pairs, GError **error) {
    g_autoptr(GString) table = g_string_new(HEADER);
    g_autoptr(GString) page = g_string_new("");
    for (size_t i = 0; i < pairs.count; i++) {
        append_pair(table, &pairs.items[i]);
    }
    pair_page_write(pool, pairs, page);
    return make_folder(out, error) && write_text(out, TABLE, table, error) &&
           write_text(out, PAGE, page, error);
}

/* MOSS takes each folder for a student, so a file in a subfolder gets a name that has none. */
static bool export_files(const char *folder, const Files *files, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    bool is_done = make_folder(folder, error);
    for (size_t i = 0; is_done && i < files->count; i++) {
        const char *name = files->items[i].name;
        const char *dot = strrchr(name, '.');
        const char *ending =
            dot != NULL && strlen(dot) <= LONGEST_ENDING && strchr(dot, '/') == NULL ? dot : "";
        const char *stem = arena_bytes(arena, (Bytes){name, strlen(name) - strlen(ending)}).data;
        is_done = file_write(store_name(arena, folder, stem, ending), files->items[i].content, 0666,
                             error);
    }
    return is_done;
}

/* Moodle's number for a group can also be a participant's, so a name may be taken. */
static const char *folder_of(Arena *arena, const char *export, const Work *work) {
    const char *id = work->earlier != NULL ? strchr(work->id, '/') + 1 : work->id;
    const char *place = work->earlier != NULL
                            ? arena_printf(arena, "%.*s", (int)(id - work->id - 1), work->id)
                            : "submissions";
    const char *name = store_name(arena, place, id, "");
    while (store_has(export, name)) {
        name = arena_printf(arena, "%s+", name);
    }
    return arena_printf(arena, "%s/%s", export, name);
}

bool similar_export(const char *export, const WorkPool *pool, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    bool is_done =
        export_files(arena_printf(arena, "%s/template", export), &pool->template.files, error);
    for (size_t i = 0; is_done && i < pool->works.count; i++) {
        const Work *work = &pool->works.items[i];
        is_done = export_files(folder_of(arena, export, work), &work->files, error);
    }
    return is_done;
}
