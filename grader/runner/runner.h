/* The runner's parts. It needs only libc and is itself not instrumented. When an assignment is
 * prepared it is linked twice: with the sanitizers' runtimes and without. */
#pragma once

#include "value/type.h"

#include "base/bytes.h"
#include "runner/glue.h"
#include "runner/protocol.h"

#include "value/wire.h"

#define EXPORT __attribute__((visibility("default")))
#define CALLER ((uintptr_t)__builtin_return_address(0))

/* job.c. A process runs one job, and signal handlers must find it, so it is global. */
typedef struct {
    const JobSettings *settings;
    JobState *state;
    void *image;
    int pid;
    uintptr_t stack_top; /* student code has its frames below this; 0 while it emits inputs */
} Job;
extern Job job;
void job_prepare(void);
_Noreturn void job_run(const int files[JOB_FILES]);
Code *job_code(const Function *function);
void *job_map(size_t size);

/* Memory that lasts until the end of the case, where student code will not stumble on it. */
void *job_scratch(size_t size);

/* message.c */
typedef struct {
    const char *at, *end;
} Cursor;
typedef struct {
    ValueKind kind;
    uint64_t number;
} Head;
Head take_head(Cursor *cursor);
Bytes take_string(Cursor *cursor);
void skip_value(Cursor *cursor);
void put_head(ValueKind kind, uint64_t number);
char *put_string(size_t size);
void publish_reply(void);

/* call.c */
void run_case(Cursor *request);
_Noreturn void call_exited(int status);
void *named_result(size_t call);

/* What an extent refers to: the parameters of a call, or else the fields of a struct. */
typedef struct {
    const Function *function;
    void **args;
    void *result;
    const Type *record;
    char *fields;
} LiveSiblings;

/* memory.c */
int64_t load_integer(const Type *type, const void *address);
const Type *sibling_type(const LiveSiblings *siblings, size_t index);
void *sibling_address(const LiveSiblings *siblings, size_t index);
int64_t extent_value(const Extent *extent, const LiveSiblings *siblings);

/* The size of a type, even of an array whose length is a variable. */
size_t size_in(const Type *type, const LiveSiblings *siblings);

/* arguments.c: values into memory. Each array and row is a heap block of its exact size. */
typedef struct Given Given;
struct Given {
    Given *next;
    char *address; /* NULL once it is freed */
    size_t size, element_size;
    const char *original; /* a copy, for a read-only parameter */
    const Function *function;
    size_t call, param;
    ptrdiff_t row; /* -1 for the parameter's own block */
};
void arguments_build(Cursor *cursor, const LiveSiblings *call, size_t number);
bool argument_changed(size_t call, size_t param);
const Given *argument_holding(size_t call, const void *address);
const Given *argument_freed(void); /* a read-only one, or NULL */
void arguments_free(void);

/* results.c: memory into values. `owner` is the call whose caller owns it, or -1. */
void result_put(const Type *type, const void *address, const LiveSiblings *siblings,
                ptrdiff_t owner);
bool result_is_unwritten(const Type *type, const void *address, const LiveSiblings *siblings);
bool result_is_readable(const void *address, size_t size);

/* Forgets the arrays of one call's result, or with -1 of all. */
void results_release(ptrdiff_t owner);

/* streams.c */
void streams_prepare(void);
void streams_open(const int files[JOB_FILES]);
void streams_note_write(void);
void streams_begin_case(void);
void streams_begin_call(Cursor *request);
void streams_end_call(uint64_t wanted);

/* heap.c: the blocks that student code or the arguments own. */
typedef struct {
    char *address;
    size_t size;
    uintptr_t site; /* 0 for an argument */
    Given *given;
    uint32_t case_number;
} Block;
void heap_add(Block block);
void heap_remove(void *address, uintptr_t site);
void heap_free(void *address, uintptr_t site);
void heap_describe(const void *address, Region *region);
void heap_begin_case(void);
bool heap_has_new_blocks(void);

/* A copy of every block, in scratch memory. */
Block *heap_blocks(size_t *count);

/* leaks.c */
void leaks_put(const Bytes *roots, size_t root_count);

/* fault.c */
void faults_catch(void);
void faults_silence_reports(void);
struct dl_phdr_info;
bool is_image(const struct dl_phdr_info *object);

/* A code address as an offset into the image, or 0 if it is elsewhere. */
uintptr_t image_offset(uintptr_t address);

/* Records the fault, whose other fields are already filled in, and ends the process. */
_Noreturn void fault_raise(FaultKind kind, int code);
_Noreturn void fault_missing(const char *function);

/* These exist only under the sanitizers. */
// NOLINTBEGIN(bugprone-reserved-identifier)
#define OPTIONAL __attribute__((weak, visibility("default")))
OPTIONAL void __sanitizer_set_report_fd(void *file);
OPTIONAL void *__asan_region_is_poisoned(void *address, size_t size);
OPTIONAL void __asan_poison_memory_region(const volatile void *address, size_t size);
OPTIONAL const char *__asan_locate_address(void *address, char *name, size_t name_size,
                                           void **start, size_t *size);
OPTIONAL void __asan_set_error_report_callback(void (*callback)(const char *report));
OPTIONAL const char *__asan_get_report_description(void);
OPTIONAL void *__asan_get_report_address(void);
OPTIONAL size_t __asan_get_report_access_size(void);
OPTIONAL int __asan_get_report_access_type(void);
OPTIONAL void __ubsan_get_current_report_data(const char **kind, const char **message,
                                              const char **file, unsigned *line, unsigned *column,
                                              char **address);
// NOLINTEND(bugprone-reserved-identifier)

/* Records the region beside `address` in the fault. */
void fault_locate(const void *address);
