/* cgrade-review, the program that `cgrade review` starts. */
#include "base/text.h"
#include "cli/review.h"
#include "server/http.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <sys/random.h>
#include <unistd.h>

static const char *make_token(Arena *arena, GError **error) {
    guint64 secret[2];
    return getrandom(secret, sizeof secret, 0) == sizeof secret ||
                   fail_fault(error, "cannot make a token: %s", g_strerror(errno))
               ? arena_printf(arena, "%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x",
                              secret[0], secret[1])
               : NULL;
}

/* The browser must outlive a Ctrl-C here, and must not inherit the blocked signals. */
static void detach(void *unused G_GNUC_UNUSED) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setsid();
}

/* Other users can read a command line, so the browser is given a private file that leads to the
 * address. Returns its path, or NULL. If no browser starts, the address is on the screen anyway. */
static const char *open_browser(Arena *arena, const char *out, const char *address) {
    g_autofree char *folder = g_canonicalize_filename(out, NULL);
    const char *path = arena_printf(arena, "%s/raw/open-%d.html", folder, (int)getpid());
    const char *page = arena_printf(
        arena, "<!DOCTYPE html><meta http-equiv=\"refresh\" content=\"0; url=%s\">\n", address);
    if (!g_file_set_contents_full(path, page, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL)) {
        return NULL;
    }
    g_spawn_async(NULL, (char *[]){"xdg-open", (char *)path, NULL}, NULL,
                  G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                  detach, NULL, NULL, NULL);
    return path;
}

static bool wants_browser(const ReviewOptions *options) {
    return !options->stays_closed && isatty(STDOUT_FILENO) &&
           (g_getenv("DISPLAY") != NULL || g_getenv("WAYLAND_DISPLAY") != NULL);
}

static bool serve(Arena *arena, ReviewSite *site, const ReviewOptions *options, GError **error) {
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigprocmask(SIG_BLOCK, &stops, NULL);
    uint16_t port = (uint16_t)options->port;
    HttpServer *server = http_start(site, &port, error);
    if (server == NULL) {
        return false;
    }
    const char *address = arena_printf(arena, "http://127.0.0.1:%u/%s/", port, site->token);
    printf("%s\n\nOpen that address to review the class. Anyone who has it can change marks.\n"
           "From another machine, first run: ssh -N -L %u:127.0.0.1:%u THIS_MACHINE\n"
           "Each action is saved at once. Ctrl-C writes the reports again, and stops.\n",
           address, port, port);
    fflush(stdout);
    const char *opener = wants_browser(options) ? open_browser(arena, site->out, address) : NULL;
    sigwait(&stops, &(int){0});
    http_stop(server);
    if (opener != NULL) {
        g_unlink(opener);
    }
    return true;
}

static ExitStatus finish(Arena *arena, ReviewSite *site) {
    const char *said = NULL;
    if (session_refresh(&site->session, site->out, NULL) && session_is_exported(site->session)) {
        puts("\nThe reports are up to date.");
        return STATUS_OK;
    }
    if (site->session->folder.cohort->shard_count > 1) {
        puts("\nThe decisions are saved. 'cgrade report' merges them with the other shards'.");
        return STATUS_OK;
    }
    bool is_exported = site_export(arena, site, &said);
    printf("\n%s", said);
    return is_exported ? STATUS_OK : STATUS_FAULT;
}

int main(int argc G_GNUC_UNUSED, char **argv) {
    setlocale(LC_CTYPE, "C.UTF-8");
    g_auto(ReviewOptions) options = {0};
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GError) error = NULL;
    if (!review_options_parse(argv, &options, &error)) {
        return (int)cli_fail(error);
    }
    const char *out = options.out;
    g_autofree char *cgrade = program_beside("cgrade");
    const char *reviewer = options.reviewer != NULL ? options.reviewer : g_get_user_name();
    ReviewSite site = {.out = out,
                       .reviewer = text_one_line(arena, bytes_of(reviewer)),
                       .token = make_token(arena, &error),
                       .export =
                           (const char *[]){cgrade, "report", out, "--out", out,
                                            options.shows_hidden ? "--show-hidden" : NULL, NULL}};
    bool has_served = site.token != NULL && session_refresh(&site.session, out, &error) &&
                      serve(arena, &site, &options, &error);
    ExitStatus status = has_served ? finish(arena, &site) : cli_fail(error);
    session_free(site.session);
    return (int)status;
}
