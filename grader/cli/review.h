/* The options of `cgrade review`, which the server that it starts reads too. */
#pragma once

#include "cli/cli.h"

typedef struct {
    char *out, *reviewer;
    int port;
    gboolean stays_closed, shows_hidden;
} ReviewOptions;

/* `argv` is left as it is. The caller clears the options. */
bool review_options_parse(char **argv, ReviewOptions *options, GError **error);
void review_options_clear(ReviewOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReviewOptions, review_options_clear)

/* The path of the program of this name in the running one's folder. The caller frees it. */
char *program_beside(const char *name);
