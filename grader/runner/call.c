/* One case: its calls, the release of their results, and the reply. */
#include "runner/runner.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    LiveSiblings scope;
    void *args[MAX_PARAMS];
    uint64_t wanted;
    bool is_released;
} CallState;

static CallState *frames;
static size_t frame_count;
static bool main_returned;

void *named_result(size_t call) {
    return frames[call].scope.result;
}

static void invoke(const Function *function, void **args, void *result) {
    cgrade_thunks[function->index].invoke(job_code(function), args, result);
}

static void *pointer_at(const void *address) {
    return *(void *const *)address;
}

/* A result that the case itself hands to its releaser, or gives away, is not released again. */
static void note_releases(size_t number) {
    const LiveSiblings *call = &frames[number].scope;
    for (size_t earlier = 0; earlier < number; earlier++) {
        const LiveSiblings *owner = &frames[earlier].scope;
        for (size_t i = 0; i < call->function->param_count; i++) {
            const Param *param = &call->function->params[i];
            bool takes = param->mode == PARAM_TAKEN || owner->function->releaser == call->function;
            if (takes && owner->function->release != RELEASE_NONE &&
                param->type->size == owner->function->result->size &&
                memcmp(call->args[i], owner->result, param->type->size) == 0) {
                frames[earlier].is_released = true;
                results_release((ptrdiff_t)earlier);
            }
        }
    }
}

static void put_result(size_t number) {
    const LiveSiblings *call = &frames[number].scope;
    const Type *type = call->function->result;
    const char *pointer = type->kind == TYPE_POINTER ? pointer_at(call->result) : NULL;
    const Given *given = pointer != NULL ? argument_holding(number, pointer) : NULL;
    if (given != NULL) {
        put_head(VALUE_ALIAS, 3);
        put_head(VALUE_INT, given->param);
        size_t offset = (size_t)(pointer - given->address);
        put_head(VALUE_INT, offset > 0 ? offset / given->element_size : 0);
    }
    if (given != NULL && pointer == given->address + given->size) {
        put_head(VALUE_UNSET, 0);
    } else {
        bool is_owned = call->function->release != RELEASE_NONE;
        result_put(type, call->result, call, is_owned ? (ptrdiff_t)number : -1);
    }
}

static void put_param(size_t number, size_t index) {
    const CallState *frame = &frames[number];
    const Param *param = &frame->scope.function->params[index];
    bool is_sent = param->mode == PARAM_IN ? argument_changed(number, index)
                                           : (frame->wanted >> (WANT_PARAMS + index) & 1) != 0;
    job.state->part = (uint32_t)(WANT_PARAMS + index);
    if (!is_sent || (param->mode == PARAM_OUT &&
                     result_is_unwritten(param->type, frame->args[index], &frame->scope))) {
        put_head(VALUE_UNSET, 0);
    } else {
        result_put(param->type, frame->args[index], &frame->scope, -1);
    }
}

static void put_parts(size_t number) {
    const Function *function = frames[number].scope.function;
    job.state->phase = PHASE_READING;
    job.state->part = WANT_RESULT;
    put_head(VALUE_LIST, WANT_PARAMS + function->param_count);
    if ((frames[number].wanted >> WANT_RESULT & 1) != 0) {
        put_result(number);
    } else {
        put_head(VALUE_UNSET, 0);
    }
    streams_end_call(frames[number].wanted);
    for (size_t i = 0; i < function->param_count; i++) {
        put_param(number, i);
    }
}

static void release_result(size_t number) {
    const LiveSiblings *call = &frames[number].scope;
    const Function *function = call->function;
    bool is_null = function->result->kind != TYPE_STRUCT && pointer_at(call->result) == NULL;
    if (frames[number].is_released || is_null) {
        return;
    }
    job.state->phase = PHASE_RELEASING;
    job.state->call = (uint32_t)number;
    if (function->release == RELEASE_FREE) {
        heap_free(pointer_at(call->result), 0);
        return;
    }
    void *args[MAX_PARAMS];
    for (size_t i = 0; i < function->releaser->param_count; i++) {
        int source = function->releaser_args[i];
        bool is_result = source == EXTENT_RESULT;
        args[i] = is_result ? call->result : call->args[source];
        /* A struct that was returned by value may be released through its address. */
        if (is_result && function->result->kind == TYPE_STRUCT &&
            function->releaser->params[i].type->kind != TYPE_STRUCT) {
            args[i] = (void *)&call->result;
        }
    }
    invoke(function->releaser, args, job_scratch(function->releaser->result->size));
}

