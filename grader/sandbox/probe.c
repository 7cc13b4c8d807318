#include "sandbox/probe.h"

#include "base/error.h"
#include "sandbox/confine.h"
#include "sandbox/janitor.h"
#include "sandbox/state.h"
#include "sandbox/work_dir.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Without Landlock, a folder that can be entered but not listed is exposed too, because code can
 * open a file in it whose name it knows. */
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

/* Runs in the confined process. It writes the index of the first exposed secret, or the number of
 * secrets, to a file. That also proves that open() works there at all. */
static bool try_secrets(void *data) {
    const Sandbox *sandbox = data;
    size_t index = 0;
    while (index < sandbox->secret_count && !is_exposed(sandbox, sandbox->secrets[index])) {
        index++;
    }
    int answer = open("answer", O_WRONLY | O_CREAT, 0600);
    return answer >= 0 && write(answer, &index, sizeof index) == sizeof index;
}

bool probe_run(Sandbox *sandbox, const char **exposed, GError **error) {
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
    janitor_end_group(group);
    Bytes answer;
    if (!work_dir_get(work_dir, "answer", sandbox->arena, &answer, NULL) ||
        answer.size != sizeof index) {
        return fail_fault(error, "the probe of the sandbox gave no answer");
    }
    memcpy(&index, answer.data, sizeof index);
    *exposed = index < sandbox->secret_count ? sandbox->secrets[index] : NULL;
    return true;
}
