#include "support/golden.h"

#include "support/test.h"

#include <stdio.h>

void assert_golden_at(const char *path, const char *text, const char *file, int line) {
    if (g_getenv("UPDATE_GOLDEN") != NULL) {
        assert_true(g_file_set_contents(path, text, -1, NULL));
    }
    const char *actual = write_file(scratch_folder(), "actual", text);
    Run diff = run_in(NULL, LIST("diff", "-u", path, actual));
    if (diff.status != 0) {
        fprintf(stderr, "%s%s", diff.out, diff.err);
        _fail(file, line);
    }
}
