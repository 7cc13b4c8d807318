/* The server is a program of its own, so that grading and the platforms' packages need none of its
 * libraries. */
#include "cli/review.h"

#include <errno.h>
#include <unistd.h>

enum { LAST_PORT = 65535 };

bool review_options_parse(char **argv, ReviewOptions *options, GError **error) {
    const GOptionEntry entries[] = {
        {"port", 0, 0, G_OPTION_ARG_INT, &options->port,
         "Listen on this port of 127.0.0.1 (default: a free one)", "N"},
        {"reviewer", 0, 0, G_OPTION_ARG_FILENAME, &options->reviewer,
         "Your name, for other staff (default: your login)", "NAME"},
        {"no-browser", 0, 0, G_OPTION_ARG_NONE, &options->stays_closed,
         "Print the address, and do not open it", NULL},
        {"show-hidden", 0, 0, G_OPTION_ARG_NONE, &options->shows_hidden,
         "Export the students' pages with hidden cases", NULL},
        {0},
    };
    Syntax syntax = {
        "DIR",
        "Opens a graded class in the browser, to read the code, comment on it and mark "
        "the rubric.\nEach action is saved at once. Ctrl-C writes the reports again, and "
        "stops.",
        1, 1, entries};
    int count = (int)g_strv_length(argv);
    g_autofree char **copy = g_memdup2(argv, ((size_t)count + 1) * sizeof *argv);
    char **rest = copy;
    rest[0] = "review";
    if (!cli_parse(&syntax, &count, &rest, error)) {
        return false;
    }
    options->out = g_strdup(rest[1]);
    cli_trim_slashes(options->out);
    return (options->port >= 0 && options->port <= LAST_PORT) ||
           fail_usage(error, "--port takes a number from 0 to %d", LAST_PORT);
}

void review_options_clear(ReviewOptions *options) {
    g_free(options->out);
    g_free(options->reviewer);
}

char *program_beside(const char *name) {
    g_autofree char *own = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(own != NULL ? own : ".");
    return g_build_filename(folder, name, NULL);
}

ExitStatus command_review(int argc G_GNUC_UNUSED, char **argv) {
    g_auto(ReviewOptions) options = {0};
    g_autoptr(GError) error = NULL;
    if (review_options_parse(argv, &options, &error)) {
        g_autofree char *server = program_beside("cgrade-review");
        argv[0] = server;
        execv(server, argv);
        g_set_error(&error, CGRADE_ERROR, STATUS_FAULT,
                    "cannot start %s: %s\nIt is built with cgrade if libmicrohttpd is there. On "
                    "Debian or Ubuntu: sudo apt-get install libmicrohttpd-dev, then make again.",
                    server, g_strerror(errno));
    }
    return cli_fail(error);
}
