#include "judge/grading.h"

#include "compile/lend.h"

static void build_free(void *pointer) {
    Build *build = pointer;
    g_clear_pointer(&build->runner, runner_free);
    g_hash_table_unref(build->stuck);
}

static Build *add_build(Grading *grading, const char *key, size_t variant, GError **error) {
    const Prepared *prepared = grading->prepared;
    Build *build = ARENA_NEW(grading->toolchain.arena, Build, 1);
    *build = (Build){key, .stuck = g_hash_table_new(NULL, NULL)};
    g_ptr_array_add(grading->builds, build);
    build->runner =
        runner_new(grading->toolchain.sandbox, OWNER_STUDENT, prepared->artifacts->runner[variant],
                   &prepared->assignment->limits, error);
    return build->runner != NULL ? build : NULL;
}

static const char *build_key(Arena *arena, size_t variant, const Group *suite,
                             const char *const *borrowed) {
    g_autofree char *names = g_strjoinv(" ", (char **)borrowed);
    return arena_printf(arena, "%zu %p %s", variant, (const void *)suite, names);
}

Grading *grading_new(Arena *arena, const Prepared *prepared, const Files *sources,
                     const GradeOptions *options, Sandbox *sandbox, GError **error) {
    const Artifacts *artifacts = prepared->artifacts;
    g_autoptr(Grading) grading = ARENA_NEW(arena, Grading, 1);
    *grading = (Grading){prepared,
                         options,
                         {arena, prepared->assignment, &artifacts->compiler, sandbox},
                         .builds = g_ptr_array_new_with_free_func(build_free),
                         .judge = {prepared,
                                   trusted_new(prepared->assignment, sandbox,
                                               artifacts->runner[PLAIN], artifacts->checks_image),
                                   arena}};
    /* The runner is started first, so that its sanitizers start up while the compiler works. */
    Build *own = add_build(grading, build_key(arena, SANITIZED, NULL, (const char *[]){NULL}),
                           SANITIZED, error);
    grading->parallel = options->uses_two_cores ? parallel_new(prepared, sandbox) : NULL;
    Program *program = &grading->programs[SANITIZED];
    if (own == NULL || !program_build(&grading->toolchain, &artifacts->support[SANITIZED], sources,
                                      program, error)) {
        return NULL;
    }
    own->image = program->image;
    return runner_install(own->runner, own->image, error) ? g_steal_pointer(&grading) : NULL;
}

void grading_free(Grading *grading) {
    g_ptr_array_unref(grading->builds);
    trusted_free(grading->judge.checks);
    g_clear_pointer(&grading->parallel, parallel_free);
}

void grading_expect(Grading *grading, const GroupPlan **plans, size_t count) {
    const Build *own = grading->builds->pdata[0];
    if (grading->parallel != NULL && own->image.size > 0 && count > 1) {
        parallel_run(grading->parallel, own->runner, own->image, plans, count);
    }
}

Build *grading_build(Grading *grading, size_t variant, const Group *group,
                     const char *const *borrowed, GError **error) {
    const Toolchain *toolchain = &grading->toolchain;
    Bytes suite = prepared_group(grading->prepared, group)->suite[variant];
    const char *key = build_key(toolchain->arena, variant, suite.size > 0 ? group : NULL, borrowed);
    for (guint i = 0; i < grading->builds->len; i++) {
        Build *known = grading->builds->pdata[i];
        if (strcmp(known->key, key) == 0 || grading->programs[SANITIZED].image.size == 0) {
            return known;
        }
    }
    const Support *support = &grading->prepared->artifacts->support[variant];
    Program *program = &grading->programs[variant];
    Build *build = add_build(grading, key, variant, error);
    bool is_ready =
        build != NULL &&
        (program->image.data != NULL ||
         program_build_plain(toolchain, support, &grading->programs[SANITIZED], program, error)) &&
        lend_and_link(toolchain, support, program, borrowed, suite, &build->image, error) &&
        runner_install(build->runner, build->image, error);
    return is_ready ? build : NULL;
}
