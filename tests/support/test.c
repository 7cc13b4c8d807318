#include "support/test.h"

#include "base/arena.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static Arena *kept;
static pid_t keeper;

static void release_kept(void) {
    if (getpid() == keeper) {
        arena_free(kept);
    }
}

static void *keep(void *pointer, GDestroyNotify destroy) {
    if (kept == NULL) {
        kept = arena_new();
        keeper = getpid();
        atexit(release_kept);
    }
    return arena_own(kept, pointer, destroy);
}

void assert_containment(const char *text, const char *part, bool wanted, const char *file,
                        int line) {
    if (text == NULL || (strstr(text, part) != NULL) != wanted) {
        print_error("%s \"%s\" in:\n%s\n", wanted ? "wanted" : "did not want", part,
                    text != NULL ? text : "NULL");
        _fail(file, line);
    }
}

const char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *text = g_strdup_vprintf(pattern, arguments);
    va_end(arguments);
    return keep(text, g_free);
}

static void remove_folder(void *path) {
    g_spawn_sync(NULL, (char **)LIST("rm", "-rf", path), NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                 NULL, NULL, NULL, NULL);
    g_free(path);
}

const char *scratch_folder(void) {
    char *path = g_dir_make_tmp("cgrade-test-XXXXXX", NULL);
    assert_non_null(path);
    return keep(path, remove_folder);
}

const char *read_text(const char *path) {
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL)) {
        fail_msg("cannot read %s", path);
    }
    return keep(text, g_free);
}

const char *write_file(const char *folder, const char *name, const char *text) {
    const char *path = format("%s/%s", folder, name);
    assert_int_equal(g_mkdir_with_parents(keep(g_path_get_dirname(path), g_free), 0777), 0);
    remove(path); /* GLib 2.74 does not truncate a file that it writes in place */
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
    return path;
}

Run run_in(const char *folder, const char *const *argv) {
    char *out = NULL;
    char *err = NULL;
    int status = 0;
    if (!g_spawn_sync(folder, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err,
                      &status, NULL)) {
        fail_msg("cannot run %s", argv[0]);
    }
    return (Run){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                 keep(out, g_free), keep(err, g_free)};
}

const char *cgrade_path(void) {
    const char *path = g_getenv("CGRADE");
    return path != NULL ? path : keep(g_canonicalize_filename("build/cgrade", NULL), g_free);
}

static void release_json(void *json) {
    json_decref(json);
}

json_t *json_of_run(Run run) {
    json_t *result = json_loads(run.out, 0, NULL);
    if (run.status != 0 || result == NULL) {
        fail_msg("grading gave status %d: %s", run.status, run.err);
    }
    return keep(result, release_json);
}

json_t *grade_json(const char *spec, const char *submission) {
    return json_of_run(cgrade("grade", spec, submission, "--format", "json"));
}

json_t *json_step(json_t *result, const char *id) {
    json_t *steps = json_object_get(result, "steps");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        json_t *step = json_array_get(steps, i);
        if (g_strcmp0(json_string_value(json_object_get(step, "id")), id) == 0) {
            return step;
        }
    }
    fail_msg("no step %s", id);
    return NULL;
}

long json_score(json_t *scored) {
    json_t *score = json_object_get(scored, "score");
    assert_true(json_is_number(score));
    return lround(json_number_value(score) * 100);
}
