#include "render/page.h"

#include "base/assets.h"
#include "base/version.h"
#include "render/phrases.h"
#include "render/repeats.h"

void page_put(const Page *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page->out, markup);
}

void page_element(const Page *page, const char *tag, const char *class, const char *text) {
    if (text != NULL) {
        page_put(page, "<%s class=\"%s\">%s</%s>\n", tag, class, text, tag);
    }
}

static const char *content_security_hash(Arena *arena, const char *text) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)text, -1);
    guint8 digest[32];
    gsize size = sizeof digest;
    g_checksum_get_digest(checksum, digest, &size);
    g_autofree char *encoded = g_base64_encode(digest, size);
    return arena_printf(arena, "'sha256-%s'", encoded);
}

void page_begin(const Page *page, const char *title, const char *style, const char *script) {
    const char *css =
        arena_printf(page->arena, "%s%s", asset("render/assets/page.css").data, style);
    g_string_append_printf(
        page->out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "base-uri 'none'; form-action 'none'; style-src %s; script-src %s\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<style>%s</style>\n",
        content_security_hash(page->arena, css),
        script != NULL ? content_security_hash(page->arena, asset(script).data) : "'none'", css);
    page_put(page, "<title>%s</title>\n</head>\n<body>\n<main>\n", title);
}

void page_end(const Page *page, const char *script) {
    page_put(page, "</main>\n<footer>cgrade " CGRADE_VERSION "</footer>\n");
    if (script != NULL) {
        g_string_append_printf(page->out, "<script>%s</script>\n", asset(script).data);
    }
    page_put(page, "</body>\n</html>\n");
}

int page_source_of(const Page *page, const Location *where) {
    const Source *source =
        page->result != NULL && where->line > 0 ? result_source(page->result, where->file) : NULL;
    return source != NULL ? (int)(source - page->result->sources) : -1;
}

static void put_place(const Page *page, const char *lead, const Location *where) {
    const char *place = phrase_place(page->arena, where);
    int source = page_source_of(page, where);
    if (source >= 0) {
        page_put(page, "<p class=\"place\">%s <a href=\"#line-%d-%zu\">%s</a></p>\n", lead, source,
                 where->line, place);
    } else if (place != NULL) {
        page_put(page, "<p class=\"place\">%s %s</p>\n", lead, place);
    }
    if (where->text != NULL && *where->text != '\0') {
        page_put(page, "<pre>%s</pre>\n", where->text + strspn(where->text, " \t"));
    }
}

void page_diagnostic(const Page *page, const Diagnostic *diagnostic) {
    page_put(page, "<div class=\"diagnostic %s\">\n<p><b>%s</b> <samp>%s</samp></p>\n",
             diagnostic->is_error ? "none" : "part",
             diagnostic->is_error ? "Error:" : "Warning:", diagnostic->message);
    put_place(page, "At", &diagnostic->where);
    page_element(page, "p", "prose", diagnostic->advice);
    page_put(page, "</div>\n");
}

void page_comment(const Page *page, const ReviewComment *comment) {
    page_put(page, "<div class=\"diagnostic comment\">\n");
    if (comment->where.line > 0) {
        put_place(page, "On", &comment->where);
    } else if (comment->where.file != NULL) {
        page_put(page, "<p class=\"place\">On %s</p>\n",
                 phrase_comment_place(page->arena, comment));
    }
    page_element(page, "p", "item", comment->item);
    page_element(page, "p", "prose", comment->text);
    page_put(page, "</div>\n");
}

/* Whether two texts have the same line lengths and differ in at most a third of their characters,
 * as two grids often do. Only then does it help to highlight the characters that differ. */
static bool are_alike(const char *text, const char *other) {
    if (strlen(text) != strlen(other) || !g_str_is_ascii(text)) {
        return false;
    }
    size_t different = 0;
    for (size_t i = 0; text[i] != '\0'; i++) {
        if ((text[i] == '\n') != (other[i] == '\n')) {
            return false;
        }
        different += text[i] != other[i] ? 1 : 0;
    }
    return different * 3 <= strlen(text);
}

