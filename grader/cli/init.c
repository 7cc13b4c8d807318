#include "author/init.h"
#include "base/text.h"
#include "cli/cli.h"

#include <stdio.h>

ExitStatus command_init(int argc, char **argv) {
    const Syntax syntax = {"DIR", "Starts a small working assignment. No file is overwritten.", 1,
                           1, NULL};
    g_autoptr(GError) error = NULL;
    if (!cli_parse(&syntax, &argc, &argv, &error) || !init_assignment(argv[1], &error)) {
        return cli_fail(error);
    }
    g_autoptr(Arena) arena = arena_new();
    printf("Wrote spec.yaml, template/ and reference/ in %s. In that folder, try:\n\n"
           "    cgrade check .\n"
           "    cgrade grade . template\n",
           text_one_line(arena, bytes_of(argv[1])));
    return STATUS_OK;
}
