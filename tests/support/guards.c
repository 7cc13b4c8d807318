#include "support/guards.h"

#include <errno.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static void take_away(void *data) {
    unsigned without = *(const unsigned *)data;
    const uint32_t absent = SCMP_ACT_ERRNO(ENOSYS);
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    if (without & WITHOUT_LANDLOCK) {
        seccomp_rule_add(filter, absent, SCMP_SYS(landlock_create_ruleset), 0);
    }
    if (without & WITHOUT_SECCOMP) {
        seccomp_rule_add(filter, absent, SCMP_SYS(seccomp), 0);
        seccomp_rule_add(filter, absent, SCMP_SYS(prctl), 1,
                         SCMP_A0(SCMP_CMP_EQ, PR_SET_SECCOMP, 0));
    }
    if (without & WITHOUT_USERS) {
        prctl(PR_CAPBSET_DROP, CAP_SETUID);
    }
    if (without != 0 && seccomp_load(filter) != 0) {
        _exit(125);
    }
}

Run run_without(unsigned without, const char *const *argv) {
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    int status = 0;
    assert_true(g_spawn_sync(NULL, (char **)argv, NULL,
                             G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_SEARCH_PATH, take_away,
                             &without, &out, &err, &status, NULL));
    return (Run){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                 format("%s", out), format("%s", err)};
}

bool machine_has_landlock(void) {
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION) > 0;
}
