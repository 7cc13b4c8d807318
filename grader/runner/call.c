/* Runs one case. For each call it builds the arguments, calls the function through its generated
 * thunk, and adds the wanted parts to the reply. `job.state` is updated before each
 * step, so that cgrade can tell what was going on if the process dies.
 *
 * Two roles never return here. A program ends through exit(), which leads to call_exited(). A
 * generator sends a reply for each input through cgrade_emit(), and then the process ends. */
#include "runner/call.h"

#include "runner/case.h"
#include "runner/edits.h"
#include "runner/fault.h"
#include "runner/libc/allocation.h"
#include "runner/scratch.h"
#include "runner/statements.h"
#include "runner/status.h"
#include "runner/streams.h"
#include "runner/values/arguments.h"
#include "runner/values/blocks.h"
#include "runner/values/results.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static CaseState current;
static bool main_returned;

/* The parameter that points to this node of another argument, or MAX_PARAMS. */
static size_t node_param_at(const LiveSiblings *scope, const void *node) {
    const Function *function = scope->function;
    for (size_t i = 0; i < function->param_count && node != NULL && function->role == ROLE_GRADED;
         i++) {
        const Param *param = &function->params[i];
        if (type_form(param->type) == FORM_LINKED && param->mode != PARAM_TAKEN &&
            !param->is_global && pointer_at(scope->args[i]) == node) {
            return i;
        }
    }
    return MAX_PARAMS;
}

static void put_result(size_t number) {
    const LiveSiblings *scope = &current.scopes[number];
    const Type *type = scope->function->result;
    const char *pointer = type->kind == TYPE_POINTER ? pointer_at(scope->result) : NULL;
    const ArgumentBlock *argument = pointer != NULL ? argument_holding(number, pointer) : NULL;
    size_t param = argument != NULL ? argument->param : node_param_at(scope, pointer);
    if (param < MAX_PARAMS) {
        put_head(VALUE_ALIAS, 3);
        put_head(VALUE_INT, param);
        size_t offset = argument != NULL ? (size_t)(pointer - argument->address) : 0;
        put_head(VALUE_INT, offset > 0 ? offset / argument->element_size : 0);
    }
    if (argument != NULL && pointer == argument->address + argument->size) {
        put_head(VALUE_UNSET, 0);
    } else {
        bool is_owned = scope->function->release != RELEASE_NONE;
        result_put(scope, PART_RESULT, current.calls[number].unread,
                   is_owned ? (ptrdiff_t)number : -1);
    }
}

/* A read-only global has no block to watch, so cgrade compares it. */
static void put_param(size_t number, size_t index) {
    const CallState *call = &current.calls[number];
    const LiveSiblings *scope = &current.scopes[number];
    const Param *param = &scope->function->params[index];
    bool is_sent = param->mode == PARAM_IN
                       ? argument_changed(number, index) || (call->given.globals >> index & 1) != 0
                       : (call->wanted >> (PART_PARAMS + index) & 1) != 0;
    job.state->part = (uint32_t)(PART_PARAMS + index);
    if (!is_sent || (param->mode == PARAM_OUT && !param->is_global &&
                     result_is_unwritten(param->type, call->args[index], scope))) {
        put_head(VALUE_UNSET, 0);
    } else {
        result_put(scope, PART_PARAMS + index, call->unread, -1);
    }
}

static void put_parts(size_t number, uint64_t wanted) {
    const Function *function = current.scopes[number].function;
    CallState *call = &current.calls[number];
    call->wanted = wanted;
    job.state->phase = PHASE_READING;
    job.state->part = PART_RESULT;
    put_head(VALUE_LIST, PART_PARAMS + function->param_count);
    if ((wanted >> PART_RESULT & 1) != 0) {
        put_result(number);
    } else {
        put_head(VALUE_UNSET, 0);
    }
    statements_catch_up();
    streams_end_call(wanted);
    bool wants_errno = (wanted >> PART_ERRNO & 1) != 0;
    put_head(wants_errno ? VALUE_INT : VALUE_UNSET, wants_errno ? (uint64_t)call->error_number : 0);
    for (size_t i = 0; i < function->param_count; i++) {
        put_param(number, i);
    }
}

static bool is_program(void) {
    return current.scopes != NULL && current.scopes[0].function->role == ROLE_PROGRAM;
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
    *(int *)current.scopes[0].result = status & 0xff;
    if (allocations_end_call()) {
        put_head(VALUE_LIST, 1);
    }
    put_parts(0, current.calls[0].wanted);
    /* After an exit() from deep inside, live blocks are still held by the stack. */
    case_finish(&current, main_returned);
    job.state->phase = PHASE_DONE;
    _exit(0);
}

static _Noreturn void run_program(const LiveSiblings *call, Cursor args) {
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
        (int (*)(int, char **, char **))image_function(call->function);
    int status = program((int)count + 1, argv, environ);
    main_returned = true;
    exit(status_of_main(status));
}

static const Function *take_function(Cursor *request) {
    uint64_t number = take_head(request).number;
    const Function *function = &cgrade_functions[number & ((1U << VARIANT_SHIFT) - 1)];
    for (uint64_t variant = number >> VARIANT_SHIFT; variant > 0; variant--) {
        function = function->next_variant;
    }
    return function;
}

