#include "publish/pages.h"

#include "base/version.h"
#include "class/store.h"
#include "report/report.h"

static const char STAMPS[] = "raw/pages.json";

typedef struct {
    const char *place, *ending;
    Writer *write;
} PageKind;

static const PageKind FOR_STAFF = {"staff", ".html", write_html};
static const PageKind FOR_STUDENT[] = {{"students", ".json", write_json},
                                       {"students", ".html", write_html}};

Pages pages_open(const char *out, bool shows_hidden) {
    json_auto_t *stored = store_read_json(out, STAMPS, NULL);
    store_remove(out, STAMPS);
    return (Pages){out, shows_hidden, json_incref(json_object_get(stored, "stamps")),
                   json_object()};
}

bool pages_close(Pages *pages, GError **error) {
    json_decref(pages->old_stamps);
    return store_write_json(pages->out, STAMPS, json_pack("{so}", "stamps", pages->stamps), error);
}

/* The student's key covers the raw result, but for its fixes. The other fields are those that
 * publishing can change. */
static char *stamp_of(const Pages *pages, const Student *student, const Result *result,
                      const DashboardRow *row) {
    const Student *work = student->hands_in_with != NULL ? student->hands_in_with : student;
    g_autoptr(GString) shown = g_string_new(CGRADE_VERSION);
    g_string_append_printf(shown, "\n%s\n%d %d %s %s\n%s\n%s\n", work->key != NULL ? work->key : "",
                           pages->shows_hidden, (int)result->status,
                           points_text(result->score).text, points_text(result->max_score).text,
                           result->title, result->cause != NULL ? result->cause : "");
    g_string_append_printf(shown, "%s\n%s\n", row->name != NULL ? row->name : "",
                           row->attention != NULL ? row->attention : "");
    g_string_append(shown, result->searched_for_fixes ? "fixes\n" : "");
    for (size_t i = 0; i < result->penalty_count; i++) {
        g_string_append_printf(shown, "%s %s\n", points_text(result->penalties[i].points).text,
                               result->penalties[i].reason);
    }
    for (size_t i = 0; i < result->note_count; i++) {
        g_string_append_printf(shown, "%s\n", result->notes[i].text);
    }
    if (result->review != NULL) {
        g_autoptr(Result) bare = result_new();
        bare->review = result->review;
        write_json(shown, bare, &(ReportOptions){0});
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, shown->str, -1);
}

static const char *name_of(Arena *arena, const PageKind *kind, const char *id) {
    return store_name(arena, kind->place, id, kind->ending);
}

static bool write_page(const Pages *pages, const PageKind *kind, const Result *result,
                       const ReportOptions *options, bool is_same, GError **error) {
    const char *name = name_of(result->arena, kind, result->student);
    if (is_same && store_has(pages->out, name)) {
        return true;
    }
    g_autoptr(GString) text = g_string_new("");
    kind->write(text, result, options);
    return store_write(pages->out, name, (Bytes){text->str, text->len}, error);
}

bool pages_write(Pages *pages, const Student *student, Result *result, const DashboardRow *row,
                 GError **error) {
    g_autofree char *stamp = stamp_of(pages, student, result, row);
    bool is_same =
        g_strcmp0(stamp, json_string_value(json_object_get(pages->old_stamps, student->id))) == 0;
    StaffView staff = {store_name(result->arena, "../students", student->id, ".html"),
                       row->attention, pages->shows_hidden};
    if (!write_page(pages, &FOR_STAFF, result,
                    &(ReportOptions){.student_name = row->name, .staff = &staff}, is_same, error)) {
        return false;
    }
    if (!pages->shows_hidden) {
        result_redact(result);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(FOR_STUDENT); i++) {
        if (!write_page(pages, &FOR_STUDENT[i], result, &(ReportOptions){.student_name = row->name},
                        is_same, error)) {
            return false;
        }
    }
    json_object_set_new(pages->stamps, student->id, json_string(stamp));
    return true;
}

void pages_remove(const char *out, const char *id) {
    g_autoptr(Arena) arena = arena_new();
    store_remove(out, name_of(arena, &FOR_STAFF, id));
    for (size_t i = 0; i < G_N_ELEMENTS(FOR_STUDENT); i++) {
        store_remove(out, name_of(arena, &FOR_STUDENT[i], id));
    }
}
