#include "sandbox/sandbox.h"

#include "base/error.h"
#include "sandbox/janitor.h"
#include "sandbox/landlock.h"
#include "sandbox/probe.h"
#include "sandbox/scratch.h"
#include "sandbox/state.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#define OR_TRUST ", or pass --trust if the code is your own"

static void list_protections(Sandbox *sandbox, bool hides_secrets) {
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
    /* As a subreaper we inherit the orphans of confined programs, so we can wait until a whole
     * process group is gone. Waiting fails if SIGCHLD is ignored, and our parent may have left it
     * so. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    struct sigaction action;
    if (sigaction(SIGCHLD, NULL, &action) == 0 && action.sa_handler == SIG_IGN) {
        signal(SIGCHLD, SIG_DFL);
    }
    if (!inherited_raise(error) || !scratch_make(sandbox, error) ||
        !janitor_start(sandbox, error)) {
        return NULL;
    }
    list_protections(sandbox, true);
    return g_steal_pointer(&sandbox);
}

/* A path that does not exist is skipped, since there is nothing in it to read. */
static void add_secret(Sandbox *sandbox, const char *path) {
    g_autofree char *real = realpath(path, NULL);
    if (real != NULL) {
        *ARENA_PUSH(sandbox->arena, sandbox->secrets, sandbox->secret_count) =
            arena_strdup(sandbox->arena, real);
    }
}

static bool require_confinement(const Sandbox *sandbox, const char *exposed, GError **error) {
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
        add_secret(sandbox, *secrets);
    }
    const char *exposed = NULL;
    if (!probe_run(sandbox, &exposed, error)) {
        return false;
    }
    list_protections(sandbox, exposed == NULL);
    return sandbox->trust || require_confinement(sandbox, exposed, error);
}

void sandbox_close(Sandbox *sandbox) {
    if (sandbox == NULL) {
        return;
    }
    if (sandbox->opener == getpid() && sandbox->folder != NULL) {
        janitor_stop(sandbox);
    }
    arena_free(sandbox->arena);
}
