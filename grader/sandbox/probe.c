/* Proves the sandbox, by having a confined process try to open what it must not. */
#include "sandbox/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define OR_TRUST ", or pass --trust if the code is your own"

/* Without Landlock, a folder that cannot be listed may still give up a file whose name is known. */
static bool is_exposed(const Sandbox *sandbox, const char *path) {
    int file = open(path, O_RDONLY | O_NONBLOCK);
    if (file >= 0) {
        close(file);
        return true;
    }
    struct stat status;
    return sandbox->landlock == 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode) &&
           access(path, X_OK) == 0;
}

/* Writing the answer shows that opening a file works at all. */
static bool try_secrets(void *data) {
    const Sandbox *sandbox = data;
    size_t index = 0;
    while (index < sandbox->secret_count && !is_exposed(sandbox, sandbox->secrets[index])) {
        index++;
    }
    int answer = open("answer", O_WRONLY | O_CREAT, 0600);
    return answer >= 0 && write(answer, &index, sizeof index) == sizeof index;
}

/* Sets `exposed` to the first secret that confined code can open, or to NULL. */
static bool run_probe(Sandbox *sandbox, const char **exposed, GError **error) {
    g_autoptr(WorkDir) work_dir = work_dir_new(sandbox, OWNER_STUDENT, error);
    if (work_dir == NULL) {
        return false;
    }
    size_t index = 0;
    Launch launch = {.work_dir = work_dir, .file_size = sizeof index};
    Confined confined = {.launch = &launch, .output = -1, .entry = try_secrets, .data = sandbox};
    pid_t *group = confine_start(sandbox, &confined, error);
    if (group == NULL) {
        return false;
    }
    group_end(group);
    Bytes answer;
    if (!work_dir_get(work_dir, "answer", sandbox->arena, &answer, NULL) ||
        answer.size != sizeof index) {
        return fail_fault(error, "the probe of the sandbox gave no answer");
    }
    memcpy(&index, answer.data, sizeof index);
    *exposed = index < sandbox->secret_count ? sandbox->secrets[index] : NULL;
    return true;
}

/* A path that does not exist has nothing to give away. */
static void remember(Sandbox *sandbox, const char *path) {
    g_autofree char *real = realpath(path, NULL);
    if (real != NULL) {
        *ARENA_PUSH(sandbox->arena, sandbox->secrets, sandbox->secret_count) =
            arena_strdup(sandbox->arena, real);
    }
}

static bool judge(const Sandbox *sandbox, const char *exposed, GError **error) {
    if (!sandbox->has_seccomp) {
        return fail_fault(error, "cannot confine student code: seccomp is not available. Use a "
                                 "kernel or container that allows seccomp filters" OR_TRUST);
    }
    if (sandbox->landlock == 0 && sandbox->first_user == 0) {
        return fail_fault(error,
                          "cannot confine student code: Landlock is not available. Use Linux "
                          "5.13 or later with landlock in its lsm= list, run cgrade as root "
                          "so that it can switch users" OR_TRUST);
    }
    if (exposed != NULL && sandbox->landlock == 0) {
        return fail_fault(error,
                          "cannot confine student code: Landlock is not available, and any user "
                          "can read %s. Close it to other users (chmod go-rwx)" OR_TRUST,
                          exposed);
    }
    return exposed == NULL ||
           fail_fault(error,
                      "cannot confine student code: it could read %s, which is among the system's "
                      "programs, libraries or headers. Move it elsewhere" OR_TRUST,
                      exposed);
}

bool sandbox_prove(Sandbox *sandbox, const char *const *secrets, GError **error) {
    for (; *secrets != NULL; secrets++) {
        remember(sandbox, *secrets);
    }
    const char *exposed = NULL;
    if (!run_probe(sandbox, &exposed, error)) {
        return false;
    }
    sandbox_list_protections(sandbox, exposed == NULL);
    return sandbox->trust || judge(sandbox, exposed, error);
}
