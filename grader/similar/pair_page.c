#include "similar/pair_page.h"

#include "base/assets.h"
#include "base/text.h"
#include "render/phrases.h"
#include "similar/listing.h"

enum { MOST_PAGE_BYTES = 8 << 20 };

static const char SCRIPT[] = "similar/assets/similar.js";

static void put_author(const Page *page, const Work *work) {
    page_put(page, "<b>%s</b>", work->id);
    if (work->name != NULL) {
        page_put(page, " %s", work->name);
    }
    if (work->earlier != NULL) {
        page_put(page, " <span class=\"earlier\">earlier term: %s</span>", work->earlier);
    }
}

static void put_row(const Page *page, const SimilarPair *pair, size_t rank) {
    int share = share_percent(pair_share(pair));
    page_put(page, "<tr><td><a href=\"#pair-%zu\">Pair %zu</a></td><td>", rank, rank);
    put_author(page, pair->work);
    page_put(page, "</td><td>");
    put_author(page, pair->other);
    page_put(page,
             "</td><td class=\"number\"><svg aria-hidden=\"true\"><rect width=\"%d%%\" "
             "height=\"100%%\"/></svg> <b>%d%%</b></td><td class=\"number\">%s</td></tr>\n",
             share, share, phrase_count(page->arena, MIN(pair->matched, pair->other_matched)));
}

static void put_side(const Page *page, const SimilarPair *pair, const Work *work, guint matched) {
    page_put(page, "<div class=\"side\">\n<p>");
    put_author(page, work);
    page_put(page, " <span class=\"quiet\">%d%% of %s tokens match</span></p>\n",
             share_percent(work_share(work, matched)),
             phrase_count(page->arena, work->token_count));
    listing_put(page, pair, work);
    page_put(page, "</div>\n");
}

static void put_pair(const Page *page, const SimilarPair *pair, size_t rank) {
    page_put(page,
             "<section class=\"card pair\" id=\"pair-%zu\">\n<header><h3>Pair %zu: %d%% alike</h3>"
             "<nav><button type=\"button\">Next match</button> <a href=\"#pairs\">All pairs</a>"
             "</nav></header>\n",
             rank, rank, share_percent(pair_share(pair)));
    put_side(page, pair, pair->work, pair->matched);
    put_side(page, pair, pair->other, pair->other_matched);
    page_put(page, "</section>\n");
}

static void put_pairs(const Page *page, SimilarPairs pairs) {
    g_autoptr(GString) rows = g_string_new("");
    g_autoptr(GString) sections = g_string_new("");
    size_t shown = 0;
    for (size_t i = 0; i < pairs.count && sections->len < MOST_PAGE_BYTES; i++) {
        if (pairs.items[i].match_count > 0) {
            g_autoptr(Arena) arena = arena_new();
            put_row(&(Page){rows, .arena = arena}, &pairs.items[i], i + 1);
            put_pair(&(Page){sections, .arena = arena}, &pairs.items[i], i + 1);
            shown++;
        }
    }
    if (shown < pairs.count) {
        page_put(
            page,
            "<p class=\"quiet\">This page shows %zu of the %s pairs in similar.csv, and favours "
            "each student's likeliest.</p>\n",
            shown, phrase_count(page->arena, pairs.count));
    }
    page_put(
        page,
        "<div class=\"card list\"><table>\n<thead><tr><th>Rank</th><th>Student</th><th>Other</th>"
        "<th class=\"number\">Share</th><th class=\"number\">Matching "
        "tokens</th></tr></thead>\n<tbody>\n");
    g_string_append(page->out, rows->str);
    page_put(page,
             "</tbody></table></div>\n<h2>Side by side</h2>\n<p class=\"quiet\">A <mark "
             "class=\"c1\">match</mark> has one colour on both sides; click it to line them up. "
             "<i>Grey text</i> was not compared: comments, directives, the template, repeats and "
             "what most "
             "of the class has.</p>\n");
    g_string_append(page->out, sections->str);
}

static void put_introduction(const Page *page, const WorkPool *pool, const char *title) {
    size_t earlier_count = pool->works.count - pool->present_count;
    page_put(page,
             PAIR_PAGE_SIGN "\n<div>\n<h1>%s</h1>\n<p class=\"quiet\">For staff "
                            "only. %s submission%s",
             title, phrase_count(page->arena, pool->present_count),
             text_plural(pool->present_count));
    if (earlier_count > 0) {
        page_put(page, ", and %s from earlier terms", phrase_count(page->arena, earlier_count));
    }
    page_put(page,
             ".</p>\n</div>\n</header>\n<p class=\"notice\"><b>This is evidence for a person to "
             "weigh, not proof of copying.</b> Short programs, and students who followed the same "
             "lecture, can be alike by themselves. Names, constants, comments and layout are "
             "ignored, so "
             "read both sides. No mark has changed.</p>\n");
    page_element(page, "p", "quiet prose",
                 pool->remarks->len > 0 ? text_printable(page->arena, bytes_of(pool->remarks->str))
                                        : NULL);
}

void pair_page_write(const WorkPool *pool, SimilarPairs pairs, GString *out) {
    g_autoptr(Arena) arena = arena_new();
    Page page = {.out = out, .arena = arena};
    const char *title = arena_printf(arena, "Similar code: %s",
                                     text_one_line(arena, bytes_of(pool->assignment->title)));
    page_begin(&page, title, asset("similar/assets/similar.css").data, SCRIPT);
    put_introduction(&page, pool, title);
    page_put(&page, "<h2 id=\"pairs\">Pairs</h2>\n");
    if (pairs.count > 0) {
        put_pairs(&page, pairs);
    } else {
        page_put(&page, "<p>No submission has %d%% of its own code in common with another.</p>\n",
                 LEAST_PERCENT);
    }
    page_end(&page, SCRIPT);
}
