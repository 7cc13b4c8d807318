/* The job that this process runs. There is only one, and signal handlers must find it, so it is
 * global. The runner needs only libc, and is not instrumented by the sanitizers itself. */
#pragma once

#include "runner/protocol.h"

#include <stdbool.h>
#include <stddef.h>

/* For what the loaded code, or a sanitizer's runtime, calls by name. */
#define EXPORT __attribute__((visibility("default")))

typedef struct {
    const JobSettings *settings;
    JobState *state;
    void *image; /* from dlopen() */
    int pid;
    uintptr_t stack_top; /* student code has its frames below this; 0 while a generator runs */
} Job;
extern Job job;

/* These map memory that is never unmapped, and end the process if they cannot. */
void *job_map(size_t size);
void *job_map_file(size_t size, int flags, int file);

struct dl_phdr_info;
bool is_image(const struct dl_phdr_info *object);

/* A code address as an offset into the image, or 0 if it is elsewhere. */
uintptr_t image_offset(uintptr_t address);
