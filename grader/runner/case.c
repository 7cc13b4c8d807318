#include "runner/case.h"

#include "runner/fault.h"
#include "runner/leaks.h"
#include "runner/message.h"
#include "runner/scratch.h"
#include "runner/values/blocks.h"
#include "runner/values/results.h"

#include <stdio.h>

static bool is_given_result(const LiveSiblings *scope, size_t index, const LiveSiblings *owner) {
    const Type *type = scope->function->params[index].type;
    return (type->size == owner->function->result->size &&
            memcmp(scope->args[index], owner->result, type->size) == 0) ||
           (type->kind == TYPE_POINTER && pointer_at(scope->args[index]) == owner->result);
}

void case_note_releases(CaseState *state, size_t number) {
    const LiveSiblings *scope = &state->scopes[number];
    for (size_t earlier = 0; earlier < number; earlier++) {
        const LiveSiblings *owner = &state->scopes[earlier];
        const Function *releaser = owner->function->releaser;
        for (size_t i = 0; i < scope->function->param_count; i++) {
            bool takes = scope->function->params[i].mode == PARAM_TAKEN ||
                         (releaser != NULL && scope->function->role == ROLE_GRADED &&
                          releaser->index == scope->function->index);
            if (takes && is_given_result(scope, i, owner)) {
                state->calls[earlier].is_released = true;
                results_release((ptrdiff_t)earlier);
            }
        }
    }
}

static void release_result(const CaseState *state, size_t number) {
    const LiveSiblings *scope = &state->scopes[number];
    const Function *function = scope->function;
    bool is_null = type_form(function->result) != FORM_STRUCT && pointer_at(scope->result) == NULL;
    if (state->calls[number].is_released || is_null) {
        return;
    }
    job.state->phase = PHASE_RELEASING;
    job.state->call = (uint32_t)number;
    if (function->release == RELEASE_FREE) {
        heap_free(pointer_at(scope->result), 0);
        return;
    }
    void *args[MAX_PARAMS];
    for (size_t i = 0;
         i < function->releaser->param_count && !function->releaser->params[i].is_global; i++) {
        int source = function->releaser_args[i];
        args[i] = source != EXTENT_RESULT            ? scope->args[source]
                  : function->is_released_by_address ? (void *)&scope->result
                                                     : scope->result;
    }
    invoke(function->releaser, args, scratch_alloc(function->releaser->result->size));
}

/* What the caller still holds of a call: its arguments, and a result that it has not released. An
 * earlier result is held only if it is so on its own account. A call that failed has taken nothing.
 */
static size_t add_roots(const LiveSiblings *call, const CallState *state, bool has_failed,
                        Bytes *roots) {
    const Function *function = call->function;
    size_t count = 0;
    if (function->release == RELEASE_NONE && !state->is_released &&
        type_form(function->result) != FORM_HANDLE && function->role != ROLE_LOOK) {
        roots[count++] = (Bytes){call->result, function->result->size};
    }
    for (size_t i = 0; i < function->param_count && function->role != ROLE_LOOK; i++) {
        const Param *param = &function->params[i];
        bool is_kept = (param->mode != PARAM_TAKEN || has_failed) &&
                       type_form(param->type) != FORM_HANDLE &&
                       (state->given.results >> i & 1) == 0;
        if (is_kept || function->role == ROLE_PROGRAM) {
            roots[count++] = (Bytes){call->args[i], param->type->size};
        }
    }
    return count;
}

static void put_leaks(const CaseState *state) {
    Bytes *roots = scratch_alloc((state->count + 1) * (MAX_PARAMS + 1) * sizeof *roots);
    size_t count = 0;
    for (size_t i = 0; i < state->count; i++) {
        count += add_roots(&state->scopes[i], &state->calls[i], false, roots + count);
    }
    if (state->failed_try.function != NULL) {
        count +=
            add_roots(&state->failed_try, &state->calls[state->failed_call], true, roots + count);
    }
    leaks_put(roots, count);
}

/* A global that the case set gets its old value back, so that the next case finds no pointer to
 * what is about to be freed. What it came to hold is then the caller's. */
static void restore_globals(CaseState *state) {
    for (size_t number = state->count; number-- > 0;) {
        CallState *call = &state->calls[number];
        for (size_t i = 0; call->given.globals >> i != 0; i++) {
            if ((call->given.globals >> i & 1) != 0) {
                size_t size = state->scopes[number].function->params[i].type->size;
                void *after = memcpy(scratch_alloc(size), call->args[i], size);
                memcpy(call->args[i], call->before[i], size);
                call->args[i] = after;
            }
        }
    }
}

void case_finish(CaseState *state, bool may_have_leaked) {
    for (size_t i = state->count; i-- > 0;) {
        if (state->scopes[i].function->release == RELEASE_NONE) {
            continue;
        }
        const ArgumentBlock *freed_before = argument_freed();
        release_result(state, i);
        const ArgumentBlock *freed = argument_freed();
        if (freed != freed_before) {
            job.state->part = PART_RESULT;
            if (freed != NULL && state->count > 1) {
                snprintf(job.state->fault.detail, sizeof job.state->fault.detail, "%s of %s",
                         freed->function->params[freed->param].name, freed->function->name);
            }
            fault_bad_result(BAD_BORROWED);
        }
    }
    restore_globals(state);
    if (may_have_leaked &&
        (job.settings->finds_leaks ? heap_has_new_blocks() : heap_has_open_files())) {
        put_leaks(state);
    } else {
        put_head(VALUE_NULL, 0);
    }
    results_release(-1);
    arguments_free();
    publish_reply();
}
