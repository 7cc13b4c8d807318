/* The pieces of HTML that the student's page and the dashboard share. */
#pragma once

#include "result/result.h"

typedef struct {
    GString *out;
    Arena *arena;         /* for temporary strings */
    const Result *result; /* if not NULL, locations link to its source listings */
} Page;

/* Like printf. The format is trusted markup, and every argument is escaped, so that it is safe as
 * text or in a quoted attribute. */
void page_put(const Page *page, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Writes the text inside one element. Writes nothing if the text is NULL. */
void page_element(const Page *page, const char *tag, const char *class, const char *text);

/* `style` is trusted CSS. `script` is the path of an asset, which is copied into the page, or NULL.
 * The page's Content-Security-Policy allows those two and nothing else. */
void page_begin(const Page *page, const char *title, const char *style, const char *script);
void page_end(const Page *page, const char *script);

/* The index in `result->sources` of the file that this location is in, or -1. */
int page_source_of(const Page *page, const Location *where);

/* The variables at the failure's first line, and the calls that led there. */
void page_values(const Page *page, const Failure *failure);

void page_failure(const Page *page, const Failure *failure);
void page_diagnostic(const Page *page, const Diagnostic *diagnostic);
void page_comment(const Page *page, const ReviewComment *comment);
