#include "prepare/prepare.h"

#include "compile/compiler.h"
#include "compile/runner_build.h"
#include "compile/stand_ins.h"
#include "prepare/cache.h"
#include "prepare/digest.h"
#include "prepare/group.h"
#include "relink/suite.h"
#include "source/paths.h"

/* Copies artifacts into a cache entry or out of one. The same code lists them for both directions,
 * so the two cannot disagree. */
typedef struct {
    Arena *arena;
    CacheEntry pieces;
    bool is_loading;
    size_t next;
} Transfer;

static void transfer(Transfer *cache, Bytes *artifact) {
    if (!cache->is_loading) {
        *ARENA_PUSH(cache->arena, cache->pieces.items, cache->pieces.count) = *artifact;
    } else if (cache->next < cache->pieces.count) {
        *artifact = cache->pieces.items[cache->next++];
    }
}

static void transfer_code(Transfer *cache, Artifacts *artifacts) {
    Compiler *compiler = &artifacts->compiler;
    int identity[] = {compiler->is_clang, compiler->version, compiler->minor, compiler->patch};
    Bytes bytes = arena_bytes(cache->arena, (Bytes){(const char *)identity, sizeof identity});
    transfer(cache, &bytes);
    memcpy(identity, bytes.data, MIN(bytes.size, sizeof identity));
    *compiler = (Compiler){compiler->path, identity[0] != 0, identity[1], identity[2], identity[3]};
    transfer(cache, &artifacts->stand_ins);
    transfer(cache, &artifacts->reference_image);
    transfer(cache, &artifacts->checks_image);
    for (size_t variant = 0; variant < VARIANTS; variant++) {
        transfer(cache, &artifacts->runner[variant]);
        transfer(cache, &artifacts->support[variant].provided);
        transfer(cache, &artifacts->support[variant].lendable);
    }
}

static void transfer_groups(Transfer *cache, const Prepared *prepared) {
    for (size_t s = 0; s < prepared->assignment->step_count; s++) {
        for (size_t g = 0; g < prepared->assignment->steps[s].group_count; g++) {
            PreparedGroup *cases = &prepared->artifacts->groups[s][g];
            Bytes *parts[] = {&cases->requests.bytes,   &cases->requests.ends,
                              &cases->replies.bytes,    &cases->replies.ends,
                              &cases->accepted.bytes,   &cases->accepted.ends,
                              &cases->suite[SANITIZED], &cases->suite[PLAIN]};
            for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
                transfer(cache, parts[i]);
            }
        }
    }
}

static bool resolve(Prepared *prepared, GError **error) {
    Assignment *assignment = prepared->assignment;
    Artifacts *artifacts = prepared->artifacts;
    if (!spec_resolve(assignment, artifacts->reference_image, artifacts->checks_image, error)) {
        return false;
    }
    artifacts->suite_function = suite_function_add(assignment);
    artifacts->groups = ARENA_NEW(assignment->arena, PreparedGroup *, assignment->step_count);
    for (size_t s = 0; s < assignment->step_count; s++) {
        artifacts->groups[s] =
            ARENA_NEW(assignment->arena, PreparedGroup, assignment->steps[s].group_count);
    }
    return true;
}

static bool prepare_groups(const Toolchain *toolchain, Artifacts *artifacts, GError **error) {
    const Assignment *assignment = toolchain->assignment;
    Bytes runner = artifacts->runner[PLAIN];
    g_autoptr(TrustedRunner) reference =
        trusted_new(assignment, toolchain->sandbox, runner, artifacts->reference_image);
    g_autoptr(TrustedRunner) checks =
        trusted_new(assignment, toolchain->sandbox, runner, artifacts->checks_image);
    g_autoptr(Arena) sweep_arena = arena_new();
    GroupPreparer preparer = {toolchain, artifacts, reference, checks, sweep_arena, NULL, NULL};
    for (size_t s = 0; s < assignment->step_count; s++) {
        const Step *step = &assignment->steps[s];
        for (size_t g = 0; g < step->group_count; g++) {
            if (!group_prepare(&preparer, &step->groups[g], &artifacts->groups[s][g], error)) {
                return false;
            }
        }
    }
    return true;
}

static bool build_images(const Toolchain *toolchain, Artifacts *artifacts, GError **error) {
    return reference_image_build(toolchain, &artifacts->reference_image, error) &&
           checks_image_build(toolchain, &artifacts->checks_image, error);
}

