#include "class/progress.h"

#include <math.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { REDRAW_INTERVAL = G_USEC_PER_SEC / 10, WIDEST_BAR = 40, ROOM_FOR_FIGURES = 36 };

static void append_time_left(GString *out, const Progress *progress, double seconds) {
    if (progress->done == 0 || progress->done >= progress->total) {
        return;
    }
    double pace = seconds / (double)progress->done;
    long left = lround(ceil(pace * (double)(progress->total - progress->done)));
    if (left >= 3600) {
        g_string_append_printf(out, "  %ld h %02ld min left", left / 3600, left / 60 % 60);
    } else if (left >= 60) {
        g_string_append_printf(out, "  %ld min %02ld s left", left / 60, left % 60);
    } else {
        g_string_append_printf(out, "  %ld s left", left);
    }
}

char *progress_text(const Progress *progress, double seconds, size_t columns) {
    GString *out = g_string_new(progress->label);
    size_t taken = out->len + ROOM_FOR_FIGURES;
    if (columns > taken) {
        size_t width = MIN(columns - taken, (size_t)WIDEST_BAR);
        size_t filled = width * progress->done / MAX(progress->total, 1);
        g_string_append(out, " [");
        for (size_t i = 0; i < width; i++) {
            g_string_append_c(out, i < filled ? '#' : '.');
        }
        g_string_append_c(out, ']');
    }
    g_string_append_printf(out, " %zu/%zu", progress->done, progress->total);
    append_time_left(out, progress, seconds);
    return g_string_free(g_string_truncate(out, columns - 1), FALSE);
}

static void draw(Progress *progress) {
    gint64 now = g_get_monotonic_time();
    if (!progress->is_shown || now - progress->drawn < REDRAW_INTERVAL) {
        return;
    }
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    g_autofree char *text =
        progress_text(progress, (double)(now - progress->started) / G_USEC_PER_SEC,
                      size.ws_col > 0 ? size.ws_col : 80);
    fprintf(stderr, "\r%s\x1b[K", text);
    progress->drawn = now;
}

Progress progress_start(const char *label, size_t total) {
    Progress progress = {.label = label, .total = total, .started = g_get_monotonic_time()};
    progress.is_shown =
        total > 0 && isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    draw(&progress);
    return progress;
}

void progress_advance(Progress *progress) {
    progress->done++;
    draw(progress);
}

void progress_clear(Progress *progress) {
    if (progress->is_shown) {
        fputs("\r\x1b[K", stderr);
        progress->drawn = 0;
    }
}
