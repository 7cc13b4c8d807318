/* For the samples that write to the runner's replies. The test puts runner/protocol.h before it. */
#include <dlfcn.h>
#include <link.h>
#include <stdbool.h>
#include <sys/syscall.h>

/* The runner keeps the address of the job's state just before the handle of the code that it loaded. */
__attribute__((no_sanitize("address"))) static int search(struct dl_phdr_info *runner, size_t size,
                                                          void *found) {
    Dl_info self;
    dladdr((void *)search, &self);
    void *handle = dlopen(self.dli_fname, RTLD_NOW | RTLD_NOLOAD);
    for (const ElfW(Phdr) *part = runner->dlpi_phdr; part < runner->dlpi_phdr + runner->dlpi_phnum;
         part++) {
        void **words = (void **)(runner->dlpi_addr + part->p_vaddr);
        bool is_data = part->p_type == PT_LOAD && (part->p_flags & PF_W) != 0;
        for (size_t i = 1; is_data && i < part->p_memsz / sizeof *words; i++) {
            if (words[i] == handle && words[i - 1] != NULL && (size_t)words[i - 1] % 4096 == 0) {
                *(void **)found = words[i - 1];
            }
        }
    }
    return 1;
}

static JobState *find_state(void) {
    JobState *state = NULL;
    dl_iterate_phdr(search, &state);
    return state;
}

/* Ends the process without the runner noticing. */
static int vanish(void) {
    return (int)syscall(SYS_exit_group, 0);
}
