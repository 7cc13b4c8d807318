/* A progress bar with the time remaining, on stderr if that is a terminal and nowhere otherwise. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *label; /* borrowed */
    size_t total, done;
    gint64 started, drawn; /* monotonic microseconds */
    bool is_shown;
} Progress;

Progress progress_start(const char *label, size_t total);

/* One more item is done. */
void progress_advance(Progress *progress);

/* Erases the bar, so that something else can be printed. The next advance draws it again. */
void progress_clear(Progress *progress);

/* The bar as it stands after `seconds`, in less than `columns` columns. The caller frees it. */
char *progress_text(const Progress *progress, double seconds, size_t columns);
