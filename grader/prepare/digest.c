#include "prepare/digest.h"

#include <link.h>

void digest_add(GChecksum *sum, Bytes bytes) {
    guint64 size = GUINT64_TO_LE(bytes.size);
    g_checksum_update(sum, (const guchar *)&size, sizeof size);
    g_checksum_update(sum, (const guchar *)bytes.data, (gssize)bytes.size);
}

const char *digest_spec(const Assignment *assignment) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *folder = g_path_get_dirname(assignment->path);
    for (size_t i = 0; i < assignment->inputs.count; i++) {
        const File *file = &assignment->inputs.items[i];
        /* As seen from the spec: a case that moves to another folder moves to another group. */
        const char *name = file->name + (g_str_has_prefix(file->name, folder) ? strlen(folder) : 0);
        digest_add(sum, bytes_of(i > 0 ? name : ""));
        digest_add(sum, file->content);
    }
    return arena_strdup(assignment->arena, g_checksum_get_string(sum));
}

/* The program comes first, and its notes hold the linker's build id. */
static int add_own_notes(struct dl_phdr_info *program, size_t size, void *sum) {
    (void)size;
    for (size_t i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE) {
            digest_add(sum, (Bytes){(const char *)(program->dlpi_addr + segment->p_vaddr),
                                    segment->p_memsz});
        }
    }
    return 1;
}

const char *digest_everything(const Assignment *assignment, const char *spec_digest,
                              const char *compiler) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add(sum, bytes_of(spec_digest));
    digest_add(sum, bytes_of(compiler));
    dl_iterate_phdr(add_own_notes, sum);
    return arena_strdup(assignment->arena, g_checksum_get_string(sum));
}
