/* A repository's config and hooks can make git run programs, and the student wrote them. So git
 * never sees the clone. It is given a scratch repository that has a copy of the clone's HEAD, and
 * links to its references and objects, which are only data. */
#include "intake/commit.h"

#include "base/error.h"
#include "base/file.h"
#include "intake/entry.h"

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum { HEAD_LIMIT = 4096, GIT_SECONDS = 5, GIT_MEMORY = 256 * MEGABYTE };

static const char *const BORROWED[] = {"objects", "refs", "packed-refs", "shallow"};

bool is_clone(const char *folder) {
    g_autofree char *path = g_build_filename(folder, ".git", NULL);
    g_autofree char *head = g_build_filename(path, "HEAD", NULL);
    return !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && g_file_test(head, G_FILE_TEST_EXISTS);
}

/* An object may unpack to gigabytes, or be a pipe that never ends. */
static void limit_git(void *unused G_GNUC_UNUSED) {
    setrlimit(RLIMIT_DATA, &(struct rlimit){GIT_MEMORY, GIT_MEMORY});
    alarm(GIT_SECONDS);
}

static GDateTime *ask_git(const char *repository, GError **error) {
    const char *argv[] = {"git",      "--git-dir=.", "--no-replace-objects",
                          "rev-list", "--no-walk",   "--timestamp",
                          "HEAD",     "--",          NULL};
    const char *environment[] = {"GIT_CONFIG_NOSYSTEM=1", NULL};
    g_autofree char *answer = NULL;
    if (!g_spawn_sync(repository, (char **)argv, (char **)environment,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, limit_git, NULL, &answer,
                      NULL, NULL, error)) {
        return NULL;
    }
    GDateTime *time = g_ascii_isdigit(*answer)
                          ? g_date_time_new_from_unix_utc(g_ascii_strtoll(answer, NULL, 10))
                          : NULL;
    if (time == NULL) {
        (void)fail_usage(error, "git finds no commit there");
    }
    return time;
}

const char *commit_time(Arena *arena, const char *clone, GError **error) {
    g_autoptr(Arena) scratch = arena_new();
    Bytes head;
    if (!file_read(scratch, path_join(scratch, clone, ".git/HEAD"), HEAD_LIMIT, &head, error)) {
        return NULL;
    }
    g_autofree char *repository = g_dir_make_tmp("cgrade-XXXXXX", error);
    if (repository == NULL) {
        return NULL;
    }
    const char *head_copy = path_join(scratch, repository, "HEAD");
    bool is_ready = g_file_set_contents_full(head_copy, head.data, (gssize)head.size,
                                             G_FILE_SET_CONTENTS_NONE, 0600, error);
    for (size_t i = 0; is_ready && i < G_N_ELEMENTS(BORROWED); i++) {
        is_ready = symlink(arena_printf(scratch, "%s/.git/%s", clone, BORROWED[i]),
                           path_join(scratch, repository, BORROWED[i])) == 0 ||
                   fail_fault(error, "cannot make a link in %s", repository);
    }
    g_autoptr(GDateTime) time = is_ready ? ask_git(repository, error) : NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(BORROWED); i++) {
        g_unlink(path_join(scratch, repository, BORROWED[i]));
    }
    g_unlink(head_copy);
    g_rmdir(repository);
    return time != NULL ? arena_own(arena, g_date_time_format(time, "%F %T Z"), g_free) : NULL;
}