static void begin_try(size_t number, const Function *function) {
    CallState *call = &current.calls[number];
    current.scopes[number] =
        (LiveSiblings){function, call->args, scratch_alloc(function->result->size), NULL, NULL};
    for (size_t i = 0; i < function->param_count; i++) {
        const Param *param = &function->params[i];
        call->args[i] =
            param->is_global ? image_global(param->name) : scratch_alloc(param->type->size);
        if (param->is_global && call->given.globals == 0) {
            call->before[i] =
                memcpy(scratch_alloc(param->type->size), call->args[i], param->type->size);
        }
    }
    job.state->call = (uint32_t)number;
    job.state->phase = PHASE_CALLING;
}

static _Noreturn void run_generator(const LiveSiblings *call) {
    job.stack_top = 0;
    *(Code **)call->args[0] = cgrade_thunks[call->function->index].emit;
    invoke(call->function, call->args, call->result);
    job.state->phase = PHASE_DONE;
    _exit(0);
}

/* What the function should have released must not count as still held by the caller. */
static void forget_emptied(const LiveSiblings *call) {
    for (size_t i = 0; i < call->function->param_count; i++) {
        const Type *type = call->function->params[i].type;
        if (type->is_emptied && pointer_at(call->args[i]) != NULL) {
            memset(pointer_at(call->args[i]), 0, type->element->size);
        }
    }
}

static void call_function(size_t number, Cursor args) {
    const LiveSiblings *call = &current.scopes[number];
    const Function *function = call->function;
    errno = 0;
    if (function->role == ROLE_PROGRAM) {
        run_program(call, args);
    } else if (function->role == ROLE_GENERATOR) {
        run_generator(call);
    } else if (function->role == ROLE_LOOK) {
        memcpy(call->result, call->args[0], function->result->size);
    } else {
        Code *code = image_function(function);
        errno = 0;
        cgrade_thunks[function->index].invoke(code, call->args, call->result);
    }
    current.calls[number].error_number = errno;
    forget_emptied(call);
}

static bool is_failure_result(const LiveSiblings *call, Head failure) {
    return failure.kind != VALUE_UNSET &&
           (uint64_t)load_integer(call->function->result, call->result) == failure.number;
}

/* `request` is at the call's streams. Returns whether the call is to be made again. */
static bool try_call(Cursor *request, size_t number, const Function *function, bool may_fail) {
    CallState *call = &current.calls[number];
    begin_try(number, function);
    streams_want(call->wanted);
    streams_begin_call(request);
    Head failure = may_fail ? take_head(request) : (Head){0};
    Cursor args = *request;
    call->given = arguments_build(request, current.scopes, number);
    case_note_releases(&current, number);
    allocations_count(may_fail);
    call_function(number, args);
    bool has_failed = allocations_end_call();
    arguments_take_back(&current.scopes[number], number);
    bool goes_again = has_failed && is_failure_result(&current.scopes[number], failure);
    if (has_failed) {
        put_head(VALUE_LIST, goes_again ? MAX_TRIES : 1);
    }
    uint64_t wanted = call->wanted;
    put_parts(number, goes_again ? wanted >> FAILURE_SHIFT : wanted);
    call->wanted = wanted;
    return goes_again;
}

static void run_call(Cursor *request, size_t number) {
    bool may_fail = take_head(request).number > CALL_ITEMS;
    const Function *function = take_function(request);
    CallState *call = &current.calls[number];
    call->wanted = take_head(request).number;
    call->unread = *request;
    skip_value(request);
    call->given.globals = 0;
    call->is_released = false;
    Cursor again = *request;
    if (try_call(request, number, function, may_fail)) {
        current.failed_call = number;
        current.failed_try = current.scopes[number];
        current.failed_try.args =
            memcpy(scratch_alloc(sizeof call->args), call->args, sizeof call->args);
        try_call(&again, number, function, may_fail);
    }
}

void run_case(Cursor *request) {
    job.stack_top = (uintptr_t)__builtin_frame_address(0);
    size_t count = take_head(request).number;
    current = (CaseState){scratch_alloc(count * sizeof(LiveSiblings)),
                          scratch_alloc(count * sizeof(CallState)), .count = count};
    allocations_begin_case();
    job.state->refusal.kind = REFUSED_NOTHING;
    edits_begin_case();
    heap_begin_case();
    streams_begin_case();
    Cursor first_call = *request;
    take_head(&first_call);
    if (take_function(&first_call)->role != ROLE_GENERATOR) {
        put_head(VALUE_LIST, count + 1);
    }
    for (size_t i = 0; i < count; i++) {
        run_call(request, i);
        publish_call();
    }
    case_finish(&current, true);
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
    arguments_put(&(LiveSiblings){.function = target, .args = args});
    const char *input = cgrade_functions[generator].emits_input ? pointer_at(*emitted) : NULL;
    size_t size = input != NULL ? strlen(input) : 0;
    memcpy(put_string(size), input != NULL ? input : "", size);
    publish_reply();
}
