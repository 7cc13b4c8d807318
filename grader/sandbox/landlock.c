/* Landlock denies every right that a ruleset "handles", except where a rule allows it. We handle
 * all the rights that this kernel knows. The rules then allow the program's work directories, and
 * the system files that a compiler and the C library need. */
#include "sandbox/landlock.h"

#include "sandbox/state.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

/* This is `struct landlock_ruleset_attr`. The kernel may be newer than its installed header, so the
 * fields and rights of later versions are spelt out here. */
typedef struct {
    uint64_t files, network, scopes;
} HandledRights;

enum {
    RIGHTS_OF_VERSION_1 = (1 << 13) - 1,
    REFER = 1 << 13,
    TRUNCATE = 1 << 14,
    DEVICE_IOCTL = 1 << 15,
    TCP_BIND_AND_CONNECT = 3,
    ABSTRACT_SOCKETS_AND_SIGNALS = 3,

    READ = LANDLOCK_ACCESS_FS_READ_FILE,
    WRITE = LANDLOCK_ACCESS_FS_WRITE_FILE,
    RUN = READ | LANDLOCK_ACCESS_FS_EXECUTE,
    BROWSE = RUN | LANDLOCK_ACCESS_FS_READ_DIR,
    DEVICES_AND_SOCKETS = LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK |
                          LANDLOCK_ACCESS_FS_MAKE_SOCK | DEVICE_IOCTL,
};

/* Only these folders of a prefix are allowed, because assignments may be installed under its
 * share/, src/ or etc/. */
static const char *const PREFIXES[] = {"", "/usr", "/usr/local"};
static const char *const TOOL_FOLDERS[] = {"bin", "lib", "lib32", "lib64", "libexec", "include"};

static const struct {
    const char *path;
    uint64_t rights;
} SYSTEM_FILES[] = {
    {"/etc/ld.so.cache", READ},  {"/etc/alternatives", BROWSE}, {"/etc/localtime", READ},
    {"/dev/null", READ | WRITE}, {"/dev/zero", READ},           {"/dev/urandom", READ},
    {"/dev/random", READ},
};

int landlock_version(void) {
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    return version > 0 ? (int)version : 0;
}

static HandledRights handled_by(int version) {
    return (HandledRights){
        .files = RIGHTS_OF_VERSION_1 | (version >= 2 ? REFER : 0U) |
                 (version >= 3 ? TRUNCATE : 0U) | (version >= 5 ? DEVICE_IOCTL : 0U),
        .network = version >= 4 ? TCP_BIND_AND_CONNECT : 0,
        .scopes = version >= LANDLOCK_WITH_SCOPES ? ABSTRACT_SOCKETS_AND_SIGNALS : 0};
}

static bool allow(int rules, int file, uint64_t rights) {
    struct landlock_path_beneath_attr rule = {.allowed_access = rights, .parent_fd = file};
    return syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

/* Failures are ignored: no machine has all of these paths, and a missing rule only denies more. */
static void allow_path(int rules, const char *path, uint64_t rights) {
    int file = open(path, O_PATH | O_CLOEXEC);
    if (file >= 0) {
        allow(rules, file, rights);
        close(file);
    }
}

static void allow_system(int rules) {
    for (size_t i = 0; i < G_N_ELEMENTS(PREFIXES); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(TOOL_FOLDERS); j++) {
            g_autofree char *path = g_strconcat(PREFIXES[i], "/", TOOL_FOLDERS[j], NULL);
            allow_path(rules, path, BROWSE);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SYSTEM_FILES); i++) {
        allow_path(rules, SYSTEM_FILES[i].path, SYSTEM_FILES[i].rights);
    }
}

static bool is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

static void allow_unless_secret(const Sandbox *sandbox, int rules, const char *path) {
    g_autofree char *real = realpath(path, NULL);
    bool is_safe = real != NULL && !is_within(sandbox->folder, real);
    for (size_t i = 0; is_safe && i < sandbox->secret_count; i++) {
        is_safe = !is_within(sandbox->secrets[i], real) && !is_within(real, sandbox->secrets[i]);
    }
    if (is_safe) {
        allow_path(rules, real, BROWSE);
    }
}

/* A compiler in some other PREFIX/bin also needs the TOOL_FOLDERS of that prefix, and the folder
 * that is named after its target, such as x86_64-linux-gnu. */
static void allow_toolchain(const Sandbox *sandbox, int rules, const char *program) {
    g_autofree char *real = realpath(program, NULL);
    if (real == NULL || is_within(real, "/usr/bin") || is_within(real, sandbox->folder)) {
        return;
    }
    allow_path(rules, real, RUN);
    g_autofree char *bin = g_path_get_dirname(real);
    if (!g_str_has_suffix(bin, "/bin")) {
        return;
    }
    g_autofree char *prefix = g_path_get_dirname(bin);
    g_autoptr(GDir) listing = g_dir_open(prefix, 0, NULL);
    for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        bool is_needed = g_pattern_match_simple("*-linux-gnu*", name);
        for (size_t i = 0; i < G_N_ELEMENTS(TOOL_FOLDERS); i++) {
            is_needed = is_needed || strcmp(name, TOOL_FOLDERS[i]) == 0;
        }
        if (is_needed) {
            g_autofree char *path = g_build_filename(prefix, name, NULL);
            allow_unless_secret(sandbox, rules, path);
        }
    }
}

int landlock_rules(const Sandbox *sandbox, const Launch *launch, const char *program) {
    HandledRights handled = handled_by(sandbox->landlock);
    int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (rules < 0) {
        return -1;
    }
    allow_system(rules);
    if (program != NULL) {
        allow_toolchain(sandbox, rules, program);
    }
    if (!allow(rules, launch->work_dir->folder, handled.files & ~(uint64_t)DEVICES_AND_SOCKETS) ||
        (launch->library != NULL && !allow(rules, launch->library->folder, BROWSE))) {
        close(rules);
        return -1;
    }
    return rules;
}

/* AddressSanitizer reads /proc/self as it starts. Only the child can add that rule, since in the
 * parent the path means another folder. */
bool landlock_enter(int rules) {
    allow_path(rules, "/proc/self", READ | LANDLOCK_ACCESS_FS_READ_DIR);
    return syscall(SYS_landlock_restrict_self, rules, 0) == 0;
}
