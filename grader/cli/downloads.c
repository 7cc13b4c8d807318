#include "cli/downloads.h"

#include "base/error.h"

bool downloads_parse_from(const char *flag, const char *text, const char **from, GError **error) {
    *from = text != NULL ? platform_named(text) : NULL;
    return text == NULL || *from != NULL ||
           fail_usage(error,
                      "%s takes canvas, moodle, blackboard, brightspace, gradescope, autolab "
                      "or folder, not '%s'",
                      flag, text);
}

/* Canvas's ids are under "ID" in its gradebook, and could be anywhere in a roster. */
static void add_known_ids(Arena *arena, const Sheet *sheet, GHashTable *ids) {
    int column = row_find(&sheet->header, HEADINGS("Canvas user ID", "ID"));
    for (size_t i = 0; sheet->path != NULL && i <= sheet->row_count; i++) {
        const Row *row = i < sheet->row_count ? &sheet->rows[i] : &sheet->header;
        for (size_t j = 0; j < row->count; j++) {
            guint64 number = g_ascii_strtoull(row->cells[j], NULL, 10);
            if (number > 0 && (column == NO_COLUMN || j == (size_t)column)) {
                g_hash_table_add(ids, arena_printf(arena, "%" G_GUINT64_FORMAT, number));
            }
        }
    }
}

bool downloads_read(DownloadRequest request, const Course *course, Cohort *cohort,
                    GString *warnings, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    add_known_ids(arena, course->roster.path != NULL ? &course->roster : &course->gradebook.sheet,
                  ids);
    request.known_ids = ids;
    return download_read(cohort, &request, warnings, error);
}
