/* Finds out which protections this machine has, and owns the scratch folder. */
#include "sandbox/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Ids that neither distributions nor container managers give out. A container that maps only
 * 65,536 ids has to make do with the range that systemd keeps for transient users. */
enum { PRIVATE_USERS = 0x70000000, TRANSIENT_USERS = 61184, TRANSIENT_PAIRS = 2000 };

static bool may_switch_users(void) {
    const unsigned needed = 1U << CAP_SETUID | 1U << CAP_SETGID | 1U << CAP_CHOWN | 1U << CAP_KILL |
                            1U << CAP_DAC_OVERRIDE | 1U << CAP_FOWNER;
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct held[2] = {0};
    return geteuid() == 0 && syscall(SYS_capget, &header, held) == 0 &&
           (held[0].effective & needed) == needed;
}

/* An id exists in our user namespace if a file can be given to it. */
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

static bool make_folder(Sandbox *sandbox, GError **error) {
    bool switches = may_switch_users();
    g_autofree char *real = realpath(g_get_tmp_dir(), NULL);
    const char *parent = real != NULL ? real : g_get_tmp_dir();
    if (switches && real != NULL && !anyone_can_reach(real)) {
        parent = "/tmp"; /* root's own TMPDIR is often private */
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

void sandbox_list_protections(Sandbox *sandbox, bool hides_secrets) {
    const char **next = sandbox->protections;
    if (sandbox->landlock > 0 && hides_secrets) {
        *next++ = "landlock";
    }
    if (sandbox->has_seccomp) {
        *next++ = "seccomp";
    }
    if (sandbox->first_user != 0 && hides_secrets) {
        *next++ = "user";
    }
    *next++ = "limits";
    *next = NULL;
}

const char *const *sandbox_protections(const Sandbox *sandbox) {
    return sandbox->protections;
}

Sandbox *sandbox_open(bool trust, GError **error) {
    Arena *arena = arena_new();
    g_autoptr(Sandbox) sandbox = ARENA_NEW(arena, Sandbox, 1);
    *sandbox = (Sandbox){.arena = arena,
                         .opener = getpid(),
                         .trust = trust,
                         .landlock = landlock_version(),
                         .has_seccomp = filter_is_available()};
    /* Orphans come to us, so that we can wait until a whole group is gone. That needs SIGCHLD not
     * to be ignored, which whoever started us may have left it. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    struct sigaction action;
    if (sigaction(SIGCHLD, NULL, &action) == 0 && action.sa_handler == SIG_IGN) {
        signal(SIGCHLD, SIG_DFL);
    }
    if (!make_folder(sandbox, error) || !janitor_start(sandbox, error)) {
        return NULL;
    }
    sandbox_list_protections(sandbox, true);
    return g_steal_pointer(&sandbox);
}

bool sandbox_contains_signals(const Sandbox *sandbox) {
    return sandbox->landlock >= LANDLOCK_WITH_SCOPES || sandbox->first_user >= PRIVATE_USERS;
}

/* Only Landlock keeps a user out of these folders. What belongs to a private user can be nobody
 * else's, so it is safe to remove. */
void sandbox_sweep(const Sandbox *sandbox) {
    if (sandbox->landlock > 0 || sandbox->first_user < PRIVATE_USERS) {
        return;
    }
    const char *const shared[] = {"/tmp",      "/var/tmp",   "/dev/shm",     "/dev/mqueue",
                                  "/run/lock", "/var/crash", g_get_tmp_dir()};
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++) {
        tree_remove_owned(shared[i], sandbox->first_user + OWNER_STUDENT);
    }
}

void sandbox_close(Sandbox *sandbox) {
    if (sandbox == NULL) {
        return;
    }
    if (sandbox->opener == getpid() && sandbox->folder != NULL) {
        janitor_dismiss(sandbox);
    }
    arena_free(sandbox->arena);
}
