/* What the student's page and the dashboard are both made of. */
#pragma once

#include "result/result.h"

typedef struct {
    GString *out;
    Arena *arena;         /* for passing strings */
    const Result *result; /* whose sources are on the page, to be linked to; or NULL */
} Page;

/* The format is markup. Every argument is escaped, for text or a quoted attribute. */
void page_put(const Page *page, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* One element around a text; nothing for a NULL text. */
void page_element(const Page *page, const char *tag, const char *class, const char *text);

/* `style` and `script` name assets; `script` may be NULL. The page's security policy lets these
 * two run, and nothing else load. */
void page_begin(const Page *page, const char *title, const char *style, const char *script);
void page_end(const Page *page, const char *script);

/* The index among the page's sources of the file that holds this place, or -1. */
int page_source_of(const Page *page, const Location *where);

void page_failure(const Page *page, const Failure *failure);
void page_diagnostic(const Page *page, const Diagnostic *diagnostic);
