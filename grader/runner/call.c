/* Runs one case. For each call it builds the arguments, calls the function through its generated
 * thunk, and adds the wanted parts to the reply. After the last call it releases the results that
 * the caller owns, looks for leaks and publishes the reply. `job.state` is updated before each
 * step, so that cgrade can tell what was going on if the process dies.
 *
 * Two roles never return here. A program ends through exit(), which leads to call_exited(). A
 * generator sends a reply for each input through cgrade_emit(), and then the process ends. */
#include "runner/call.h"

#include "runner/arguments.h"
#include "runner/edits.h"
#include "runner/fault.h"
#include "runner/image.h"
#include "runner/leaks.h"
#include "runner/results.h"
#include "runner/scratch.h"
#include "runner/statements.h"
#include "runner/status.h"
#include "runner/streams.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    LiveSiblings scope;
    void *args[MAX_PARAMS];
    uint64_t wanted;
    bool is_released;
} CallState;

static CallState *calls;
static void **call_results; /* the address of each call's result */
static size_t call_count;
static bool main_returned;

static void invoke(const Function *function, void **args, void *result) {
    cgrade_thunks[function->index].invoke(image_function(function), args, result);
}

static void *pointer_at(const void *address) {
    return *(void *const *)address;
}

/* A result that the case itself hands to its releaser, or gives away, is not released again. */
static void note_releases(size_t number) {
    const LiveSiblings *scope = &calls[number].scope;
    for (size_t earlier = 0; earlier < number; earlier++) {
        const LiveSiblings *owner = &calls[earlier].scope;
        for (size_t i = 0; i < scope->function->param_count; i++) {
            const Param *param = &scope->function->params[i];
            bool takes = param->mode == PARAM_TAKEN || owner->function->releaser == scope->function;
            if (takes && owner->function->release != RELEASE_NONE &&
                param->type->size == owner->function->result->size &&
                memcmp(scope->args[i], owner->result, param->type->size) == 0) {
                calls[earlier].is_released = true;
                results_release((ptrdiff_t)earlier);
            }
        }
    }
}

static void put_result(size_t number) {
    const LiveSiblings *scope = &calls[number].scope;
    const Type *type = scope->function->result;
    const char *pointer = type->kind == TYPE_POINTER ? pointer_at(scope->result) : NULL;
    const ArgumentBlock *argument = pointer != NULL ? argument_holding(number, pointer) : NULL;
    if (argument != NULL) {
        put_head(VALUE_ALIAS, 3);
        put_head(VALUE_INT, argument->param);
        size_t offset = (size_t)(pointer - argument->address);
        put_head(VALUE_INT, offset > 0 ? offset / argument->element_size : 0);
    }
    if (argument != NULL && pointer == argument->address + argument->size) {
        put_head(VALUE_UNSET, 0);
    } else {
        bool is_owned = scope->function->release != RELEASE_NONE;
        result_put(type, scope->result, scope, is_owned ? (ptrdiff_t)number : -1);
    }
}

static void put_param(size_t number, size_t index) {
    const CallState *call = &calls[number];
    const Param *param = &call->scope.function->params[index];
    bool is_sent = param->mode == PARAM_IN ? argument_changed(number, index)
                                           : (call->wanted >> (PART_PARAMS + index) & 1) != 0;
    job.state->part = (uint32_t)(PART_PARAMS + index);
    if (!is_sent || (param->mode == PARAM_OUT &&
                     result_is_unwritten(param->type, call->args[index], &call->scope))) {
        put_head(VALUE_UNSET, 0);
    } else {
        result_put(param->type, call->args[index], &call->scope, -1);
    }
}

static void put_parts(size_t number) {
    const Function *function = calls[number].scope.function;
    job.state->phase = PHASE_READING;
    job.state->part = PART_RESULT;
    put_head(VALUE_LIST, PART_PARAMS + function->param_count);
    if ((calls[number].wanted >> PART_RESULT & 1) != 0) {
        put_result(number);
    } else {
        put_head(VALUE_UNSET, 0);
    }
    statements_catch_up();
    streams_end_call(calls[number].wanted);
    for (size_t i = 0; i < function->param_count; i++) {
        put_param(number, i);
    }
}

static void release_result(size_t number) {
    const LiveSiblings *scope = &calls[number].scope;
    const Function *function = scope->function;
    bool is_null = type_form(function->result) != FORM_STRUCT && pointer_at(scope->result) == NULL;
    if (calls[number].is_released || is_null) {
        return;
    }
    job.state->phase = PHASE_RELEASING;
    job.state->call = (uint32_t)number;
    if (function->release == RELEASE_FREE) {
        heap_free(pointer_at(scope->result), 0);
        return;
    }
    void *args[MAX_PARAMS];
    for (size_t i = 0; i < function->releaser->param_count; i++) {
        int source = function->releaser_args[i];
        bool is_result = source == EXTENT_RESULT;
        args[i] = is_result ? scope->result : scope->args[source];
        /* A struct that was returned by value may be released through its address. */
        if (is_result && type_form(function->result) == FORM_STRUCT &&
            type_form(function->releaser->params[i].type) != FORM_STRUCT) {
            args[i] = (void *)&scope->result;
        }
    }
    invoke(function->releaser, args, scratch_alloc(function->releaser->result->size));
}

/* The search for leaks starts from what the caller still holds: its arguments, and the results that
 * it need not release. */
