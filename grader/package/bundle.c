#include "package/bundle.h"

#include "base/assets.h"
#include "package/archive.h"

#include <link.h>
#include <sys/auxv.h>

enum { OBJECT_LIMIT = 512 * 1024 * 1024 };

typedef struct {
    Arena *arena;
    Files files;
    GError **error;
} Bundle;

/* libarchive loads libxml2, which loads 30 MB of Unicode tables. cgrade reads no XML, so zeros
 * serve as well, and they compress to nothing. */
static void blank_tables(char *image, size_t size) {
    const ElfW(Ehdr) *header = (const void *)image;
    const ElfW(Shdr) *sections = (const void *)(image + header->e_shoff);
    for (size_t i = 0; i < header->e_shnum; i++) {
        if (sections[i].sh_type == SHT_PROGBITS && sections[i].sh_size > size / 2) {
            memset(image + sections[i].sh_offset, 0, sections[i].sh_size);
        }
    }
}

/* Drops what lies past the segments, such as debug information, and gives the new size. */
static size_t strip(char *image) {
    ElfW(Ehdr) *header = (void *)image;
    const ElfW(Phdr) *segments = (const void *)(image + header->e_phoff);
    size_t size = 0;
    for (size_t i = 0; i < header->e_phnum; i++) {
        size = MAX(size, segments[i].p_offset + segments[i].p_filesz);
    }
    header->e_shoff = header->e_shnum = header->e_shstrndx = 0;
    return size;
}

static int add_object(struct dl_phdr_info *object, size_t size G_GNUC_UNUSED, void *data) {
    Bundle *bundle = data;
    bool is_program = *object->dlpi_name == '\0';
    /* /proc/self/exe would be the loader, if this program is itself a bundle's. */
    const char *path = is_program ? (const char *)getauxval(AT_EXECFN) : object->dlpi_name;
    if (!is_program && strchr(path, '/') == NULL) {
        return 0; /* the kernel's own */
    }
    Bytes image;
    if (!file_read(bundle->arena, path, OBJECT_LIMIT, &image, bundle->error)) {
        return 1;
    }
    const char *name = is_program                               ? "cgrade"
                       : object->dlpi_addr == _r_debug.r_ldbase ? "loader"
                                                                : strrchr(path, '/') + 1;
    if (g_str_has_prefix(name, "libicudata.")) {
        blank_tables((char *)image.data, image.size);
    }
    image.size = strip((char *)image.data);
    files_add(bundle->arena, &bundle->files, arena_strdup(bundle->arena, name), image);
    return 0;
}

bool bundle_add(Arena *arena, Files *files, GError **error) {
    g_autoptr(Arena) scratch = arena_new();
    Bundle bundle = {.arena = scratch, .error = error};
    files_add(scratch, &bundle.files, "gconv-modules", asset("package/assets/gconv-modules"));
    /* The C library loads this converter only on demand, and submissions may need it. */
    GIConv converter = g_iconv_open("UTF-8", "UTF-16");
    bool is_whole = dl_iterate_phdr(add_object, &bundle) == 0;
    if (converter != (GIConv)-1) {
        g_iconv_close(converter);
    }
    files_add(arena, files, "cgrade", asset("package/assets/cgrade.sh"));
    return is_whole && pack_into(arena, files, "cgrade.tar.gz", PACK_TAR_GZ, &bundle.files, error);
}
