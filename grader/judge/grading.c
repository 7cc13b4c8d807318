#include "judge/grading.h"

#include "relink/lend.h"
#include "source/status.h"

static void build_free(void *build) {
    g_clear_pointer(&((Build *)build)->runner, runner_free);
}

static Build *add_build(Grading *grading, const char *key, size_t variant, GError **error) {
    const Prepared *prepared = grading->prepared;
    Build *build = ARENA_NEW(grading->toolchain.arena, Build, 1);
    *build = (Build){.key = key};
    g_ptr_array_add(grading->builds, build);
    build->runner =
        runner_new(grading->toolchain.sandbox, OWNER_STUDENT, prepared->artifacts->runner[variant],
                   &prepared->assignment->limits, error);
    return build->runner != NULL ? build : NULL;
}

static const char *build_key(const Grading *grading, size_t variant, bool is_inspected,
                             const Group *suite, const char *const *borrowed) {
    g_autofree char *names = g_strjoinv(" ", (char **)borrowed);
    return arena_printf(grading->toolchain.arena, "%zu %zu %p %s", variant,
                        is_inspected ? SIZE_MAX : grading->timers.count, (const void *)suite,
                        names);
}

/* The program with `first`, and then the insertions that every such variant has. */
static Program program_with(const Grading *grading, size_t variant, const Insertions *first) {
    Arena *arena = grading->toolchain.arena;
    Insertions all = {0};
    const Insertions *parts[] = {first, &grading->statuses, &grading->unsets.insertions};
    for (size_t p = 0; p < (variant == PLAIN ? 3 : 2); p++) {
        insertions_append(arena, &all, parts[p]);
    }
    Program model = grading->program;
    model.describes_variables = first == &grading->statements.insertions;
    model.sources = insertions_apply(arena, &all, &model.sources);
    return model;
}

static bool compile_with(Grading *grading, size_t variant, const Insertions *first,
                         Program *program, GError **error) {
    Program model = program_with(grading, variant, first);
    bool is_built = false;
    if (grading->early[variant] != NULL && model.describes_variables == (variant == SANITIZED)) {
        is_built = early_build_finish(grading->early[variant], &model, program);
        g_clear_pointer(&grading->early[variant], early_build_free);
    }
    return is_built ||
           program_rebuild(&grading->toolchain, &grading->prepared->artifacts->support[variant],
                           &model, &model.sources, variant == SANITIZED, program, error);
}

void grading_expect_inspection(Grading *grading) {
    if (grading->options->uses_two_cores && grading->statements.count == 0 &&
        grading->program.image.size > 0 && !parallel_is_busy(grading->parallel)) {
        grading->statements = statements_read(grading->functions);
        Program model = program_with(grading, SANITIZED, &grading->statements.insertions);
        g_clear_pointer(&grading->early[SANITIZED], early_build_free);
        grading->early[SANITIZED] = early_build_start(
            &grading->toolchain, &grading->prepared->artifacts->support[SANITIZED], &model, true);
    }
}

/* If the compiler refuses the insertions, the variant does without them. */
static bool compile_variant(Grading *grading, size_t variant, GError **error) {
    Program *program = &grading->variants[variant];
    if (program->image.data != NULL && grading->timers_built[variant] == grading->timers.count) {
        return true;
    }
    grading->timers_built[variant] = grading->timers.count;
    return compile_with(grading, variant, &grading->timers, program, error) &&
           (program->image.size > 0 ||
            program_rebuild(&grading->toolchain, &grading->prepared->artifacts->support[variant],
                            &grading->program, &grading->program.sources, variant == SANITIZED,
                            program, error));
}

static bool compile_inspected(Grading *grading, size_t variant, GError **error) {
    if (grading->statements.count == 0) {
        grading->statements = statements_read(grading->functions);
    }
    return grading->inspected[variant].image.data != NULL ||
           compile_with(grading, variant, &grading->statements.insertions,
                        &grading->inspected[variant], error);
}

static bool runs_main(const Assignment *assignment) {
    bool runs = false;
    for (size_t i = 0; i < assignment->function_count; i++) {
        runs |= assignment->functions[i]->role == ROLE_PROGRAM;
    }
    return runs;
}

void grading_add_statuses(const Assignment *assignment, const Functions *functions,
                          Insertions *statuses) {
    const Definition *main = g_hash_table_lookup(functions->by_name, "main");
    const char *standard = assignment->build.standard;
    if (main != NULL && runs_main(assignment)) {
        status_add(functions->arena, statuses, main,
                   g_str_has_suffix(standard, "89") || g_str_has_suffix(standard, "90"));
    }
}

/* Reads the sources that were compiled, and makes the first variant. */
static bool read_program(Grading *grading, GError **error) {
    const Assignment *assignment = grading->prepared->assignment;
    Arena *arena = grading->toolchain.arena;
    const Files *sources = &grading->program.sources;
    grading->functions = functions_read(arena, sources);
    grading->unsets = unsets_read(grading->functions);
    if (grading->program.image.size > 0) {
        grading_add_statuses(assignment, grading->functions, &grading->statuses);
    }
    if (grading->statuses.count == 0) {
        grading->variants[SANITIZED] = grading->program;
        return true;
    }
    return compile_variant(grading, SANITIZED, error);
}

