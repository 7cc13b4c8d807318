/* The platform may have an older C library than this machine, or lack our other libraries. So the
 * bundle takes every shared object that this process has loaded, the dynamic loader included, and
 * assets/cgrade.sh runs cgrade through that loader. The libraries are copied unchanged. What cgrade
 * links therefore decides the size of every package: see MODULES in the Makefile. */
#include "package/bundle.h"

#include "base/assets.h"
#include "package/archive.h"
#include "package/licences.h"

#include <link.h>
#include <sys/auxv.h>

#define LICENCES_NAME "LIBRARY-LICENCES.txt"

enum { OBJECT_LIMIT = 512 * 1024 * 1024 };

typedef struct {
    Arena *arena;
    Files files;
    const char **library_paths;
    size_t library_count;
    GError **error;
} Bundle;

/* Cuts off what the loader never maps, which is mostly debug information. Returns the new size. */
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

static bool add_program(Bundle *bundle, const char *path) {
    Bytes image;
    if (!file_read(bundle->arena, path, OBJECT_LIMIT, &image, bundle->error)) {
        return false;
    }
    image.size = strip((char *)image.data);
    files_add(bundle->arena, &bundle->files, "cgrade", image);
    return true;
}

/* A callback for dl_iterate_phdr(), which stops at the first result that is not 0. */
static int add_library(struct dl_phdr_info *object, size_t size G_GNUC_UNUSED, void *data) {
    Bundle *bundle = data;
    const char *path = arena_strdup(bundle->arena, object->dlpi_name);
    if (strchr(path, '/') == NULL) {
        return 0; /* This is the program itself, or the kernel's vDSO, which is not a file. */
    }
    Bytes image;
    if (!file_read(bundle->arena, path, OBJECT_LIMIT, &image, bundle->error)) {
        return 1;
    }
    bool is_loader = object->dlpi_addr == _r_debug.r_ldbase;
    files_add(bundle->arena, &bundle->files, is_loader ? "loader" : strrchr(path, '/') + 1, image);
    *ARENA_PUSH(bundle->arena, bundle->library_paths, bundle->library_count) = path;
    return 0;
}

/* The C library loads its UTF-16 converter only on demand, and a submission saved on Windows may
 * need it. Holding a converter open makes it one of the loaded objects. */
static bool add_libraries(Bundle *bundle) {
    files_add(bundle->arena, &bundle->files, "gconv-modules",
              asset("package/assets/gconv-modules"));
    GIConv converter = g_iconv_open("UTF-8", "UTF-16");
    bool added = dl_iterate_phdr(add_library, bundle) == 0;
    if (converter != (GIConv)-1) {
        g_iconv_close(converter);
    }
    *ARENA_PUSH(bundle->arena, bundle->library_paths, bundle->library_count) = NULL;
    return added;
}

/* A cgrade that is itself running from a bundle has its libraries' licences beside it. */
static void add_licences(Bundle *bundle, const char *program, GString *advice) {
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *beside = g_build_filename(folder, LICENCES_NAME, NULL);
    Bytes text;
    if (!file_read(bundle->arena, beside, OBJECT_LIMIT, &text, NULL)) {
        text = licences_collect(bundle->arena, bundle->library_paths, advice);
    }
    files_add(bundle->arena, &bundle->files, LICENCES_NAME, text);
}

bool bundle_add(Arena *arena, Files *files, GString *advice, GError **error) {
    g_autoptr(Arena) scratch = arena_new();
    Bundle bundle = {.arena = scratch, .error = error};
    /* /proc/self/exe would name the loader if this cgrade is itself running from a bundle. */
    const char *program = (const char *)getauxval(AT_EXECFN);
    if (!add_program(&bundle, program) || !add_libraries(&bundle)) {
        return false;
    }
    add_licences(&bundle, program, advice);
    files_add(arena, files, "cgrade", asset("package/assets/cgrade.sh"));
    return pack_into(arena, files, "cgrade.tar.gz", PACK_TAR_GZ, &bundle.files, error);
}
