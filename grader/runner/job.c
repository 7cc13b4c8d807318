#include "runner/job.h"

#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

Job job;

void *job_map_file(size_t size, int flags, int file) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, flags | MAP_NORESERVE, file, 0);
    if (memory == MAP_FAILED) {
        _exit(1);
    }
    return memory;
}

void *job_map(size_t size) {
    return job_map_file(size, MAP_PRIVATE | MAP_ANONYMOUS, -1);
}

bool is_image(const struct dl_phdr_info *object) {
    return strcmp(object->dlpi_name, job.settings->image) == 0;
}

static int find_offset(struct dl_phdr_info *object, size_t size, void *address) {
    (void)size;
    uintptr_t offset = *(uintptr_t *)address - object->dlpi_addr;
    for (size_t i = 0; i < object->dlpi_phnum && is_image(object); i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && offset - segment->p_vaddr < segment->p_memsz) {
            *(uintptr_t *)address = offset;
            return 1;
        }
    }
    return 0;
}

uintptr_t image_offset(uintptr_t address) {
    return dl_iterate_phdr(find_offset, &address) != 0 ? address : 0;
}