static void put_leaks(void) {
    Bytes *roots = scratch_alloc(call_count * (MAX_PARAMS + 1) * sizeof *roots);
    size_t count = 0;
    for (const CallState *call = calls; call < calls + call_count; call++) {
        const Function *function = call->scope.function;
        if (function->release == RELEASE_NONE && type_form(function->result) != FORM_HANDLE) {
            roots[count++] = (Bytes){call->scope.result, function->result->size};
        }
        for (size_t i = 0; i < function->param_count; i++) {
            const Param *param = &function->params[i];
            bool is_kept = param->mode != PARAM_TAKEN && type_form(param->type) != FORM_HANDLE;
            if (is_kept || function->role == ROLE_PROGRAM) {
                roots[count++] = (Bytes){call->args[i], param->type->size};
            }
        }
    }
    leaks_put(roots, count);
}

static void finish_case(bool may_have_leaked) {
    for (size_t i = call_count; i-- > 0;) {
        if (calls[i].scope.function->release == RELEASE_NONE) {
            continue;
        }
        const ArgumentBlock *freed_before = argument_freed();
        release_result(i);
        if (argument_freed() != freed_before) {
            job.state->part = PART_RESULT;
            fault_bad_result(BAD_BORROWED);
        }
    }
    if (may_have_leaked &&
        (job.settings->finds_leaks ? heap_has_new_blocks() : heap_has_open_files())) {
        put_leaks();
    } else {
        put_head(VALUE_NULL, 0);
    }
    results_release(-1);
    arguments_free();
    publish_reply();
}

static bool is_program(void) {
    return calls != NULL && calls[0].scope.function->role == ROLE_PROGRAM;
}

void call_finish_program(void) {
    if (is_program()) {
        image_finish();
    }
}

void call_exited(int status) {
    if (getpid() != job.pid) {
        fflush(NULL);
        _exit(status);
    }
    if (!is_program()) {
        job.state->fault.exit_status = status;
        fault_raise(FAULT_EXIT);
    }
    *(int *)calls[0].scope.result = status & 0xff;
    put_parts(0);
    /* After an exit() from deep inside, live blocks are still held by the stack. */
    finish_case(main_returned);
    job.state->phase = PHASE_DONE;
    _exit(0);
}

static _Noreturn void run_program(const CallState *call, Cursor args) {
    take_head(&args);
    size_t count = take_head(&args).number;
    char **argv = scratch_alloc((count + 2) * sizeof *argv);
    argv[0] = program_invocation_name = cgrade_program_name;
    program_invocation_short_name = cgrade_program_name + strlen("./");
    for (size_t i = 0; i < count; i++) {
        argv[i + 1] = ((char **)pointer_at(call->args[0]))[i];
    }
    argv[count + 1] = NULL;
    int (*program)(int, char **, char **) =
        (int (*)(int, char **, char **))image_function(call->scope.function);
    int status = program((int)count + 1, argv, environ);
    main_returned = true;
    exit(status_of_main(status));
}

static void run_call(Cursor *request, size_t number) {
    take_head(request);
    const Function *function = &cgrade_functions[take_head(request).number];
    CallState *call = &calls[number];
    call->scope =
        (LiveSiblings){function, call->args, scratch_alloc(function->result->size), NULL, NULL};
    call->wanted = take_head(request).number;
    call->is_released = false;
    for (size_t i = 0; i < function->param_count; i++) {
        call->args[i] = scratch_alloc(function->params[i].type->size);
    }
    job.state->call = (uint32_t)number;
    job.state->phase = PHASE_CALLING;
    streams_want(call->wanted);
    streams_begin_call(request);
    Cursor args = *request;
    arguments_build(request, &call->scope, number, call_results);
    call_results[number] = call->scope.result;
    note_releases(number);
    if (function->role == ROLE_PROGRAM) {
        run_program(call, args);
    }
    if (function->role == ROLE_GENERATOR) {
        job.stack_top = 0;
        *(Code **)call->args[0] = cgrade_thunks[function->index].emit;
        invoke(function, call->args, call->scope.result);
        job.state->phase = PHASE_DONE;
        _exit(0);
    }
    invoke(function, call->args, call->scope.result);
    put_parts(number);
}

void run_case(Cursor *request) {
    job.stack_top = (uintptr_t)__builtin_frame_address(0);
    call_count = take_head(request).number;
    calls = scratch_alloc(call_count * sizeof *calls);
    call_results = scratch_alloc(call_count * sizeof *call_results);
    job.state->refusal.kind = REFUSED_NOTHING;
    edits_begin_case();
    heap_begin_case();
    streams_begin_case();
    Cursor first_call = *request;
    take_head(&first_call);
    if (cgrade_functions[take_head(&first_call).number].role != ROLE_GENERATOR) {
        put_head(VALUE_LIST, call_count + 1);
    }
    for (size_t i = 0; i < call_count; i++) {
        run_call(request, i);
    }
    finish_case(true);
}

/* A generator's callback. It sends one input as a reply of two items: arguments and standard
 * input. */
void cgrade_emit(size_t generator, void **emitted) {
    const Function *target = cgrade_functions[generator].target;
    void *args[MAX_PARAMS];
    for (size_t i = 0; i < target->param_count; i++) {
        args[i] = target->params[i].mode != PARAM_OUT ? *emitted++ : NULL;
    }
    put_head(VALUE_LIST, 2);
    put_head(VALUE_LIST, target->param_count);
    for (size_t i = 0; i < target->param_count; i++) {
        if (args[i] == NULL) {
            put_head(VALUE_UNSET, 0);
        } else {
            result_put(target->params[i].type, args[i],
                       &(LiveSiblings){.function = target, .args = args}, -1);
        }
    }
    const char *input = cgrade_functions[generator].emits_input ? pointer_at(*emitted) : NULL;
    size_t size = input != NULL ? strlen(input) : 0;
    memcpy(put_string(size), input != NULL ? input : "", size);
    publish_reply();
}
