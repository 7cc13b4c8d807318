/* A folder in which the compiler and its tools run, confined, on copies of the files. */
#pragma once

#include "sandbox/sandbox.h"
#include "spec/assignment.h"

typedef struct {
    const char *path;
    bool is_clang;
    int version; /* the major one */
    int minor, patch;
} Compiler;

/* What every build needs. Whatever a build returns is in `arena`. */
typedef struct {
    Arena *arena;
    const Assignment *assignment;
    const Compiler *compiler;
    Sandbox *sandbox;
} Toolchain;

typedef struct {
    const Toolchain *toolchain;
    WorkDir *work_dir;
} BuildDir;

/* The folder starts with the assignment's provided files. */
BuildDir *build_dir_new(const Toolchain *toolchain, Owner owner, GError **error);
void build_dir_free(BuildDir *dir);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BuildDir, build_dir_free)

bool build_dir_put(BuildDir *dir, const Files *files, GError **error);
bool build_dir_get(BuildDir *dir, const char *name, Bytes *content, GError **error);

/* Whether a tool failed for want of disk space. Student code can make a compiler say so. */
bool build_dir_is_full(const BuildDir *dir, const Facts *facts);

/* An argument vector under construction. It does not own its strings. */
typedef GArray Argv;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Argv, g_array_unref)
Argv *argv_new(const char *program);
void argv_add_all(Argv *argv, const char *const *arguments);
#define argv_add(argv, ...) argv_add_all(argv, (const char *[]){__VA_ARGS__, NULL})

/* Adds the names that end with `suffix`. */
void argv_add_files(Argv *argv, const Files *files, const char *suffix);

/* `address_space` is as in Launch. */
Process *build_dir_start(BuildDir *dir, Argv *argv, size_t address_space, GError **error);
Facts build_dir_finish(BuildDir *dir, Process *process);

/* Both of the above. False only if the tool could not be started. */
bool build_dir_run(BuildDir *dir, Argv *argv, Facts *facts, GError **error);

static inline bool facts_succeeded(const Facts *facts) {
    return facts->ending == END_EXITED && facts->code == 0;
}

/* gcc and clang exit with 1 when they refuse their input, and in other ways when they break. */
static inline bool facts_crashed(const Facts *facts) {
    return facts->ending == END_SIGNALLED || (facts->ending == END_EXITED && facts->code > 1);
}

/* Runs a tool that has no reason to fail, so that any failure is a fault. */
bool build_dir_require(BuildDir *dir, Argv *argv, GError **error);
bool facts_require(const Facts *facts, const char *tool, GError **error);
