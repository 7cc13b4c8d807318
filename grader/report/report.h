/* One writer per format, over the one result model. */
#pragma once

#include "result/result.h"

typedef struct {
    bool colour;
    size_t width;              /* of the terminal; 0 means 100 */
    const char *source_folder; /* to put before a file's origin, for formats that link to it */
} ReportOptions;

typedef void Writer(GString *out, const Result *result, const ReportOptions *options);

typedef struct {
    const char *name;
    Writer *write;
} Format;

/* Ends with a nameless entry. */
extern const Format FORMATS[];

/* NULL if there is none. */
const Format *format_find(const char *name);

/* The one problem that write_autolab() gives a score for. */
#define AUTOLAB_PROBLEM "Autograded"

Writer write_text, write_json, write_html, write_markdown, write_junit, write_tap, write_github,
    write_gradescope, write_autolab, write_prairielearn;
