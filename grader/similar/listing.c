/* A source is written as stretches of one kind: part of a match, compared but not matched, or not
 * compared. Each line is an element, so a stretch is closed and opened again at each line's end. */
#include "similar/listing.h"

#include "base/text.h"

enum { MOST_BYTES = 200000, MOST_LINES = 5000, COLOURS = 4 };

/* Greater kinds are the numbers of matches. */
enum { NOT_COMPARED = -1, NOT_MATCHED = 0 };

typedef struct {
    const Page *page;
    const Work *work;
    const int *kinds; /* of each token */
    size_t next;      /* the first token that is not yet written */
    size_t bytes, lines;
} SideListing;

static int *kinds_of(const SimilarPair *pair, const Work *work) {
    int *kinds = g_new0(int, work->token_count);
    for (size_t i = pair->match_count; i > 0; i--) {
        const TileMatch *match = &pair->matches[i - 1];
        TokenRange range = work == pair->work ? match->range : match->other_range;
        for (guint j = range.start; j < range.end; j++) {
            kinds[j] = (int)i;
        }
    }
    return kinds;
}

static bool is_full(const SideListing *listing) {
    return listing->bytes >= MOST_BYTES || listing->lines >= MOST_LINES;
}

static void put_part(const Page *page, Bytes part, int kind) {
    size_t indent = MIN(strspn(part.data, " \t"), part.size);
    g_string_append_len(page->out, part.data, (gssize)indent);
    if (indent == part.size) {
        return;
    }
    const char *text = text_printable(page->arena, (Bytes){part.data + indent, part.size - indent});
    if (kind > NOT_MATCHED) {
        page_put(page, "<mark class=\"c%d\" data-match=\"%d\">%s</mark>", kind % COLOURS, kind,
                 text);
    } else {
        page_put(page, kind == NOT_COMPARED ? "<i>%s</i>" : "%s", text);
    }
}

static void put_stretch(SideListing *listing, const char *at, const char *end, int kind) {
    while (at < end && !is_full(listing)) {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        size_t size =
            MIN((size_t)((line_end != NULL ? line_end : end) - at), MOST_BYTES - listing->bytes);
        put_part(listing->page, (Bytes){at, size}, kind);
        listing->bytes += size;
        at += size;
        if (at == line_end) {
            g_string_append(listing->page->out, "</span>\n<span>");
            listing->lines++;
            at++;
        }
    }
}

/* Whether the next token continues the stretch, with only white space before it. */
static bool continues(const SideListing *listing, const char *source) {
    size_t next = listing->next;
    const WorkToken *token = &listing->work->tokens[next];
    return next < listing->work->token_count && token->file == token[-1].file &&
           listing->kinds[next] == listing->kinds[next - 1] &&
           token[-1].end + strspn(source + token[-1].end, " \t\n") >= token->start;
}

static void put_file(SideListing *listing, guint index) {
    const Work *work = listing->work;
    const File *file = &work->files.items[index];
    const char *source = file->content.data;
    page_put(listing->page, "<h4>%s</h4>\n<pre><span>",
             text_one_line(listing->page->arena, bytes_of(file->name)));
    const char *at = source;
    while (listing->next < work->token_count && work->tokens[listing->next].file == index) {
        size_t first = listing->next++;
        while (continues(listing, source)) {
            listing->next++;
        }
        put_stretch(listing, at, source + work->tokens[first].start, NOT_COMPARED);
        at = source + work->tokens[listing->next - 1].end;
        put_stretch(listing, source + work->tokens[first].start, at, listing->kinds[first]);
    }
    const char *end = source + file->content.size;
    put_stretch(listing, at, end > at && end[-1] == '\n' ? end - 1 : end, NOT_COMPARED);
    page_put(listing->page, "</span></pre>\n");
}

void listing_put(const Page *page, const SimilarPair *pair, const Work *work) {
    g_autofree int *kinds = kinds_of(pair, work);
    SideListing listing = {page, work, .kinds = kinds};
    page_put(page, "<div class=\"listing\" tabindex=\"0\">\n");
    for (guint i = 0; i < work->files.count && !is_full(&listing); i++) {
        put_file(&listing, i);
    }
    page_element(page, "p", "notice", is_full(&listing) ? "The rest is too long to show." : NULL);
    page_put(page, "</div>\n");
}