static bool make_artifacts(Prepared *prepared, Sandbox *sandbox, GError **error) {
    Assignment *assignment = prepared->assignment;
    Artifacts *artifacts = prepared->artifacts;
    Toolchain toolchain = {assignment->arena, assignment, &artifacts->compiler, sandbox};
    g_autoptr(RunnerBuild) runner = NULL;
    if (!compiler_identify(&toolchain, &artifacts->compiler, error) ||
        !stand_ins_find(&toolchain, &artifacts->stand_ins, error)) {
        return false;
    }
    stand_ins_provide(assignment, artifacts->stand_ins);
    return build_images(&toolchain, artifacts, error) && resolve(prepared, error) &&
           (assignment->callbacks == NULL || build_images(&toolchain, artifacts, error)) &&
           (runner = runner_build_start(&toolchain, &artifacts->runner[PLAIN], error)) != NULL &&
           support_build(&toolchain, true, &artifacts->support[SANITIZED], error) &&
           support_build(&toolchain, false, &artifacts->support[PLAIN], error) &&
           prepare_groups(&toolchain, artifacts, error) &&
           runner_build_finish(runner, &artifacts->runner[SANITIZED], error);
}

static bool load_or_make(Prepared *prepared, Sandbox *sandbox, GError **error) {
    Transfer cache = {.arena = prepared->assignment->arena};
    cache.is_loading = cache_load(cache.arena, prepared->fingerprint, &cache.pieces);
    if (!cache.is_loading && !make_artifacts(prepared, sandbox, error)) {
        return false;
    }
    transfer_code(&cache, prepared->artifacts);
    if (cache.is_loading) {
        stand_ins_provide(prepared->assignment, prepared->artifacts->stand_ins);
        if (!resolve(prepared, error)) {
            return false;
        }
    }
    transfer_groups(&cache, prepared);
    if (!cache.is_loading) {
        cache_store(prepared->fingerprint, &cache.pieces);
    }
    return true;
}

/* Students have the template, so its files are no secret. */
static const char **list_secrets(const Prepared *prepared) {
    const Assignment *assignment = prepared->assignment;
    const char **secrets = ARENA_NEW(assignment->arena, const char *, assignment->inputs.count + 2);
    size_t count = 0;
    for (const File *file = assignment->inputs.items;
         file < assignment->inputs.items + assignment->inputs.count; file++) {
        const File *provided = path_likeliest(&assignment->provided, file->name);
        if (provided == NULL || !bytes_equal(provided->content, file->content)) {
            secrets[count++] = file->name;
        }
    }
    secrets[count] = arena_printf(assignment->arena, "%s/%s", cache_folder(assignment->arena),
                                  prepared->fingerprint);
    return secrets;
}

Prepared *prepare_assignment(Assignment *assignment, Sandbox *sandbox, GError **error) {
    Arena *arena = assignment->arena;
    g_autoptr(Prepared) prepared = ARENA_NEW(arena, Prepared, 1);
    prepared->assignment = assignment;
    prepared->artifacts = ARENA_NEW(arena, Artifacts, 1);
    const char *compiler = NULL;
    if (!compiler_find(arena, &assignment->build, &prepared->artifacts->compiler.path, &compiler,
                       error)) {
        return NULL;
    }
    prepared->spec_digest = digest_spec(assignment);
    prepared->fingerprint = digest_everything(assignment, prepared->spec_digest, compiler);
    prepared->secrets = list_secrets(prepared);
    return load_or_make(prepared, sandbox, error) ? g_steal_pointer(&prepared) : NULL;
}

void prepared_free(Prepared *prepared) {
    if (prepared != NULL) {
        assignment_free(prepared->assignment);
    }
}

const PreparedGroup *prepared_group(const Prepared *prepared, const Group *group) {
    const Step *step = prepared->assignment->steps;
    while ((uintptr_t)group - (uintptr_t)step->groups >= step->group_count * sizeof *group) {
        step++;
    }
    return &prepared->artifacts->groups[step - prepared->assignment->steps][group - step->groups];
}

size_t prepared_case_count(const Prepared *prepared, const Group *group) {
    return records_count(&prepared_group(prepared, group)->requests);
}

Case prepared_case(const Prepared *prepared, const Group *group, size_t index, Arena *arena) {
    return group_answered_case(prepared->artifacts, group, prepared_group(prepared, group), index,
                               arena);
}