static void put_marked(const Page *page, const char *text, const char *other) {
    for (size_t start = 0, end = 0; text[start] != '\0'; start = end) {
        bool differs = text[start] != other[start];
        while (text[end] != '\0' && (text[end] != other[end]) == differs) {
            end++;
        }
        g_autofree char *run = g_strndup(text + start, end - start);
        page_put(page, differs ? "<mark>%s</mark>" : "%s", run);
    }
}

/* A browser drops a line feed that comes straight after <pre>. One is written there, so that a text
 * that starts with a line feed does not lose it. */
static void put_exhibit(const Page *page, const Exhibit *exhibit, const char *other) {
    if (exhibit->text == NULL) {
        return;
    }
    page_put(page, "<figure>\n");
    page_element(page, "figcaption", "label", exhibit->label);
    bool is_one_line = exhibit->text[strcspn(exhibit->text, "\n")] == '\0';
    g_string_append(page->out, is_one_line ? "<pre class=\"prose\">\n" : "<pre>\n");
    if (other != NULL && are_alike(exhibit->text, other)) {
        put_marked(page, exhibit->text, other);
    } else {
        page_put(page, "%s", exhibit->text);
    }
    page_put(page, "</pre>\n</figure>\n");
}

/* Indented lines keep their columns, up to a caret. The rest is sentences, which may wrap. */
static void put_difference(const Page *page, const char *text) {
    if (text == NULL) {
        return;
    }
    page_put(page, "<pre class=\"difference\">");
    while (*text != '\0') {
        size_t length = strcspn(text, "\n");
        length += text[length] == '\n' ? 1 : 0;
        size_t indent = strspn(text, " ");
        size_t fixed = length;
        if (indent == 0 || g_str_has_prefix(text + indent, "^ ")) {
            fixed = indent == 0 ? 0 : indent + 2;
        }
        g_autofree char *columns = g_strndup(text, fixed);
        g_autofree char *sentence = g_strndup(text + fixed, length - fixed);
        page_put(page, "%s", columns);
        if (*sentence != '\0') {
            page_put(page, "<span class=\"sentence\">%s</span>", sentence);
        }
        text += length;
    }
    page_put(page, "</pre>\n");
}

void page_values(const Page *page, const Failure *failure) {
    page_element(page, "pre", "values", phrase_variables(page->arena, failure));
    page_element(page, "pre", "values", phrase_calls(page->arena, failure));
}

void page_failure(const Page *page, const Failure *failure) {
    page_element(page, "p", "case", failure->title);
    page_element(page, "pre", "call", failure->call);
    Summary summary = phrase_summary(page->arena, failure);
    page_element(page, "p", "prose", summary.prose);
    page_element(page, "pre", "picture", summary.picture);
    page_put(page, "<div class=\"exhibits\">");
    for (size_t i = 0; i < failure->input_count; i++) {
        put_exhibit(page, &failure->inputs[i], NULL);
    }
    if (!difference_shows_both(failure)) {
        put_exhibit(page, &failure->expected, failure->actual.text);
        put_exhibit(page, &failure->actual, failure->expected.text);
    }
    page_put(page, "</div>\n");
    put_difference(page, failure->difference);
    for (size_t i = 0; i < failure->trace_count; i++) {
        put_place(page, i == 0 ? "At" : "Called from", &failure->trace[i]);
        if (i == 0) {
            page_values(page, failure);
        }
    }
    for (size_t i = 0; i < failure->output_count; i++) {
        put_exhibit(page, &failure->outputs[i], NULL);
    }
    for (size_t i = 0; i < failure->diagnostic_count; i++) {
        page_diagnostic(page, &failure->diagnostics[i]);
    }
    if (failure->hint != NULL) {
        page_put(page, "<p class=\"hint prose\"><b>Hint:</b> %s</p>\n", failure->hint);
    }
}
