#include "runner/values/blocks.h"

#include "base/bytes.h"
#include "runner/fault.h"
#include "runner/scratch.h"

#include <stdlib.h>

static ArgumentBlock *argument_blocks; /* of this case, newest first */

/* A block of an earlier call's result, as it was before the latest call took it as const. */
typedef struct Snapshot Snapshot;
struct Snapshot {
    Snapshot *next;
    size_t param;
    const char *address;
    Bytes before;
};

static Snapshot *snapshots;

char *argument_block_new(const ArgumentBlock *origin, size_t count, size_t element_size) {
    ArgumentBlock *argument = scratch_alloc(sizeof *argument);
    *argument = *origin;
    argument->element_size = element_size;
    if (__builtin_mul_overflow(count, element_size, &argument->size) ||
        (argument->address = malloc(argument->size > 0 ? argument->size : 1)) == NULL) {
        fault_raise(FAULT_MEMORY);
    }
    argument->next = argument_blocks;
    argument_blocks = argument;
    heap_add((Block){.address = argument->address, .size = argument->size, .argument = argument});
    return argument->address;
}

void argument_blocks_move(size_t call, size_t from, size_t to) {
    for (ArgumentBlock *argument = argument_blocks; argument != NULL && argument->call == call;
         argument = argument->next) {
        if (argument->param == from && argument->address != NULL) {
            char *address = argument->address;
            heap_remove(address, 0);
            argument->param = to;
            argument->address = address;
            heap_add((Block){.address = address, .size = argument->size, .argument = argument});
        }
    }
}

static Snapshot **add_snapshot(Snapshot **end, const void *address, size_t param, uint64_t walk) {
    size_t size = heap_visit(address, walk);
    if (size == 0 || heap_is_vast(size)) {
        return end;
    }
    *end = scratch_alloc(sizeof **end);
    **end = (Snapshot){NULL, param, address, {memcpy(scratch_alloc(size), address, size), size}};
    return &(*end)->next;
}

/* Adds the block at `root` to the list that ends at `end`, and if `is_deep` all that it leads to.
 */
static Snapshot **add_snapshots(Snapshot **end, const void *root, size_t param, bool is_deep,
                                uint64_t walk) {
    Snapshot **next = end;
    end = add_snapshot(end, root, param, walk);
    for (; is_deep && *next != NULL; next = &(*next)->next) {
        void *const *words = (void *const *)(*next)->before.data;
        for (size_t i = 0; i < (*next)->before.size / sizeof *words; i++) {
            end = add_snapshot(end, words[i], param, walk);
        }
    }
    return end;
}

static bool takes_as_const(const Param *param) {
    const Type *type = param->type;
    return param->mode == PARAM_IN &&
           (type->is_const_handle || (type->kind == TYPE_POINTER && type->element->is_const));
}

/* What the call can also reach through a parameter that is not const may change. So may what a
 * handle leads to, such as a cache: only its own block is const. */
static void take_snapshots(const LiveSiblings *call, uint32_t named) {
    uint64_t walk = heap_new_walk();
    const Function *function = call->function;
    uint32_t watched = 0;
    for (size_t i = 0; i < function->param_count; i++) {
        watched |= (named >> i & takes_as_const(&function->params[i])) << i;
    }
    for (uint32_t is_const = 0; is_const < 2 && watched != 0; is_const++) {
        Snapshot **end = &snapshots;
        snapshots = NULL;
        for (size_t i = 0; i < function->param_count; i++) {
            TypeKind kind = function->params[i].type->kind;
            if ((watched >> i & 1) == is_const && (kind == TYPE_POINTER || kind == TYPE_HANDLE)) {
                end = add_snapshots(end, *(void **)call->args[i], i,
                                    !is_const || kind == TYPE_POINTER, walk);
            }
        }
    }
}

void arguments_watch(const LiveSiblings *call, size_t number, uint32_t named) {
    const Function *function = call->function;
    snapshots = NULL;
    if (named != 0 && function->role == ROLE_GRADED) {
        take_snapshots(call, named);
    }
    for (ArgumentBlock *argument = argument_blocks; argument != NULL && argument->call == number;
         argument = argument->next) {
        if (function->role == ROLE_GRADED && argument_mode(argument) == PARAM_IN &&
            argument->address != NULL) {
            argument->original =
                memcpy(scratch_alloc(argument->size), argument->address, argument->size);
        }
    }
}

bool argument_changed(size_t call, size_t param) {
    for (const Snapshot *taken = snapshots; taken != NULL; taken = taken->next) {
        if (taken->param == param &&
            (heap_block_size(taken->address) != taken->before.size ||
             memcmp(taken->address, taken->before.data, taken->before.size) != 0)) {
            return true;
        }
    }
    for (const ArgumentBlock *argument = argument_blocks;
         argument != NULL && argument->call == call; argument = argument->next) {
        if (argument->param == param && argument->original != NULL &&
            (argument->address == NULL ||
             memcmp(argument->address, argument->original, argument->size) != 0)) {
            return true;
        }
    }
    return false;
}

void arguments_take_back(const LiveSiblings *call, size_t number) {
    for (size_t i = 0; i < call->function->param_count; i++) {
        if (!call->function->params[i].type->is_copied || argument_changed(number, i)) {
            continue;
        }
        for (ArgumentBlock *argument = argument_blocks;
             argument != NULL && argument->call == number; argument = argument->next) {
            if (argument->param != i || argument->address == NULL) {
                continue;
            }
            /* A result's length may still be worked out from it. */
            if (call->function->params[i].type->kind == TYPE_POINTER &&
                *(char **)call->args[i] == argument->address) {
                *(const char **)call->args[i] = argument->original;
            }
            argument->original = NULL;
            heap_free(argument->address, (uintptr_t)arguments_take_back);
        }
    }
}

const ArgumentBlock *argument_holding(size_t call, const void *address) {
    for (const ArgumentBlock *argument = argument_blocks;
         argument != NULL && argument->call == call; argument = argument->next) {
        bool is_own_block = argument->row == -1 && argument->address != NULL;
        if (is_own_block && (uintptr_t)address - (uintptr_t)argument->address <= argument->size &&
            argument_mode(argument) != PARAM_TAKEN) {
            return argument;
        }
    }
    return NULL;
}

const ArgumentBlock *argument_freed(void) {
    for (const ArgumentBlock *argument = argument_blocks; argument != NULL;
         argument = argument->next) {
        if (argument->original != NULL && argument->address == NULL) {
            return argument;
        }
    }
    return NULL;
}

void arguments_free(void) {
    for (; argument_blocks != NULL; argument_blocks = argument_blocks->next) {
        if (argument_blocks->address != NULL) {
            heap_free(argument_blocks->address, 0);
        }
    }
}