/* What the caller still holds is no leak: its arguments, and results that it need not release. */
static void put_leaks(void) {
    Bytes *roots = job_scratch(frame_count * (MAX_PARAMS + 1) * sizeof *roots);
    size_t count = 0;
    for (const CallState *frame = frames; frame < frames + frame_count; frame++) {
        const Function *function = frame->scope.function;
        if (function->release == RELEASE_NONE && function->result->kind != TYPE_HANDLE) {
            roots[count++] = (Bytes){frame->scope.result, function->result->size};
        }
        for (size_t i = 0; i < function->param_count; i++) {
            const Param *param = &function->params[i];
            bool is_kept = param->mode != PARAM_TAKEN && param->type->kind != TYPE_HANDLE;
            if (is_kept || function->role == ROLE_PROGRAM) {
                roots[count++] = (Bytes){frame->args[i], param->type->size};
            }
        }
    }
    leaks_put(roots, count);
}

static void finish_case(bool finds_leaks) {
    for (size_t i = frame_count; i-- > 0;) {
        if (frames[i].scope.function->release == RELEASE_NONE) {
            continue;
        }
        const Given *freed_before = argument_freed();
        release_result(i);
        if (argument_freed() != freed_before) {
            job.state->part = WANT_RESULT;
            fault_raise(FAULT_RESULT, BAD_BORROWED);
        }
    }
    if (finds_leaks && heap_has_new_blocks()) {
        put_leaks();
    } else {
        put_head(VALUE_NULL, 0);
    }
    results_release(-1);
    arguments_free();
    publish_reply();
}

void call_exited(int status) {
    if (getpid() != job.pid) {
        fflush(NULL);
        _exit(status);
    }
    if (frames == NULL || frames[0].scope.function->role != ROLE_PROGRAM) {
        fault_raise(FAULT_EXIT, status);
    }
    *(int *)frames[0].scope.result = status & 0xff;
    put_parts(0);
    /* After an exit() from deep inside, live blocks are still held by the stack. */
    finish_case(job.settings->finds_leaks && main_returned);
    job.state->phase = PHASE_DONE;
    _exit(0);
}

static _Noreturn void run_program(const CallState *frame, Cursor args) {
    static char name[] = "./program";
    take_head(&args);
    size_t count = take_head(&args).number;
    char **argv = job_scratch((count + 2) * sizeof *argv);
    argv[0] = name;
    for (size_t i = 0; i < count; i++) {
        argv[i + 1] = ((char **)pointer_at(frame->args[0]))[i];
    }
    argv[count + 1] = NULL;
    int (*program)(int, char **, char **) =
        (int (*)(int, char **, char **))job_code(frame->scope.function);
    int status = program((int)count + 1, argv, environ);
    main_returned = true;
    exit(status);
}

static void run_call(Cursor *request, size_t number) {
    take_head(request);
    const Function *function = &cgrade_functions[take_head(request).number];
    CallState *frame = &frames[number];
    frame->scope =
        (LiveSiblings){function, frame->args, job_scratch(function->result->size), NULL, NULL};
    frame->wanted = take_head(request).number;
    frame->is_released = false;
    for (size_t i = 0; i < function->param_count; i++) {
        frame->args[i] = job_scratch(function->params[i].type->size);
    }
    job.state->call = (uint32_t)number;
    job.state->phase = PHASE_CALLING;
    streams_begin_call(request);
    Cursor args = *request;
    arguments_build(request, &frame->scope, number);
    note_releases(number);
    if (function->role == ROLE_PROGRAM) {
        run_program(frame, args);
    }
    if (function->role == ROLE_GENERATOR) {
        job.stack_top = 0;
        *(Code **)frame->args[0] = cgrade_thunks[function->index].emit;
        invoke(function, frame->args, frame->scope.result);
        job.state->phase = PHASE_DONE;
        _exit(0);
    }
    invoke(function, frame->args, frame->scope.result);
    put_parts(number);
}

void run_case(Cursor *request) {
    job.stack_top = (uintptr_t)__builtin_frame_address(0);
    frame_count = take_head(request).number;
    frames = job_scratch(frame_count * sizeof *frames);
    heap_begin_case();
    streams_begin_case();
    Cursor first_call = *request;
    take_head(&first_call);
    if (cgrade_functions[take_head(&first_call).number].role != ROLE_GENERATOR) {
        put_head(VALUE_LIST, frame_count + 1);
    }
    for (size_t i = 0; i < frame_count; i++) {
        run_call(request, i);
    }
    finish_case(job.settings->finds_leaks);
}

/* In place of a reply, each input is sent as a pair: its arguments and its standard input. */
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
