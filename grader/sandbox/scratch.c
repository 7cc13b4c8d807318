#include "sandbox/scratch.h"

#include "base/error.h"
#include "sandbox/state.h"
#include "sandbox/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A container that maps only 65,536 ids has no PRIVATE_USERS. There we use the range that systemd
 * keeps for transient users, in which two cgrade processes may get the same pair. */
enum { TRANSIENT_USERS = 61184, TRANSIENT_PAIRS = 2000 };

static bool may_switch_users(void) {
    const unsigned needed = 1U << CAP_SETUID | 1U << CAP_SETGID | 1U << CAP_CHOWN | 1U << CAP_KILL |
                            1U << CAP_DAC_OVERRIDE | 1U << CAP_FOWNER;
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct held[2] = {0};
    return geteuid() == 0 && syscall(SYS_capget, &header, held) == 0 &&
           (held[0].effective & needed) == needed;
}

/* Returns the first of two consecutive user ids, or 0 if none can be used. An id exists in our user
 * namespace if a file can be given to it. */
static uid_t choose_users(const char *folder) {
    uid_t pid = (uid_t)getpid();
    const uid_t choices[] = {PRIVATE_USERS + 2 * pid,
                             TRANSIENT_USERS + 2 * (pid % TRANSIENT_PAIRS)};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        if (chown(folder, choices[i] + 1, choices[i] + 1) == 0 && chown(folder, 0, 0) == 0) {
            return choices[i];
        }
    }
    return 0;
}

static bool anyone_can_reach(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || (status.st_mode & S_IXOTH) == 0) {
        return false;
    }
    g_autofree char *parent = g_path_get_dirname(path);
    return strcmp(parent, path) == 0 || anyone_can_reach(parent);
}

bool scratch_make(Sandbox *sandbox, GError **error) {
    bool switches = may_switch_users();
    g_autofree char *real = realpath(g_get_tmp_dir(), NULL);
    const char *parent = real != NULL ? real : g_get_tmp_dir();
    if (switches && real != NULL && !anyone_can_reach(real)) {
        parent = "/tmp"; /* Other users often cannot enter root's own TMPDIR. */
    }
    char *folder = arena_printf(sandbox->arena, "%s/cgrade-XXXXXX", parent);
    if (mkdtemp(folder) == NULL) {
        return fail_fault(error, "cannot make a scratch folder in %s: %s; set TMPDIR to another",
                          parent, g_strerror(errno));
    }
    sandbox->folder = folder;
    sandbox->first_user = switches ? choose_users(folder) : 0;
    return sandbox->first_user == 0 || chmod(folder, 0711) == 0 ||
           fail_fault(error, "cannot share %s: %s", folder, g_strerror(errno));
}

uid_t scratch_user(const Sandbox *sandbox, Owner owner) {
    bool is_second = sandbox->first_user != 0 && owner == OWNER_INSTRUCTOR;
    return sandbox->first_user + (is_second ? 1 : 0);
}

/* With Landlock, confined code cannot write in these folders at all. Without it, we clean them only
 * if the user id is private, because files of a shared id might belong to someone else. */
void scratch_clean_shared_folders(const Sandbox *sandbox) {
    if (sandbox->landlock > 0 || sandbox->first_user < PRIVATE_USERS) {
        return;
    }
    const char *const shared[] = {"/tmp",      "/var/tmp",   "/dev/shm",     "/dev/mqueue",
                                  "/run/lock", "/var/crash", g_get_tmp_dir()};
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++) {
        tree_remove_owned(shared[i], scratch_user(sandbox, OWNER_STUDENT));
    }
}

void scratch_remove(const Sandbox *sandbox) {
    tree_remove(AT_FDCWD, sandbox->folder);
    scratch_clean_shared_folders(sandbox);
}
