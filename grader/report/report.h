/* The report formats. Each is a function that appends a Result to a string, and has a row in
 * FORMATS. Writers hide nothing: the caller applies result_redact() first. */
#pragma once

#include "result/result.h"

/* What a page for staff says besides the result. */
typedef struct {
    const char *student_page; /* the path from this page to the student's, not URL-encoded */
    const char *attention;    /* why a human should look, or NULL */
    bool student_sees_all;    /* their page is not redacted either */
} StaffView;

typedef struct {
    bool colour;
    size_t width;              /* of the terminal; 0 means 100 */
    const char *source_folder; /* goes before a file's origin, in formats that link to files */
    const char *student_name;  /* for a page's heading, or NULL */
    const StaffView *staff;    /* NULL unless it is a page for staff */
} ReportOptions;

typedef void Writer(GString *out, const Result *result, const ReportOptions *options);

typedef struct {
    const char *name;
    Writer *write;
} Format;

/* The last entry has a NULL name. */
extern const Format FORMATS[];

/* Returns NULL if no format has this name. */
const Format *format_find(const char *name);

/* Autolab scores named "problems". write_autolab() gives the whole mark to the one of this name. */
#define AUTOLAB_PROBLEM "Autograded"

Writer write_text, write_json, write_html, write_markdown, write_junit, write_tap, write_github,
    write_gradescope, write_autolab, write_prairielearn, write_classroom50;