/* The second core would be idle during the first compile. If the plain variant looks needed, it is
 * compiled there, in the hope that the sources need no salvage. */
static void start_plain(Grading *grading, const Files *sources) {
    Arena *arena = grading->toolchain.arena;
    Functions *functions = functions_read(arena, sources);
    Unsets unsets = unsets_read(functions);
    bool is_needed = unsets.count > 0;
    for (size_t i = 0; i < sources->count; i++) {
        Bytes text = sources->items[i].content;
        is_needed |= memmem(text.data, text.size, "malloc", strlen("malloc")) != NULL;
    }
    Insertions all = {0};
    grading_add_statuses(grading->prepared->assignment, functions, &all);
    insertions_append(arena, &all, &unsets.insertions);
    Program model = {.sources = insertions_apply(arena, &all, sources)};
    if (is_needed) {
        grading->early[PLAIN] = early_build_start(
            &grading->toolchain, &grading->prepared->artifacts->support[PLAIN], &model, false);
    }
}

Grading *grading_new(Arena *arena, const Prepared *prepared, const Files *sources,
                     const GradeOptions *options, Sandbox *sandbox, GError **error) {
    const Artifacts *artifacts = prepared->artifacts;
    g_autoptr(Grading) grading = ARENA_NEW(arena, Grading, 1);
    *grading =
        (Grading){prepared,
                  options,
                  {arena, prepared->assignment, &artifacts->compiler, sandbox},
                  .slowest = ARENA_NEW(arena, double, prepared->assignment->function_count + 1),
                  .builds = g_ptr_array_new_with_free_func(build_free),
                  .judge = {prepared,
                            trusted_new(prepared->assignment, sandbox, artifacts->runner[PLAIN],
                                        artifacts->checks_image),
                            arena}};
    /* The runner is started first, so that its sanitizers start up while the compiler works. */
    Build *own =
        add_build(grading, build_key(grading, SANITIZED, false, NULL, (const char *[]){NULL}),
                  SANITIZED, error);
    grading->parallel = options->uses_two_cores ? parallel_new(prepared, sandbox) : NULL;
    if (options->uses_two_cores) {
        start_plain(grading, sources);
    }
    bool starts_checks = grading->parallel != NULL && artifacts->checks_image.size > 0;
    if (own == NULL || (starts_checks && !trusted_start(grading->judge.checks, error)) ||
        !program_build(&grading->toolchain, &artifacts->support[SANITIZED], sources,
                       &grading->program, error) ||
        !read_program(grading, error)) {
        return NULL;
    }
    if (grading->program.did_not_compile) {
        g_clear_pointer(&grading->early[PLAIN], early_build_free);
    }
    own->image = grading->variants[SANITIZED].image;
    return runner_install(own->runner, own->image, error) ? g_steal_pointer(&grading) : NULL;
}

void grading_free(Grading *grading) {
    for (size_t variant = 0; variant < VARIANTS; variant++) {
        g_clear_pointer(&grading->early[variant], early_build_free);
    }
    g_clear_pointer(&grading->parallel, parallel_free);
    g_ptr_array_unref(grading->builds);
    trusted_free(grading->judge.checks);
}

static Build *find_build(Grading *grading, size_t variant, bool is_inspected, const Group *group,
                         const char *const *borrowed, GError **error) {
    Bytes suite = prepared_group(grading->prepared, group)->suite[variant];
    const char *key =
        build_key(grading, variant, is_inspected, suite.size > 0 ? group : NULL, borrowed);
    for (guint i = 0; i < grading->builds->len; i++) {
        Build *known = grading->builds->pdata[i];
        if (strcmp(known->key, key) == 0 || grading->program.image.size == 0) {
            return known;
        }
    }
    Build *build = add_build(grading, key, variant, error);
    if (build == NULL ||
        !(is_inspected ? compile_inspected : compile_variant)(grading, variant, error)) {
        return NULL;
    }
    const Program *program =
        is_inspected ? &grading->inspected[variant] : &grading->variants[variant];
    build->image = program->image;
    bool is_linked =
        build->image.size == 0 || (suite.size == 0 && *borrowed == NULL) ||
        lend_and_link(&grading->toolchain, &grading->prepared->artifacts->support[variant], program,
                      borrowed, suite, &build->image, error);
    return is_linked && runner_install(build->runner, build->image, error) ? build : NULL;
}

Build *grading_build(Grading *grading, size_t variant, const Group *group,
                     const char *const *borrowed, GError **error) {
    return find_build(grading, variant, false, group, borrowed, error);
}

Build *grading_inspected_build(Grading *grading, size_t variant, const Group *group,
                               const char *const *borrowed, GError **error) {
    return find_build(grading, variant, true, group, borrowed, error);
}
