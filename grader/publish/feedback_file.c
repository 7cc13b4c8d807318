#include "publish/feedback_file.h"

#include "base/packing.h"
#include "report/report.h"

static Bytes written(Arena *arena, Writer *write, const Result *result) {
    GString *text = g_string_new("");
    write(text, result, &(ReportOptions){0});
    return arena_take(arena, text);
}

/* The report goes at the end, so that its line numbers stay true. */
static Bytes source_with_report(Arena *arena, const char *file, const Result *result) {
    GString *text = g_string_new("");
    for (size_t i = 0; i < result->source_count && text->len == 0; i++) {
        if (g_strcmp0(result->sources[i].origin, file) == 0) {
            g_string_printf(text, "/* Your mark and report are at the end. */ %s\n\n",
                            result->sources[i].text);
        }
    }
    g_auto(GStrv) lines = g_strsplit(written(arena, write_text, result).data, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_string_append_printf(text, "//%s%s\n", **line != '\0' ? " " : "", *line);
    }
    return arena_take(arena, text);
}

bool feedback_file_add(Arena *arena, const FeedbackEntry *entry, const Result *result, Files *into,
                       GError **error) {
    static const Packing PACKINGS[] = {[FEEDBACK_AS_ZIP] = PACK_ZIP,
                                       [FEEDBACK_AS_TAR] = PACK_TAR,
                                       [FEEDBACK_AS_TAR_GZ] = PACK_TAR_GZ};
    bool is_source = entry->form == FEEDBACK_AS_SOURCE;
    File file = {"feedback.html", is_source ? source_with_report(arena, entry->replaces, result)
                                            : written(arena, write_html, result)};
    if (is_source || entry->form == FEEDBACK_AS_PAGE) {
        files_add(arena, into, entry->name, file.content);
        return true;
    }
    return pack_into(arena, into, entry->name, PACKINGS[entry->form], &(Files){&file, 1}, error);
}
